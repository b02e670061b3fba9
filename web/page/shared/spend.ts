import type { Universe } from "lifeplane";

/** Gives what `use` makes of a universe, and frees that. */
export function spend<T>(life: Universe, use: (life: Universe) => T): T {
  try {
    return use(life);
  } finally {
    life.free();
  }
}
