// The package's public types.

/** A bigint, or a number that is exact: a safe integer or a power of two. */
export type Integer = number | bigint;

/** A rectangle of cells, from its top-left one. x runs right and y down. */
export interface Rect<T extends Integer = bigint> {
  x: T;
  y: T;
  width: T;
  height: T;
}

/** The text formats. `mcell` is read, but not written. */
export type Format =
  | "rle"
  | "plain-rle"
  | "macrocell"
  | "plaintext"
  | "life105"
  | "life106"
  | "mcell"
  | "apgcode"
  | "json"
  | "csv";

/** A clockwise turn or a mirror. `flip-x` swaps left and right. */
export type Symmetry =
  "identity" | "rotate90" | "rotate180" | "rotate270" | "flip-x" | "flip-y" | "transpose" | "anti-transpose";

/** What every call throws. The message names the cause and, in a text, the line and the column. */
export interface LifeError extends Error {
  kind:
    | "syntax"
    | "unsupported"
    | "invalid-input"
    | "out-of-range"
    | "limit-exceeded"
    | "out-of-memory"
    | "cancelled";
}

/** Is asked about once a millisecond, with the generations done so far, whether to stop. */
export type Stop = (done: bigint) => boolean;

export interface ParseOptions {
  /** The content decides the format, unless this names one. */
  format?: Format;
  /** Makes the matrix or picture a finite grid of its own size, with dead edges. */
  bounded?: boolean;
  /** In bytes, for the reading and for the universe. */
  memoryBudget?: number;
  /** Is told what was odd about an input that could be read. */
  onWarning?: (message: string) => void;
}

/** How far a search goes: a million generations, a period of 4,096 and a million cells. */
export interface Limits {
  maxGenerations?: Integer;
  maxPeriod?: Integer;
  maxPopulation?: Integer;
  /** Ends the search with an error of the kind `cancelled`. */
  stop?: Stop;
}

/** So many objects of one kind. */
export interface Tally {
  apgcode: string;
  name: string | null;
  count: number;
}

/** What a pattern is, or turns into. */
export interface Identity {
  kind: "dies" | "still-life" | "oscillator" | "spaceship" | "gun" | "puffer" | "wickstretcher" | "unknown";
  /** From when it repeats, is dead, or has settled. */
  generation: bigint | null;
  period: number | null;
  /** How far it moves in one period. */
  displacement: [dx: number, dy: number] | null;
  /** Such as "c/4 diagonal". */
  speed: string | null;
  apgcode: string | null;
  name: string | null;
  /** What a gun or a puffer makes in one period. */
  emits: Tally[];
  /** Proved if the kind is known, and otherwise only measured. */
  growth: "linear" | "quadratic" | "other" | null;
  /** Why the kind is unknown. The first three name the limit to raise. */
  reason: "generations" | "period" | "population" | "settles" | null;
}

/** A pattern at the generation at which it has settled. */
export interface Ash {
  generation: bigint;
  population: bigint;
  counts: Tally[];
}

/** What becomes of a pattern: an ash if it settles, and otherwise an identity. */
export type Fate =
  | { kind: "settles"; ash: Ash; identity: null }
  | { kind: "grows" | "unknown"; ash: null; identity: Identity };

/** The first cell in which an array and the plane differ. */
export interface Difference {
  /** The number of steps taken, from 1. */
  generation: bigint;
  /** From 0. A cell just outside the array has the row or the column -1, or one past the last. */
  row: number;
  column: number;
  aliveInArray: boolean;
  message: string;
}
