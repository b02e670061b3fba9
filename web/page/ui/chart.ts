// A chart of population against generation.

import type { Sample } from "../analyst/questions.js";
import { bits, max, min } from "../shared/rects.js";
import { brief } from "./numbers.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [352, 160, 16, 142];

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

function log(number: bigint): number {
  const dropped = Math.max(0, bits(number) - 50);
  return Math.log2(Number(number >> BigInt(dropped)) + 1) + dropped;
}

/** Where a number lies between two others, from 0 to 1. */
function share(number: bigint, least: bigint, most: bigint, isLogarithmic: boolean): number {
  if (isLogarithmic && log(most) > log(least)) {
    return (log(number) - log(least)) / (log(most) - log(least));
  }
  return most === least ? 0.5 : Number(((number - least) << 16n) / (most - least)) / 2 ** 16;
}

export function chart(samples: Sample[], isLogarithmic: boolean): SVGElement {
  const [first, last] = [samples[0]?.[0] ?? 0n, samples.at(-1)?.[0] ?? 0n];
  const populations = samples.map(([, population]) => population);
  const most = populations.reduce(max, 0n);
  const least = populations.reduce(min, most);
  const floor = isLogarithmic && least < most ? least : 0n;
  const points = samples.map(([generation, population]) => {
    const x = WIDTH * share(generation - first, 0n, last - first, isLogarithmic);
    const y = BOTTOM - (BOTTOM - TOP) * share(population, floor, max(most, 1n), isLogarithmic);
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  });
  const span = `from generation ${brief(first)} to ${brief(last)}`;
  const summary = `The population lies between ${brief(least)} and ${brief(most)} ${span}`;
  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary });
  svg.append(...[TOP, BOTTOM].map((y) => shape("line", { x1: 0, x2: WIDTH, y1: y, y2: y })));
  if (samples.length > 1) {
    svg.append(
      shape("polygon", { points: `0,${BOTTOM} ${points.join(" ")} ${WIDTH},${BOTTOM}` }),
      shape("polyline", { points: points.join(" ") }),
    );
  }
  svg.append(
    shape("text", { x: 0, y: TOP - 5 }, `${brief(floor)} to ${brief(most)} cells`),
    shape("text", { x: 0, y: HEIGHT - 4 }, `Generation ${brief(first)}`),
    shape("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, brief(last)),
  );
  return svg;
}
