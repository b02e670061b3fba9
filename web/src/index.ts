import "#load";

export { Universe, names } from "./universe.js";
export type * from "./types.js";
