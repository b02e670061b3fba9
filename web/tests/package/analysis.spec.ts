import { expect, test } from "@playwright/test";
import { Universe } from "lifeplane";

test("a spaceship and a gun are identified", () => {
  expect(Universe.parse("glider").identify()).toEqual({
    kind: "spaceship",
    generation: 0n,
    period: 4,
    displacement: [1, 1],
    speed: "c/4 diagonal",
    apgcode: "xq4_153",
    name: "glider",
    emits: [],
    growth: null,
    reason: null,
  });
  expect(Universe.parse("gosper-gun").settle()).toMatchObject({
    kind: "grows",
    ash: null,
    identity: { kind: "gun", period: 30, emits: [{ apgcode: "xq4_153", name: "glider", count: 1 }] },
  });
});

test("the R-pentomino settles as published, counting from any generation", () => {
  for (const start of [0n, 2n ** 200n + 1n]) {
    const life = Universe.parse("r-pentomino");
    life.generation = start;
    const { kind, ash } = life.settle();
    expect([kind, ash.generation, ash.population]).toEqual(["settles", start + 1103n, 116n]);
    expect(ash.counts).toContainEqual({ apgcode: "xs4_33", name: "block", count: 8 });
    expect(life.population).toBe(5n);
  }
});

test("a search ends at its limits, or when it is stopped", () => {
  const acorn = Universe.parse("acorn");
  expect(acorn.identify({ maxGenerations: 100 }).reason).toBe("generations");
  expect(acorn.identify({ maxPopulation: 20n }).reason).toBe("population");
  expect(Universe.parse("pentadecathlon").identify({ maxPeriod: 10 }).kind).toBe("unknown");
  expect(() => acorn.settle({ stop: () => true })).toThrow(expect.objectContaining({ kind: "cancelled" }));
});

test("an array first differs from the plane just outside its edge", () => {
  const array = Universe.parse("[[0, 0, 0], [0, 0, 0], [1, 1, 1]]", { bounded: true });
  expect(array.grid).toMatchObject({ width: 3n, height: 3n });
  expect(array.firstDifference(9)).toMatchObject({ generation: 1n, row: 3, column: 1, aliveInArray: false });
  expect(Universe.parse("block", { bounded: true }).firstDifference(9)).toBeNull();
});
