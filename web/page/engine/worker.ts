// The engine's loop. Each turn draws a frame or runs a slice, and messages are heard between turns.

import type { Events, Timeline, View } from "../shared/events.js";
import { emit, messageOf, serve } from "../shared/remote.js";
import { Commands } from "./commands.js";
import { drawFrame } from "./frames.js";
import { Runner } from "./runner.js";
import { Work } from "./work.js";

const BETWEEN_FRAMES = 12;

const [work, runner] = [new Work(), new Runner()];
const tell: <K extends keyof Events>(event: K, value: Events[K], moved?: Transferable[]) => void = emit;

let view: View | null = null;
/** When the next frame is due, unless the last one is still true. */
let frameDue: number | null = null;
/** A run gets at least as much time as its frames take. */
let restUntil = 0;
let told: Timeline | null = null;

function report(): void {
  const { life, timeline, history } = work;
  if (!timeline) return;
  if (timeline !== told) tell("timeline", timeline);
  if (timeline.edited !== told?.edited) tell("edit", null);
  if (timeline.start !== told?.start) {
    tell("about", { name: life.name, author: life.author, comments: life.comments });
  }
  told = timeline;
  const { generation, population, bounds, grid, rule } = life;
  tell("status", {
    ...{ generation, population, bounds, grid, rule },
    playing: runner.playing,
    target: runner.jumpTarget,
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
  });
}

function draw(): void {
  const start = performance.now();
  frameDue = null;
  if (!view) return;
  const frame = drawFrame(work.life, view);
  tell("frame", frame, frame.picture ? [frame.picture.image.data.buffer] : []);
  restUntil = start + Math.max(BETWEEN_FRAMES, 2 * (performance.now() - start));
}

function turn(): void {
  const { generation } = work.life;
  try {
    if (frameDue !== null && frameDue <= performance.now()) {
      draw();
    } else if (runner.wait === 0) {
      work.run((life) => {
        runner.run(life);
      });
    }
    if (frameDue === null) work.keepIfWorthwhile(runner.wait === null);
  } catch (error) {
    runner.pause();
    tell("failure", messageOf(error));
    report();
  }
  if (work.life.generation !== generation) frameDue ??= restUntil;
  if (work.life.generation !== generation || work.timeline !== told) report();
  schedule();
}

// Timers in a row are held to 4 ms apart, and a message to oneself is not.
const { port1: alarm, port2: wake } = new MessageChannel();
let [timer, isWaking] = [0, false];
alarm.onmessage = (): void => {
  isWaking = false;
  turn();
};

function schedule(): void {
  clearTimeout(timer);
  const wait = Math.min(runner.wait ?? Infinity, (frameDue ?? Infinity) - performance.now());
  if (isWaking || wait === Infinity) return;
  isWaking = wait <= 0;
  if (isWaking) wake.postMessage(null);
  else timer = setTimeout(turn, Math.ceil(wait));
}

serve(new Commands(work, runner, (wanted) => (view = wanted)), () => {
  report();
  frameDue = 0;
  schedule();
});
