//! Freeing empty tiles, and giving their memory back.

use super::Store;
use super::bits::Bits;
use super::grid::{is_empty, live_sides};
use crate::error::Result;
use crate::memory::budget::Budget;

/// The tiles are repacked once no more than one in so many of their numbers is in use,
const SPARSEST: usize = 4;
/// and this many are not.
const LEAST_UNUSED: usize = 64;

impl Store {
    /// Frees the tiles whose windows are empty in both copies. The rest may get new numbers.
    pub fn sweep(&mut self, budget: Budget) -> Result<()> {
        self.wake_edited()?;
        let mut occupied = Bits::default();
        occupied.grow(self.grid.numbers_used())?;
        for (tile, _) in self.grid.tiles() {
            if !is_empty(self.grid.now(tile)) || !is_empty(self.grid.before(tile)) {
                occupied.insert(tile);
            }
        }
        for tile in 1..self.grid.numbers_used() as u32 {
            let grid = &self.grid;
            let sees = |(direction, &neighbour): (usize, &u32)| {
                let sides = || live_sides(grid.now(neighbour)) | live_sides(grid.before(neighbour));
                occupied.contains(neighbour) && sides() >> (7 - direction) & 1 == 1
            };
            if !occupied.contains(tile)
                && grid.place(tile).is_some()
                && !grid.links[tile as usize].iter().enumerate().any(sees)
            {
                self.grid.free(tile)?;
                self.sets().for_each(|set| set.remove(tile));
                self.overhanging.retain(|&own| own != tile);
            }
        }
        self.new.retain(|&tile| self.grid.place(tile).is_some());
        if self.grid.numbers_used() > SPARSEST * self.grid.len() + LEAST_UNUSED {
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
        for (tile, place) in self.grid.tiles() {
            let copy = store.tile_at(place, budget)?;
            (store.rows_mut(copy)).copy_from_slice(self.grid.now(tile).as_flattened());
            // It may still lack a neighbour.
            store.edited.insert(copy);
        }
        Ok(store)
    }
}
