//! Makes a failing board smaller and emptier while the step still fails on it.

use super::{Counterexample, Rows, live_cells, rows_from};

/// Shrinking stops once it has tried this many cells. A fault that needs a large and crowded board
/// would otherwise cost a step of that board for each of its cells.
const MOST_CELLS: usize = 100_000;

/// `attempt` runs the step on a board, and gives what is wrong with the result.
pub(super) fn shrink(
    found: Counterexample,
    attempt: &mut dyn FnMut(Rows) -> Option<Counterexample>,
) -> Counterexample {
    let mut search = Search {
        best: found,
        attempt,
        cells_left: MOST_CELLS,
    };
    search.crop();
    // Fewer live cells may allow a smaller board, and a smaller board fewer live cells.
    while search.thin() && search.crop() {}
    search.best
}

struct Search<'a> {
    /// Always a failure that was seen, so a step that fails only now and then is reported truly.
    best: Counterexample,
    attempt: &'a mut dyn FnMut(Rows) -> Option<Counterexample>,
    cells_left: usize,
}

impl Search<'_> {
    /// Makes `board` the best if the step fails on it, and tells whether it did.
    fn fails_on(&mut self, board: Rows) -> bool {
        let Some(left) = self.cells_left.checked_sub(board.len() * board[0].len()) else {
            return false;
        };
        self.cells_left = left;
        let found = (self.attempt)(board);
        found.map(|found| self.best = found).is_some()
    }

    /// Cuts rows and columns off the sides, many at a time and then fewer. Tells whether it cut any.
    fn crop(&mut self) -> bool {
        let mut has_cut = false;
        let mut count = self.best.board.len().max(self.best.board[0].len()) / 2;
        while count > 0 {
            let board = &self.best.board;
            let (height, width) = (board.len(), board[0].len());
            let cuts = [
                ((count, 0), (0, 0)),
                ((0, count), (0, 0)),
                ((count, 0), (count, 0)),
                ((0, count), (0, count)),
            ];
            let smaller: Vec<Rows> = (cuts.into_iter())
                .filter(|&((rows, columns), _)| rows < height && columns < width)
                .map(|((rows, columns), (top, left))| {
                    rows_from(height - rows, width - columns, |y, x| {
                        board[top + y][left + x] == 1
                    })
                })
                .collect();
            if smaller.into_iter().any(|board| self.fails_on(board)) {
                has_cut = true;
            } else {
                count /= 2;
            }
        }
        has_cut
    }

    /// Kills runs of live cells, long ones and then shorter. Tells whether it killed any.
    fn thin(&mut self) -> bool {
        let mut live = live_cells(&self.best.board);
        let (before, mut count) = (live.len(), live.len());
        while count > 0 {
            let mut start = 0;
            while start < live.len() {
                let run = start..live.len().min(start + count);
                let mut board = self.best.board.clone();
                live[run.clone()].iter().for_each(|&(y, x)| board[y][x] = 0);
                if self.fails_on(board) {
                    live.drain(run);
                } else {
                    start = run.end;
                }
            }
            count /= 2;
        }
        live.len() < before
    }
}
