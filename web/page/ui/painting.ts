// Paints the plane from the last picture, wherever the camera has gone since.

import type { Rect } from "lifeplane";

import { cellAt, middleCell, pixelAt, scale } from "../shared/camera.js";
import { moved, spanning } from "../shared/rects.js";
import { context, make } from "./dom.js";
import { state } from "./state.js";
import { colour } from "./theme.js";

type Pen = CanvasRenderingContext2D;
type Box = [left: number, top: number, width: number, height: number];

/** Cells of this many pixels and more have lines between them. */
const LINED = 6;

const cells = make("canvas", "");
let loaded: ImageData | undefined;

function box(area: Rect): Box {
  const { camera, size } = state;
  const [left, top] = pixelAt(camera, size, area);
  const [right, bottom] = pixelAt(camera, size, { x: area.x + area.width, y: area.y + area.height });
  return [left, top, Math.max(1, right - left), Math.max(1, bottom - top)];
}

function paintCells(pen: Pen, dx = 0n, dy = 0n): void {
  if (!state.picture) return;
  const { image, area } = state.picture;
  if (loaded !== image) {
    [cells.width, cells.height, loaded] = [image.width, image.height, image];
    context(cells).putImageData(image, 0, 0);
  }
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cells, ...box(moved(area, dx, dy)));
}

function paintLines(pen: Pen): void {
  const { camera, size } = state;
  const { pixels } = scale(camera);
  if (pixels < LINED) return;
  const [left, top] = pixelAt(camera, size, cellAt(camera, size, 0, 0));
  pen.fillStyle = colour("lines");
  for (let x = left; x < size.width; x += pixels) pen.fillRect(x, 0, 1, size.height);
  for (let y = top; y < size.height; y += pixels) pen.fillRect(0, y, size.width, 1);
}

function outline(pen: Pen, area: Rect, name: string, thickness: number): void {
  const [left, top, width, height] = box(area);
  [pen.strokeStyle, pen.lineWidth] = [colour(name), thickness];
  pen.strokeRect(left + 0.5, top + 0.5, width, height);
}

/** With `hasMarks`, the selection and the cursor are painted too. */
export function paint(pen: Pen, hasMarks: boolean): void {
  const { size, status, dragged, camera } = state;
  const selection = hasMarks ? state.selection : null;
  const shown = selection && dragged ? moved(selection, dragged.x, dragged.y) : selection;
  pen.fillStyle = colour("plane");
  pen.fillRect(0, 0, size.width, size.height);
  paintCells(pen);
  if (selection && shown && dragged) {
    pen.fillRect(...box(selection));
    pen.save();
    pen.beginPath();
    pen.rect(...box(shown));
    pen.clip();
    paintCells(pen, dragged.x, dragged.y);
    pen.restore();
  }
  paintLines(pen);
  if (status?.grid) outline(pen, status.grid, "muted", 1);
  if (shown) {
    pen.fillStyle = colour("tint");
    pen.fillRect(...box(shown));
    outline(pen, shown, "accent", 1);
  } else if (hasMarks && state.byKeys && state.tool !== "pan") {
    outline(pen, spanning(middleCell(camera), middleCell(camera)), "alert", 2);
  }
}
