//! The bit-packed bounded grid.

mod arrays;
mod bits;
mod plane;
mod step;

use std::fmt;

use self::bits::{Bits, low_bits};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, MAX_BOARD_CELLS};
use crate::pattern::{draw, soup_words};
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::word_cells;
use crate::rule::Edges;

/// A bounded grid, one bit a cell, with its top-left cell at (0, 0).
///
/// It is the dense form of a rectangle of the plane: arrays become boards and boards arrays, and a
/// [`window`](crate::Universe::window) is one. It also runs by itself, within any
/// [`Edges`]. Two boards are equal if their sizes, edges and cells are.
///
/// ```
/// use lifeplane::rule::Edges;
/// use lifeplane::{Board, Rect, Rule, patterns};
///
/// let mut torus = patterns::glider().window(Rect::new(0, 0, 8, 8))?;
/// torus.set_edges(Edges::Wrap);
/// let start = torus.clone();
/// torus.advance(&Rule::LIFE, 32)?;
/// assert_eq!(torus, start);
///
/// let mut board = Board::from_rows(&[[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
/// board.step()?;
/// assert_eq!(board.to_rows::<u8>()?, [[0, 1, 0]; 3]);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Board {
    width: u64,
    height: u64,
    edges: Edges,
    /// The cells in reading order. Rows are not padded, so memory follows the area in any shape.
    bits: Bits,
}

impl Board {
    /// A board of dead cells, with dead edges.
    ///
    /// # Errors
    /// If the area or a side passes [`MAX_BOARD_CELLS`], or the memory cannot be had.
    pub fn new(width: u64, height: u64) -> Result<Self> {
        let mut board = Self::default();
        board.reset(width, height)?;
        Ok(board)
    }

    /// A board with dead edges and the cells of [`Pattern::soup`](crate::Pattern::soup).
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the density is not between 0 and 1.
    pub fn soup(width: u64, height: u64, density: f64, seed: u64) -> Result<Self> {
        let words = soup_words(width, height, density, seed)?;
        let mut board = Self::new(width, height)?;
        board.bits.fill(words);
        Ok(board)
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// All the cells of the board, live or dead.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// What lies beyond the sides.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Changes what lies beyond the sides.
    pub fn set_edges(&mut self, edges: Edges) {
        self.edges = edges;
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.bits.count()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.bits.next_one(0).is_none()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    #[doc(alias("bounding_box"))]
    pub fn bounds(&self) -> Option<Rect> {
        let top = self.bits.next_one(0)? / self.width;
        let is_live = |y: u64| self.bits.next_one(y * self.width).is_some();
        // Every row from the top one to the bottom one has a live cell at or after its start.
        let (mut bottom, mut past) = (top, self.height);
        while past - bottom > 1 {
            let middle = bottom.midpoint(past);
            *(if is_live(middle) {
                &mut bottom
            } else {
                &mut past
            }) = middle;
        }
        let mut strips = (0..self.width.div_ceil(64)).filter_map(|strip| {
            let x = 64 * strip;
            let rows = (top..=bottom).map(|y| self.bits.read(y * self.width + x));
            let live = rows.fold(0, |all, row| all | row) & low_bits((self.width - x).min(64));
            (live != 0).then(|| [live.trailing_zeros(), live.ilog2()].map(|bit| x + u64::from(bit)))
        });
        let first = strips.next()?;
        let last = strips.next_back().unwrap_or(first);
        Some(Rect::new(
            first[0] as i64,
            top as i64,
            last[1] - first[0] + 1,
            bottom - top + 1,
        ))
    }

    /// Whether the cell is alive. No cell off the board is, whatever the edges.
    #[doc(alias("is_alive", "get", "get_cell"))]
    pub fn contains(&self, cell: impl Into<Point>) -> bool {
        self.index(cell.into())
            .is_some_and(|index| self.bits.read(index) & 1 == 1)
    }

    /// Brings a cell to life, and tells whether it was dead.
    ///
    /// # Errors
    /// If the cell lies off the board.
    #[doc(alias("set", "set_cell"))]
    pub fn insert(&mut self, cell: impl Into<Point>) -> Result<bool> {
        let cell = cell.into();
        let index = self.index(cell).ok_or_else(|| {
            let message = format!("{cell} lies off a board of {}×{}", self.width, self.height);
            Error::new(ErrorKind::OutOfRange, message)
        })?;
        Ok(!self.bits.replace(index, true))
    }

    /// Kills a cell, and tells whether it was alive.
    pub fn remove(&mut self, cell: impl Into<Point>) -> bool {
        self.index(cell.into())
            .is_some_and(|index| self.bits.replace(index, false))
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.bits.clear();
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.words()
            .flat_map(|(start, word)| word_cells(start, word))
    }

    /// The cells that are alive here and were not in `earlier`, in reading order.
    ///
    /// Nothing is allocated. The boards may differ in size.
    ///
    /// ```
    /// use lifeplane::{Board, Point};
    ///
    /// let before = Board::from_rows(&[[1, 1], [1, 0]])?;
    /// let mut after = before.clone();
    /// after.step()?;
    /// assert!(after.births_since(&before).eq([Point::new(1, 1)]));
    /// assert_eq!(after.deaths_since(&before).count(), 0);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    pub fn births_since(&self, earlier: &Self) -> impl Iterator<Item = Point> {
        self.words()
            .flat_map(|(start, word)| word_cells(start, word & !earlier.word(start)))
    }

    /// The cells that were alive in `earlier` and are not here, in reading order.
    pub fn deaths_since(&self, earlier: &Self) -> impl Iterator<Item = Point> {
        earlier.births_since(self)
    }

    /// Gives the board a new size and no live cell. It allocates only to grow past any size that
    /// it has had, and is unchanged on an error.
    pub(crate) fn reset(&mut self, width: u64, height: u64) -> Result<()> {
        let area = u128::from(width) * u128::from(height);
        limits::check(area, MAX_BOARD_CELLS, "cells for a board")?;
        let side = width.max(height).into();
        limits::check(side, MAX_BOARD_CELLS, "rows or columns for a board")?;
        self.bits.reset(area as u64)?;
        (self.width, self.height) = (width, height);
        Ok(())
    }

    fn index(&self, cell: Point) -> Option<u64> {
        let inside = self.rect().contains(cell);
        inside.then(|| cell.y as u64 * self.width + cell.x as u64)
    }
}

/// Draws the whole board with `O` for a live cell and `.` for a dead one, without a final line
/// break. Past 1,024 columns or rows it gives the population and the size instead.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self.rect(), self.population(), |cell| {
            self.contains(cell)
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("edges", &self.edges)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
