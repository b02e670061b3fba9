// Messages to the visitor, and the way that every action reports its failure.

import { messageOf } from "../shared/remote.js";
import { element } from "./dom.js";

const notice = element("notice");
let timer = 0;

export function sentence(message: string): string {
  return message.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");
}

function show(message: string, kind: "" | "error"): void {
  clearTimeout(timer);
  notice.querySelector("p")?.replaceChildren(message);
  element("spoken").textContent = message;
  notice.className = kind;
  notice.hidden = false;
}

export function dismiss(): void {
  notice.hidden = true;
}

/** Shows for long enough to be read. */
export function tell(message: string): void {
  show(message, "");
  timer = setTimeout(dismiss, 3000 + 60 * message.length);
}

/** Stays until it is dismissed, or something else is done. */
export function fail(error: unknown): void {
  show(sentence(messageOf(error)), "error");
}

export function attempt(action: () => unknown): void {
  if (notice.className === "error") dismiss();
  (async (): Promise<unknown> => await action())().catch(fail);
}

export function onClick(id: string, action: () => unknown): void {
  element(id).addEventListener("click", () => {
    attempt(action);
  });
}

element("dismiss").addEventListener("click", dismiss);
