// Questions that may take long. They have a worker of their own, which is ended to cancel one.

import { type Ash, type Difference, type Identity, Universe } from "lifeplane";

import { bits, min } from "../shared/rects.js";
import { spend } from "../shared/spend.js";

export type Sample = [generation: bigint, population: bigint];

export interface Boards {
  /** The size of the array. Both windows have a margin round it. */
  columns: number;
  rows: number;
  margin: number;
  array: Uint8Array;
  plane: Uint8Array;
}

const MOST_SAMPLES = 1024n;
const LONGEST_SIDE = 128n;

function readArray(text: string): [Universe, { x: bigint; y: bigint; columns: number; rows: number }] {
  const life = Universe.parse(text, { bounded: true });
  const { grid } = life;
  if (grid && grid.width <= LONGEST_SIDE && grid.height <= LONGEST_SIDE) {
    return [life, { x: grid.x, y: grid.y, columns: Number(grid.width), rows: Number(grid.height) }];
  }
  life.free();
  throw new Error(`this pane shows an array of up to ${LONGEST_SIDE} rows and columns`);
}

export const questions = {
  identify(text: string): { identity: Identity; ash: Ash | null } {
    return spend(Universe.parse(text), (life) => {
      const identity = life.identify();
      return { identity, ash: identity.reason === "settles" ? life.settle().ash : null };
    });
  },

  /** Steps are powers of two, which suit HashLife. For a logarithmic axis they grow. */
  populations(text: string, generations: bigint, isLogarithmic: boolean): Sample[] {
    return spend(Universe.parse(text), (life) => {
      const samples: Sample[] = [[life.generation, life.population]];
      const finest = bits(MOST_SAMPLES / BigInt(bits(generations)));
      for (let done = 0n; done < generations;) {
        const exponent = isLogarithmic ? bits(done) - finest : bits(generations) - bits(MOST_SAMPLES);
        const step = min(generations - done, 1n << BigInt(Math.max(0, exponent)));
        life.advance(step);
        done += step;
        samples.push([life.generation, life.population]);
      }
      return samples;
    });
  },

  firstDifference(text: string, generations: number): Difference | null {
    return spend(readArray(text)[0], (life) => life.firstDifference(generations));
  },

  boards(text: string, generation: number): Boards {
    const [bounded, { x, y, columns, rows }] = readArray(text);
    const margin = Math.max(3, Math.max(columns, rows) >> 2);
    const [width, height] = [columns + 2 * margin, rows + 2 * margin];
    const window = (life: Universe): Uint8Array => {
      const cells = new Uint8Array(width * height);
      life.advance(generation);
      life.readWindow({ x: x - BigInt(margin), y: y - BigInt(margin), width, height }, cells);
      return cells;
    };
    const free = new Universe();
    free.unionWith(bounded);
    return { columns, rows, margin, array: spend(bounded, window), plane: spend(free, window) };
  },
};
