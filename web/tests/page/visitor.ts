// Uses the page as a visitor does, and reads it by its pixels and its downloads.

import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";
import { Universe } from "lifeplane";

import { servePage } from "../browser.js";
import { sorted, toPicture } from "../reference.js";

export class Visitor {
  constructor(page, url) {
    Object.assign(this, { page, url });
  }

  async visit(fragment = "") {
    await this.page.goto(this.url + fragment);
    await expect(this.page.locator("#name")).not.toBeEmpty();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...names) {
    for (const name of names) await this.button(name).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the elements with these ids have these texts. */
  async reads(texts) {
    for (const [id, text] of Object.entries(texts))
      await expect(this.page.locator(`#${id}`)).toHaveText(text);
  }

  async open(text) {
    await this.click("Open");
    await this.page.getByLabel("Pattern text").fill(text);
    await this.click("Open text");
    await expect(this.page.locator("aside")).toBeHidden();
  }

  /** The corner of the cell (0, 0) is then in the middle, and the tool is Draw. */
  async clear() {
    await this.click("Open", "Empty plane");
    await expect(this.button("Draw")).toHaveAttribute("aria-pressed", "true");
    await this.frames();
  }

  async answer(reading, text) {
    await this.page.locator(`#ask-${reading}`).click();
    await this.page.locator(`#new-${reading}`).fill(text);
    await this.press("Enter");
  }

  /** Lets the page paint what it knows. */
  frames() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  async pixelsToACell() {
    return parseInt(await this.page.locator("#scale").textContent());
  }

  /** The middle of a cell in the window, while the camera is where `clear` left it. */
  async at([x, y]) {
    const [box, side] = [await this.page.locator("#plane").boundingBox(), await this.pixelsToACell()];
    return [box.x + box.width / 2 + (x + 0.5) * side, box.y + box.height / 2 + (y + 0.5) * side];
  }

  async drag(first, ...others) {
    await this.page.mouse.move(...(await this.at(first)));
    await this.page.mouse.down();
    for (const cell of others) await this.page.mouse.move(...(await this.at(cell)));
    await this.page.mouse.up();
  }

  async download(format) {
    await this.click("Save");
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.click(`Download ${format}`),
    ]);
    await this.click("Close the pane");
    return readFileSync(await download.path());
  }

  async cells() {
    return sorted(Universe.parse(await this.download("RLE")).cells());
  }

  /** The box of the live cells' pixels, and the cells that a grid of this `side` finds in it. */
  ink(side = 0) {
    return this.page.locator("#plane").evaluate((canvas, side) => {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      // Green tells a cell from the ground, the lines and the marks, in both themes.
      const isDark = data[1] < 128;
      const isLive = (x, y) =>
        isDark ? data[4 * (y * width + x) + 1] > 220 : data[4 * (y * width + x) + 1] < 64;
      const isFaint = (x, y) => !side && !isDark && data[4 * (y * width + x) + 1] < 160;
      const found = { left: width, top: height, right: -1, bottom: -1, cells: [] };
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          if (!isLive(x, y) && !isFaint(x, y)) continue;
          [found.left, found.top] = [Math.min(found.left, x), Math.min(found.top, y)];
          [found.right, found.bottom] = [Math.max(found.right, x), y];
        }
      }
      const step = side * Math.round(devicePixelRatio);
      for (let y = found.top + (step >> 1); step && y <= found.bottom; y += step) {
        for (let x = found.left + (step >> 1); x <= found.right; x += step) {
          if (isLive(x, y))
            found.cells.push([Math.floor((x - found.left) / step), Math.floor((y - found.top) / step)]);
        }
      }
      return found;
    }, side);
  }

  /** Waits until the canvas shows this picture, and no other cell. */
  async sees(rows) {
    await expect
      .poll(async () => toPicture((await this.ink(await this.pixelsToACell())).cells))
      .toEqual(rows);
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from the pattern.
    async ({}, use) => {
      const { url, close } = await servePage();
      await use(url);
      await close();
    },
    { scope: "worker" },
  ],
  /** Has opened the page. The test fails if that throws, or asks for anything outside its folder. */
  me: async ({ page, context, site }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on(
      "request",
      (request) =>
        /^blob:/.test(request.url()) || request.url().startsWith(site) || faults.push(request.url()),
    );
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const me = new Visitor(page, site);
    await me.visit();
    await expect(me.button("Pause")).toBeVisible();
    await use(me);
    expect(faults).toEqual([]);
  },
});
