import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  // Every test waits on state, so these only end one that hangs.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, viewport: { width: 1000, height: 640 }, colorScheme: "light" },
});
