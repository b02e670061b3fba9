// The twelve workloads of `cargo bench --bench peers`, under Node and natively on one thread.
//
//     npm run bench -- [--native PROGRAM] [--backend avx2] [--rounds 5] [--only NAME]

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { Universe } from "lifeplane";

/** The input, the generations as a power of two, and the population that bgolly gives. */
const WORKLOADS: [string, bigint, bigint][] = [
  ["Life/Methuselahs/lidka-predecessor.rle", 15n, 1623n],
  ["soup:256:1", 13n, 2991n],
  ["soup:1024:1", 13n, 35_351n],
  ["soup:4096:1", 10n, 735_529n],
  ["Life/Puffers/line-puffer-unstable.rle", 13n, 16_114n],
  ["gun", 40n, 183_251_938_004n],
  ["Life/Breeders/breeder.lif", 40n, 1_574_122_161_887_697_318_401n],
  ["Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24n, 36_550n],
  ["HashLife/metapixel-galaxy.mc.gz", 20n, 6_835_194n],
  ["HashLife/metacatacryst.mc", 32n, 96_610_819_553n],
  ["Life/Miscellaneous/twinprimes.rle", 19n, 2_038_905n],
  ["HashLife/linear-propagator-p237228340.mc.gz", 22n, 290_152n],
];

const { values: options } = parseArgs({
  options: {
    native: { type: "string", default: "../target/release/lifeplane" },
    backend: { type: "string", default: "avx2" },
    rounds: { type: "string", default: "5" },
    only: { type: "string", default: "" },
  },
});

type Run = [milliseconds: number, population: bigint];

function file(input: string, folder: string): string {
  if (input.includes("/")) {
    return join(process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns", input);
  }
  const side = Number(input.split(":")[1]);
  const life = side ? Universe.soup(side, side, { seed: 1 }) : Universe.parse("gosper-gun");
  const path = join(folder, "input.rle");
  writeFileSync(path, life.toRle());
  life.free();
  return path;
}

function underNode(path: string, generations: bigint): Run {
  const life = Universe.parse(readFileSync(path));
  const start = performance.now();
  life.advance(generations);
  const run: Run = [performance.now() - start, life.population];
  life.free();
  return run;
}

function natively(path: string, generations: bigint): Run {
  const flags = ["--json", "--threads", "1", "--backend", options.backend];
  const printed = execFileSync(options.native, ["run", path, "-g", `${generations}`, ...flags]);
  const report = JSON.parse(printed.toString()) as { step_seconds: number; population: string };
  return [1000 * report.step_seconds, BigInt(report.population)];
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;
}

const folder = mkdtempSync(join(tmpdir(), "lifeplane-"));
const ratios: number[] = [];
console.log("| Workload | Generations | Native | Node | Ratio | Node's first run |");
console.log("|---|---|---|---|---|---|");
try {
  for (const [input, exponent, expected] of WORKLOADS) {
    if (!input.includes(options.only)) continue;
    const path = file(input, folder);
    const timed = (run: typeof natively): number => {
      const [milliseconds, population] = run(path, 1n << exponent);
      if (population !== expected) throw new Error(`${input}: ${population}, not ${expected}`);
      return milliseconds;
    };
    // They take turns, so that a busy moment slows both.
    const rounds = Array.from({ length: Number(options.rounds) }, () => ({
      native: timed(natively),
      node: timed(underNode),
    }));
    const native = median(rounds.map((round) => round.native));
    const node = median(rounds.map((round) => round.node));
    ratios.push(node / native);
    const time = (ms = NaN): string => `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
    const row = [basename(input).split(".")[0], `2^${exponent}`, time(native), time(node)];
    console.log(`| ${row.join(" | ")} | ${(node / native).toFixed(1)}× | ${time(rounds[0]?.node)} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`\nGeometric mean ${mean.toFixed(2)}×, worst ${Math.max(...ratios).toFixed(2)}×.`);
const size = gzipSync(readFileSync("module/lifeplane_bg.wasm")).length;
console.log(`The module is ${Math.round(size / 1000)} kB gzipped.`);
