import { type Rect, type Symmetry, Universe } from "lifeplane";

import { moved } from "../shared/rects.js";
import { spend } from "../shared/spend.js";

/** Selected cells that float over the others, so that moving on leaves those as they were. */
export class Piece {
  #cells: Universe;
  /** The cells that were alive already where the piece now lies. */
  #covered = new Universe();

  /** Takes over `cells`, which the universe does not hold until they are laid. */
  constructor(
    cells: Universe,
    public area: Rect,
  ) {
    // On its way the piece may leave a finite grid.
    cells.rule = "B3/S23";
    this.#cells = cells;
  }

  lay(life: Universe): void {
    this.#covered.free();
    this.#covered = this.#cells.clone();
    this.#covered.intersectWith(life);
    life.unionWith(this.#cells);
  }

  lift(life: Universe): void {
    life.subtract(this.#cells);
    life.unionWith(this.#covered);
  }

  move(dx: bigint, dy: bigint): void {
    this.#cells = spend(this.#cells, (cells) => cells.translated(dx, dy));
    this.area = moved(this.area, dx, dy);
  }

  /** Turns or mirrors it about its middle. Halves round towards 0, so four turns change nothing. */
  transform(symmetry: Extract<Symmetry, "rotate90" | "flip-x" | "flip-y">): void {
    const { x, y, width, height } = this.area;
    this.move(-x, -y);
    this.#cells = spend(this.#cells, (cells) => cells.transformed(symmetry));
    const turned = {
      rotate90: { x: 1n - height, y: 0n, width: height, height: width },
      "flip-x": { x: 1n - width, y: 0n, width, height },
      "flip-y": { x: 0n, y: 1n - height, width, height },
    }[symmetry];
    this.area = turned;
    const [left, top] = [x + (width - turned.width) / 2n, y + (height - turned.height) / 2n];
    this.move(left - turned.x, top - turned.y);
  }

  free(): void {
    this.#cells.free();
    this.#covered.free();
  }
}
