//! Reading and editing the cells of a universe.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::Universe;
use crate::engine::{Auto, Tally, Words};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Stroke, Supply, Visitor};

impl Universe {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.simulator().population()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.cells().next().is_none()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Rect> {
        self.simulator().bounds()
    }

    /// Whether the cell is alive.
    pub fn contains(&self, cell: impl Into<Point>) -> bool {
        self.simulator().contains(cell.into())
    }

    /// Brings a cell to life, and tells whether it was dead.
    ///
    /// # Errors
    /// If the cell lies beyond ±2^62 or off the rule's finite grid, or passes the memory budget.
    pub fn insert(&mut self, cell: impl Into<Point>) -> Result<bool> {
        let cell = cell.into();
        let was_dead = !self.contains(cell);
        if was_dead {
            self.add_patch(Patch::cell(cell))?;
        }
        Ok(was_dead)
    }

    /// Kills a cell, and tells whether it was alive.
    ///
    /// # Errors
    /// If the edit passes the memory budget, as it can under HashLife.
    pub fn remove(&mut self, cell: impl Into<Point>) -> Result<bool> {
        let cell = cell.into();
        let was_alive = self.contains(cell);
        if was_alive {
            let patch: &Supply<'_> = &|visit| visit(Patch::cell(cell));
            self.edit(|cells, budget| cells.simulator_mut().write(Stroke::Toggle, patch, budget))?;
        }
        Ok(was_alive)
    }

    /// Brings every cell of the pattern to life, and leaves the others as they are.
    ///
    /// # Errors
    /// As [`insert`](Self::insert). Nothing has then changed.
    pub fn paste(&mut self, pattern: &Pattern) -> Result<()> {
        let patches =
            |visit: &mut Visitor<'_>| pattern.iter().try_for_each(|cell| visit(Patch::cell(cell)));
        pattern
            .bounds()
            .map_or(Ok(()), |bounds| self.add_patches(bounds, &patches))
    }

    /// Kills every cell. The rule, the generation and the settings stay.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.auto = Auto::default();
    }

    /// The live cells, in no particular order. They are found as they are asked for.
    pub fn cells(&self) -> Cells<'_> {
        Cells {
            words: self.simulator().words().fuse(),
            start: Point::default(),
            word: 0,
        }
    }

    /// The live cells as a set.
    ///
    /// # Errors
    /// If there are more than [`MAX_PATTERN_CELLS`](crate::limits::MAX_PATTERN_CELLS), or the
    /// system refuses the memory.
    pub fn to_pattern(&self) -> Result<Pattern> {
        let mut pattern = Pattern::with_room(self.population())?;
        self.cells().for_each(|cell| _ = pattern.insert(cell));
        Ok(pattern)
    }

    /// Brings the live cells of the patch to life: the fast way in, for readers and boards.
    pub(crate) fn add_patch(&mut self, patch: Patch<'_>) -> Result<()> {
        let bounds = patch.bounds()?;
        bounds.map_or(Ok(()), |bounds| {
            self.add_patches(bounds, &|visit| visit(patch))
        })
    }

    /// Brings all the live cells of the patches to life, or none. `bounds` is their box.
    pub(crate) fn add_patches(&mut self, bounds: Rect, patches: &Supply<'_>) -> Result<()> {
        self.edit(|cells, budget| cells.write(Stroke::Set, bounds, patches, budget))
    }

    /// Hands over every live cell of `area` once, and perhaps some near it, in no particular
    /// order and without allocating: the fast way out.
    pub(crate) fn for_each_patch(
        &self,
        area: Rect,
        mut visit: impl FnMut(Patch<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.simulator().for_each_patch(area, &mut visit)
    }

    /// As [`Simulator::tally`](crate::engine::Simulator::tally).
    pub(crate) fn tally(&self, area: Rect, tally: &mut dyn Tally) {
        self.simulator().tally(area, tally);
    }
}

/// The live cells of a [`Universe`], from [`Universe::cells`].
pub struct Cells<'a> {
    words: std::iter::Fuse<Words<'a>>,
    start: Point,
    word: u64,
}

impl Iterator for Cells<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        while self.word == 0 {
            (self.start, self.word) = self.words.next()?;
        }
        let x = self.start.x + i64::from(self.word.trailing_zeros());
        self.word &= self.word - 1;
        Some(Point::new(x, self.start.y))
    }
}

impl FusedIterator for Cells<'_> {}

impl fmt::Debug for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells").finish_non_exhaustive()
    }
}
