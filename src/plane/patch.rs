//! The unit in which readers, boards and engines hand cells to each other.
//!
//! A source of patches promises only this:
//!
//! - Each live cell is in exactly one patch, and lies on the plane.
//! - A patch has at most 64 rows.
//!
//! So whatever takes patches must expect the rest. They come in any order, and at any alignment.
//! Their rectangles overlap, as those of ships that fly abreast do, so a dead bit says nothing about
//! its cell and may even lie off the plane. A patch may be empty. A source that is asked for an area
//! may hand over cells outside it too. In tests, `engine::Scattered` does all of that.

use std::ops::{ControlFlow, Range};

use crate::error::Result;
use crate::plane::geometry::{Point, Rect, Symmetry};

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

/// An operation of set algebra.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Or,
    And,
    Xor,
    Minus,
}

impl Op {
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Or => a | b,
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::Minus => a & !b,
        }
    }
}

/// What the live cells of a patch do to the cells under them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Set,
    Toggle,
}

impl From<Stroke> for Op {
    #[inline(always)]
    fn from(stroke: Stroke) -> Self {
        match stroke {
            Stroke::Set => Self::Or,
            Stroke::Toggle => Self::Xor,
        }
    }
}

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

    /// The bits of a row that lie in the columns of `area`.
    #[inline]
    pub fn columns_in(self, area: Rect) -> u64 {
        let before = |x: i128| ((1_u128 << (x - i128::from(self.x)).clamp(0, 64)) - 1) as u64;
        let left = i128::from(area.top_left().x);
        before(left + i128::from(area.width())) & !before(left)
    }

    /// The numbers of the rows that lie in the rows of `area`.
    #[inline]
    pub fn rows_in(self, area: Rect) -> Range<usize> {
        let before = |y: i128| (y - i128::from(self.y)).clamp(0, self.rows.len() as i128) as usize;
        let top = i128::from(area.top_left().y);
        before(top)..before(top + i128::from(area.height()))
    }

    /// Makes a strip, 64 cells wide, whose top-left cell is `corner`, `strip op self` where they overlap.
    #[inline]
    pub fn combine_into(self, op: Op, corner: Point, strip: &mut [u64]) {
        let rows = self.rows_in(Rect::new(corner.x, corner.y, 64, strip.len() as u64));
        if self.x.abs_diff(corner.x) < 64 && !rows.is_empty() {
            let (right, top) = (self.x - corner.x, self.y - corner.y + rows.start as i64);
            for (to, row) in strip[top as usize..].iter_mut().zip(&self.rows[rows]) {
                *to = op.apply(*to, row << right.max(0) >> (-right).max(0));
            }
        }
    }

    /// Hands over the part that lies in `area`. The patch must have at most 64 rows.
    pub fn visit_cropped(self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        let (mut rows, columns) = ([0; 64], self.columns_in(area));
        for (start, row) in self.words() {
            if area.contains((area.top_left().x, start.y)) {
                rows[(start.y - self.y) as usize] = row & columns;
            }
        }
        let rows = &rows[..self.rows.len()];
        visit(Patch { rows, ..self })
    }

    /// Hands over the patch turned about (0, 0) and then shifted. It must have at most 64 rows,
    /// and its live cells must end on the plane.
    pub fn visit_moved(
        self,
        symmetry: Symmetry,
        shift: [i128; 2],
        visit: &mut Visitor<'_>,
    ) -> ControlFlow<()> {
        let is_cell = self.rows == [1];
        let far = if is_cell { 0 } else { 63 };
        let [a, b] = [0, far].map(|d| symmetry.map([self.x, self.y].map(|at| i128::from(at) + d)));
        let [x, y] = [0, 1].map(|axis| (a[axis].min(b[axis]) + shift[axis]) as i64);
        if is_cell || symmetry == Symmetry::Identity {
            return visit(Patch { x, y, ..self });
        }
        let mut rows = [0; 64];
        rows[..self.rows.len()].copy_from_slice(self.rows);
        turn_square(&mut rows, symmetry);
        visit(Patch { x, y, rows: &rows })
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

/// Turns or mirrors a square of side `N`, a power of two up to 64, about its middle.
pub(crate) fn turn_square<const N: usize>(rows: &mut [u64; N], symmetry: Symmetry) {
    let (transposes, [flips_x, flips_y]) = symmetry.steps();
    if transposes {
        // Swaps the north-east and south-west quarters of every square of side 2 × `half`.
        let (mut half, mut west) = (N / 2, (1_u64 << (N / 2)) - 1);
        while half > 0 {
            for square in rows.chunks_exact_mut(2 * half) {
                let (north, south) = square.split_at_mut(half);
                for (north, south) in north.iter_mut().zip(south) {
                    let differ = (*north >> half ^ *south) & west;
                    (*north, *south) = (*north ^ differ << half, *south ^ differ);
                }
            }
            half /= 2;
            west ^= west << half;
        }
    }
    if flips_x {
        *rows = rows.map(|row| row.reverse_bits() >> (64 - N));
    }
    if flips_y {
        rows.reverse();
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
