// Starts the module under Node, whose `fetch` reads no files.

import { readFileSync } from "node:fs";

import { initSync } from "../module/lifeplane.js";

initSync({ module: readFileSync(new URL("../module/lifeplane_bg.wasm", import.meta.url)) });
