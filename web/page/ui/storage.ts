// Stored work. docs/web.md has the format, which every later release must read.
//
// Each tab has records of its own, so that none overwrites another's. A new tab starts from the
// latest. A timeline may be large and seldom changes, so it is stored apart from the place.

import type { Camera } from "../shared/camera.js";
import type { Timeline } from "../shared/events.js";
import { messageOf } from "../shared/remote.js";
import { fail } from "./notices.js";
import { state, watch } from "./state.js";

const VERSION = 1;
const MOST_TABS = 16;
const BETWEEN_WRITES = 500;

export interface Place {
  version: number;
  tab: string;
  savedAt: number;
  generation: bigint;
  camera: Camera;
  follows: boolean;
  speed: number;
  playing: boolean;
}

let database: IDBDatabase | undefined;
let [tab, timer, hasFailed] = ["", 0, false];

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => {
      resolve(request.result);
    };
    request.onerror = (): void => {
      reject(request.error ?? new Error("unknown error"));
    };
  });
}

function complain(error: unknown): void {
  if (!hasFailed) fail(`this browser is not keeping your work, so save it: ${messageOf(error)}`);
  hasFailed = true;
}

/** Stores from now on under a new name, and so leaves what is stored as it is. */
export function beginAfresh(): void {
  tab = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  if (database) sessionStorage.setItem("lifeplane.tab", tab);
}

export async function readWork(): Promise<{ place: Place; timeline: Timeline } | null> {
  try {
    tab = sessionStorage.getItem("lifeplane.tab") ?? "";
    const opening = indexedDB.open("lifeplane", 1);
    opening.onupgradeneeded = (): void => {
      opening.result.createObjectStore("places", { keyPath: "tab" });
      opening.result.createObjectStore("timelines");
    };
    database = await outcome(opening);
  } catch (error) {
    complain(error);
    return null;
  }
  const transaction = database.transaction(["places", "timelines"], "readwrite");
  const [places, timelines] = [transaction.objectStore("places"), transaction.objectStore("timelines")];
  const all = (await outcome(places.getAll())) as Place[];
  all.sort((a, b) => Number(b.tab === tab) - Number(a.tab === tab) || b.savedAt - a.savedAt);
  for (const old of all.slice(MOST_TABS)) {
    places.delete(old.tab);
    timelines.delete(old.tab);
  }
  const [place] = all;
  if (place?.tab !== tab) beginAfresh();
  if (!place) return null;
  if (place.version !== VERSION) throw new Error("it comes from a later release");
  return { place, timeline: (await outcome(timelines.get(place.tab))) as Timeline };
}

function write(generation: bigint, timeline?: Timeline): void {
  clearTimeout(timer);
  timer = 0;
  if (!database) return;
  const { camera, follows, speed, status } = state;
  const place: Place = {
    ...{ version: VERSION, tab, savedAt: Date.now(), generation, camera, follows, speed },
    playing: status?.playing ?? false,
  };
  try {
    const transaction = database.transaction(["places", "timelines"], "readwrite");
    transaction.onabort = (): void => {
      complain(transaction.error);
    };
    transaction.objectStore("places").put(place);
    if (timeline) transaction.objectStore("timelines").put(timeline, tab);
    // It then goes through even if the page closes first.
    transaction.commit();
  } catch (error) {
    complain(error);
  }
}

export function storeTimeline(timeline: Timeline): void {
  write(timeline.latest.generation, timeline);
}

export function startStoring(): void {
  const writePlace = (): void => {
    if (state.status) write(state.status.generation);
  };
  let last = "";
  watch(["status", "camera", "follows", "speed"], () => {
    // Where a run starts or ends is written at once, and all that may change each frame later.
    const now = state.status?.playing ? "playing" : String(state.status?.generation);
    if (now === last) timer ||= setTimeout(writePlace, BETWEEN_WRITES);
    else writePlace();
    last = now;
  });
  addEventListener("beforeunload", writePlace);
  document.addEventListener("visibilitychange", writePlace);
}

/** A browser that keeps nothing has been reported by `readWork`, so these two stay silent. */
export function readSetting(name: "theme" | "matrix"): string | null {
  try {
    return localStorage.getItem(`lifeplane.${name}`);
  } catch {
    return null;
  }
}

export function storeSetting(name: "theme" | "matrix", value: string): void {
  try {
    localStorage.setItem(`lifeplane.${name}`, value);
  } catch {
    // As above.
  }
}
