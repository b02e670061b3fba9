// How long the built page takes to obey, and how smoothly it pans, while it runs large patterns.
//
//     npm run bench:page -- FILE...

import { basename } from "node:path";

import { type Page, chromium } from "@playwright/test";

import { launchOptions, servePage } from "../tests/browser.js";

const TRIALS = 12;

/** The milliseconds from a click on Pause or Cancel until the engine says that it has stopped. */
function stop(page: Page): Promise<number> {
  return page.locator("#play").evaluate(
    (button: HTMLElement) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        new MutationObserver((_, observer) => {
          if (button.ariaLabel !== "Play") return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(button, { attributes: true });
        button.click();
      }),
  );
}

async function stops(page: Page, start: () => Promise<void>): Promise<number[]> {
  const times = [];
  for (let trial = 0; trial < TRIALS; trial++) {
    await start();
    await page.locator("#play:not([aria-label=Play])").waitFor();
    await page.waitForTimeout(300 + 137 * trial);
    times.push(await stop(page));
  }
  return times;
}

/** The milliseconds between the screen's frames, while each pans the view. */
function pans(page: Page): Promise<number[]> {
  return page.locator("#plane").evaluate(async (canvas) => {
    const gaps = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 240; frame++) {
      const key = frame % 4 < 2 ? "ArrowLeft" : "ArrowRight";
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - last);
      last = now;
    }
    return gaps;
  });
}

function summary(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} ms (${sorted.at(-1)})`;
}

const [site, browser] = [await servePage(), await chromium.launch(launchOptions)];
console.log("| Pattern | Pause | Cancel a jump | Between frames of a pan |");
console.log("|---|---|---|---|");
try {
  for (const file of process.argv.slice(2)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(site.url);
    await page.getByLabel("Pause", { exact: true }).waitFor();
    await page.locator("#file").setInputFiles(file);
    await page.getByLabel("Play", { exact: true }).waitFor();
    await page.locator("#speed").fill("12");
    const play = (): Promise<void> => page.locator("#play").click();
    const pauses = await stops(page, play);
    const cancels = await stops(page, async () => {
      await page.locator("#ask-generation").click();
      await page.locator("#new-generation").fill("2^40");
      await page.keyboard.press("Enter");
    });
    await play();
    const figures = [pauses, cancels, await pans(page)].map(summary);
    console.log(`| ${[basename(file).split(".")[0], ...figures].join(" | ")} |`);
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
