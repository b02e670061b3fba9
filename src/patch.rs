//! The unit in which readers, boards and engines hand cells to each other.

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
