// Undo and redo. They keep macrocell text, which is made anyway to be stored, has a known size, and
// lies outside the engine's memory.

import type { Timeline } from "../shared/events.js";

const MOST_STEPS = 200;
const MOST_CHARACTERS = 1 << 27;

function characters(steps: Timeline[]): number {
  const snapshots = new Set(steps.flatMap(({ start, edited, latest }) => [start, edited, latest]));
  return [...snapshots].reduce((sum, { text }) => sum + text.length, 0);
}

export class History {
  readonly past: Timeline[] = [];
  readonly future: Timeline[] = [];

  /** Notes how things stood before a change. The last step is kept whatever its size. */
  record(before: Timeline): void {
    const { past, future } = this;
    past.push(before);
    future.length = 0;
    while (past.length > MOST_STEPS || (past.length > 1 && characters(past) > MOST_CHARACTERS)) {
      past.shift();
    }
  }
}
