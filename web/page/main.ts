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

/** Tells whether to play. */
async function resume(stored: ReturnType<typeof readWork>): Promise<boolean> {
  try {
    const { place, timeline } = (await stored) ?? {};
    if (place && timeline) {
      update({ camera: place.camera, follows: place.follows, speed: place.speed });
      await ask("resume", timeline, place.generation);
      return place.playing;
    }
  } catch (error) {
    fail(`could not open the stored work: ${messageOf(error)}`);
    beginAfresh();
  }
  fit(FIRST_VIEW);
  await ask("open", "gosper-gun", "Gosper glider gun");
  return true;
}

async function start(): Promise<void> {
  startTheme();
  startView();
  // The engine answers in order, so nothing that the visitor asks may come before the first pattern.
  const stored = readWork();
  await Promise.allSettled([stored]);
  startPanes();
  startKeys();
  startPointer();
  startSelection();
  startTransport();
  startOpening();
  startSaving();
  startInspecting();
  startArrays();
  const plays = await resume(stored);
  startStoring();
  if (plays) await ask("play");
  await openAddress();
}

start().catch(fail);
