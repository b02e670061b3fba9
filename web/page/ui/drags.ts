// What a drag does with each tool.

import { cellAt, scale } from "../shared/camera.js";
import { type Cell, holds, line, spanning } from "../shared/rects.js";
import { ask } from "./engine.js";
import { attempt, tell } from "./notices.js";
import { moveSelection } from "./selection.js";
import { type Tool, state, update } from "./state.js";
import { pan } from "./view.js";

export type Pixel = [number, number];

export interface Drag {
  move(to: Pixel): void;
  end(): void;
}

export function cellUnder([x, y]: Pixel): Cell {
  return cellAt(state.camera, state.size, x, y);
}

function isSame(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

function panning(from: Pixel): Drag {
  return {
    move(to) {
      pan(from[0] - to[0], from[1] - to[1]);
      from = to;
    },
    end: () => undefined,
  };
}

/** A click on a live cell kills it, even when drawing. */
export function drawing(first: Cell, alive: boolean): Drag | null {
  if (scale(state.camera).level > 0n) {
    tell("Zoom in to draw or erase single cells.");
    return null;
  }
  attempt(() => ask("stroke", [first], alive));
  let [last, hasMoved] = [first, false];
  return {
    move(to) {
      const cell = cellUnder(to);
      if (isSame(cell, last) || scale(state.camera).level > 0n) return;
      attempt(() => ask("stroke", line(last, cell), alive));
      [last, hasMoved] = [cell, true];
    },
    end() {
      attempt(() => ask("endStroke", alive && !hasMoved));
    },
  };
}

function selecting(first: Cell): Drag {
  update({ selection: null });
  return {
    move(to) {
      const cell = cellUnder(to);
      if (state.selection || !isSame(cell, first)) update({ selection: spanning(first, cell) });
    },
    end: () => undefined,
  };
}

function moving(first: Cell): Drag {
  return {
    move(to) {
      const { x, y } = cellUnder(to);
      update({ dragged: { x: x - first.x, y: y - first.y } });
    },
    end() {
      const { dragged } = state;
      if (dragged) attempt(() => moveSelection(dragged.x, dragged.y));
    },
  };
}

export function isOverSelection(at: Pixel): boolean {
  return state.selection !== null && holds(state.selection, cellUnder(at));
}

export function beginDrag(tool: Tool, at: Pixel): Drag | null {
  if (tool === "pan") return panning(at);
  if (tool !== "select") return drawing(cellUnder(at), tool === "draw");
  attempt(() => ask("pause"));
  return (isOverSelection(at) ? moving : selecting)(cellUnder(at));
}
