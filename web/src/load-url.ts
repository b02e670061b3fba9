// Starts the module in a browser. Bundlers know this form of URL, and copy the file that it names.

import init from "../module/lifeplane.js";

await init({ module_or_path: new URL("../module/lifeplane_bg.wasm", import.meta.url) });
