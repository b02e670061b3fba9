// The panes beside the plane, of which one at most is open.

import { element } from "./dom.js";
import { onClick } from "./notices.js";
import { state, update, watch } from "./state.js";
import { measure } from "./view.js";

const tabs = new Map(
  Array.from(document.querySelectorAll<HTMLElement>("nav [aria-controls]"), (tab) => [
    tab.getAttribute("aria-controls") ?? "",
    tab,
  ]),
);

export function closePane(): void {
  const { pane } = state;
  if (pane && document.activeElement?.closest("aside")) tabs.get(pane)?.focus();
  update({ pane: null });
}

export function startPanes(): void {
  for (const [pane, tab] of tabs) {
    tab.addEventListener("click", () => {
      if (state.pane === pane) {
        closePane();
      } else {
        update({ pane });
        element(pane).focus();
        element(pane).parentElement?.scrollTo(0, 0);
      }
    });
  }
  onClick("close", closePane);
  watch(["pane"], () => {
    document.querySelector("aside")?.toggleAttribute("hidden", state.pane === null);
    for (const [pane, tab] of tabs) {
      tab.ariaExpanded = String(pane === state.pane);
      element(pane).hidden = pane !== state.pane;
    }
    measure();
  });
}
