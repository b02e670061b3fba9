// What the page and the engine's worker tell each other.

import type { Rect } from "lifeplane";

import type { Camera, Size } from "./camera.js";

/** What the page wants to see. */
export interface View {
  camera: Camera;
  size: Size;
  follows: boolean;
  /** The red, green and blue of a live cell. */
  ink: number[];
}

export interface Frame {
  /** The live cells in view and a little beyond, unless there are none. */
  picture: { image: ImageData; area: Rect } | null;
  /** Where following has taken the camera. */
  camera: Camera | null;
}

export interface Status {
  generation: bigint;
  population: bigint;
  bounds: Rect | null;
  grid: Rect | null;
  rule: string;
  playing: boolean;
  /** The generation that a jump is making for. */
  target: bigint | null;
  canUndo: boolean;
  canRedo: boolean;
}

/** What the page is told when the pattern that it starts from has changed. */
export interface About {
  name: string | null;
  author: string | null;
  comments: readonly string[];
}

/** A universe as macrocell text. */
export interface Snapshot {
  generation: bigint;
  text: string;
}

/** A pattern and its past. Stored work holds this, so its fields never change. */
export interface Timeline {
  /** Where Reset goes. */
  start: Snapshot;
  /** The last edit. Running cannot lead from `start` to any later generation. */
  edited: Snapshot;
  latest: Snapshot;
}

export interface Events {
  frame: Frame;
  status: Status;
  about: About;
  edit: null;
  timeline: Timeline;
  failure: string;
}
