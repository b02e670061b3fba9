// The canvas and its camera.

import type { Rect } from "lifeplane";

import { type Camera, fitted, inView, panned, scale, zoomed } from "../shared/camera.js";
import { around, intersection } from "../shared/rects.js";
import { context, element, setText } from "./dom.js";
import { remote } from "./engine.js";
import { fail, onClick } from "./notices.js";
import { exact, superscript } from "./numbers.js";
import { paint } from "./painting.js";
import { state, update, watch, watchEachFrame } from "./state.js";
import { colour } from "./theme.js";

export const canvas = element("plane", HTMLCanvasElement);

/** What an empty plane shows. */
const HOME = around({ x: 0n, y: 0n }, 24n, 24n);
/** Zooming out ends at this zoom, or at so many doublings beyond the whole pattern. */
const FURTHEST = { zoom: -20, beyondFit: 6 };

/** A pixel of the view is a whole number of the screen's, so that all cells come out the same size. */
export function density(): number {
  return Math.max(1, Math.round(devicePixelRatio));
}

/** The view's pixel under a pointer. */
export function pixelOf(event: MouseEvent): [number, number] {
  const { left, top, width } = canvas.getBoundingClientRect();
  const ratio = canvas.width / density() / width;
  return [(event.clientX - left) * ratio, (event.clientY - top) * ratio];
}

/** Moving the camera by hand ends following. */
export function look(camera: Camera): void {
  update({ camera, follows: false });
}

export function pan(dx: number, dy: number): void {
  look(panned(state.camera, dx, dy));
}

/** About the middle, or about a pixel. */
export function zoom(change: number, at?: [number, number]): void {
  const { camera, size, status } = state;
  const [dx, dy] = at ? [at[0] - (size.width >> 1), at[1] - (size.height >> 1)] : [0, 0];
  const whole = fitted(status?.bounds ?? HOME, size).zoom;
  look(zoomed(camera, change, dx, dy, Math.min(FURTHEST.zoom, whole - FURTHEST.beyondFit)));
}

export function fit(area: Rect | null | undefined): void {
  update({ camera: fitted(area ?? HOME, state.size) });
}

/** Fits the pattern if a step back in time has left it off the screen, or a mere dot on it. */
export function reveal(): void {
  const { camera, size, status } = state;
  if (!status?.bounds) return;
  const isDot = camera.zoom < Math.min(0, fitted(status.bounds, size).zoom - FURTHEST.beyondFit);
  if (isDot || !intersection(status.bounds, inView(camera, size))) fit(status.bounds);
}

/** Takes up the canvas's present size on the page. */
export function measure(): void {
  const { width, height } = canvas.getBoundingClientRect();
  const [columns, rows] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (columns === canvas.width && rows === canvas.height) return;
  [canvas.width, canvas.height] = [Math.max(1, columns), Math.max(1, rows)];
  update({ size: { width: Math.ceil(columns / density()), height: Math.ceil(rows / density()) } });
  // A canvas that changes its size goes blank.
  repaint();
}

function repaint(): void {
  const pen = context(canvas);
  pen.setTransform(density(), 0, 0, density(), 0, 0);
  paint(pen, true);
}

function sendView(): void {
  const { camera, size, follows } = state;
  const ink = (colour("cell").match(/\d+/g) ?? []).map(Number);
  remote.call("look", document.hidden ? null : { camera, size, follows, ink }).catch(fail);
}

function scaleText(): string {
  const { level, pixels } = scale(state.camera);
  if (level === 0n) return `${pixels}:1`;
  return level <= 10n ? `1:${exact(1n << level)}` : `1:2${superscript(level)}`;
}

export function startView(): void {
  measure();
  new ResizeObserver(measure).observe(canvas);
  watchEachFrame(["picture", "camera", "selection", "dragged", "byKeys", "tool", "isDark"], repaint);
  watchEachFrame(["size", "follows", "isDark", "about"], sendView);
  watchEachFrame(["camera"], () => {
    setText(element("scale"), scaleText());
    // While it follows, the camera comes from the engine.
    if (!state.follows) sendView();
  });
  document.addEventListener("visibilitychange", sendView);
  watch(["follows"], () => (element("follow").ariaPressed = String(state.follows)));
  onClick("zoom-in", () => {
    zoom(1);
  });
  onClick("zoom-out", () => {
    zoom(-1);
  });
  onClick("fit", () => {
    fit(state.status?.bounds ?? state.status?.grid);
    sendView();
  });
  onClick("follow", () => {
    if (!state.follows) fit(state.status?.bounds);
    update({ follows: !state.follows });
  });
}
