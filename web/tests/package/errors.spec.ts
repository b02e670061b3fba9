import { execFileSync } from "node:child_process";

import { expect, test } from "@playwright/test";
import { Universe } from "lifeplane";

const area = { x: 0, y: 0, width: 2, height: 2 };
const huge = { x: 0, y: 0, width: 2n ** 40n, height: 2n ** 40n };

const REFUSALS = [
  [() => Universe.parse("x = 3, y = 3\nbo$2bo$3o?!"), "syntax", "line 2, column 10"],
  [() => Universe.parse(new Uint8Array([0x25, 0x50, 0x44, 0x46])), "unsupported", "PDF"],
  [() => Universe.parse(5), "invalid-input", "a string or bytes, not 5"],
  [() => Universe.parse("o!", { format: "gif" }), "invalid-input", "no format is called"],
  [() => new Universe("glider"), "invalid-input", "Universe.parse"],
  [() => Universe.soup(2 ** 20, 2 ** 20), "limit-exceeded", "too many"],
  [() => Universe.soup(5, 5, { density: NaN }), "invalid-input", "density"],
  [() => Universe.soup(5, 5, { seed: 2n ** 64n }), "out-of-range", "too large"],
  [(life) => life.advance(-1), "invalid-input", "0 or more, not -1"],
  [(life) => life.advance(1.5), "invalid-input", "whole number, not 1.5"],
  [(life) => life.advance("5"), "invalid-input", "type string"],
  [(life) => life.advance(1e23), "invalid-input", "bigint"],
  [(life) => life.set(2n ** 1100n, 0), "out-of-range", "2^1100"],
  [(life) => life.fill(null), "invalid-input", "x must be"],
  [(life) => (life.rule = "B9"), "syntax", "9"],
  [(life) => (life.rule = "B3/S23:P2,2"), "out-of-range", "grid"],
  [(life) => (life.name = 5), "invalid-input", "a string"],
  [(life) => (life.memoryBudget = 2 ** 32), "invalid-input", "4 GiB"],
  [(life) => life.unionWith({}), "invalid-input", "a Universe"],
  [(life) => life.transformed("left"), "invalid-input", "rotate90"],
  [(life) => life.toText("mcell"), "unsupported", "MCell"],
  [(life) => life.firstDifference(1), "invalid-input", "dead edges"],
  [(life) => life.readWindow(area, new Uint8Array(5)), "invalid-input", "does not match 2×2"],
  [(life) => life.readWindow(area, [0, 0, 0, 0]), "invalid-input", "Uint8Array"],
  [
    (life) => life.readDensities({ ...area, cellsPerPixel: 3 }, new Float32Array(4)),
    "invalid-input",
    "power of two",
  ],
];

test("bad input throws an Error that names the cause, and changes nothing", () => {
  const life = Universe.parse("glider");
  const before = life.toRle();
  for (const [call, kind, words] of REFUSALS) {
    expect(() => call(life), String(call)).toThrow(Error);
    expect(() => call(life), String(call)).toThrow(
      expect.objectContaining({ kind, message: expect.stringContaining(words) }),
    );
  }
  expect(life.toRle()).toBe(before);
});

test("too many cells to list are refused", () => {
  const life = new Universe();
  life.fill(huge);
  expect(life.population).toBe(2n ** 80n);
  expect(() => life.cells()).toThrow("too many");
  expect(() => life.toRle()).toThrow("too many");
});

test("a freed universe says so", () => {
  const life = Universe.parse("glider");
  life.free();
  life.free();
  expect(() => life.population).toThrow("freed");
  expect(() => new Universe().unionWith(life)).toThrow("freed");
});

test("a module whose memory cannot grow throws, and works again once some is freed", () => {
  const script = `
    import { Universe } from "lifeplane";
    const [soup, glider] = [Universe.soup(2048, 2048), Universe.parse("glider")];
    const explode = (life) => { life.rule = "B2/S"; life.advance(1e6); };
    const makers = [() => soup.clone(), () => glider.clone(), () => Universe.soup(9000, 9000), () => explode(soup)];
    const kinds = makers.map((make) => {
      const made = [];
      try { for (;;) made.push(make()); } catch (error) { return error.kind; } finally { made.forEach((life) => life.free()); }
    });
    soup.free();
    const gun = Universe.parse("gosper-gun");
    gun.advance(2 ** 40);
    console.log(...kinds, String(gun.population));`;
  const flags = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", script];
  expect(String(execFileSync(process.execPath, flags))).toBe(`${"out-of-memory ".repeat(4)}183251938004\n`);
});
