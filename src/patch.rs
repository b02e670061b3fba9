//! The unit in which readers, boards and engines hand cells to each other.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::geometry::{Point, Rect};

/// A stack of rows, each up to 64 cells wide, anywhere on the plane.
///
/// Bit `i` of `rows[j]` is the cell at `(x + i, y + j)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch<'a> {
    pub x: i64,
    pub y: i64,
    pub rows: &'a [u64],
}

/// Takes patches one at a time, and may stop the supply.
pub(crate) type Visitor<'a> = dyn FnMut(Patch<'_>) -> ControlFlow<()> + 'a;

/// Hands the same patches to a visitor each time that it is called.
pub(crate) type Supply<'a> = dyn Fn(&mut Visitor<'_>) -> ControlFlow<()> + 'a;

/// Visits the patches until the first error.
pub(crate) fn try_each(
    supply: &Supply<'_>,
    mut visit: impl FnMut(Patch<'_>) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    let _ = supply(&mut |patch| {
        outcome = visit(patch);
        if outcome.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    outcome
}

impl<'a> Patch<'a> {
    /// The patch of a single live cell.
    pub fn cell(Point { x, y }: Point) -> Self {
        Self { x, y, rows: &[1] }
    }

    /// The rows that hold a live cell, each with the position of its bit 0.
    pub fn words(self) -> impl Iterator<Item = (Point, u64)> + 'a {
        let live = self.rows.iter().enumerate().filter(|(_, row)| **row != 0);
        live.map(move |(j, &row)| (Point::new(self.x, self.y + j as i64), row))
    }

    pub fn cells(self) -> impl Iterator<Item = Point> + 'a {
        self.words().flat_map(|(start, row)| word_cells(start, row))
    }

    pub fn population(self) -> u64 {
        self.rows
            .iter()
            .map(|row| u64::from(row.count_ones()))
            .sum()
    }

    /// The box of the live cells. Fails if one lies off the plane.
    pub fn bounds(self) -> Result<Option<Rect>> {
        let Some(top) = self.rows.iter().position(|&row| row != 0) else {
            return Ok(None);
        };
        let bottom = self.rows.iter().rposition(|&row| row != 0).unwrap_or(top);
        let columns = self.rows.iter().fold(0, |all, row| all | row);
        let corner = Point::new(self.x, self.y);
        let first = corner.translated(columns.trailing_zeros().into(), top as i64)?;
        let last = corner.translated(columns.ilog2().into(), bottom as i64)?;
        Ok(Some(Rect::from_corners(first, last)))
    }

    /// Cuts the patch along a grid of squares whose side is below 64, leaving out empty pieces.
    pub fn pieces(self, side: i64) -> impl Iterator<Item = Piece<'a>> {
        let height = self.rows.len() as i64;
        let columns = self.x.div_euclid(side)..=(self.x + 63).div_euclid(side);
        (self.y.div_euclid(side)..=(self.y + height - 1).div_euclid(side)).flat_map(move |row| {
            let top = row * side - self.y;
            let rows = &self.rows[top.max(0) as usize..(top + side).min(height) as usize];
            let live = rows.iter().fold(0, |all, row| all | row);
            columns.clone().filter_map(move |column| {
                let piece = Piece {
                    square: Point::new(column, row),
                    top: (-top).max(0) as usize,
                    rows,
                    left: column * side - self.x,
                    mask: (1 << side) - 1,
                };
                (piece.cut(live) != 0).then_some(piece)
            })
        })
    }
}

/// The part of a patch that lies in one square of a grid.
pub(crate) struct Piece<'a> {
    /// The square's column and row in the grid.
    pub square: Point,
    top: usize,
    rows: &'a [u64],
    /// The square's left edge, from the patch's.
    left: i64,
    mask: u64,
}

impl Piece<'_> {
    /// Each row's number within the square, and its cells from the square's left edge.
    pub fn rows(&self) -> impl Iterator<Item = (usize, u64)> {
        (self.top..).zip(self.rows.iter().map(|&row| self.cut(row)))
    }

    fn cut(&self, row: u64) -> u64 {
        (row >> self.left.max(0) << (-self.left).max(0)) & self.mask
    }
}

/// The live cells of a row of 64 whose bit 0 is at `start`.
pub(crate) fn word_cells(start: Point, word: u64) -> impl Iterator<Item = Point> {
    ones(word).map(move |i| Point::new(start.x + i64::from(i), start.y))
}

/// The positions of the set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}
