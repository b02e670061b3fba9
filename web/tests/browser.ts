// The system's Chromium and a server for the built page, as the tests and the benchmark start them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import type { LaunchOptions } from "@playwright/test";
import { preview } from "vite";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

/** Without CHROMIUM or one on the path, Playwright looks for its own. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath,
  args: ["--disable-gpu", "--disable-quic"],
};

/** Serves from a folder that the build knew nothing of, on a free port of the loopback. */
export async function servePage(): Promise<{ url: string; close: () => Promise<void> }> {
  const server = await preview({ base: "/some/folder/", appType: "mpa", preview: { port: 0 } });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
