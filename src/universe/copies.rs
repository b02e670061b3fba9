//! Copying a universe, into new memory or into that of another.

use super::Universe;
use crate::engine::{Auto, Engine, Storage};
use crate::error::Result;
use crate::memory;
use crate::memory::budget::Budget;
use crate::work::progress::Meter;

/// Under `Auto`, tiles of up to this many leaves are converted for the sake of a tree's cache. That
/// takes about a millisecond.
const LEAVES_FOR_A_CACHE: u128 = 4096;

impl Clone for Universe {
    fn clone(&self) -> Self {
        self.copy_with(self.cells.clone())
    }

    /// Makes this a copy of `source`, and keeps its own memory and cache where they can serve: under
    /// the same rule and engine, within the budget of `source`. See [undo](#undo).
    fn clone_from(&mut self, source: &Self) {
        if !self.reuse_for(source) {
            return *self = source.clone();
        }
        *self = source.copy_with(std::mem::replace(
            &mut self.cells,
            Storage::Set(Default::default()),
        ));
        if self.active_engine() != source.active_engine() {
            self.auto = Auto::default();
        }
    }
}

impl Universe {
    /// A clone, unless the system refuses the memory.
    pub(crate) fn try_clone(&self) -> Result<Self> {
        let cells = match self.cells.own_tree() {
            Some(tree) => tree.compacted(Budget::UNLIMITED)?.into(),
            None => memory::check_available(self.simulator().memory_used())
                .map(|()| self.cells.clone())?,
        };
        Ok(self.copy_with(cells))
    }

    /// A clone, given a copy of the cells.
    fn copy_with(&self, cells: Storage) -> Self {
        Self {
            auto: self.auto.clone(),
            ..self.with_cells(cells)
        }
    }

    /// Copies the cells of `source` into this universe's engine if that pays, and tells whether it did.
    fn reuse_for(&mut self, source: &Self) -> bool {
        let held = self.simulator().memory_used();
        if self.rule != source.rule || held > source.budget.bytes() {
            return false;
        }
        let may_be_a_tree = source.active_engine() == Engine::HashLife
            || (source.engine == Engine::Auto && source.cells.listed_size() <= LEAVES_FOR_A_CACHE);
        match (&mut self.cells, &source.cells) {
            (Storage::Tiles(own), Storage::Tiles(theirs)) => own.copy_from(theirs),
            (Storage::Board(own), Storage::Board(theirs)) => own.copy_from(theirs),
            (Storage::HashLife(own), _) if may_be_a_tree => {
                // The table may not grow, or one that is copied into in a loop would fill the budget
                // with garbage.
                let imported = source.tree(&mut Meter::silent()).and_then(|tree| {
                    (own.tree_mut()).edit(Budget::new(held), |editor, _| editor.imported(&tree))
                });
                return imported.is_ok();
            }
            _ => return false,
        }
        true
    }
}
