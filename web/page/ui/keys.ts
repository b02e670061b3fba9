// The keyboard. A button's `aria-keyshortcuts` is its shortcut, its tooltip and its line in the help.

import { centred, middleCell, scale } from "../shared/camera.js";
import { type Cell, spanning } from "../shared/rects.js";
import { element, isTyping, terms } from "./dom.js";
import { drawing } from "./drags.js";
import { ask } from "./engine.js";
import { attempt, dismiss } from "./notices.js";
import { closePane } from "./panes.js";
import { moveSelection } from "./selection.js";
import { state, update, watch } from "./state.js";
import { changeSpeed } from "./transport.js";
import { canvas, look, pan } from "./view.js";

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The keys that have no button. */
const OTHERS: [key: string, label: string, action: () => unknown][] = [
  ["B", "Step back", () => ask("step", -1n)],
  ["[", "Slower", changeSpeed.bind(null, -1)],
  ["]", "Faster", changeSpeed.bind(null, 1)],
  ["Escape", "Stop, deselect or close", escape],
];

const buttons = [...document.querySelectorAll<HTMLButtonElement>("button[aria-keyshortcuts]")];

/** The corner from which Shift and the arrows are selecting. */
let anchor: Cell | null = null;

async function escape(): Promise<void> {
  dismiss();
  if (state.status?.target != null) await ask("pause");
  else if (state.selection) update({ selection: null });
  else closePane();
}

function keysOf(button: HTMLElement): string[] {
  return button.getAttribute("aria-keyshortcuts")?.split(" ") ?? [];
}

function nameOf(event: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(event.key);
  const key = isLetter ? event.key.toUpperCase() : event.key.replace(" ", "Space");
  // AltGr reports Control too, and some keyboards need it for the brackets.
  const hasControl = event.metaKey || (event.ctrlKey && !event.altKey);
  return `${hasControl ? "Control+" : ""}${isLetter && event.shiftKey ? "Shift+" : ""}${key}`;
}

async function arrow([right, down]: [number, number], isShifted: boolean): Promise<void> {
  const { camera, size, tool, selection } = state;
  const [dx, dy] = [BigInt(right) << scale(camera).level, BigInt(down) << scale(camera).level];
  const from = middleCell(camera);
  anchor = isShifted && tool === "select" ? ((selection && anchor) ?? from) : null;
  if (tool === "pan") {
    const distance = Math.min(size.width, size.height) / (isShifted ? 2 : 8);
    pan(right * distance, down * distance);
  } else if (selection && !anchor) {
    await moveSelection(dx, dy);
  } else {
    const to = { x: from.x + dx, y: from.y + dy };
    look(centred(camera, spanning(to, to)));
    if (!anchor) return;
    update({ selection: spanning(anchor, to) });
    await ask("pause");
  }
}

function actionOf(event: KeyboardEvent): (() => unknown) | undefined {
  const [name, way] = [nameOf(event), ARROWS[event.key]];
  const focus = event.target instanceof Element ? event.target : document.body;
  if (focus.closest("dialog") || (isTyping(event) && name !== "Escape")) return;
  if (event.altKey && /^[a-z]/i.test(event.key)) return;
  if (name === "Space" && focus.matches("button, [type=checkbox]")) return;
  // Text that is selected on the page is the browser's to copy.
  if (name === "Control+C" && getSelection()?.toString()) return;
  if (way || name === "Enter") {
    const isOnPlane = focus === canvas || focus === document.body;
    if (way ? focus.matches("input, aside *") : !isOnPlane) return;
    // The next Enter is then for the plane too.
    canvas.focus();
    update({ byKeys: true });
    if (way) return () => arrow(way, event.shiftKey);
    if (state.tool !== "draw" && state.tool !== "erase") return;
    return () => drawing(middleCell(state.camera), state.tool === "draw")?.end();
  }
  const button = buttons.find((button) => keysOf(button).includes(name));
  return button ? button.click.bind(button) : OTHERS.find(([key]) => key === name)?.[2];
}

export function startKeys(): void {
  let isTabbing = false;
  addEventListener("keydown", (event) => {
    isTabbing = event.key === "Tab";
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    attempt(action);
  });
  canvas.addEventListener("focus", () => {
    update({ byKeys: isTabbing });
  });
  canvas.addEventListener("blur", () => {
    update({ byKeys: false });
  });
  // After a click on Reset, the space bar should play, and not press Reset again.
  addEventListener("mousedown", (event) => {
    isTabbing = false;
    if (!(event.target instanceof Element && event.target.closest(":is(main, footer) button"))) return;
    event.preventDefault();
    canvas.focus();
    update({ byKeys: false });
  });
  watch(["byKeys"], () => canvas.classList.toggle("by-keys", state.byKeys));

  const control = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+";
  const lines: [string, string][] = [];
  for (const button of document.querySelectorAll<HTMLButtonElement>("button:has(svg), [aria-keyshortcuts]")) {
    const label = button.ariaLabel ?? (button.title || button.textContent);
    const key = keysOf(button)[0]?.replace("Control+", control);
    button.title = key ? `${label} (${key})` : label;
    if (key) lines.push([label, key]);
  }
  const others = OTHERS.map(([key, label]): [string, string] => [label, key]);
  element("keys").append(...terms([...lines, ...others, ["Paste", `${control}V`]]));
}
