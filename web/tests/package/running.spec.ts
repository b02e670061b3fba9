import { expect, test } from "@playwright/test";
import { Universe } from "lifeplane";

import { GLIDER, GUN_AT_2_100, advanced, fromPicture, sorted } from "../reference.js";

test("soups run as the reference does, under two rules", () => {
  for (const [rule, births] of [
    ["Life", [3]],
    ["HighLife", [3, 6]],
  ]) {
    const life = Universe.soup(70, 70, { seed: 5, density: 0.4 });
    life.rule = rule;
    const start = sorted(life.cells());
    expect(life.advance(40)).toBe(true);
    expect(sorted(life.cells())).toEqual(advanced(start, 40, births));
  }
});

test("soups end with bgolly's populations, under Life and Hensel rules", () => {
  for (const [side, rule, generations, population] of [
    [256, "B3/S23", 8192, 2991n],
    [256, "B3/S23:T256,256", 4096, 1807n],
    [1024, "B3/S2-i34q", 1024, 22_538n],
  ]) {
    const soup = Universe.soup(side, side, { seed: 1 }).translated(-side / 2, -side / 2);
    soup.rule = rule;
    soup.advance(generations);
    expect(soup.population).toBe(population);
  }
});

test("the gun runs to 2^100, by a bigint or a number", () => {
  for (const generations of [2n ** 100n, 2 ** 100]) {
    const gun = Universe.parse("gosper-gun");
    gun.advance(generations);
    expect([gun.generation, gun.population]).toEqual([2n ** 100n, GUN_AT_2_100]);
  }
});

test("a glider flies to the last generation, and no further", () => {
  const glider = Universe.parse("glider");
  glider.advance(2n ** 1099n);
  const saved = Universe.parse(glider.toText("macrocell"));
  expect(sorted(saved.translated(-(2n ** 1097n), -(2n ** 1097n)).cells())).toEqual(fromPicture(GLIDER));
  expect(() => glider.advance(2n ** 1099n)).toThrow("2^1100");
});

test("a run that is stopped is whole, and can go on", () => {
  const soup = Universe.soup(256, 256, { seed: 1 });
  expect(soup.advance(8192, { stop: (done) => done > 0n })).toBe(false);
  expect(soup.generation > 0n && soup.generation < 8192n).toBe(true);
  soup.advance(8192n - soup.generation);
  expect(soup.population).toBe(2991n);
});

test("an exception from `stop` comes out as it is, and so does using the universe there", () => {
  const soup = Universe.soup(256, 256, { seed: 1 });
  const stop = () => {
    throw new RangeError("mine");
  };
  expect(() => soup.advance(8192, { stop })).toThrow(RangeError);
  expect(() => soup.identify({ stop })).toThrow(RangeError);
  expect(() => soup.advance(8192, { stop: () => soup.population > 0n })).toThrow("its own `stop`");
  soup.advance(8192n - soup.generation);
  expect(soup.population).toBe(2991n);
});

test("passing the memory budget is an error, and the run can go on with more", () => {
  const life = Universe.soup(64, 64, { seed: 1 });
  [life.rule, life.memoryBudget] = ["B2/S", 1 << 20];
  expect(() => life.advance(1e6)).toThrow(/stopped at generation \d+: .* budget of 1 MiB/);
  const reached = life.generation;
  life.memoryBudget = 64 << 20;
  life.advance(10);
  expect(life.generation).toBe(reached + 10n);
});
