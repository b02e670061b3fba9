//! Windows: a universe to a board, and back.

use std::ops::ControlFlow;

use super::Universe;
use crate::dense::Board;
use crate::error::Result;
use crate::memory;
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};

impl Universe {
    /// The cells of `area` as a board with dead edges. Its (0, 0) is the area's top-left cell.
    ///
    /// The work follows the area, however many cells lie outside it.
    ///
    /// ```
    /// use lifeplane::{Rect, Universe, patterns};
    ///
    /// let mut life = Universe::from(patterns::glider());
    /// life.advance(400)?;
    /// let view = life.window(Rect::new(100, 100, 4, 3))?;
    /// assert_eq!(view.to_string(), ".O..\n..O.\nOOO.");
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Board::new`].
    pub fn window(&self, area: Rect) -> Result<Board> {
        let mut board = Board::default();
        self.window_into(area, &mut board)?;
        Ok(board)
    }

    /// Makes `board` the [`window`](Self::window) on `area`, keeping its edges and its memory.
    ///
    /// Nothing is allocated unless the area is larger than the board has ever been.
    ///
    /// # Errors
    /// As [`Board::new`]. The board is then unchanged.
    pub fn window_into(&self, area: Rect, board: &mut Board) -> Result<()> {
        board.reset(area.width(), area.height())?;
        if let Some(on_plane) = area.intersection(Rect::PLANE) {
            let _ = self.for_each_patch(on_plane, |patch| {
                board.add_patch(area.top_left(), patch);
                ControlFlow::Continue(())
            });
        }
        Ok(())
    }

    /// Brings every live cell of the board to life, with its (0, 0) placed at `top_left`, and
    /// leaves the others as they are.
    ///
    /// ```
    /// use lifeplane::{Board, Universe};
    ///
    /// let mut life = Universe::new();
    /// life.paste_board(&Board::from_rows(&[[0, 1], [1, 1]])?, (-10, 5))?;
    /// assert!(life.contains((-9, 5)) && !life.contains((-10, 5)));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`insert`](Self::insert). Nothing has then changed.
    pub fn paste_board(&mut self, board: &Board, top_left: impl Into<Point>) -> Result<()> {
        let origin = top_left.into();
        let Some(live) = board.bounds() else {
            return Ok(());
        };
        let first = live.top_left().translated(origin.x, origin.y)?;
        let last = live.bottom_right().translated(origin.x, origin.y)?;
        let bounds = Rect::from_corners(first, last);
        self.add_patches(bounds, &|visit| board.for_each_patch(origin, bounds, visit))
    }
}

impl From<Board> for Universe {
    fn from(board: Board) -> Self {
        Self::from(&board)
    }
}

impl From<&Board> for Universe {
    /// The live cells under Life, at generation 0, with the board's (0, 0) at the origin. They are
    /// on the plane without borders, whatever the board's edges.
    fn from(board: &Board) -> Self {
        let mut universe = Self::new();
        let budget = std::mem::replace(&mut universe.budget, Budget::UNLIMITED);
        memory::or_abort(universe.paste_board(board, (0, 0)));
        Self { budget, ..universe }
    }
}
