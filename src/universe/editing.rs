//! Which engine an edit runs on. Under `Auto`, cells that fit in either engine always get in.

use super::Universe;
use crate::engine::{Auto, Engine, Storage};
use crate::error::{Error, Result};
use crate::memory::budget::Budget;
use crate::work::progress::Meter;

/// Tiles take in this many leaves, or this many times their own area, without a tree being tried.
const LEAVES_FOR_TILES: u128 = 4096;
const GROWTH_FOR_TILES: u128 = 4;

impl Universe {
    /// Changes the cells in place. `change` must leave them as they were if it fails.
    pub(super) fn edit(
        &mut self,
        change: impl Fn(&mut Storage, Budget) -> Result<()>,
    ) -> Result<()> {
        // The edit is to have the whole budget.
        self.auto.drop_cache();
        change(&mut self.cells, self.budget).or_else(|error| {
            let cells = self.fallback(error)?;
            self.edit_copy(cells, change)?;
            self.counts.fallbacks += 1;
            Ok(())
        })
    }

    /// As [`edit`](Self::edit), for a change that brings in so many `leaves`, which would cost
    /// little in a tree.
    pub(super) fn edit_growing(
        &mut self,
        leaves: impl FnOnce() -> u128,
        change: impl Fn(&mut Storage, Budget) -> Result<()>,
    ) -> Result<()> {
        let is_worth_a_tree = self.may_switch()
            && self.active_engine() == Engine::Tiles
            && leaves() > LEAVES_FOR_TILES.max(GROWTH_FOR_TILES * self.cells.listed_size());
        if is_worth_a_tree
            && let Ok(tree) = (self.cells).in_other_engine(self.setup(), &mut Meter::silent())
        {
            return self.edit_copy(tree, change);
        }
        self.edit(change)
    }

    /// A universe like this one, with the cells that `make` derives from these.
    pub(super) fn derive(
        &self,
        make: impl Fn(&Storage, Budget) -> Result<Storage>,
    ) -> Result<Self> {
        let cells = make(&self.cells, self.budget)
            .or_else(|error| make(&self.fallback(error)?, self.budget))?;
        Ok(self.with_cells(cells))
    }

    fn edit_copy(
        &mut self,
        mut cells: Storage,
        change: impl Fn(&mut Storage, Budget) -> Result<()>,
    ) -> Result<()> {
        change(&mut cells, self.budget)?;
        (self.cells, self.auto) = (cells, Auto::default());
        Ok(())
    }

    /// The cells in the other engine, if that might get round the error. Otherwise the error.
    fn fallback(&self, error: Error) -> Result<Storage> {
        if !(error.is_out_of_memory() && self.may_switch()) {
            return Err(error);
        }
        (self.cells).in_other_engine(self.setup(), &mut Meter::silent())
    }

    fn may_switch(&self) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Board) && self.rule.grid().is_none()
    }
}
