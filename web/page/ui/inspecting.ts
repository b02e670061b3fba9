// The pane that says what the pattern or the selection is, and plots its population.

import type { Sample } from "../analyst/questions.js";
import { type Analyst, startAnalyst } from "../analyst/start.js";
import { chart } from "./chart.js";
import { describe } from "./describing.js";
import { element, make, setText } from "./dom.js";
import { ask } from "./engine.js";
import { attempt, onClick } from "./notices.js";
import { brief, parseCount } from "./numbers.js";
import { state, watch, watchEachFrame } from "./state.js";

const MOST_SAMPLES = 1024;
/** Laying out more comments than this would freeze the page. */
const LONGEST_COMMENTS = 20_000;

const [answer, logarithmic] = [element("identity"), element("logarithmic", HTMLInputElement)];

let analyst: Analyst | null = null;
/** Counts the questions, so that one that was cancelled on its way is not asked. */
let [asked, isAsking] = [0, false];
/** The run so far. Once it is long, only each `stride`th generation that is seen joins it. */
let [samples, stride, seen] = [[] as Sample[], 1, 0];
let forecast: { samples: Sample[]; caption: string } | null = null;

function subject(): string {
  return state.selection ? "selection" : "pattern";
}

function setAsking(asking: boolean): void {
  isAsking = asking;
  element("cancel-question").hidden = !asking;
  answer.querySelector(".working")?.remove();
  if (asking) answer.append(make("p", "working hint", "Working…"));
}

function cancel(): void {
  if (isAsking) analyst?.close();
  if (isAsking) analyst = null;
  asked++;
  setAsking(false);
}

async function question(
  put: (analyst: Analyst, text: string, generation: bigint) => Promise<void>,
): Promise<void> {
  cancel();
  const own = asked;
  setAsking(true);
  try {
    const text = await ask("write", state.selection, "any");
    if (own === asked) await put((analyst ??= startAnalyst()), text, state.status?.generation ?? 0n);
  } finally {
    if (own === asked) setAsking(false);
  }
}

function record(): void {
  if (!state.status) return;
  const { generation, population } = state.status;
  const hasMoved = generation !== samples.at(-1)?.[0];
  // The last sample is always the present one.
  if (hasMoved && seen++ % stride !== 0) samples.pop();
  while ((samples.at(-1)?.[0] ?? -1n) >= generation) samples.pop();
  if (samples.length >= MOST_SAMPLES) {
    [samples, stride] = [samples.filter((_, index) => index % 2 === 0), 2 * stride];
  } else if (samples.length === 0) {
    [stride, seen] = [1, 0];
  }
  samples.push([generation, population]);
}

function draw(): void {
  if (state.pane !== "inspect-pane") return;
  const area = state.selection ?? state.status?.bounds;
  const size = area ? `is ${brief(area.width)} × ${brief(area.height)} cells` : "is empty";
  setText(element("subject"), `The ${subject()} ${size}.`);
  const soFar = samples.length > 1 ? "The whole pattern, as it has run so far" : "Press Play, or plot ahead";
  const caption = make("figcaption", "", forecast?.caption ?? soFar);
  element("chart").replaceChildren(chart(forecast?.samples ?? samples, logarithmic.checked), caption);
}

function showAbout(): void {
  const { name = null, author = null, comments = [] } = state.about ?? {};
  const lines = [author && `By ${author}`, comments.join("\n").slice(0, LONGEST_COMMENTS)];
  const paragraphs = lines.flatMap((line) => (line ? [make("p", "hint", line)] : []));
  const heading = paragraphs.length > 0 ? [make("h3", "", name ?? "Comments")] : [];
  element("about").replaceChildren(...heading, ...paragraphs);
}

function forget(): void {
  cancel();
  answer.replaceChildren();
  forecast = null;
}

export function startInspecting(): void {
  watch(["about"], () => {
    samples = [];
    showAbout();
  });
  watch(["edits", "selection"], forget);
  let wasPlaying = false;
  watch(["status"], () => {
    record();
    // Pressing Play brings back the chart of the run.
    if (state.status?.playing && !wasPlaying) forecast = null;
    wasPlaying = state.status?.playing ?? false;
  });
  watchEachFrame(["status", "selection", "pane"], draw);
  logarithmic.addEventListener("change", draw);
  onClick("cancel-question", cancel);
  onClick("identify", () => {
    answer.replaceChildren();
    return question(async (analyst, text, generation) => {
      const { identity, ash } = await analyst.call("identify", text);
      answer.replaceChildren(...describe(identity, ash, generation));
    });
  });
  element("plot").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => {
      const generations = parseCount(element("ahead", HTMLInputElement).value);
      return question(async (analyst, text) => {
        const found = await analyst.call("populations", text, generations, logarithmic.checked);
        forecast = { samples: found, caption: `The ${subject()} on its own, run ahead` };
        draw();
      });
    });
  });
}
