import * as wasm from "../module/lifeplane.js";
import { listen } from "./listener.js";
import { Source } from "./source.js";
import type {
  Difference,
  Fate,
  Format,
  Identity,
  Integer,
  Limits,
  ParseOptions,
  Rect,
  Stop,
  Symmetry,
} from "./types.js";
import {
  bytes,
  checkTarget,
  count,
  fromRect,
  integer,
  invalid,
  record,
  text,
  toRect,
  wrong,
} from "./values.js";

/** A tab may be closed for taking a few GiB, and a table that grows is briefly held twice. */
const MEMORY_BUDGET = 512 << 20;

/** No built-in name is longer, and a longer text is not worth copying to find that out. */
const LONGEST_NAME = 64;

const FREED = "this universe has been freed";

/** The names of the built-in patterns, for {@link Universe.parse}. */
export function names(): string[] {
  return wasm.names();
}

/**
 * A rule, a generation, and live cells on a plane without borders. x runs right and y down.
 * Coordinates and generations may be any integers below 2^1100.
 *
 * After an error in an edit nothing has changed.
 */
export class Universe {
  /** The cells, or why they cannot be used. */
  #state: wasm.Life | string = wasm.empty(MEMORY_BUDGET);

  /** An empty plane under Life, at generation 0. */
  constructor() {
    if (arguments.length > 0) throw invalid("a pattern is read by Universe.parse(text)");
  }

