import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import { Universe, names } from "lifeplane";

import { GLIDER, GUN, sorted, toPicture } from "../reference.js";

const picture = (life) => toPicture(sorted(life.cells()));

test("names, text, bytes, gzip and UTF-16 are read", () => {
  const rle = "#N Café\nx = 3, y = 3\nbo$2bo$3o!";
  const [bytes, wide] = [new TextEncoder().encode(rle), Buffer.from(`\ufeff${rle}`, "utf16le")];
  for (const input of [rle, bytes, bytes.buffer, gzipSync(rle), wide, Buffer.from(rle, "latin1")]) {
    const life = Universe.parse(input);
    expect([life.name, picture(life)]).toEqual(["Café", GLIDER]);
  }
  expect(names()).toContain("gosper-gun");
  expect(picture(Universe.parse("Gosper gun"))).toEqual(GUN);
});

test("the files of earlier releases open", () => {
  for (const folder of ["../tests/formats/release-0.1/", "../tests/formats/release-0.2/"]) {
    for (const name of readdirSync(folder)) {
      expect(Universe.parse(readFileSync(folder + name)).identify().apgcode, name).toBe("xq4_153");
    }
  }
});

test("every text format is written and read back", () => {
  const gun = Universe.parse("gosper-gun");
  for (const format of ["rle", "plain-rle", "macrocell", "plaintext", "life105", "life106", "json", "csv"]) {
    expect(picture(Universe.parse(gun.toText(format), { format })), format).toEqual(GUN);
  }
  expect(Universe.parse("glider").toText("apgcode").trim()).toBe("xq4_153");
});

test("RLE keeps the rule, the place, the generation and the words", () => {
  const life = Universe.parse("3o!").translated(-1, 4);
  Object.assign(life, { rule: "highlife", generation: 7, name: "A", author: "B", comments: ["C", "D"] });
  expect(life.toRle()).toBe(
    "#CXRLE Pos=-1,4 Gen=7\n#N A\n#O B\n#C C\n#C D\nx = 3, y = 1, rule = B36/S23\n3o!\n",
  );
  const { rule, generation, name, author, comments } = Universe.parse(life.toRle());
  expect([rule, generation, name, author, comments]).toEqual(["B36/S23", 7n, "A", "B", ["C", "D"]]);
});

test("what is odd about a file is told", () => {
  const warnings = [];
  Universe.parse("x = 3, y = 3\nbo$2bo$3o", { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining("!")]);
});
