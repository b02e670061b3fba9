// The pane for the array exercise.

import type { Difference } from "lifeplane";

import { type Analyst, startAnalyst } from "../analyst/start.js";
import { messageOf } from "../shared/remote.js";
import { paintBoards } from "./boards.js";
import { element, enable, relabel } from "./dom.js";
import { attempt, onClick, sentence } from "./notices.js";
import { exact } from "./numbers.js";
import { state, watch } from "./state.js";
import { readSetting, storeSetting } from "./storage.js";

/** So many generations are searched for a difference. */
const HORIZON = 1000;
const BETWEEN_STEPS = 300;

const [matrix, verdict] = [element("matrix", HTMLTextAreaElement), element("difference")];

let analyst: Analyst | undefined;
/** The last matrix that could be read. It stays on show while the next has a fault. */
let shown: { text: string; difference: Difference | null } | undefined;
let [generation, timer] = [0, 0];

async function show(wanted: number): Promise<void> {
  if (!analyst || !shown) return;
  const { text, difference } = shown;
  generation = wanted;
  const boards = await analyst.call("boards", text, wanted);
  paintBoards(boards, difference && difference.generation <= wanted ? difference : null);
  element("array-generation").textContent = exact(wanted);
}

function setPlaying(isPlaying: boolean): void {
  clearInterval(timer);
  timer = isPlaying ? setInterval(attempt, BETWEEN_STEPS, () => show(generation + 1)) : 0;
  relabel(element("array-play"), isPlaying ? "pause" : "play", `${isPlaying ? "Pause" : "Play"} the array`);
}

function goTo(wanted: number): Promise<void> {
  setPlaying(false);
  return show(wanted);
}

async function read(): Promise<void> {
  const text = matrix.value;
  analyst ??= startAnalyst();
  try {
    shown = { text, difference: await analyst.call("firstDifference", text, HORIZON) };
  } catch (error) {
    [verdict.className, verdict.textContent] = ["error", sentence(messageOf(error))];
    return;
  }
  const { difference } = shown;
  verdict.className = "";
  verdict.textContent = difference
    ? `They first differ ${difference.message}.`.replace(/(generation \d+),/, "$1:")
    : `The two agree for all of ${exact(HORIZON)} generations.`;
  enable("array-jump", difference !== null);
  await goTo(0);
}

export function startArrays(): void {
  matrix.value = readSetting("matrix") ?? matrix.value;
  matrix.addEventListener("input", () => {
    storeSetting("matrix", matrix.value);
    attempt(read);
  });
  watch(["pane", "isDark"], () => {
    if (state.pane !== "array-pane") setPlaying(false);
    else attempt(() => (shown ? show(generation) : read()));
  });
  onClick("array-reset", () => goTo(0));
  onClick("array-step", () => goTo(generation + 1));
  onClick("array-jump", () => goTo(Number(shown?.difference?.generation ?? 0)));
  onClick("array-play", () => {
    setPlaying(timer === 0);
  });
}
