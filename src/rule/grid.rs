//! Finite planes and tori.

use std::fmt;

use super::refusal::{malformed, unsupported};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::limits::{self, MAX_BOARD_CELLS};

/// What lies beyond the sides of a finite grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside are always dead.
    #[default]
    Dead,
    /// Opposite sides join: a torus.
    Wrap,
    /// A torus where below the bottom of column i lies the top of column i + shift.
    WrapShiftedX(i64),
    /// A torus where beyond the right end of row j lies the left end of row j + shift.
    WrapShiftedY(i64),
}

/// The finite grid of a rule such as `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u64,
    height: u64,
    edges: Edges,
}

impl Grid {
    /// A grid of the given size. Whole turns are taken out of a shift.
    ///
    /// ```
    /// use lifeplane::Rule;
    /// use lifeplane::rule::{Edges, Grid};
    ///
    /// let torus = Rule::LIFE.with_grid(Grid::new(30, 20, Edges::Wrap)?);
    /// assert_eq!(torus.to_string(), "B3/S23:T30,20");
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0, or the area passes [`MAX_BOARD_CELLS`].
    pub fn new(width: u64, height: u64, edges: Edges) -> Result<Self> {
        let area = u128::from(width) * u128::from(height);
        if area == 0 {
            let message = "a finite grid needs at least one row and one column";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        limits::check(area, MAX_BOARD_CELLS, "cells in a finite grid")?;
        let edges = match edges {
            Edges::WrapShiftedX(shift) => Edges::WrapShiftedX(shift % width as i64),
            Edges::WrapShiftedY(shift) => Edges::WrapShiftedY(shift % height as i64),
            unshifted => unshifted,
        };
        let edges = match edges {
            Edges::WrapShiftedX(0) | Edges::WrapShiftedY(0) => Edges::Wrap,
            edges => edges,
        };
        Ok(Self {
            width,
            height,
            edges,
        })
    }

    /// The cells of the grid, centred on the origin as in Golly.
    pub const fn rect(self) -> Rect {
        let (x, y) = ((self.width / 2) as i64, (self.height / 2) as i64);
        Rect::new(-x, -y, self.width, self.height)
    }

    /// What lies beyond its sides.
    pub const fn edges(self) -> Edges {
        self.edges
    }
}

/// Prints what follows the colon in a rule, such as `T30+5,20`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width, self.height);
        match self.edges {
            Edges::Dead => write!(f, "P{width},{height}"),
            Edges::Wrap => write!(f, "T{width},{height}"),
            Edges::WrapShiftedX(shift) => write!(f, "T{width}{shift:+},{height}"),
            Edges::WrapShiftedY(shift) => write!(f, "T{width},{height}{shift:+}"),
        }
    }
}

/// Parses the lower-case text after a rule's colon. Two infinite sides make no grid.
pub(super) fn parse(suffix: &str) -> Result<Option<Grid>> {
    let twisted = |name| {
        Err(unsupported(format!(
            "{name} is a twisted grid, and only planes (:P) and tori (:T) are supported"
        )))
    };
    let wraps = match suffix.chars().next() {
        None => return Ok(None),
        Some('p') => false,
        Some('t') => true,
        Some('k') => return twisted("a Klein bottle"),
        Some('c') => return twisted("a cross-surface"),
        Some('s') => return twisted("a sphere"),
        Some(_) => return Err(malformed("a grid starts with P or T, as in :T30,20")),
    };
    let ((width, shift_x), (height, shift_y)) = match suffix[1..].split_once(',') {
        Some((width, height)) => (parse_side(width)?, parse_side(height)?),
        None => parse_side(&suffix[1..]).map(|side| (side, (side.0, 0)))?,
    };
    let edges = match (wraps, shift_x, shift_y) {
        (false, 0, 0) => Edges::Dead,
        (false, ..) => return Err(malformed("only a torus can have a shift")),
        (true, shift, 0) => Edges::WrapShiftedX(shift),
        (true, 0, shift) => Edges::WrapShiftedY(shift),
        (true, ..) => return Err(malformed("a torus can have only one shift")),
    };
    match (width, height) {
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => Err(unsupported(
            "a side of 0 makes a half-infinite grid, which is not supported",
        )),
        _ => Grid::new(width, height, edges).map(Some),
    }
}

/// The length and the shift of a side such as `30+5`.
fn parse_side(side: &str) -> Result<(u64, i64)> {
    let (length, shift) = side
        .find(['+', '-'])
        .map_or((side, "0"), |at| side.split_at(at));
    match (length.parse(), shift.parse()) {
        (Ok(length), Ok(shift)) => Ok((length, shift)),
        (Err(cause), _) if *cause.kind() == std::num::IntErrorKind::PosOverflow => Err(Error::new(
            ErrorKind::LimitExceeded,
            format!("the finite grid passes the limit of {MAX_BOARD_CELLS} cells"),
        )),
        _ => Err(malformed(
            "a grid's size is two numbers, as in :T30,20 or :T30+5,20",
        )),
    }
}
