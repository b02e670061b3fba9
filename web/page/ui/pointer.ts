// The mouse, the pen and fingers on the plane.

import { type Drag, type Pixel, beginDrag, isOverSelection } from "./drags.js";
import { state, update } from "./state.js";
import { canvas, pan, pixelOf, zoom } from "./view.js";

/** A finger must go so many pixels before it drags, since a second may be on its way to pinch. */
const TOUCH_SLACK = 8;
/** The wheel's turn, in pixels, that doubles the zoom. A pinch on a touchpad sends far fewer. */
const DOUBLING = { wheel: 200, touchpad: 70 };

const pointers = new Map<number, Pixel>();
let drag: Drag | null = null;
/** Where a finger came down that has yet to begin its drag. */
let resting: Pixel | null = null;

function distance([ax, ay]: Pixel, [bx, by]: Pixel): number {
  return Math.hypot(ax - bx, ay - by);
}

function wake(): void {
  if (resting) drag = beginDrag(state.tool, resting);
  resting = null;
}

function finish(): void {
  drag?.end();
  drag = resting = null;
}

function pinch(from: Pixel, to: Pixel, other: Pixel): void {
  pan((from[0] - to[0]) / 2, (from[1] - to[1]) / 2);
  const change = Math.log2((distance(to, other) + 1) / (distance(from, other) + 1));
  zoom(change, [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
}

function press(event: PointerEvent): void {
  canvas.setPointerCapture(event.pointerId);
  update({ byKeys: false });
  const at = pixelOf(event);
  pointers.set(event.pointerId, at);
  finish();
  if (pointers.size > 1) return;
  if (event.pointerType === "touch") resting = at;
  else drag = beginDrag(event.button === 0 ? state.tool : "pan", at);
}

function move(event: PointerEvent): void {
  const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
  if (!from) {
    canvas.dataset.tool = isOverSelection(to) ? "move" : state.tool;
    return;
  }
  pointers.set(event.pointerId, to);
  const other = [...pointers.values()].find((pixel) => pixel !== to);
  if (other) pinch(from, to, other);
  else if (resting && distance(resting, to) > TOUCH_SLACK) wake();
  drag?.move(to);
}

function release(event: PointerEvent): void {
  if (!pointers.delete(event.pointerId)) return;
  if (event.type === "pointerup") wake();
  finish();
  // The finger that is left after a pinch goes on panning.
  const [left] = pointers.values();
  if (left && pointers.size === 1) drag = beginDrag("pan", left);
}

function turn(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
  zoom(-pixels / (event.ctrlKey ? DOUBLING.touchpad : DOUBLING.wheel), pixelOf(event));
}

export function startPointer(): void {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("wheel", turn, { passive: false });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}
