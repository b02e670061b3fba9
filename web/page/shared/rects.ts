import type { Rect } from "lifeplane";

export interface Cell {
  x: bigint;
  y: bigint;
}

export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);

export function bits(number: bigint): number {
  return number.toString(2).length;
}

/** The smallest rectangle that holds both cells. */
export function spanning(a: Cell, b: Cell): Rect {
  const [x, y] = [min(a.x, b.x), min(a.y, b.y)];
  return { x, y, width: max(a.x, b.x) - x + 1n, height: max(a.y, b.y) - y + 1n };
}

export function intersection(a: Rect, b: Rect): Rect | null {
  const [x, y] = [max(a.x, b.x), max(a.y, b.y)];
  const width = min(a.x + a.width, b.x + b.width) - x;
  const height = min(a.y + a.height, b.y + b.height) - y;
  return width > 0n && height > 0n ? { x, y, width, height } : null;
}

export function holds(area: Rect, cell: Cell): boolean {
  return intersection(area, spanning(cell, cell)) !== null;
}

export function moved(area: Rect, dx: bigint, dy: bigint): Rect {
  return { ...area, x: area.x + dx, y: area.y + dy };
}

export function around(middle: Cell, width: bigint, height: bigint): Rect {
  return { x: middle.x - width / 2n, y: middle.y - height / 2n, width, height };
}

/** The cells of a straight line, both ends included. */
export function line(from: Cell, to: Cell): Cell[] {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + BigInt(Math.round((dx * step) / steps)),
    y: from.y + BigInt(Math.round((dy * step) / steps)),
  }));
}
