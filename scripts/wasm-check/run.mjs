// @ts-check
// Runs the `main` of a WebAssembly module that is given nothing: no clock, no threads, no files.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);

const began = performance.now();
const failed = main(0, 0);
if (failed !== 0) {
  console.error(`check ${failed} of src/main.rs failed`);
  process.exit(1);
}
console.log(`every check passed under Node ${process.version} in ${Math.round(performance.now() - began)} ms`);
