// Arguments on their way to the module, which trusts their types, and results on their way back.

import type { Integer, LifeError, Rect } from "./types.js";

export function invalid(message: string): LifeError {
  return Object.assign(new Error(message), { kind: "invalid-input" as const });
}

function describe(value: unknown): string {
  const isPlain = typeof value === "number" || typeof value === "bigint" || value == null;
  return isPlain ? String(value) : `a value of type ${typeof value}`;
}

export function wrong(what: string, wanted: string, value: unknown): LifeError {
  return invalid(`${what} must be ${wanted}, not ${describe(value)}`);
}

export function text(value: string, what: string): string {
  if (typeof value !== "string") throw wrong(what, "a string", value);
  return value;
}

export function integer(value: Integer, what: string): string {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  if (!Number.isInteger(value)) throw wrong(what, "a whole number", value);
  // 1e23 is not 10^23, but 2 ** 100 is what it seems.
  const size = BigInt(Math.abs(value));
  if (size & (size - 1n)) throw wrong(what, "a bigint beyond 2^53", value);
  return String(BigInt(value));
}

export function count(value: Integer, what: string): string {
  const digits = integer(value, what);
  if (value < 0) throw wrong(what, "0 or more", value);
  return digits;
}

/** The module's addresses have 32 bits. */
export function bytes(value: number): number {
  if (!Number.isInteger(value) || value < 0 || value >= 2 ** 32) {
    throw wrong("a memory budget", "a number of bytes under 4 GiB", value);
  }
  return value;
}

export function fromRect(area: Rect<Integer>): string[] {
  const { x, y, width, height } = Object(area) as Rect<Integer>;
  return [integer(x, "x"), integer(y, "y"), count(width, "width"), count(height, "height")];
}

export function toRect(numbers: string[]): Rect {
  const [x, y, width, height] = numbers.map(BigInt) as [bigint, bigint, bigint, bigint];
  return { x, y, width, height };
}

export function record(json: string): unknown {
  return JSON.parse(json, (_, value: { bigint?: string } | null) =>
    value?.bigint === undefined ? value : BigInt(value.bigint),
  );
}

/** Refuses a buffer of another type or length, which the module could not fill. */
export function checkTarget(target: ArrayLike<number>, types: string[], area: Rect<Integer>): void {
  // Unlike `instanceof`, the tag holds for an array from another frame or context.
  const type = ArrayBuffer.isView(target) && (target as Uint8Array)[Symbol.toStringTag];
  if (!type || !types.includes(type)) throw wrong("the buffer", `a ${types.join(" or ")}`, target);
  if (BigInt(target.length) !== BigInt(area.width) * BigInt(area.height)) {
    throw invalid(`a buffer of ${target.length} does not match ${area.width}×${area.height}`);
  }
}
