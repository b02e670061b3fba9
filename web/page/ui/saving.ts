// The ways in which a pattern leaves: the clipboard, a link or a file.

import { context, element, make } from "./dom.js";
import { ask } from "./engine.js";
import { makeLink } from "./link.js";
import { onClick, tell } from "./notices.js";
import { paint } from "./painting.js";
import { state } from "./state.js";
import { canvas, density } from "./view.js";

/** Laying out a longer text would freeze the page. */
const LONGEST_SHOWN = 100_000;

/** The text is shown too, for where the clipboard is closed to the page. */
async function copy(what: string, text: string): Promise<void> {
  const shown = element("copied", HTMLTextAreaElement);
  shown.hidden = text.length > LONGEST_SHOWN;
  shown.value = shown.hidden ? "" : text;
  try {
    await navigator.clipboard.writeText(text);
    tell(`Copied ${what}.`);
  } catch {
    shown.select();
    tell(`The browser keeps the clipboard closed. ${shown.hidden ? "Download" : "Copy"} ${what} yourself.`);
  }
}

function download(extension: string, content: Blob): void {
  const name = state.about?.name
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60);
  const link = make("a", "");
  link.download = `${name ?? "pattern"}.${extension}`;
  link.href = URL.createObjectURL(content);
  link.click();
  // The download may not have begun when `click` returns.
  setTimeout(URL.revokeObjectURL.bind(URL, link.href), 60_000);
}

async function picture(): Promise<Blob> {
  const copy = make("canvas", "");
  [copy.width, copy.height] = [canvas.width, canvas.height];
  context(copy).scale(density(), density());
  paint(context(copy), false);
  const blob = await new Promise<Blob | null>((resolve) => {
    copy.toBlob(resolve);
  });
  if (!blob) throw new Error("the browser could not make the picture");
  return blob;
}

export function startSaving(): void {
  onClick("copy-link", async () => copy("the link", await makeLink(await ask("write", null, "any"))));
  onClick("copy-rle", async () => copy("the RLE", await ask("write", null, "rle")));
  for (const [format, extension] of [
    ["rle", "rle"],
    ["macrocell", "mc"],
  ] as const) {
    onClick(`download-${format}`, async () => {
      download(extension, new Blob([await ask("write", null, format)]));
    });
  }
  onClick("download-png", async () => {
    download("png", await picture());
  });
}
