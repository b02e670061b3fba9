// The page's end of the engine's worker.

import type { Commands } from "../engine/commands.js";
import type { Events } from "../shared/events.js";
import { Remote } from "../shared/remote.js";
import { element } from "./dom.js";
import { fail } from "./notices.js";
import { state, update, watch } from "./state.js";
import { storeTimeline } from "./storage.js";

const worker = new Worker(new URL("../engine/worker.ts", import.meta.url), { type: "module" });

export const remote = new Remote<Commands, Events>(worker, {
  status(status) {
    update({ status });
  },
  about(about) {
    update({ about });
  },
  frame({ picture, camera }) {
    update(camera && state.follows ? { picture, camera } : { picture });
  },
  edit() {
    update({ edits: state.edits + 1 });
  },
  timeline: storeTimeline,
  failure: fail,
});

worker.addEventListener("error", () => {
  if (state.status) fail("the engine has failed: reload the page, which keeps your work");
});

let calls = 0;

function showBusy(): void {
  element("busy").hidden = calls === 0 && state.status?.target == null;
}
watch(["status"], showBusy);

/** Calls the engine, and shows that it is at work. */
export const ask: typeof remote.call = async (method, ...args) => {
  calls++;
  showBusy();
  try {
    return await remote.call(method, ...args);
  } finally {
    calls--;
    showBusy();
  }
};
