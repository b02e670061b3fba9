// What an identity says, in words.

import type { Ash, Identity, Tally } from "lifeplane";

import { make, terms } from "./dom.js";
import { brief, exact, plural } from "./numbers.js";

const KINDS: Record<Identity["kind"], string> = {
  dies: "It dies out",
  "still-life": "A still life",
  oscillator: "An oscillator",
  spaceship: "A spaceship",
  gun: "A gun",
  puffer: "A puffer",
  wickstretcher: "A wickstretcher",
  unknown: "Not known",
};

const REASONS: Record<NonNullable<Identity["reason"]>, string> = {
  generations: "Nothing repeats within a million generations",
  period: "Its period is too long",
  population: "It has too many cells",
  settles: "It settles into several objects",
};

function tallies(counts: Tally[]): string {
  const sorted = counts.toSorted((a, b) => b.count - a.count);
  return sorted
    .map(({ count, name, apgcode }) => `${exact(count)}\u00a0×\u00a0${name ?? apgcode}`)
    .join(", ");
}

/** `asked` is the generation of the cells that were identified. */
export function describe(identity: Identity, ash: Ash | null, asked: bigint): HTMLElement[] {
  const { kind, name, generation, period, speed, apgcode, emits, growth, reason } = identity;
  const facts: [string, string | false | null][] = ash
    ? [
        ["At generation", brief(ash.generation)],
        ["Population", plural(ash.population, "cell")],
        ["Leaves", tallies(ash.counts)],
      ]
    : [
        ["Why", reason && REASONS[reason]],
        [
          kind === "dies" ? "At generation" : "From generation",
          generation !== null && generation > asked && brief(generation),
        ],
        ["Period", period !== null && period > 1 && exact(period)],
        ["Speed", speed],
        ["Each period makes", tallies(emits)],
        ["Growth", growth && (reason ? `${growth}, as measured` : growth)],
        ["Apgcode", apgcode],
      ];
  const known = facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
  const headline = ash ? "It settles" : KINDS[kind] + (name ? `: ${name}` : "");
  return [make("strong", "", headline), make("dl", "", ...terms(known))];
}
