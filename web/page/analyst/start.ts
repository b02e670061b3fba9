import { Remote } from "../shared/remote.js";
import type { questions } from "./questions.js";

export type Analyst = Remote<typeof questions>;

export function startAnalyst(): Analyst {
  return new Remote(new Worker(new URL("worker.ts", import.meta.url), { type: "module" }), {});
}
