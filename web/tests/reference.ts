// Life on a set of cells, which shares nothing with the code under test.

export type Cells = [number, number][];

export const GLIDER = [".O.", "..O", "OOO"];

export const GUN = [
  "........................O...........",
  "......................O.O...........",
  "............OO......OO............OO",
  "...........O...O....OO............OO",
  "OO........O.....O...OO..............",
  "OO........O...O.OO....O.O...........",
  "..........O.....O.......O...........",
  "...........O...O....................",
  "............OO......................",
];

/** From lifelib. */
export const GUN_AT_2_100 = 211275100038038233582783867604n;

/** In reading order. */
export function sorted(cells: (number | bigint)[][]): Cells {
  return cells.map(([x, y]) => [Number(x), Number(y)]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

export function fromPicture(rows: string[], left = 0, top = 0): Cells {
  return rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "O" ? [[left + x, top + y]] : [])));
}

export function toPicture(cells: Cells): string[] {
  const range = (axis: number) => {
    const places = cells.map((cell) => cell[axis]);
    const least = Math.min(...places);
    return Array.from({ length: Math.max(...places) - least + 1 }, (_, index) => least + index);
  };
  const live = new Set(cells.map(String));
  return range(1).map((y) =>
    range(0)
      .map((x) => (live.has(`${x},${y}`) ? "O" : "."))
      .join(""),
  );
}

export function advanced(cells: Cells, generations: number, births = [3]): Cells {
  for (let generation = 0; generation < generations; generation++) {
    const [live, counts] = [new Set(cells.map(String)), new Map<string, number>()];
    for (const [x, y] of cells) {
      for (const [dx, dy] of fromPicture(["OOO", "O.O", "OOO"], -1, -1)) {
        const key = `${x + dx},${y + dy}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
    const next = [...counts].filter(([key, count]) => (live.has(key) ? [2, 3] : births).includes(count));
    cells = next.map(([key]) => key.split(",").map(Number));
  }
  return sorted(cells);
}
