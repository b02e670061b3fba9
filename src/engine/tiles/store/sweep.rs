//! Freeing empty tiles, and giving their memory back.

use super::Store;
use super::bits::Bits;
use super::slab::{is_empty, live_sides};
use crate::error::Result;
use crate::memory::budget::Budget;

/// The tiles are repacked once no more than one in so many of their numbers is in use,
const SPARSEST: usize = 4;
/// and this many are not.
const LEAST_UNUSED: usize = 64;

impl Store {
    /// Frees the tiles whose windows are empty in both copies. The rest may get new numbers.
    pub fn sweep(&mut self, budget: Budget) -> Result<()> {
        // An empty tile may have a trace.
        if self.is_tracing() {
            return Ok(());
        }
        self.wake_edited()?;
        let mut occupied = Bits::default();
        occupied.grow(self.slab.numbers_used())?;
        for (tile, _) in self.slab.tiles() {
            if !is_empty(self.slab.now(tile)) || !is_empty(self.slab.before(tile)) {
                occupied.insert(tile);
            }
        }
        for tile in 1..self.slab.numbers_used() as u32 {
            let slab = &self.slab;
            let sees = |(direction, &neighbour): (usize, &u32)| {
                let sides = || live_sides(slab.now(neighbour)) | live_sides(slab.before(neighbour));
                occupied.contains(neighbour) && sides() >> (7 - direction) & 1 == 1
            };
            if !occupied.contains(tile)
                && slab.place(tile).is_some()
                && !slab.links[tile as usize].iter().enumerate().any(sees)
            {
                self.slab.free(tile)?;
                self.sets().for_each(|set| set.remove(tile));
                self.overhanging.retain(|&own| own != tile);
            }
        }
        self.new.retain(|&tile| self.slab.place(tile).is_some());
        if self.slab.numbers_used() > SPARSEST * self.slab.len() + LEAST_UNUSED {
            *self = self.repacked(budget)?;
        }
        Ok(())
    }

    /// The present cells in a store of their own size, all awake.
    fn repacked(&self, budget: Budget) -> Result<Self> {
        let mut store = Self {
            area: self.area,
            ..Self::default()
        };
        for (tile, place) in self.slab.tiles() {
            let copy = store.tile_at(place, budget)?;
            (store.rows_mut(copy)).copy_from_slice(self.slab.now(tile).as_flattened());
            // It may still lack a neighbour.
            store.edited.insert(copy);
        }
        Ok(store)
    }
}
