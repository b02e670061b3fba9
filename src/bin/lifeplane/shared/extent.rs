//! The part of the plane that is shown unless another is asked for.

use lifeplane::limits::MAX_BOARD_CELLS;
use lifeplane::{Rect, Universe};

/// The finite grid, unless it is a tube or too vast to show anything. Otherwise the live cells' box.
pub fn of(universe: &Universe) -> Option<Rect> {
    let grid = universe.rule().grid().map(|grid| grid.rect());
    (grid.filter(|grid| grid.area() <= MAX_BOARD_CELLS.into())).or_else(|| universe.bounds())
}
