//! The store during a round, when the other copy is being written.

use std::ops::Range;

use super::Store;
use super::batch::{Batch, WakeSet};
use super::rest::Period;
use super::slab::{Cells, INSIDE, Slab, live_sides, patch};
use super::summaries::{Label, UNLABELLED};
use crate::error::Result;
use crate::memory::{MakeRoom, lengthen};

/// What a round does to a window.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine::tiles) struct Step {
    pub generations: u32,
    /// Whether it starts from an odd generation of a rule that alternates.
    pub is_odd: bool,
}

impl Store {
    /// Lists the tiles to visit: those that are awake, `except` for some that the caller sees to.
    #[inline]
    pub fn begin_round(&mut self, step: Step, except: &[u32]) -> Result<()> {
        self.visiting.clear();
        self.visiting.make_room(self.slab.len())?;
        (self.wake_set.missing_neighbours).make_room(self.slab.len())?;
        if let Some(traces) = &mut self.traces {
            lengthen(traces, self.slab.numbers_used(), Cells::default())?;
        }
        let awake = &mut self.wake_set.awake;
        match self.steps[self.slab.other()] {
            None => self.slab.tiles().for_each(|(tile, _)| awake.insert(tile)),
            Some(earlier) if earlier != step => self.rest.wake(step.generations, awake),
            Some(_) => {}
        }
        except.iter().for_each(|&tile| awake.remove(tile));
        self.rest.list(awake, &mut self.visiting);
        awake.take_from(&mut self.revisit);
        Ok(())
    }

    /// The tiles of the round in hand, or of the last one, in rising order.
    #[inline]
    pub fn visiting(&self) -> &[u32] {
        &self.visiting
    }

    /// Finds out which sleepers are [at rest](super::rest), if it is time to.
    #[inline]
    pub fn test_sleepers(
        &mut self,
        mut period_of: impl FnMut(&Slab, u32) -> Result<Option<Period>>,
    ) -> Result<()> {
        (self.rest).test_if_due(&self.visiting, |tile| period_of(&self.slab, tile))
    }

    /// The means to write the other copy of some of the tiles that are listed.
    #[inline]
    pub fn batch(&mut self, listed: Range<usize>) -> (Batch<'_>, &mut WakeSet) {
        let tiles = &self.visiting[listed];
        self.summaries.forget(self.slab.other(), tiles);
        let traces = self.traces.as_deref_mut();
        (
            Batch::new(&mut self.slab, traces, tiles),
            &mut self.wake_set,
        )
    }

    /// Writes the other copy of one tile, from the middle rows of its window.
    pub fn write_next(&mut self, tile: u32, rows: &[u64]) {
        let (mut cells, mut changes) = (Cells::default(), *self.slab.before(tile));
        let pairs = (cells.as_flattened_mut().iter_mut()).zip(changes.as_flattened_mut());
        for ((new, change), row) in pairs.zip(rows) {
            (*new, *change) = (row & INSIDE, *change ^ row & INSIDE);
        }
        self.write_labelled(tile, &cells, UNLABELLED, live_sides(&changes));
    }

    /// The same for cells that have a label, and of which the caller knows which `sides` change.
    #[inline(always)]
    pub fn write_labelled(&mut self, tile: u32, cells: &Cells, label: Label, sides: u8) {
        let other = self.slab.other();
        self.slab.cells[other][tile as usize] = *cells;
        self.summaries.forget(other, &[tile]);
        self.set_label(other, tile, label);
        self.wake_set.awake.insert(tile);
        (self.wake_set).wake_sides(tile, &self.slab.links[tile as usize], sides);
    }

    /// Makes room for a label on each copy of each tile, and first takes off all unless `keep`.
    #[inline]
    pub fn prepare_labels(&mut self, keep: bool) -> Result<()> {
        let (labels, len) = (&mut self.summaries.labels, self.slab.numbers_used());
        labels.truncate(if keep { len } else { 0 });
        lengthen(labels, len, [UNLABELLED; 2])
    }

    /// The labels of a tile's two copies, once [there is room](Self::prepare_labels) for them.
    #[inline(always)]
    pub fn labels(&self, tile: u32) -> [Label; 2] {
        self.summaries.labels[tile as usize]
    }

    #[inline(always)]
    pub fn set_label(&mut self, copy: usize, tile: u32, label: Label) {
        if let Some(labels) = self.summaries.labels.get_mut(tile as usize) {
            labels[copy] = label;
        }
    }

    #[inline]
    pub fn is_near_the_end(&self) -> bool {
        !self.overhanging.is_empty()
    }

    /// Fails if the visits have brought a cell to life off the plane.
    #[inline]
    pub fn check_range(&self) -> Result<()> {
        self.overhanging.iter().try_for_each(|&tile| {
            let place = self.slab.place(tile).unwrap_or_default();
            patch(self.slab.before(tile), place).bounds().map(drop)
        })
    }

    /// The present is intact, but the other copy is part overwritten. So the round's visits are to be
    /// made again, and what they woke, which they will not wake again, stays for the round after.
    pub fn abandon_round(&mut self) {
        self.revisit.take_from(&mut self.wake_set.awake);
        (self.visiting.iter()).for_each(|&tile| self.wake_set.awake.insert(tile));
    }

    /// Whether rounds that take turns at these steps would visit no tile, from the one in hand on.
    #[inline]
    pub fn is_asleep(&self, steps: [Step; 2]) -> bool {
        let earlier = [self.slab.other(), self.slab.present].map(|copy| self.steps[copy]);
        self.visiting.is_empty() && self.wake_set.awake.is_empty() && earlier == steps.map(Some)
    }

    /// Ends the round in hand, or as many as the store [is asleep](Self::is_asleep) for.
    #[inline]
    pub fn end_rounds(&mut self, step: Step, rounds: u128) {
        self.steps[self.slab.other()] = Some(step);
        self.slab.present ^= (rounds % 2) as usize;
    }
}
