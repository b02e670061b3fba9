// The package as its users get it: packed, and installed outside the checkout.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";

import { GUN_AT_2_100 } from "../reference.js";

const RUN = `const gun = Universe.parse("gosper-gun"); gun.advance(2n ** 100n);`;
const IMPORT = `import { Universe } from "lifeplane";`;

const env = { ...process.env, FORCE_COLOR: "0" };
let root;
const run = (program, ...words) => String(execFileSync(program, words, { cwd: root, env })).trim();

test.describe.configure({ mode: "default" });

test.beforeAll(() => {
  root = mkdtempSync(join(tmpdir(), "lifeplane-"));
  writeFileSync(join(root, "package.json"), `{ "type": "module" }`);
  const packed = run("npm", "pack", "--silent", "--ignore-scripts", resolve("."));
  run("npm", "install", "--offline", "--no-audit", `./${packed}`);
});

test.afterAll(() => rmSync(root, { recursive: true }));

test("it runs under Node, by import and by require", () => {
  for (const [type, start] of [
    ["module", IMPORT],
    ["commonjs", `const { Universe } = require("lifeplane");`],
  ]) {
    const script = `${start} ${RUN} console.log(String(gun.population));`;
    expect(run(process.execPath, `--input-type=${type}`, "--eval", script)).toBe(String(GUN_AT_2_100));
  }
});

test("its types hold every released name", () => {
  copyFileSync("tests/package/released.ts", join(root, "released.ts"));
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "released.ts"];
  run(process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags);
  expect(run(process.execPath, "released.js")).toBe("");
});

test("the manual's programs run", () => {
  const manual = readFileSync("../docs/web.md", "utf8") + readFileSync("../README.md", "utf8");
  const programs = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, program]) => program);
  expect(programs.length).toBeGreaterThan(1);
  for (const program of programs) {
    const printed = [...program.matchAll(/console\.log\(.*\/\/ (.*)/g)].map(([, line]) => line);
    expect(run(process.execPath, "--input-type=module", "--eval", program)).toBe(printed.join("\n"));
  }
});

test("it runs in a Vite project with no settings, in development and built", async ({ page }) => {
  writeFileSync(join(root, "index.html"), `<script type="module" src="main.js"></script>`);
  writeFileSync(join(root, "main.js"), `${IMPORT} ${RUN} document.body.append(gun.population);`);
  const address = { host: "127.0.0.1", port: 0 };
  const settings = { root, configFile: false, logLevel: "error", server: address, preview: address };
  await build(settings);
  for (const start of [preview, async (settings) => (await createServer(settings)).listen()]) {
    const server = await start(settings);
    try {
      await page.goto(server.resolvedUrls.local[0]);
      await expect(page.locator("body")).toHaveText(String(GUN_AT_2_100));
    } finally {
      await server.close();
    }
  }
});
