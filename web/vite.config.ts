import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // Relative addresses work from any folder of any host.
  base: "./",
  // A `<use>` cannot point into a data URL, so the icons stay a file.
  build: { outDir: "../site", emptyOutDir: true, assetsInlineLimit: 0 },
  // The package awaits its module, which only an ES module can do.
  worker: { format: "es" },
  server: { host: "127.0.0.1" },
});
