import { expect } from "@playwright/test";

import { GLIDER, GUN, fromPicture } from "../reference.js";
import { Visitor, test } from "./visitor.js";

// Released samples of the two formats. Add to them, and never change them.
const LINK_1 =
  "#v1=H4sIAAAAAAACA1N2jgjycVUIyC-21TXVMVdwT82zNTTiUvZTCMjMy0tN4apQsFUw1lGohFBFpTmpQJaTsZl-sJExV1K-ihEQG-crcgEAolKlzEkAAAA";
const START_1 = { generation: 0n, text: "[M2] (lifeplane)\n#R B3/S23\n#N Pinned\n.*$..*$***$\n4 0 0 0 1\n" };
const EDITED_1 = { generation: 2n, text: "[M2] (lifeplane)\n#R B3/S23\n#G 2\n#N Pinned\n***$\n4 0 0 0 1\n" };
const WORK_1 = {
  timeline: { start: START_1, edited: EDITED_1, latest: EDITED_1 },
  place: {
    version: 1,
    tab: "pinned",
    savedAt: 4e12,
    generation: 5n,
    camera: { x: 256n, y: 512n, zoom: 5 },
    follows: false,
    speed: 7,
    playing: false,
  },
};

/** Opens another tab, on work that was stored after any other. */
async function openOn(work, { page, url }) {
  await page.evaluate(async ({ place, timeline }) => {
    const database = await new Promise(
      (done) => (indexedDB.open("lifeplane").onsuccess = (event) => done(event.target.result)),
    );
    const transaction = database.transaction(["places", "timelines"], "readwrite");
    transaction.objectStore("places").put(place);
    transaction.objectStore("timelines").put(timeline, place.tab);
    await new Promise((done) => (transaction.oncomplete = done));
  }, work);
  const other = new Visitor(await page.context().newPage(), url);
  await other.visit();
  return other;
}

test("a link of format 1 opens, and a reload does not open it again", async ({ me, page }) => {
  await page.goto("about:blank");
  await me.visit(LINK_1);
  await me.reads({ name: "Pinned", generation: "12", rule: "B36/S23" });
  expect(await me.cells()).toEqual(fromPicture(GLIDER, -5, 7));
  await me.click("Step");
  await me.reads({ generation: "13" });
  await page.reload();
  await me.reads({ generation: "13" });
});

test("a link carries the pattern to another browser, unless that is large", async ({ me, page, browser }) => {
  await me.click("Reset", "Save", "Copy link");
  await me.reads({ notice: "Copied the link." });
  const other = new Visitor(await browser.newPage(), await page.getByLabel("Copied text").inputValue());
  await other.visit();
  await expect(other.button("Undo")).toBeEnabled();
  await expect(other.button("Play")).toBeVisible();
  await other.sees(GUN);
  await other.page.close();

  await me.click("Select", "Zoom out", "Zoom out", "Zoom out", "Zoom out", "Random fill", "Copy link");
  await expect(page.locator("#notice")).toContainText("too large for a link");
});

test("a bad link is refused, and the pattern stays", async ({ me, page }) => {
  await me.open("3o!");
  for (const [fragment, words] of [
    [`${LINK_1.slice(0, 30)}*${LINK_1.slice(31)}`, "character 30 after the #"],
    [LINK_1.slice(0, 60), "gzip"],
    ["#v1=H4sI", "cut short"],
    ["#v2=abcd", "later release"],
    ["#glider", "starts with v1="],
  ]) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await expect(page.locator("#notice")).toContainText(words);
    await me.sees(["OOO"]);
  }
});

test("a reload keeps the cells, the generation, the view and the start", async ({ me, page }) => {
  await me.clear();
  await me.drag([-1, 0], [1, 0]);
  await me.click("Step", "Zoom in");
  await me.sees(["O", "O", "O"]);
  await me.drag([3, 0]);
  await me.sees(["O...", "O..O", "O..."]);
  const before = await me.ink();
  await page.reload();
  await me.reads({ generation: "1", population: "4" });
  await expect.poll(() => me.ink()).toEqual(before);
  await me.click("Reset");
  await me.sees(["OOO"]);
});

test("stored work of format 1 opens, and each tab keeps its own", async ({ me, page }) => {
  await me.open("2o$2o!");
  const other = await openOn(WORK_1, me);
  await other.reads({ name: "Pinned", generation: "5", scale: "32:1", "speed-text": "128 / s" });
  await other.sees(["O", "O", "O"]);
  await other.click("Reset");
  await other.sees(GLIDER);
  await page.reload();
  await me.sees(["OO", "OO"]);
});

test("stored work that cannot be read is reported, and the gun opens", async ({ me }) => {
  const other = await openOn({ ...WORK_1, place: { ...WORK_1.place, version: 2 } }, me);
  await other.reads({ name: "Gosper glider gun", notice: /stored work: it comes from a later release/ });
});
