// Starts the page: on stored work, on a link, or else on a running gun.

import { messageOf } from "./shared/remote.js";
import { startArrays } from "./ui/arrays.js";
import { ask } from "./ui/engine.js";
import { startInspecting } from "./ui/inspecting.js";
import { startKeys } from "./ui/keys.js";
import { fail } from "./ui/notices.js";
import { openAddress, startOpening } from "./ui/opening.js";
import { startPanes } from "./ui/panes.js";
import { startPointer } from "./ui/pointer.js";
import { startSaving } from "./ui/saving.js";
import { startSelection } from "./ui/selection.js";
import { update } from "./ui/state.js";
import { beginAfresh, readWork, startStoring } from "./ui/storage.js";
import { startTheme } from "./ui/theme.js";
import { startTransport } from "./ui/transport.js";
import { fit, startView } from "./ui/view.js";

/** The gun, with room for its first gliders. */
const FIRST_VIEW = { x: -1n, y: -4n, width: 40n, height: 44n };

/** Tells whether the work was playing, if there is any. */
async function resume(): Promise<boolean | undefined> {
  try {
    const { place, timeline } = (await readWork()) ?? {};
    if (!place || !timeline) return;
    const { camera, follows, speed } = place;
    update({ camera, follows, speed });
    await ask("resume", timeline, place.generation);
    return place.playing;
  } catch (error) {
    fail(`could not open the stored work: ${messageOf(error)}`);
    beginAfresh();
  }
}

async function start(): Promise<void> {
  const wasPlaying = await resume();
  if (wasPlaying === undefined) {
    fit(FIRST_VIEW);
    await ask("open", "gosper-gun", "Gosper glider gun");
  }
  startStoring();
  if (wasPlaying ?? true) await ask("play");
  await openAddress();
}

startTheme();
startView();
startPanes();
startKeys();
startPointer();
startSelection();
startTransport();
startOpening();
startSaving();
startInspecting();
startArrays();
start().catch(fail);
