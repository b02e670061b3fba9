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
    #[doc(alias("len", "count", "live_count"))]
    pub fn population(&self) -> u128 {
        self.simulator().population()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.cells().next().is_none()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    #[doc(alias("bounding_box", "bbox", "extent"))]
    pub fn bounds(&self) -> Option<Rect> {
        self.simulator().bounds()
    }

    /// Whether the cell is alive.
    #[doc(alias("is_alive", "get", "get_cell"))]
    pub fn contains(&self, cell: impl Into<Point>) -> bool {
        self.simulator().contains(cell.into())
    }

    /// Makes a cell alive or dead.
    ///
    /// ```
    /// let mut life = lifeplane::Universe::new();
    /// life.set((3, -1), true)?;
    /// assert!(life.contains((3, -1)));
    /// assert!(!life.toggle((3, -1))?);
    /// assert!(life.is_empty());
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`insert`](Self::insert) or [`remove`](Self::remove).
    #[doc(alias("set_cell", "set_alive", "set_state", "put"))]
    pub fn set(&mut self, cell: impl Into<Point>, is_alive: bool) -> Result<()> {
        match is_alive {
            true => self.insert(cell).map(drop),
            false => self.remove(cell).map(drop),
        }
    }

    /// Kills a live cell or brings a dead one to life, and tells whether it is now alive.
    ///
    /// # Errors
    /// As [`insert`](Self::insert) or [`remove`](Self::remove).
    #[doc(alias("toggle_cell", "flip_cell", "invert"))]
    pub fn toggle(&mut self, cell: impl Into<Point>) -> Result<bool> {
        let cell = cell.into();
        let is_alive = !self.contains(cell);
        self.set(cell, is_alive).map(|()| is_alive)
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
    #[doc(alias("kill"))]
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
    /// To choose the place, move the pattern first:
    ///
    /// ```
    /// use lifeplane::{Universe, patterns};
    ///
    /// let mut life = Universe::new();
    /// life.paste(&patterns::glider().translated(40, -7)?)?;
    /// assert!(life.contains((41, -7)));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`insert`](Self::insert). Nothing has then changed.
    #[doc(alias("place", "stamp", "add_pattern"))]
    pub fn paste(&mut self, pattern: &Pattern) -> Result<()> {
        let patches =
            |visit: &mut Visitor<'_>| pattern.iter().try_for_each(|cell| visit(Patch::cell(cell)));
        pattern
            .bounds()
            .map_or(Ok(()), |bounds| self.add_patches(bounds, &patches))
    }

    /// Kills every cell. The rule, the generation and the settings stay.
    #[doc(alias("reset"))]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.auto = Auto::default();
    }

    /// The live cells, in no particular order. They are found as they are asked for.
    #[doc(alias("iter", "live_cells", "alive_cells"))]
    pub fn cells(&self) -> Cells<'_> {
        Cells::new(self.simulator().words())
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

/// The live cells of a [`Universe`], from [`Universe::cells`] or [`Universe::cells_in`].
pub struct Cells<'a> {
    words: std::iter::Fuse<Words<'a>>,
    start: Point,
    word: u64,
}

impl<'a> Cells<'a> {
    pub(super) fn new(words: Words<'a>) -> Self {
        Self {
            words: words.fuse(),
            start: Point::default(),
            word: 0,
        }
    }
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
