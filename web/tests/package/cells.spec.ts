import { expect, test } from "@playwright/test";
import { Universe } from "lifeplane";

import { GLIDER, fromPicture, sorted, toPicture } from "../reference.js";

const picture = (life) => toPicture(sorted(life.cells()));

test("cells and rectangles are edited, near and far", () => {
  for (const x of [0n, -(2n ** 200n)]) {
    const life = new Universe();
    expect(life.bounds).toBeNull();
    life.fill({ x, y: 0, width: 4, height: 3 });
    life.erase({ x: x + 1n, y: 1, width: 2, height: 5 });
    life.set(x, 0, false);
    life.set(x + 4n, 2);
    expect(picture(life.translated(-x, 0))).toEqual([".OOO.", "O..O.", "O..OO"]);
    expect([life.get(x, 0), life.get(x, 1)]).toEqual([false, true]);
    expect(life.bounds).toEqual({ x, y: 0n, width: 5n, height: 3n });
    expect(life.cropped({ x, y: 2, width: 4, height: 1 }).population).toBe(2n);
  }
});

test("universes combine, also with themselves", () => {
  for (const [method, xs, withItself] of [
    ["unionWith", [0, 1, 2], 2n],
    ["intersectWith", [1], 2n],
    ["xorWith", [0, 2], 0n],
    ["subtract", [0], 0n],
  ]) {
    const pair = Universe.parse("2o!");
    const life = pair.clone();
    life[method](pair.translated(1, 0));
    expect(sorted(life.cells())).toEqual(xs.map((x) => [x, 0]));
    expect(life.equals(pair)).toBe(false);
    pair[method](pair);
    expect(pair.population).toBe(withItself);
  }
});

test("turns are clockwise, about the origin", () => {
  const glider = Universe.parse("glider");
  expect(sorted(glider.transformed("rotate90").cells())).toEqual(fromPicture(["O..", "O.O", "OO."], -2, 0));
  expect(picture(glider.transformed("flip-x"))).toEqual([".O.", "O..", "OOO"]);
  expect(picture(glider)).toEqual(GLIDER);
});

test("a window is written over what the buffer held, near and far", () => {
  for (const x of [-7n, 2n ** 100n]) {
    const cells = new Uint8Array(12).fill(9);
    Universe.parse("glider")
      .translated(x, 5)
      .readWindow({ x: x - 1n, y: 5, width: 4, height: 3 }, cells);
    expect(cells.join("")).toBe("001000010111");
  }
});

test("densities are the shares of the cells that the pixels cover, near and far", () => {
  const soup = Universe.soup(100, 60, { seed: 3 });
  for (const [shift, cellsPerPixel] of [
    [0n, 1],
    [-33n, 8],
    [2n ** 90n + 5n, 8],
    [-(2n ** 90n), 64],
  ]) {
    const life = soup.translated(shift, shift);
    const densities = new Float32Array(12).fill(9);
    const area = life.readDensities(
      { x: shift + 3n, y: shift + 3n, width: 4, height: 3, cellsPerPixel },
      densities,
    );
    const side = BigInt(cellsPerPixel);
    expect([area.width, (shift + 3n - area.x) / side, (shift + 3n - area.y) / side]).toEqual([
      4n * side,
      0n,
      0n,
    ]);
    const expected = new Float32Array(12);
    for (const [x, y] of life.cells().map(([x, y]) => [x - area.x, y - area.y])) {
      if (x < 0n || y < 0n || x >= area.width || y >= area.height) continue;
      expected[Number((y / side) * 4n + x / side)] += 1 / cellsPerPixel ** 2;
    }
    expect(densities).toEqual(expected);
  }
});

test("a pixel of any size shows a half, and a single cell", () => {
  const life = new Universe();
  life.fill({ x: 0, y: 1, width: 2n ** 299n, height: 2n ** 300n });
  life.set(2n ** 301n + 5n, 7);
  const densities = new Float32Array(3);
  life.readDensities({ x: 0, y: 1, width: 3, height: 1, cellsPerPixel: 2n ** 300n }, densities);
  expect([densities[0], densities[1], densities[2] > 0]).toEqual([0.5, 0, true]);
});
