import { expect } from "@playwright/test";

import { GUN, advanced, fromPicture, toPicture } from "../reference.js";
import { test } from "./visitor.js";

test("the pattern and a selection are identified", async ({ me }) => {
  await me.click("Inspect", "Identify");
  await me.reads({ identity: /A gun.*Period30.*1\s×\sglider/ });
  await me.open("r-pentomino");
  await me.click("Inspect", "Identify");
  await me.reads({ identity: /It settles.*1,103.*116 cells.*8\s×\sblock, 6\s×\sglider/ });
  await me.clear();
  await me.drag([-1, 0], [1, 0]);
  await me.drag([5, 0], [6, 0]);
  await me.click("Select");
  await me.drag([-2, -2], [2, 2]);
  await me.click("Inspect", "Identify");
  await me.reads({ subject: "The selection is 5 × 5 cells.", identity: /An oscillator: blinker.*Period2/ });
});

test("the population is plotted as it runs and ahead, and a long plot is cancelled", async ({ me, page }) => {
  const populations = Array.from(
    { length: 41 },
    (_, generation) => advanced(fromPicture(GUN), generation).length,
  );
  const plotted = async (count) => {
    const most = Math.max(...populations.slice(0, count));
    const points = (await page.locator("#chart polyline").getAttribute("points")).split(" ");
    return points.map((point) => Math.round((most * (142 - point.split(",")[1])) / 126));
  };
  await me.click("Reset", "Inspect");
  for (const generation of ["1", "2", "3"]) {
    await me.click("Step");
    await me.reads({ generation });
  }
  await expect.poll(() => plotted(4)).toEqual(populations.slice(0, 4));
  await me.click("Reset");
  await page.getByLabel("Generations ahead").fill("40");
  await me.click("Plot");
  await expect.poll(() => plotted(41)).toEqual(populations);

  await me.open("x = 3, y = 3, rule = B2/S:T300,300\n2o$obo$bo!");
  await me.click("Inspect");
  await page.getByLabel("Generations ahead").fill("2^90");
  await me.click("Plot", "Cancel");
  await page.getByLabel("Generations ahead").fill("5");
  await me.click("Plot");
  await expect(page.locator("#chart")).toContainText("run ahead");
});

test("an array runs beside the plane, with the first difference marked", async ({ me, page }) => {
  // Each board is 9 cells square, with its margin. The mark is the only thing that is red.
  const read = (id) =>
    page.locator(id).evaluate((canvas) => {
      const colour = (x, y) =>
        canvas
          .getContext("2d")
          .getImageData(((x + 0.5) * canvas.width) / 9, ((y + 0.5) * canvas.height) / 9, 1, 1).data;
      const all = Array.from({ length: 81 }, (_, index) => [index % 9, Math.floor(index / 9)]);
      const live = all.filter((cell) => colour(...cell)[1] < 100);
      return { live, marked: live.filter((cell) => colour(...cell)[0] > 150) };
    });
  const pictureOf = async (id) => toPicture((await read(id)).live);
  await me.click("Array");
  await page.getByLabel("Matrix").fill("0 0 0\n0 0 0\n1 1 1");
  await me.reads({ difference: /generation 1: row 3, column 1 is dead in the array and alive on the plane/ });
  await expect.poll(() => pictureOf("#array-board")).toEqual(["OOO"]);
  await me.click("Go to the difference");
  await expect.poll(() => pictureOf("#array-board")).toEqual(["O", "O"]);
  expect(await read("#plane-board")).toEqual({
    live: [
      [4, 4],
      [4, 5],
      [4, 6],
    ],
    marked: [[4, 6]],
  });
  await me.click("Play the array");
  await expect.poll(() => pictureOf("#array-board")).toEqual([]);

  await page.getByLabel("Matrix").fill("[[0, 1, 0],\n [1, 2, 0]]");
  await me.reads({ difference: /Line 2, column 6/ });
});
