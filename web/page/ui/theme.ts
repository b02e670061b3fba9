// Light or dark: as the system has it, until the visitor chooses.

import { element, make, relabel } from "./dom.js";
import { onClick } from "./notices.js";
import { state, update } from "./state.js";
import { readSetting, storeSetting } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const colours = new Map<string, string>();

/** A colour of the style sheet, as a canvas takes it. */
export function colour(name: string): string {
  let found = colours.get(name);
  if (!found) {
    const probe = document.body.appendChild(make("span", ""));
    probe.style.color = `var(--${name})`;
    found = getComputedStyle(probe).color;
    probe.remove();
    colours.set(name, found);
  }
  return found;
}

function apply(choice: string | null): void {
  const isDark = choice ? choice === "dark" : system.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  relabel(element("theme"), "theme", isDark ? "Light theme" : "Dark theme");
  colours.clear();
  update({ isDark });
}

export function startTheme(): void {
  apply(readSetting("theme"));
  system.addEventListener("change", () => {
    apply(readSetting("theme"));
  });
  onClick("theme", () => {
    const choice = state.isDark ? "light" : "dark";
    // Going back to the system's theme follows the system again.
    storeSetting("theme", state.isDark === system.matches ? choice : "");
    apply(choice);
  });
}
