// Paints the array and the plane side by side.

import type { Difference } from "lifeplane";

import type { Boards } from "../analyst/questions.js";
import { context, element } from "./dom.js";
import { colour } from "./theme.js";

/** The least width of a canvas. The style sheet scales it to the pane. */
const PIXELS = 480;

/** Live cells that the other side lacks stand out, and `marked` has a ring. */
export function paintBoards(boards: Boards, marked: Difference | null): void {
  const { columns, rows, margin, array, plane } = boards;
  const [width, height] = [columns + 2 * margin, rows + 2 * margin];
  const side = Math.ceil(PIXELS / Math.max(width, height));
  const gap = side >= 12 ? 2 : 0;
  for (const [id, own, other] of [
    ["array", array, plane],
    ["plane", plane, array],
  ] as const) {
    const canvas = element(`${id}-board`, HTMLCanvasElement);
    // A tall array is centred in a square, so that it cannot outgrow the pane.
    [canvas.width, canvas.height] = [Math.max(width, height) * side, height * side];
    const pen = context(canvas);
    pen.fillStyle = colour("lines");
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.translate((canvas.width - width * side) >> 1, 0);
    own.forEach((alive, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      const isInside = x >= margin && x < margin + columns && y >= margin && y < margin + rows;
      if (id === "array" && !isInside) return;
      pen.fillStyle = colour(alive ? (other[index] ? "cell" : "alert") : "plane");
      pen.fillRect(x * side + gap / 2, y * side + gap / 2, side - gap, side - gap);
    });
    [pen.strokeStyle, pen.lineWidth] = [colour("muted"), 3];
    pen.setLineDash(id === "plane" ? [8, 8] : []);
    pen.strokeRect(margin * side, margin * side, columns * side, rows * side);
    if (!marked) continue;
    const [x, y] = [(margin + marked.column + 0.5) * side, (margin + marked.row + 0.5) * side];
    [pen.strokeStyle, pen.lineWidth] = [colour("alert"), 4];
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(x, y, Math.max(14, 0.9 * side), 0, 2 * Math.PI);
    pen.stroke();
  }
}
