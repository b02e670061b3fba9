// What the parts of the page share. Each changes it through `update`, and redraws from `watch`.

import type { Rect } from "lifeplane";

import type { Camera, Size } from "../shared/camera.js";
import type { About, Frame, Status } from "../shared/events.js";
import type { Cell } from "../shared/rects.js";

export type Tool = "pan" | "draw" | "erase" | "select";

const initial = {
  status: null as Status | null,
  about: null as About | null,
  /** Counts the changes to the cells that did not come from running. */
  edits: 0,
  picture: null as Frame["picture"],
  camera: { x: 0n, y: 0n, zoom: 3 } satisfies Camera,
  size: { width: 1, height: 1 } satisfies Size,
  follows: false,
  speed: 4,
  tool: "pan" as Tool,
  selection: null as Rect | null,
  /** How far the selection has been dragged. */
  dragged: null as Cell | null,
  /** Whether the keyboard is at work on the plane, whose middle cell is then its cursor. */
  byKeys: false,
  isDark: false,
  /** The id of the open pane. */
  pane: null as string | null,
};

export type State = typeof initial;
export const state: Readonly<State> = initial;

const watchers: { keys: (keyof State)[]; react: () => void }[] = [];

export function update(changes: Partial<State>): void {
  const changed = (Object.keys(changes) as (keyof State)[]).filter((key) => changes[key] !== state[key]);
  Object.assign(initial, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/** Calls `react` now, and after each change to one of the keys. */
export function watch(keys: (keyof State)[], react: () => void): void {
  watchers.push({ keys, react });
  react();
}

/** As `watch`, but at most once for each frame of the screen. */
export function watchEachFrame(keys: (keyof State)[], react: () => void): void {
  let isDue = false;
  watch(keys, () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      react();
    });
  });
}
