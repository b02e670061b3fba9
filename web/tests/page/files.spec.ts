import { gzipSync } from "node:zlib";

import { expect } from "@playwright/test";
import { Universe, names } from "lifeplane";

import { CLASSICS } from "../../page/ui/classics.js";
import { GLIDER, GUN, fromPicture, sorted } from "../reference.js";
import { test } from "./visitor.js";

test("the classics are the library's", () => {
  expect(Object.values(CLASSICS).flatMap(Object.keys).sort()).toEqual(names().sort());
});

test("patterns open from the classics, the picker, a drop and a paste", async ({ me, page }) => {
  await me.click("Open", "R-pentomino");
  await me.sees([".OO", "OO.", ".O."]);

  await me.click("Open");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), me.click("Choose a file")]);
  await chooser.setFiles({
    name: "ship.rle.gz",
    mimeType: "application/gzip",
    buffer: gzipSync("bo$2bo$3o!"),
  });
  await me.sees(GLIDER);
  await me.reads({ name: "ship" });

  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "gun.cells"));
    return data;
  }, GUN.join("\r\n"));
  await page.dispatchEvent("#plane", "drop", { dataTransfer });
  await me.sees(GUN);

  await page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 2\n3o$bo!"));
  await me.press("Control+v");
  await me.sees(["OOO", ".O."]);
  await me.click("Undo");
  await me.sees(GUN);
});

test("a bad file is refused with its place, and the pattern stays", async ({ me, page }) => {
  await me.open("glider");
  const buffer = Buffer.from("x = 3, y = 3\nbo$2bo$3o?!");
  await page.locator("#file").setInputFiles({ name: "bad.rle", mimeType: "text/plain", buffer });
  await expect(page.locator("#notice")).toContainText("bad.rle: line 2, column 10");
  await me.sees(GLIDER);
});

test("names and comments stay text", async ({ me, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await me.open(`#N ${markup}\n#O <b>me</b>\n#C <script>alert(2)</script>\nx = 1, y = 1\no!`);
  await me.click("Inspect");
  await me.reads({ name: markup, about: `${markup}By <b>me</b><script>alert(2)</script>` });
  await expect(page.locator("#name *, #about :is(img, b, script)")).toHaveCount(0);
});

test("RLE is copied, and RLE, macrocell and PNG are downloaded", async ({ me, page }) => {
  await me.open("#CXRLE Pos=-9,4 Gen=3\nx = 3, y = 3\nbo$2bo$3o!");
  await me.sees(GLIDER);
  expect(await me.cells()).toEqual(fromPicture(GLIDER, -9, 4));
  const tree = await me.download("macrocell");
  expect([String(tree).slice(0, 4), sorted(Universe.parse(tree).cells())]).toEqual([
    "[M2]",
    fromPicture(GLIDER, -9, 4),
  ]);

  const marks = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)], { type: "image/png" }));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const mark = (x, y) =>
        pen.getImageData((image.width >> 1) + x, (image.height >> 1) + y, 1, 1).data[1] < 64 ? "O" : ".";
      return [-20, 0, 20].map((y) => [-20, 0, 20].map((x) => mark(x, y)).join(""));
    },
    [...(await me.download("PNG"))],
  );
  expect(marks).toEqual(GLIDER);

  await me.click("Save", "Copy RLE");
  await me.reads({ notice: "Copied the RLE." });
  await expect(page.getByLabel("Copied text")).toHaveValue(
    "#CXRLE Pos=-9,4 Gen=3\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
  );
});
