// Which cells the screen shows. The library's camera ends at ±2^62, and a pattern here does not.

import type { Rect } from "lifeplane";

import { type Cell, bits, max, min, spanning } from "./rects.js";

export interface Camera {
  /** The middle of the screen, in 256ths of a cell. */
  x: bigint;
  y: bigint;
  /** The pixels to a cell, as a power of two. It is rounded only to draw, so small changes add up. */
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

const PARTS = 256n;
const CLOSEST = 6;
const CLOSEST_FIT = 20;
/** The part of the screen that a fitted pattern may take. The controls cover some of the rest. */
const FILL = 0.84;
/** A canvas draws wrongly at coordinates far beyond this. */
const FAR = 1e6;

/** A square of 2^`level` cells a side is drawn as one of `pixels` pixels. One of the two is 1. */
export function scale({ zoom }: Camera): { level: bigint; pixels: number } {
  return {
    level: BigInt(Math.max(0, -Math.round(zoom))),
    pixels: Math.max(1, Math.round(2 ** zoom)),
  };
}

function toParts(camera: Camera, distance: number): bigint {
  const { level, pixels } = scale(camera);
  return BigInt(Math.round((distance * Number(PARTS)) / pixels)) << level;
}

/** The pixel at the top-left corner of a cell. */
export function pixelAt(camera: Camera, size: Size, cell: Cell): [number, number] {
  const { level, pixels } = scale(camera);
  const along = (at: bigint, middle: bigint, length: number): number => {
    const offset = (Number((at * PARTS - middle) >> level) * pixels) / Number(PARTS);
    return (length >> 1) + Math.floor(Math.max(-FAR, Math.min(FAR, offset)));
  };
  return [along(cell.x, camera.x, size.width), along(cell.y, camera.y, size.height)];
}

export function middleCell(camera: Camera): Cell {
  return { x: camera.x >> 8n, y: camera.y >> 8n };
}

export function cellAt(camera: Camera, size: Size, x: number, y: number): Cell {
  return middleCell(panned(camera, x - (size.width >> 1), y - (size.height >> 1)));
}

/** The cells on the screen, and within `margin` pixels of it. */
export function inView(camera: Camera, size: Size, margin = 0): Rect {
  const last = cellAt(camera, size, size.width + margin, size.height + margin);
  return spanning(cellAt(camera, size, -margin, -margin), last);
}

/** Looks so many pixels further right and down. */
export function panned(camera: Camera, dx: number, dy: number): Camera {
  return { ...camera, x: camera.x + toParts(camera, dx), y: camera.y + toParts(camera, dy) };
}

export function centred(camera: Camera, { x, y, width, height }: Rect): Camera {
  const middle = (start: bigint, length: bigint): bigint => start * PARTS + (length * PARTS) / 2n;
  return { ...camera, x: middle(x, width), y: middle(y, height) };
}

/** Zooms about the point that is `dx` and `dy` pixels from the middle, but not beyond `furthest`. */
export function zoomed(camera: Camera, change: number, dx: number, dy: number, furthest: number): Camera {
  const least = Math.min(furthest, camera.zoom);
  const zoom = Math.max(least, Math.min(CLOSEST, camera.zoom + change));
  return panned({ ...panned(camera, dx, dy), zoom }, -dx, -dy);
}

/** The closest view that shows all of `area`. */
export function fitted(area: Rect, size: Size): Camera {
  const zoomFor = (cells: bigint, pixels: number): number => {
    const dropped = Math.max(0, bits(cells) - 50);
    return Math.log2((FILL * Math.max(1, pixels)) / Number(cells >> BigInt(dropped))) - dropped;
  };
  const exact = Math.min(zoomFor(area.width, size.width), zoomFor(area.height, size.height));
  const whole = Math.log2(Math.min(CLOSEST_FIT, Math.floor(2 ** exact)));
  return centred({ x: 0n, y: 0n, zoom: exact < 0 ? Math.floor(exact) : whole }, area);
}

/** Keeps `area` in view. Bounds quiver from one generation to the next, so this allows some slack. */
export function following(camera: Camera, area: Rect, size: Size): Camera {
  const fit = fitted(area, size);
  const zoom = fit.zoom > camera.zoom + 1.5 ? fit.zoom : Math.min(fit.zoom, camera.zoom);
  const slack = toParts({ ...camera, zoom }, (Math.min(size.width, size.height) * (1 - FILL)) / 2);
  const near = (at: bigint, aim: bigint): bigint => max(aim - slack, min(aim + slack, at));
  return { x: near(camera.x, fit.x), y: near(camera.y, fit.y), zoom };
}
