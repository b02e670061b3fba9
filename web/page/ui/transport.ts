// The footer: playing, the speed, the readings, and the dialogs that change two of them.

import { messageOf } from "../shared/remote.js";
import { DOUBLING } from "../shared/speeds.js";
import { element, relabel, setText } from "./dom.js";
import { ask } from "./engine.js";
import { fail, onClick, sentence } from "./notices.js";
import { brief, exact, parseCount, superscript } from "./numbers.js";
import { state, update, watch, watchEachFrame } from "./state.js";
import { reveal } from "./view.js";

const slider = element("speed", HTMLInputElement);

export function changeSpeed(change: number): void {
  update({ speed: Math.max(0, Math.min(DOUBLING, state.speed + change)) });
}

function showSpeed(): void {
  const { speed } = state;
  const rate = speed <= 16 ? exact(2 ** speed) : `2${superscript(speed)}`;
  slider.valueAsNumber = speed;
  slider.ariaValueText = speed === DOUBLING ? "doubling" : `${exact(2 ** speed)} generations a second`;
  setText(element("speed-text"), speed === DOUBLING ? "Doubling" : `${rate} / s`);
}

function showReadings(): void {
  if (!state.status) return;
  for (const id of ["generation", "population"] as const) {
    setText(element(id), brief(state.status[id], innerWidth < 900 ? 9 : 12));
    element(id).title = exact(state.status[id]);
  }
  setText(element("rule"), state.status.rule);
  element("rule").title = state.status.rule;
}

function showPlay(): void {
  const { playing = false, target = null } = state.status ?? {};
  if (target !== null) relabel(element("play"), "stop", "Cancel the jump");
  else if (playing) relabel(element("play"), "pause", "Pause");
  else relabel(element("play"), "play", "Play");
}

/** A refusal is shown in the dialog, which then stays open. */
function startDialog(name: string, initial: () => string, submit: (text: string) => Promise<void>): void {
  const dialog = element(`${name}-dialog`, HTMLDialogElement);
  const input = element(`new-${name}`, HTMLInputElement);
  const complain = (message: string): void => dialog.querySelector(".error")?.replaceChildren(message);
  const close = (): void => {
    dialog.close();
  };
  onClick(`ask-${name}`, () => {
    input.value = initial();
    complain("");
    dialog.showModal();
    input.select();
  });
  dialog.addEventListener("reset", close);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(input.value).then(close, (error: unknown) => {
      complain(sentence(messageOf(error)));
    });
  });
}

async function goTo(text: string): Promise<void> {
  const [, sign, number = ""] = /^\s*([+\-−]?)(.*)$/.exec(text) ?? [];
  const count = parseCount(number);
  await (sign ? ask("step", sign === "+" ? count : -count) : ask("goTo", count));
}

export function startTransport(): void {
  slider.max = String(DOUBLING);
  slider.addEventListener("input", () => {
    update({ speed: slider.valueAsNumber });
  });
  watch(["speed"], () => {
    showSpeed();
    ask("setSpeed", state.speed).catch(fail);
  });
  watch(["status"], showPlay);
  watchEachFrame(["status", "size"], showReadings);
  onClick("play", () => ask(element("play").ariaLabel === "Play" ? "play" : "pause"));
  onClick("step", () => ask("step", 1n));
  onClick("reset", () => ask("reset").then(reveal));
  startDialog("generation", () => "", goTo);
  startDialog(
    "rule",
    () => state.status?.rule ?? "",
    (rule) => ask("setRule", rule),
  );
  for (const button of element("rules").children) {
    button.addEventListener("click", () => {
      const input = element("new-rule", HTMLInputElement);
      input.value = button.textContent;
      input.form?.requestSubmit();
    });
  }
}
