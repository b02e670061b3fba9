import { expect } from "@playwright/test";

import { GUN, GUN_AT_2_100, advanced, fromPicture, toPicture } from "../reference.js";
import { test } from "./visitor.js";

const gunAt = (generation) => toPicture(advanced(fromPicture(GUN), generation));
const exactly = async (page, id) =>
  BigInt((await page.locator(id).getAttribute("title")).replaceAll(",", ""));

test("it opens on a running gun, which pauses, resets, steps and goes to a generation", async ({
  me,
  page,
}) => {
  await expect.poll(() => exactly(page, "#generation")).toBeGreaterThan(3n);
  await me.click("Pause");
  await expect(me.button("Play")).toBeVisible();
  const generation = Number(/Gen=(\d+)/.exec(await me.download("RLE"))[1]);
  await me.reads({ generation: generation.toLocaleString("en"), rule: "B3/S23" });
  await me.click("Reset");
  await me.sees(GUN);
  await me.click("Step", "Step", "Step");
  await me.sees(gunAt(3));
  for (const [typed, generation] of [
    ["9e1", 90],
    ["-40", 50],
    ["+ 2^3", 58],
    ["17", 17],
  ]) {
    await me.answer("generation", typed);
    await me.reads({ generation: `${generation}`, population: `${fromPicture(gunAt(generation)).length}` });
    await me.sees(gunAt(generation));
  }
  await me.click("Reset");
  await me.press("Space");
  await expect(me.button("Pause")).toBeVisible();
  await me.answer("generation", "1.5");
  await expect(page.getByRole("alert")).toContainText("whole number");
});

test("the gun goes to 2^100, and fits as a diagonal", async ({ me, page }) => {
  await me.answer("generation", "2^100");
  await expect.poll(() => exactly(page, "#population")).toBe(GUN_AT_2_100);
  await me.click("Fit");
  await me.reads({ generation: "1.26×10³⁰", scale: "1:2⁹⁰" });
  // The first glider has gone 2^98 cells each way.
  const sides = ({ left, top, right, bottom }) =>
    [right - left, bottom - top].map((side) => Math.round(side / 4) * 4);
  await expect.poll(async () => sides(await me.ink())).toEqual([256, 256]);
  await me.click("Reset");
  await me.sees(GUN);
});

test("the tallest tree runs and is drawn in the worker", async ({ me, page }) => {
  await me.answer("generation", "2^1099");
  await expect.poll(() => exactly(page, "#generation")).toBe(2n ** 1099n);
  await me.click("Fit");
  await me.reads({ scale: "1:2¹⁰⁸⁹" });
  await expect.poll(async () => (await me.ink()).right).toBeGreaterThan(600);
});

test("the speed goes from one a second to doubling", async ({ me, page }) => {
  await page.getByRole("slider", { name: "Speed" }).press("Home");
  await me.reads({ "speed-text": "1 / s" });
  await me.press("End");
  await me.reads({ "speed-text": "Doubling" });
  await expect.poll(() => exactly(page, "#generation")).toBeGreaterThan(2n ** 30n);
});

test("a jump that would never end is cancelled, and the view moves meanwhile", async ({ me, page }) => {
  await me.open("x = 3, y = 3, rule = B2/S:T300,300\n2o$obo$bo!");
  await me.answer("generation", "2^100");
  await expect.poll(() => exactly(page, "#generation")).toBeGreaterThan(1000n);
  await me.click("Fit");
  await expect.poll(async () => (await me.ink()).left).toBeGreaterThan(300);
  await me.click("Cancel the jump");
  await expect(me.button("Play")).toBeVisible();
  await me.click("Reset");
  await me.reads({ generation: "0", population: "5" });
});

test("the rule changes, and a bad one is refused", async ({ me, page }) => {
  const replicator = ["..OOO", ".O..O", "O...O", "O..O.", "OOO.."];
  await me.open(replicator.join("\n"));
  await me.answer("rule", "B9/S");
  await expect(page.getByRole("alert")).toContainText("9");
  await me.click("HighLife");
  await me.reads({ rule: "B36/S23" });
  await me.answer("generation", "12");
  await me.sees(toPicture(advanced(fromPicture(replicator), 12, [3, 6])));
});
