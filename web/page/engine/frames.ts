// A picture of the cells in view, with one pixel for each cell or square of cells.

import type { Rect, Universe } from "lifeplane";

import { type Camera, following, inView, scale } from "../shared/camera.js";
import type { Frame, View } from "../shared/events.js";
import { intersection } from "../shared/rects.js";

/** The opacity of a pixel with a single live cell among many. A full one has 255. */
const FAINTEST = 140;

let scratch = new Float32Array();

export function drawFrame(life: Universe, view: View): Frame {
  const { bounds } = life;
  if (!bounds) return { picture: null, camera: null };
  if (view.follows) view.camera = following(view.camera, bounds, view.size);
  // Where pixels are few, a margin lets the page pan some way before the next frame comes.
  const margin = scale(view.camera).pixels >= 3 ? 300 : 0;
  const wanted = intersection(inView(view.camera, view.size, margin), bounds);
  return {
    picture: wanted && picture(life, wanted, view.camera, view.ink),
    camera: view.follows ? view.camera : null,
  };
}

function picture(life: Universe, wanted: Rect, camera: Camera, ink: number[]): Frame["picture"] {
  const { level } = scale(camera);
  // Each end may fall within a pixel.
  const [width, height] = [Number(wanted.width >> level) + 2, Number(wanted.height >> level) + 2];
  if (scratch.length < width * height) scratch = new Float32Array(width * height);
  const densities = scratch.subarray(0, width * height);
  const area = life.readDensities({ ...wanted, width, height, cellsPerPixel: 1n << level }, densities);
  const image = new ImageData(width, height);
  const { data } = image;
  const [red = 0, green = 0, blue = 0] = ink;
  for (let pixel = 0; pixel < densities.length; pixel++) {
    const density = densities[pixel];
    if (!density) continue;
    data[4 * pixel] = red;
    data[4 * pixel + 1] = green;
    data[4 * pixel + 2] = blue;
    data[4 * pixel + 3] = FAINTEST + (255 - FAINTEST) * Math.sqrt(density);
  }
  return { image, area };
}
