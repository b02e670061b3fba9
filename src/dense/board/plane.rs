//! A board as a rectangle of the plane: words and patches in and out, and patterns.

use std::ops::{ControlFlow, Range};

use super::Board;
use super::bits::low_bits;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Stroke};

impl Pattern {
    /// The cells of `area` as a board with dead edges. Its (0, 0) is the area's top-left cell.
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
        for cell in self {
            board.add_patch(area.top_left(), Patch::cell(cell));
        }
        Ok(())
    }
}

impl Board {
    /// The live cells as a set, with the board's (0, 0) placed at `top_left`.
    ///
    /// # Errors
    /// If a live cell would lie beyond ±2^62, or there are more than
    /// [`MAX_PATTERN_CELLS`](crate::limits::MAX_PATTERN_CELLS).
    pub fn to_pattern(&self, top_left: impl Into<Point>) -> Result<Pattern> {
        let Point { x, y } = top_left.into();
        let mut pattern = Pattern::with_room(self.population().into())?;
        for cell in self.cells() {
            pattern.insert(cell.translated(x, y)?);
        }
        Ok(pattern)
    }

    /// The 64 cells from `start` rightwards. Those off the board are dead.
    pub(crate) fn word(&self, start: Point) -> u64 {
        let mut word = [0];
        self.read(start, &mut word);
        word[0]
    }

    /// Every live cell once and in reading order, in rows of up to 64 that each start with a live
    /// cell, whose place on the board comes with it.
    pub(crate) fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let index = self.bits.next_one(from)?;
            let (x, y) = (index % self.width, index / self.width);
            let length = (self.width - x).min(64);
            from = index + length;
            let word = self.bits.read(index) & low_bits(length);
            Some((Point::new(x as i64, y as i64), word))
        })
    }

    /// Brings to life those live cells of the patch that fall on the board, whose (0, 0) is at
    /// `origin`.
    pub(crate) fn add_patch(&mut self, origin: Point, patch: Patch<'_>) {
        self.write_patch(Stroke::Set, origin, patch);
    }

    /// As [`add_patch`](Self::add_patch), or toggles those cells.
    #[inline]
    pub(crate) fn write_patch(&mut self, stroke: Stroke, origin: Point, patch: Patch<'_>) {
        let x = patch.x.saturating_sub(origin.x);
        let y = patch.y.saturating_sub(origin.y);
        if let Some(overlap) = self.overlap(Point::new(x, y), patch.rows.len()) {
            for (index, row) in overlap.indices().zip(&patch.rows[overlap.rows.clone()]) {
                self.bits
                    .write(stroke, index, (row & overlap.columns) >> overlap.skip);
            }
        }
    }

    /// Hands over every live cell of `area` once, and perhaps some to its right, without
    /// allocating. The board's (0, 0) is at `origin`, and its live cells must lie on the plane.
    pub(crate) fn for_each_patch(
        &self,
        origin: Point,
        area: Rect,
        mut visit: impl FnMut(Patch<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let placed = Rect::new(origin.x, origin.y, self.width, self.height);
        let Some(area) = placed.intersection(area) else {
            return ControlFlow::Continue(());
        };
        let (first, last) = (area.top_left(), area.bottom_right());
        let mut buffer = [0; 64];
        for y in (first.y..=last.y).step_by(64) {
            let rows = &mut buffer[..(last.y - y + 1).min(64) as usize];
            for x in (first.x..=last.x).step_by(64) {
                self.read(Point::new(x - origin.x, y - origin.y), rows);
                if rows.iter().any(|&row| row != 0) {
                    visit(Patch { x, y, rows })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Fills `rows` with the strip, 64 cells wide, whose top-left cell is `corner`. Cells off the
    /// board are dead.
    pub(super) fn read(&self, corner: Point, rows: &mut [u64]) {
        rows.fill(0);
        if let Some(overlap) = self.overlap(corner, rows.len()) {
            for (index, row) in overlap.indices().zip(&mut rows[overlap.rows.clone()]) {
                *row = (self.bits.read(index) << overlap.skip) & overlap.columns;
            }
        }
    }

    /// Where the board meets a strip of `height` rows, 64 cells wide, that starts at `corner`.
    pub(super) fn overlap(&self, corner: Point, height: usize) -> Option<Overlap> {
        let strip = Rect::new(corner.x, corner.y, 64, height as u64);
        let shared = self.rect().intersection(strip)?;
        let first = shared.top_left();
        let (skip, top) = ((first.x - corner.x) as u32, (first.y - corner.y) as usize);
        Some(Overlap {
            rows: top..top + shared.height() as usize,
            columns: low_bits(shared.width()) << skip,
            skip,
            first_index: self.index(first)?,
            stride: self.width,
        })
    }
}

/// The part of a strip that lies on the board.
pub(super) struct Overlap {
    pub rows: Range<usize>,
    pub columns: u64,
    /// The number of columns to the left of the board.
    skip: u32,
    first_index: u64,
    stride: u64,
}

impl Overlap {
    /// Where each of its rows starts among the board's bits.
    fn indices(&self) -> impl Iterator<Item = u64> {
        (0..self.rows.len() as u64).map(|row| self.first_index + row * self.stride)
    }
}
