// What the page can ask of the engine.

import { type Rect, Universe } from "lifeplane";

import type { Timeline, View } from "../shared/events.js";
import { type Cell, around, holds, intersection } from "../shared/rects.js";
import { spend } from "../shared/spend.js";
import { Piece } from "./piece.js";
import type { Runner } from "./runner.js";
import type { Work } from "./work.js";

/** RLE lists every cell: at most so many if it is asked for, and if macrocell would also do. */
const RLE_CELLS = { asked: 1n << 25n, preferred: 100_000n };
const MOST_RANDOM_CELLS = 1n << 26n;

export interface Opened {
  bounds: Rect | null;
  warnings: string[];
}

function read(input: string | Uint8Array): [Universe, string[]] {
  const warnings: string[] = [];
  return [Universe.parse(input, { onWarning: (warning) => warnings.push(warning) }), warnings];
}

function fillAtRandom(life: Universe, wanted: Rect): void {
  const area = intersection(wanted, life.grid ?? wanted);
  if (!area) throw new Error("the selection lies outside the finite grid");
  if (area.width * area.height > MOST_RANDOM_CELLS) {
    throw new Error(`a random fill takes at most ${MOST_RANDOM_CELLS} cells: select fewer`);
  }
  const soup = Universe.soup(area.width, area.height, { seed: Math.floor(Math.random() * 2 ** 53) });
  const placed = spend(soup, (cells) => cells.translated(area.x, area.y));
  life.erase(area);
  spend(placed, life.unionWith.bind(life));
}

export class Commands {
  readonly #work: Work;
  readonly #runner: Runner;
  readonly #look: (view: View | null) => void;
  /** The cells that were last pasted or moved, while nothing else has happened. */
  #piece: { piece: Piece; timeline: Timeline | null } | null = null;
  #stroke: { first: Cell; wasAlive: boolean } | null = null;

  constructor(work: Work, runner: Runner, look: (view: View | null) => void) {
    [this.#work, this.#runner, this.#look] = [work, runner, look];
  }

  /** With no view, no frames are drawn. */
  look(view: View | null): void {
    this.#look(view);
  }

  /** `name` is for a pattern that has none of its own. */
  open(input: string | Uint8Array, name: string | null): Opened {
    const [life, warnings] = read(input);
    life.name ??= name;
    this.#open(life);
    return { bounds: life.grid ?? life.bounds, warnings };
  }

  /** A plane under the same rule, which is empty but for a random `soup`. */
  openNew(soup: Rect | null): void {
    const life = new Universe();
    life.rule = this.#work.life.rule;
    if (soup) {
      life.name = "Random soup";
      fillAtRandom(life, soup);
    }
    this.#open(life);
  }

  resume(timeline: Timeline, generation: bigint): void {
    this.#work.restore(timeline);
    if (generation > timeline.latest.generation) this.#runner.jump(generation);
  }

  play(): void {
    this.endStroke(false);
    this.#runner.playing = true;
  }

  pause(): void {
    this.#runner.pause();
  }

  setSpeed(speed: number): void {
    this.#runner.setSpeed(speed);
  }

  /** Quick presses add up. */
  step(generations: bigint): void {
    const from = generations > 0n ? this.#runner.jumpTarget : null;
    this.goTo((from ?? this.#work.life.generation) + generations);
  }

  goTo(generation: bigint): void {
    this.endStroke(false);
    if (generation < this.#work.life.generation) this.#work.rewind(generation);
    this.#runner.rewind();
    if (generation > this.#work.life.generation) this.#runner.jump(generation);
  }

  reset(): void {
    this.goTo(this.#work.timeline?.start.generation ?? 0n);
  }

  undo(): void {
    this.#runner.rewind();
    this.#work.travel(this.#work.history.past, this.#work.history.future);
  }

  redo(): void {
    this.#runner.rewind();
    this.#work.travel(this.#work.history.future, this.#work.history.past);
  }

  setRule(rule: string): void {
    // A rule that is refused must not pause the run, so it is tried on no cells first.
    spend(new Universe(), (trial) => (trial.rule = rule));
    this.#edit((life) => (life.rule = rule));
  }

  /** Draws part of a stroke. `endStroke` must follow before the cells run. */
  stroke(cells: Cell[], alive: boolean): void {
    this.#runner.pause();
    this.#work.keep();
    const { life } = this.#work;
    const { grid } = life;
    for (const cell of cells.filter((cell) => !grid || holds(grid, cell))) {
      this.#stroke ??= { first: cell, wasAlive: life.get(cell.x, cell.y) };
      life.set(cell.x, cell.y, alive);
    }
  }

  /** With `toggles`, its first cell dies if it was alive already. */
  endStroke(toggles: boolean): void {
    const stroke = this.#stroke;
    if (!stroke) return;
    this.#stroke = null;
    this.#edit((life) => {
      if (toggles && stroke.wasAlive) life.set(stroke.first.x, stroke.first.y, false);
    });
  }

  erase(area: Rect): void {
    this.#edit((life) => {
      life.erase(area);
    });
  }

  randomize(area: Rect): void {
    this.#edit((life) => {
      fillAtRandom(life, area);
    });
  }

