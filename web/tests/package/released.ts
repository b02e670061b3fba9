// Every name that has been released, with its types. Add to this, and never change its lines.

import { Universe, names } from "lifeplane";
import type { Ash, Difference, Fate, Format, Identity, Integer, LifeError } from "lifeplane";
import type { Limits, ParseOptions, Rect, Stop, Symmetry, Tally } from "lifeplane";

const [format, symmetry, one]: [Format, Symmetry, Integer] = ["plaintext", "anti-transpose", 1n];
const stop: Stop = (done: bigint) => done < 0n;
const area: Rect<Integer> = { x: 0, y: 0n, width: 2, height: one };
const options: ParseOptions = { format, bounded: true, memoryBudget: 1 << 24, onWarning: (_: string) => _ };
const limits: Limits = { maxGenerations: 99, maxPeriod: 9n, maxPopulation: 99, stop };

const life: Universe = Universe.parse(names()[0]);
[life.generation, life.rule, life.memoryBudget] = [5, "B3/S23", 1 << 24];
[life.name, life.author, life.comments] = ["name", null, ["comment"]];
life.set(0, 0n);
life.set(0, 0n, false);
life.fill(area);
life.erase(area);
life.unionWith(life.clone());
life.intersectWith(life.cropped(area));
life.xorWith(life.translated(1, 1n));
life.subtract(life.transformed(symmetry));
life.readWindow(area, new Uint8Array(2));

export const integers: bigint[] = [life.generation, life.population, ...life.cells().flat()];
export const booleans: boolean[] = [
  life.advance(1),
  life.advance(one, { stop }),
  life.get(0, 0),
  life.equals(life),
];
export const texts: (string | null)[] = [life.rule, life.name, life.author, ...life.comments];
export const files: string[] = [life.toRle(), life.toText(), life.toText(format)];
export const rects: (Rect | null)[] = [life.bounds, life.grid];
export const covered: Rect = life.readDensities({ ...area, cellsPerPixel: 4 }, new Float64Array(2));
export const soups: Universe[] = [
  new Universe(),
  Universe.soup(2, 2n),
  Universe.soup(2, 2, { density: 1, seed: 1n }),
];
export const [identity, fate]: [Identity, Fate] = [life.identify(limits), life.settle()];
export const { kind, generation, period, displacement, speed, apgcode, name, growth, reason } = identity;
export const ash: Ash | null = fate.kind === "settles" ? fate.ash : null;
export const tallies: Tally[] = ash?.counts ?? identity.emits;
export const difference: Difference | null = Universe.parse("OOO", options).firstDifference(1);
export const kindOf = (error: LifeError): string => error.kind;
life.free();
