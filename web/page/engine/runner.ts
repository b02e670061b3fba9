// Time: playing at a speed, and jumping to a generation, in slices that a message can end.

import type { Universe } from "lifeplane";

import { hasRung } from "../shared/doorbell.js";
import { DOUBLING, EVERY_FRAME } from "../shared/speeds.js";

/** All times are in milliseconds. */
const BETWEEN_DOUBLINGS = 125;
const BETWEEN_LISTENS = 20;
/** A long step or jump shows how far it has got after this long, and later less often. */
const SLICE = { shortest: 100, longest: 2000 };

export class Runner {
  playing = false;
  #speed = 0;
  #doublings = 0;
  /** The end of the step or jump in hand. */
  #target: bigint | null = null;
  #isJump = false;
  #began = -Infinity;

  get jumpTarget(): bigint | null {
    return this.#isJump ? this.#target : null;
  }

  /** How long it is until there is work, if there will be any. */
  get wait(): number | null {
    if (this.#target !== null) return 0;
    return this.playing ? Math.max(0, this.#began + this.#interval - performance.now()) : null;
  }

  get #interval(): number {
    if (this.#speed === DOUBLING) return BETWEEN_DOUBLINGS;
    return 1000 / 2 ** Math.min(this.#speed, EVERY_FRAME);
  }

  setSpeed(speed: number): void {
    [this.#speed, this.#doublings] = [speed, 0];
    // Whoever slows down does not want to wait for the long step.
    if (!this.#isJump) this.#target = null;
  }

  pause(): void {
    [this.playing, this.#target, this.#isJump] = [false, null, false];
  }

  /** Pauses, and lets doubling start again from single steps. */
  rewind(): void {
    this.pause();
    this.#doublings = 0;
  }

  jump(target: bigint): void {
    [this.playing, this.#target, this.#isJump] = [false, target, true];
    this.#began = performance.now();
  }

  /** Works on the step or jump for a while. */
  run(life: Universe): void {
    const start = performance.now();
    if (this.#target === null) {
      const exponent = this.#speed === DOUBLING ? this.#doublings++ : this.#speed - EVERY_FRAME;
      this.#target = life.generation + (1n << BigInt(Math.max(0, exponent)));
      // Timers come late, so a step counts from when it was due, unless it is far behind.
      const due = this.#began + this.#interval;
      this.#began = start - due < this.#interval ? due : start;
    }
    const slice = Math.min(SLICE.longest, Math.max(SLICE.shortest, (start - this.#began) / 2));
    let [listened, seen] = [start, 0n];
    const stop = (done: bigint): boolean => {
      const [now, hasMoved] = [performance.now(), done !== seen];
      seen = done;
      // Just after a generation is complete, a stop loses no work and has something new to show.
      if (hasMoved && now - start > slice) return true;
      if (now - listened < BETWEEN_LISTENS) return false;
      const isWanted = hasRung();
      listened = performance.now();
      return isWanted;
    };
    if (life.advance(this.#target - life.generation, { stop })) {
      [this.#target, this.#isJump] = [null, false];
    }
  }
}