  /** Adds a pattern around a cell. Like the next two, it gives the new selection. */
  paste(input: string, middle: Cell): Rect {
    const [cells] = read(input);
    const { bounds } = cells;
    if (!bounds) throw new Error("there are no live cells to paste");
    const { x, y } = around(middle, bounds.width, bounds.height);
    return this.#place(new Piece(cells, bounds), (piece) => {
      piece.move(x - bounds.x, y - bounds.y);
    });
  }

  move(area: Rect, dx: bigint, dy: bigint): Rect {
    return this.#place(this.#pieceAt(area), (piece, life) => {
      piece.lift(life);
      piece.move(dx, dy);
    });
  }

  transform(area: Rect, symmetry: Parameters<Piece["transform"]>[0]): Rect {
    return this.#place(this.#pieceAt(area), (piece, life) => {
      piece.lift(life);
      piece.transform(symmetry);
    });
  }

  /** The text of a selection, or of everything. "any" is RLE unless that would be long. */
  write(area: Rect | null, format: "rle" | "macrocell" | "any"): string {
    const write = (life: Universe): string => {
      const { population } = life;
      if (format === "rle" && population > RLE_CELLS.asked) {
        throw new Error("there are too many cells for RLE: download a macrocell file");
      }
      const isTree = format === "any" ? population > RLE_CELLS.preferred : format === "macrocell";
      return life.toText(isTree ? "macrocell" : "rle");
    };
    if (!area) return write(this.#work.life);
    const part = this.#work.life.cropped(area);
    [part.name, part.author, part.comments] = [null, null, []];
    return spend(part, write);
  }

  #open(life: Universe): void {
    this.#work.open(life);
    this.#runner.rewind();
  }

  #edit<T>(change: (life: Universe) => T): T {
    this.#runner.pause();
    return this.#work.edit(change);
  }

  #pieceAt(area: Rect): Piece {
    const [held, timeline] = [this.#piece, this.#work.keep()];
    const isSame = (key: keyof Rect): boolean => held?.piece.area[key] === area[key];
    if (held?.timeline === timeline && (["x", "y", "width", "height"] as const).every(isSame)) {
      return held.piece;
    }
    return new Piece(this.#work.life.cropped(area), area);
  }

  #place(piece: Piece, change: (piece: Piece, life: Universe) => void): Rect {
    if (this.#piece?.piece !== piece) this.#piece?.piece.free();
    // After a failure the piece is in no known place, and no timeline matches it.
    this.#piece = { piece, timeline: null };
    this.#edit((life) => {
      change(piece, life);
      piece.lay(life);
    });
    this.#piece.timeline = this.#work.timeline;
    return piece.area;
  }
}
