// The universe with its past: edits that can be undone, and the way back to earlier generations.

import { Universe } from "lifeplane";

import type { Snapshot, Timeline } from "../shared/events.js";
import { History } from "./history.js";

/** A snapshot that takes no more milliseconds than this is not noticed. */
const CHEAP = 15;
const BETWEEN_SNAPSHOTS = 2000;

export class Work {
  readonly history = new History();
  life = new Universe();
  /** Is replaced, and never changed. There is none until a pattern is opened. */
  timeline: Timeline | null = null;
  /** Whether undo already has a step for the run in hand. */
  #isRunRecorded = false;
  #snapshot = { cost: 0, at: 0, runSince: 0 };

  /** Makes one step of undo out of `change`. If that fails, everything stays as it was. */
  edit<T>(change: (life: Universe) => T): T {
    const before = this.keep();
    try {
      const result = change(this.life);
      const edited = this.#take(this.life);
      const start = before.start.generation < edited.generation ? before.start : edited;
      if (edited.text !== before.latest.text) this.#arrive({ start, edited, latest: edited }, before);
      return result;
    } catch (error) {
      this.restore(before);
      throw error;
    }
  }

  open(life: Universe): void {
    try {
      const [before, start] = [this.timeline && this.#keepIfPossible(), this.#take(life)];
      this.#arrive({ start, edited: start, latest: start }, before);
      [this.life, life] = [life, this.life];
    } finally {
      life.free();
    }
  }

  restore(timeline: Timeline): void {
    const start = performance.now();
    const life = Universe.parse(timeline.latest.text, { format: "macrocell" });
    this.life.free();
    this.life = life;
    this.#snapshot = { cost: performance.now() - start, at: start, runSince: 0 };
    this.#arrive(timeline, null);
  }

  /** Takes the last step of one stack, and leaves the present on the other. */
  travel(from: Timeline[], to: Timeline[]): void {
    const there = from.at(-1);
    if (!there) return;
    const here = this.#keepIfPossible();
    this.restore(there);
    from.pop();
    to.push(here);
  }

  /** Goes back to where running leads to `generation`. */
  rewind(generation: bigint): void {
    const before = this.#keepIfPossible();
    const { start, edited } = before;
    if (generation < start.generation) {
      throw new Error(`this pattern starts at generation ${start.generation}, and Life cannot run backwards`);
    }
    const latest = edited.generation <= generation ? edited : start;
    this.restore({ start, edited: latest, latest });
    this.history.record(before);
    this.#isRunRecorded = true;
  }

  /** Lets `advance` run the universe. All the running between two edits is one step of undo. */
  run(advance: (life: Universe) => void): void {
    if (!this.#isRunRecorded) this.history.record(this.keep());
    this.#isRunRecorded = true;
    const start = performance.now();
    advance(this.life);
    this.#snapshot.runSince += performance.now() - start;
  }

  /**
   * After a reload, the generations since the last snapshot are run again. So a new one is taken
   * when it goes unnoticed, or in a pause if it spares much more time than it takes.
   */
  keepIfWorthwhile(isPaused: boolean): void {
    const { cost, at, runSince } = this.#snapshot;
    const isDue = cost < CHEAP && (isPaused || performance.now() - at > BETWEEN_SNAPSHOTS);
    if (this.timeline && (isDue || (isPaused && runSince > 50 * cost))) this.keep();
  }

  /** Brings the timeline up to the present generation. */
  keep(): Timeline {
    if (!this.timeline) throw new Error("no pattern is open");
    if (this.timeline.latest.generation !== this.life.generation) {
      this.timeline = { ...this.timeline, latest: this.#take(this.life) };
    }
    return this.timeline;
  }

  /** A pattern that has outgrown the memory must not bar the way out. Running can make it again. */
  #keepIfPossible(): Timeline {
    try {
      return this.keep();
    } catch (error) {
      if (!this.timeline) throw error;
      return this.timeline;
    }
  }

  #take(life: Universe): Snapshot {
    const at = performance.now();
    // Should this one fail, no more are tried unasked.
    this.#snapshot.cost = Infinity;
    const text = life.toText("macrocell");
    this.#snapshot = { cost: performance.now() - at, at, runSince: 0 };
    return { generation: life.generation, text };
  }

  #arrive(timeline: Timeline, before: Timeline | null): void {
    if (before) this.history.record(before);
    this.timeline = timeline;
    this.#isRunRecorded = false;
  }
}
