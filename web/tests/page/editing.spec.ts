import { expect } from "@playwright/test";

import { GLIDER, advanced, fromPicture, toPicture } from "../reference.js";
import { test } from "./visitor.js";

/** Four cells that no turn or mirror leaves alike, with their corner at (0, 0), and selected. */
async function hook(me) {
  await me.clear();
  await me.drag([0, 1], [0, 0], [2, 0]);
  await me.click("Select");
  await me.drag([0, 0], [2, 1]);
}

test("strokes draw and erase, and each is one step of undo", async ({ me }) => {
  await me.clear();
  await me.drag([-3, -1], [3, -1], [3, 1]);
  await me.drag([0, -1]);
  await me.click("Erase");
  await me.drag([3, 0], [3, -1]);
  await me.sees(["OOO.OO.", ".......", "......O"]);
  expect(await me.cells()).toEqual(fromPicture(["OOO.OO.", ".......", "......O"], -3, -1));
  await me.click("Undo", "Undo");
  await me.sees(["OOOOOOO", "......O", "......O"]);
  await me.click("Redo");
  await me.sees(["OOO.OOO", "......O", "......O"]);
  await me.drag([-3, -1]);
  await expect(me.button("Redo")).toBeDisabled();
});

test("a selection turns, flips and moves", async ({ me }) => {
  await hook(me);
  await me.click("Rotate clockwise");
  await me.sees(["OO", ".O", ".O"]);
  await me.press(".", ".", ".");
  await me.sees(["OOO", "O.."]);
  await me.click("Flip left to right");
  await me.sees(["OOO", "..O"]);
  await me.click("Flip top to bottom");
  await me.sees(["..O", "OOO"]);
  await me.drag([1, 1], [-4, 3]);
  await expect.poll(() => me.cells()).toEqual(fromPicture(["..O", "OOO"], -5, 2));
});

test("a selection that passes over other cells leaves them as they were", async ({ me }) => {
  await me.clear();
  await me.drag([3, 0], [3, 1]);
  await me.drag([0, 0], [1, 0]);
  await me.click("Select");
  await me.drag([0, 0], [1, 1]);
  await me.press(...Array(5).fill("ArrowRight"));
  await me.sees(["O.OO", "O..."]);
});

test("a selection is cut, copied, pasted and deleted", async ({ me, page }) => {
  await hook(me);
  await me.drag([0, 0], [-6, -1]);
  await me.press("Control+c");
  await me.reads({ notice: "Copied the selection." });
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("3o$o!");
  await me.press("Control+v");
  await me.sees(["OOO..OOO", "O....O.."]);
  await me.press("Delete");
  await me.sees(["OOO", "O.."]);
  await me.click("Select all", "Cut");
  await me.reads({ population: "0" });
  await me.click("Paste");
  await me.sees(["OOO", "O.."]);
});

test("a random fill covers the selection and no more", async ({ me }) => {
  await me.clear();
  await me.click("Select");
  await me.drag([-10, -8], [9, 7]);
  await me.click("Random fill");
  await me.reads({ population: /^[12]\d\d$/ });
  const cells = await me.cells();
  expect(cells.filter(([x, y]) => x < -10 || x > 9 || y < -8 || y > 7)).toEqual([]);
  await me.sees(toPicture(cells));
});

test("going back keeps an edit that came before, and Reset can be undone", async ({ me }) => {
  await me.clear();
  await me.drag([-1, 0], [1, 0]);
  await me.click("Step");
  await me.sees(["O", "O", "O"]);
  await me.drag([1, 0]);
  await me.answer("generation", "9");
  await me.reads({ generation: "9" });
  await me.answer("generation", "4");
  const edited = toPicture(advanced(fromPicture(["O.", "OO", "O."]), 3));
  await me.sees(edited);
  await me.click("Reset");
  await me.sees(["OOO"]);
  await me.click("Undo");
  await me.sees(edited);
});

test("on a finite grid nothing is drawn or moved outside", async ({ me, page }) => {
  await me.open("x = 1, y = 1, rule = B3/S23:T4,4\no!");
  await me.clear();
  await me.drag([-5, 0], [5, 0]);
  await me.sees(["OOOO"]);
  await me.click("Select", "Select all");
  await expect(me.button("Copy")).toBeEnabled();
  await me.press("ArrowRight");
  await expect(page.locator("#notice")).toContainText("finite grid");
  expect(await me.cells()).toEqual(fromPicture(["OOOO"], -2, 0));
});

test("the keyboard alone draws, selects and steps", async ({ me }) => {
  await me.clear();
  await me.press("ArrowRight", "Enter", "ArrowRight", "ArrowDown", "Enter", "ArrowDown", "Enter");
  await me.press("ArrowLeft", "Enter", "ArrowLeft", "Enter", "ArrowUp", "ArrowUp");
  await me.sees(GLIDER);
  await me.press("s", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown", "x");
  await me.sees([".O.", "O..", "OOO"]);
  await me.press("Control+z", "n", "n", "n", "n", "n");
  await me.reads({ generation: "5" });
  await me.press("b");
  await me.reads({ generation: "4" });
  expect(await me.cells()).toEqual(fromPicture(GLIDER, 1, 1));
});