  /** Reads a built-in name, or the text or the bytes of a file in any format, gzipped or not. */
  static parse(input: string | Uint8Array | ArrayBuffer, options: ParseOptions = {}): Universe {
    const budget = bytes(options.memoryBudget ?? MEMORY_BUDGET);
    const format = options.format === undefined ? undefined : text(options.format, "a format");
    const bounded = options.bounded ?? false;
    const mayBeName = typeof input === "string" && input.length <= LONGEST_NAME && !format;
    return Universe.#of(() => {
      const classic = mayBeName ? wasm.classic(input.trim(), budget) : undefined;
      if (classic && !bounded) return classic;
      const source = new Source(classic?.write("plaintext") ?? input);
      classic?.free();
      return listen(options, (listener) => wasm.read(source, format, bounded, budget, listener));
    });
  }

  /** A random rectangle from (0, 0). A seed gives the same cells here as in Rust. */
  static soup(
    width: Integer,
    height: Integer,
    { density = 0.5, seed = 0 }: { density?: number; seed?: Integer } = {},
  ): Universe {
    if (typeof density !== "number") throw wrong("a density", "a number", density);
    const size = [count(width, "width"), count(height, "height")] as const;
    return Universe.#of(() => wasm.soup(...size, density, count(seed, "a seed"), MEMORY_BUDGET));
  }

  static #of(make: () => wasm.Life): Universe {
    const universe = new Universe();
    universe.free();
    universe.#state = make();
    return universe;
  }

  static #cellsOf(other: Universe): wasm.Life {
    if (!(other instanceof Universe)) throw wrong("the other", "a Universe", other);
    return other.#life;
  }

  get #life(): wasm.Life {
    if (typeof this.#state === "string") throw invalid(this.#state);
    return this.#state;
  }

  /** The number of the present generation. Setting it leaves the cells as they are. */
  get generation(): bigint {
    return BigInt(this.#life.generation());
  }
  set generation(generation: Integer) {
    this.#life.set_generation(count(generation, "a generation"));
  }

  /** The number of live cells. */
  get population(): bigint {
    return BigInt(this.#life.population());
  }

  /** The smallest rectangle that holds every live cell, if there is one. */
  get bounds(): Rect | null {
    const numbers = this.#life.bounds();
    return numbers ? toRect(numbers) : null;
  }

  /** The cells of the rule's finite grid, if it has one. */
  get grid(): Rect | null {
    const numbers = this.#life.grid();
    return numbers ? toRect(numbers) : null;
  }

  /** Such as "B3/S23". It may be set in any usual spelling, or by a name such as "HighLife". */
  get rule(): string {
    return this.#life.rule();
  }
  set rule(rule: string) {
    this.#life.set_rule(text(rule, "a rule"));
  }

  /** What the pattern is called. Files keep it, with the author and the comments. */
  get name(): string | null {
    return this.#life.name() ?? null;
  }
  set name(name: string | null) {
    this.#life.set_name(name === null ? undefined : text(name, "a name"));
  }

  get author(): string | null {
    return this.#life.author() ?? null;
  }
  set author(author: string | null) {
    this.#life.set_author(author === null ? undefined : text(author, "an author"));
  }

  get comments(): readonly string[] {
    return this.#life.comments();
  }
  set comments(lines: readonly string[]) {
    if (!Array.isArray(lines)) throw wrong("the comments", "an array", lines);
    this.#life.set_comments(Array.from(lines, (line: string) => text(line, "a comment")));
  }

  /** The most bytes that the engine may take: 512 MiB unless changed. */
  get memoryBudget(): number {
    return this.#life.memory_budget();
  }
  set memoryBudget(budget: number) {
    this.#life.set_memory_budget(bytes(budget));
  }

  /**
   * Advances any number of generations, and tells whether it got to the end. After `stop` or an
   * error the cells are whole, at {@link generation}.
   */
  advance(generations: Integer, options: { stop?: Stop } = {}): boolean {
    const digits = count(generations, "the generations");
    return this.#run(options, (life, listener) => life.advance(digits, listener));
  }

  /** Whether the cell is alive. */
  get(x: Integer, y: Integer): boolean {
    return this.#life.get(integer(x, "x"), integer(y, "y"));
  }

  /** Brings a cell to life, or kills it. */
  set(x: Integer, y: Integer, alive = true): void {
    this.#life.set(integer(x, "x"), integer(y, "y"), alive);
  }

  /** The live cells, in no particular order. More than 2^22 are refused. */
  cells(): [x: bigint, y: bigint][] {
    const cells: [bigint, bigint][] = [];
    this.#life.cells({ visit: (x: string, y: string) => cells.push([BigInt(x), BigInt(y)]) });
    return cells;
  }

  /** Writes 1 or 0 for each cell of `area`, row by row. */
  readWindow(area: Rect<Integer>, target: Uint8Array | Uint8ClampedArray): void {
    const numbers = fromRect(area);
    checkTarget(target, ["Uint8Array", "Uint8ClampedArray"], area);
    this.#life.read_window(numbers, target);
  }

  /**
   * Writes the live share of each of `width` × `height` pixels, from 0 to 1, row by row. A pixel
   * with a live cell is never 0. Cells are counted in blocks, so any population can be drawn.
   *
   * A pixel is a square of `cellsPerPixel` cells a side, a power of two. The squares lie on a fixed
   * grid, and the first is the one that holds the cell (`x`, `y`).
   *
   * @returns The cells that the pixels cover.
   */
  readDensities(view: Rect<Integer> & { cellsPerPixel: Integer }, target: Float32Array | Float64Array): Rect {
    const [numbers, side] = [fromRect(view), count(view.cellsPerPixel, "cellsPerPixel")];
    checkTarget(target, ["Float32Array", "Float64Array"], view);
    return toRect(this.#life.read_densities(numbers, side, target));
  }

  /** Brings every cell of `area` to life. */
  fill(area: Rect<Integer>): void {
    this.#life.fill(fromRect(area));
  }

  /** Kills the cells of `area`. */
  erase(area: Rect<Integer>): void {
    this.#life.erase(fromRect(area));
  }

  /** Adds the live cells of `other`. */
  unionWith(other: Universe): void {
    this.#combine("union_with", other);
  }

  /** Keeps only the cells that are also alive in `other`. */
  intersectWith(other: Universe): void {
    this.#combine("intersect_with", other);
  }

  /** Toggles the cells that are alive in `other`. */
  xorWith(other: Universe): void {
    this.#combine("xor_with", other);
  }

  /** Kills the cells that are alive in `other`. */
  subtract(other: Universe): void {
    this.#combine("subtract", other);
  }

  /** Whether both have the same live cells, whatever their rules and generations. */
  equals(other: Universe): boolean {
    return this.#life.equals(Universe.#cellsOf(other));
  }

  /** An independent copy. */
  clone(): Universe {
    return Universe.#of(() => this.#life.copy());
  }

  /** A copy with only the cells of `area`, each where it was. */
  cropped(area: Rect<Integer>): Universe {
    return Universe.#of(() => this.#life.cropped(fromRect(area)));
  }

  /** A copy that is moved `dx` to the right and `dy` down. */
  translated(dx: Integer, dy: Integer): Universe {
    return Universe.#of(() => this.#life.translated(integer(dx, "dx"), integer(dy, "dy")));
  }

  /** A copy that is turned or mirrored about the cell (0, 0). Every cell must lie within ±2^62. */
  transformed(symmetry: Symmetry): Universe {
    return Universe.#of(() => this.#life.transformed(text(symmetry, "a symmetry")));
  }

  /** Tells a still life, an oscillator, a spaceship, a gun, a puffer or a wickstretcher. */
  identify(limits: Limits = {}): Identity {
    return this.#search("identify", limits) as Identity;
  }

  /** Runs a copy until only periodic objects remain that will never meet, and counts them. */
  settle(limits: Limits = {}): Fate {
    return this.#search("settle", limits) as Fate;
  }

  /**
   * Runs a copy of a `bounded` universe as an array, beside the same cells on the plane, and finds
   * the first cell in which they differ within so many generations.
   */
  firstDifference(generations: Integer): Difference | null {
    const found = this.#life.first_difference(count(generations, "the generations"));
    return found === undefined ? null : (record(found) as Difference);
  }

  /** The pattern in a text format. RLE and macrocell hold everything, and only macrocell any size. */
  toText(format: Format = "rle"): string {
    return this.#life.write(text(format, "a format"));
  }

  /** The pattern as RLE, with its rule, position, generation and comments. */
  toRle(): string {
    return this.toText("rle");
  }

  /**
   * Gives the memory back now. The garbage collector does so too, but it does not see how large a
   * universe is, and so may come late. Any later use is an error, but for another `free`.
   */
  free(): void {
    if (this.#state === FREED) return;
    this.#life.free();
    this.#state = FREED;
  }

  #combine(how: "union_with" | "intersect_with" | "xor_with" | "subtract", other: Universe): void {
    // The module cannot read a universe while it changes it.
    const copy = other === this ? this.#life.copy() : undefined;
    try {
      this.#life[how](copy ?? Universe.#cellsOf(other));
    } finally {
      copy?.free();
    }
  }

  #search(question: "identify" | "settle", limits: Limits): unknown {
    const numbers = (["maxGenerations", "maxPeriod", "maxPopulation"] as const).map((name) =>
      limits[name] === undefined ? "" : count(limits[name], name),
    );
    return record(this.#run(limits, (life, listener) => life[question](numbers, listener)));
  }

  #run<T>(options: { stop?: Stop }, call: (life: wasm.Life, listener: object) => T): T {
    const life = this.#life;
    this.#state = "a universe cannot be used from its own `stop`";
    try {
      return listen(options, (listener) => call(life, listener));
    } finally {
      this.#state = life;
    }
  }
}
