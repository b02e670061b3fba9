//! What a `BigUniverse` asks of the ordinary one within it, which keeps the rule and the settings
//! while the cells are away in a tall tree.

use super::Universe;
use crate::engine::{Auto, Engine, HashLife, Run, Storage};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::quadtree::Quadtree;
use crate::work::progress::{Meter, Work};

impl Universe {
    /// A universe like this one without cells, for a rule without a finite grid.
    pub(crate) fn emptied(&self) -> Self {
        self.with_cells(Storage::default())
    }

    /// A universe like this one with the cells of a tree, and on no finite grid.
    pub(crate) fn showing(&self, tree: Quadtree) -> Result<Self> {
        let mut copy = self.emptied();
        copy.set_rule(self.rule.without_grid())?;
        copy.set_hashlife(Box::new(HashLife::new(tree)));
        Ok(copy)
    }

    /// Takes cells as they are. The next run moves them to the engine that was asked for.
    pub(crate) fn set_hashlife(&mut self, cells: Box<HashLife>) {
        (self.cells, self.auto) = (Storage::HashLife(cells), Auto::default());
    }

    /// Gives up the cells as a tall tree, with HashLife's results if it holds them now.
    pub(crate) fn take_tall(&mut self, meter: &mut Meter<'_>) -> Result<Box<HashLife>> {
        self.auto = Auto::default();
        let built = match self.active_engine() {
            Engine::HashLife => Quadtree::new(),
            _ => self.tree(meter)?.into_owned(),
        };
        let mut cells = match std::mem::take(&mut self.cells) {
            Storage::HashLife(cells) => cells,
            _ => Box::new(HashLife::new(built)),
        };
        cells.tree_mut().make_tall();
        Ok(cells)
    }

    /// Gives up the cells if one lies off the plane, as only a set's can.
    pub(crate) fn take_strays(&mut self) -> Option<Pattern> {
        let Storage::Set(cells) = &mut self.cells else {
            return None;
        };
        let strays = cells.check_range().err().map(|_| std::mem::take(cells))?;
        self.cells = Storage::default();
        Some(strays)
    }

    /// As [`HashLife::step_tall`], under this universe's rule and settings.
    pub(crate) fn step_tall(
        &mut self,
        cells: &mut HashLife,
        lowest_bit: impl FnOnce(u32) -> Option<u32>,
        leap_until: Option<Work>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>> {
        let mut run = Run {
            rule: &self.rule,
            kernel: &self.kernel,
            tuning: self.tuning,
            budget: self.budget,
            threads: self.threads,
            generation: self.generation,
            remaining: 0,
            meter,
            counts: &mut self.counts,
            pause_at: leap_until.unwrap_or(Work::MAX),
        };
        cells.step_tall(lowest_bit, leap_until.is_some(), &mut run)
    }
}
