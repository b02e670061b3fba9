// The tools, undo, and what can be done to a selection.

import type { Rect } from "lifeplane";

import { inView, middleCell } from "../shared/camera.js";
import { around, min } from "../shared/rects.js";
import { element, enable } from "./dom.js";
import { ask } from "./engine.js";
import { onClick, tell } from "./notices.js";
import { type Tool, state, update, watch } from "./state.js";
import { canvas, fit } from "./view.js";

const TURNS = ["rotate90", "flip-x", "flip-y"] as const;

/** What was last copied. A page may not read the system's clipboard without asking. */
export let copied = "";

/** Each change starts from the selection that the one before has left, however quickly it comes. */
let queue: Promise<unknown> = Promise.resolve();

function change(make: (selection: Rect) => Promise<Rect>): Promise<void> {
  const changed = queue.then(async () => {
    try {
      if (state.selection) update({ selection: await make(state.selection) });
    } finally {
      update({ dragged: null });
    }
  });
  queue = changed.catch(() => undefined);
  return changed;
}

export function moveSelection(dx: bigint, dy: bigint): Promise<void> {
  return change(async (area) => (dx || dy ? ask("move", area, dx, dy) : area));
}

export async function paste(text: string): Promise<void> {
  const selection = await ask("paste", text, middleCell(state.camera));
  update({ tool: "select", selection });
}

/** Fills the selection, or else a square in the middle of the view. */
async function randomize(): Promise<void> {
  const { width, height } = inView(state.camera, state.size);
  const side = min(256n, min(width, height) / 2n + 1n);
  const area = state.selection ?? around(middleCell(state.camera), side, side);
  await ask("randomize", area);
  update({ tool: "select", selection: area });
}

async function copy(area: Rect): Promise<Rect> {
  copied = await ask("write", area, "any");
  enable("paste", true);
  // Where the system's clipboard is closed to the page, the Paste button still works.
  if (isSecureContext) await navigator.clipboard.writeText(copied).catch(() => undefined);
  tell("Copied the selection.");
  return area;
}

async function erase(area: Rect): Promise<Rect> {
  await ask("erase", area);
  return area;
}

export function startSelection(): void {
  const tools = [...element("tools").querySelectorAll<HTMLElement>("[data-tool]")];
  for (const button of tools) {
    const tool = button.dataset.tool as Tool;
    button.addEventListener("click", () => {
      update(tool === "select" ? { tool } : { tool, selection: null });
    });
  }
  watch(["tool"], () => {
    for (const button of tools) button.ariaPressed = String(button.dataset.tool === state.tool);
    element("selection").hidden = state.tool !== "select";
    canvas.dataset.tool = state.tool;
  });
  watch(["selection"], () => {
    for (const id of ["copy", "cut", "delete", ...TURNS]) enable(id, state.selection !== null);
  });
  watch(["status"], () => {
    enable("undo", state.status?.canUndo ?? false);
    enable("redo", state.status?.canRedo ?? false);
  });
  enable("paste", false);

  for (const way of ["undo", "redo"] as const) {
    onClick(way, async () => {
      const { about } = state;
      update({ selection: null });
      await ask(way);
      // Another name means another pattern, which may lie anywhere.
      if (state.about?.name !== about?.name) fit(state.status?.bounds);
    });
  }
  onClick("select-all", async () => {
    await ask("pause");
    update({ tool: "select", selection: state.status?.bounds ?? null });
  });
  onClick("copy", () => change(copy));
  onClick("cut", () => change(async (area) => erase(await copy(area))));
  onClick("delete", () => change(erase));
  onClick("paste", () => paste(copied));
  onClick("random", randomize);
  for (const turn of TURNS) onClick(turn, () => change((area) => ask("transform", area, turn)));
}
