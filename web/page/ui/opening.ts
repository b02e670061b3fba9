// The ways in which a pattern arrives: a file, text, a classic or a link.

import { messageOf } from "../shared/remote.js";
import { around } from "../shared/rects.js";
import { CLASSICS } from "./classics.js";
import { element, isTyping, make, setText } from "./dom.js";
import { ask } from "./engine.js";
import { readLink } from "./link.js";
import { attempt, onClick, sentence, tell } from "./notices.js";
import { closePane } from "./panes.js";
import { copied, paste } from "./selection.js";
import { state, update, watch } from "./state.js";
import { canvas, fit } from "./view.js";

const SOUP = around({ x: 0n, y: 0n }, 128n, 128n);

/** The library reads no more than this, so a larger file is not worth loading into memory. */
const LARGEST_FILE = 2 ** 30;

function show(area: Parameters<typeof fit>[0]): void {
  if (state.pane === "open-pane") closePane();
  canvas.focus();
  update({ selection: null, picture: null });
  fit(area);
}

/** `what` names the input in a refusal. */
async function open(
  what: string,
  name: string | null,
  read: () => Promise<Uint8Array> | Uint8Array | string,
): Promise<void> {
  try {
    const { bounds, warnings } = await ask("open", await read(), name);
    show(bounds);
    if (warnings.length > 0) tell(warnings.map(sentence).join("\n"));
  } catch (cause) {
    throw new Error(`could not open ${what}: ${messageOf(cause)}`, { cause });
  }
}

function openFile(file: File): Promise<void> {
  return open(file.name, file.name.replace(/\.\w+(\.gz)?$/, ""), async () => {
    if (file.size > LARGEST_FILE) throw new Error("it passes the limit of 1 GiB");
    return new Uint8Array(await file.arrayBuffer());
  });
}

function openLink(fragment: string): Promise<void> {
  return open("the link", null, () => readLink(fragment));
}

function openText(text: string): Promise<void> {
  const fragment = /^\s*https?:\S*(#v\d+=\S*)\s*$/.exec(text)?.[1];
  return fragment ? openLink(fragment) : open("the text", null, () => text);
}

/** Opens what the address carries. That is then taken off it, or a reload would undo later work. */
export async function openAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!hash) return;
  history.replaceState(null, "", pathname + search);
  await openLink(hash);
}

/** `adds` puts text into the present pattern, and not in its place. */
function receive(event: Event, data: DataTransfer | null, adds: (text: string) => boolean): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (isTyping(event) && text) return;
  event.preventDefault();
  // Text that is copied from a document may come with a picture of itself.
  if (file && !(text && file.type.startsWith("image/"))) attempt(() => openFile(file));
  else if (text) attempt(() => (adds(text) ? paste(text) : openText(text)));
}

function listClassics(): void {
  for (const [kind, titles] of Object.entries(CLASSICS)) {
    const buttons = Object.entries(titles).map(([name, title]) => {
      const button = make("button", "", title);
      button.addEventListener("click", () => {
        attempt(() => open(title, title, () => name));
      });
      return button;
    });
    element("classics").append(make("p", "hint", kind), make("div", "chips", ...buttons));
  }
}

export function startOpening(): void {
  listClassics();
  const [picker, text] = [element("file", HTMLInputElement), element("text", HTMLTextAreaElement)];
  onClick("choose", picker.click.bind(picker));
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // The same file may be chosen again.
    picker.value = "";
    if (file) attempt(() => openFile(file));
  });
  onClick("open-text", () => openText(text.value));
  onClick("insert-text", async () => {
    await paste(text.value);
    closePane();
    canvas.focus();
  });
  onClick("clear", async () => {
    await ask("openNew", null);
    show(state.status?.grid);
    update({ tool: "draw" });
  });
  onClick("soup", async () => {
    await ask("openNew", SOUP);
    show(state.status?.bounds);
  });

  addEventListener("hashchange", () => {
    attempt(openAddress);
  });
  document.addEventListener("paste", (event) => {
    receive(event, event.clipboardData, (text) => state.tool === "select" || text === copied);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    receive(event, event.dataTransfer, () => false);
  });
  watch(["about"], () => {
    const name = state.about?.name;
    setText(element("name"), name ?? "");
    document.title = name ? `${name} · lifeplane` : "lifeplane";
  });
}
