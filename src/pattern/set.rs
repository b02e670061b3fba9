//! The methods and traits that any set has.

use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::FusedIterator;

use hashbrown::hash_set;

use super::Pattern;
use crate::error::Result;
use crate::limits::{self, MAX_PATTERN_CELLS};
use crate::memory::MakeRoom;
use crate::plane::geometry::{Point, Rect};

impl Pattern {
    /// The pattern with no live cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of live cells.
    #[doc(alias("population"))]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether the cell is alive.
    #[doc(alias("is_alive", "get", "get_cell"))]
    pub fn contains(&self, cell: impl Into<Point>) -> bool {
        self.cells.contains(&cell.into())
    }

    /// Brings a cell to life, and tells whether it was dead.
    #[doc(alias("set", "set_cell"))]
    pub fn insert(&mut self, cell: impl Into<Point>) -> bool {
        self.cells.insert(cell.into())
    }

    /// Kills a cell, and tells whether it was alive.
    pub fn remove(&mut self, cell: impl Into<Point>) -> bool {
        self.cells.remove(&cell.into())
    }

    /// Kills the cells for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(Point) -> bool) {
        self.cells.retain(|&cell| keep(cell));
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// The live cells, in no particular order.
    pub fn iter(&self) -> Iter<'_> {
        Iter(self.cells.iter())
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    #[doc(alias("bounding_box"))]
    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self)
    }

    /// An empty pattern with room for so many cells, if the limit and the system allow that.
    pub(crate) fn with_room(cells: u128) -> Result<Self> {
        limits::check(cells, MAX_PATTERN_CELLS, "cells for a set")?;
        let mut pattern = Self::new();
        pattern.make_room(cells as usize)?;
        Ok(pattern)
    }

    /// The live cells in reading order.
    pub(crate) fn sorted(&self) -> Vec<Point> {
        let mut cells: Vec<Point> = self.iter().collect();
        cells.sort_unstable();
        cells
    }

    /// The bytes that the set has taken from the heap.
    pub(crate) fn memory_used(&self) -> usize {
        self.cells.allocation_size()
    }
}

impl MakeRoom for Pattern {
    fn make_room(&mut self, cells: usize) -> Result<()> {
        self.cells.make_room(cells)
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A sum does not depend on the order of the table.
        let hashes = self.iter().map(|cell| self.cells.hasher().hash_one(cell));
        (self.len(), hashes.fold(0, u64::wrapping_add)).hash(state);
    }
}

impl<P: Into<Point>> FromIterator<P> for Pattern {
    fn from_iter<I: IntoIterator<Item = P>>(cells: I) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self { cells }
    }
}

impl<P: Into<Point>> Extend<P> for Pattern {
    fn extend<I: IntoIterator<Item = P>>(&mut self, cells: I) {
        self.cells.extend(cells.into_iter().map(Into::into));
    }
}

impl<P: Into<Point>, const N: usize> From<[P; N]> for Pattern {
    fn from(cells: [P; N]) -> Self {
        cells.into_iter().collect()
    }
}

/// The live cells of a [`Pattern`], from [`Pattern::iter`].
#[derive(Clone, Debug)]
pub struct Iter<'a>(hash_set::Iter<'a, Point>);

/// The live cells of a [`Pattern`] that was given up.
#[derive(Debug)]
pub struct IntoIter(hash_set::IntoIter<Point>);

impl Iterator for Iter<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.0.next().copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl Iterator for IntoIter {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Iter<'_> {}
impl ExactSizeIterator for IntoIter {}
impl FusedIterator for Iter<'_> {}
impl FusedIterator for IntoIter {}

impl<'a> IntoIterator for &'a Pattern {
    type Item = Point;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

impl IntoIterator for Pattern {
    type Item = Point;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter(self.cells.into_iter())
    }
}
