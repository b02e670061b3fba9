import { expect } from "@playwright/test";

import { GLIDER } from "../reference.js";
import { test } from "./visitor.js";

async function glider(me) {
  await me.open("glider");
  await me.sees(GLIDER);
  const { left, top } = await me.ink();
  return (dx, dy) => expect.poll(() => me.ink()).toMatchObject({ left: left + dx, top: top + dy });
}

test("the mouse and the keys pan and zoom, and Fit comes back", async ({ me, page }) => {
  const movesBy = await glider(me);
  await me.drag([5, 5], [8, 3]);
  await movesBy(60, -40);
  await me.press("f");
  await movesBy(0, 0);
  await me.press("ArrowRight");
  await expect.poll(async () => (await me.ink()).left).toBeLessThan(420);
  await me.press("f", "-");
  await me.reads({ scale: "10:1" });
  await me.sees(GLIDER);
  // The wheel keeps the point under the mouse, which is 185 pixels left of the glider.
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, -200);
  await me.reads({ scale: "20:1" });
  await expect.poll(async () => (await me.ink()).left).toBe(300 + 2 * 185 + 1);
});

test("Follow keeps a glider in view until the visitor pans", async ({ me }) => {
  await glider(me);
  await me.click("Follow");
  await me.answer("generation", "2^80");
  await me.reads({ generation: "1.20×10²⁴" });
  await me.sees(GLIDER);
  await me.drag([0, 0], [1, 0]);
  await expect(me.button("Follow")).toHaveAttribute("aria-pressed", "false");
});

test("the theme follows the system, and then the visitor's choice", async ({ me, page }) => {
  const green = () =>
    page.locator("#plane").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[1]);
  await glider(me);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(green).toBeLessThan(50);
  await me.sees(GLIDER);
  await me.click("Light theme");
  await expect.poll(green).toBeGreaterThan(200);
  await page.reload();
  await me.sees(GLIDER);
  expect(await green()).toBeGreaterThan(200);
});

test("every control has a name, and is in the order of tabbing", async ({ me, page }) => {
  await me.click("Select");
  for (const pane of ["Open", "Save", "Inspect", "Array", "Help"]) {
    await me.click(pane);
    const tree = await page.locator("body").ariaSnapshot();
    expect(tree).toContain(`button "Close the pane"`);
    expect(tree.match(/- (button|textbox|slider|checkbox|img|application)(?! ").*/g)).toBeNull();
  }
  await expect(page.locator(":is(button, input, textarea, #plane)[tabindex='-1']")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });

  test("a finger pans and draws, and two pinch without drawing", async ({ me, page, context }) => {
    const session = await context.newCDPSession(page);
    const touch = async (...stages) => {
      for (const [index, points] of [...stages, []].entries()) {
        const type = index === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map(([x, y], id) => ({ x, y, id })),
        });
      }
    };
    const movesBy = await glider(me);
    await touch([[100, 200]], [[120, 230]], [[140, 260]]);
    await movesBy(80, 120);
    await me.clear();
    await touch([await me.at([-3, 0])], [await me.at([0, 0])]);
    await page.touchscreen.tap(...(await me.at([0, 1])));
    await me.sees(["OOOO", "...O"]);
    const side = await me.pixelsToACell();
    await touch(
      [
        [130, 300],
        [230, 300],
      ],
      [
        [80, 300],
        [280, 300],
      ],
    );
    await me.reads({ scale: `${2 * side}:1` });
    await me.sees(["OOOO", "...O"]);
  });

  test("no control lies off the screen or under another", async ({ me, page }) => {
    await me.click("Select");
    const covered = await page.locator("button:visible, input:visible").evaluateAll((controls) =>
      controls
        .filter((control) => {
          const { left, right, top, bottom } = control.getBoundingClientRect();
          return [left + 2, right - 2].some(
            (x) => !control.contains(document.elementFromPoint(x, (top + bottom) / 2)),
          );
        })
        .map((control) => control.outerHTML),
    );
    expect(covered).toEqual([]);
  });
});
