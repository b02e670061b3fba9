//! Housekeeping between rounds: freeing empty tiles, and giving their memory back.

use super::Tiles;
use super::bits::Bits;
use super::grid::{Grid, TILES_PER_ZONE, is_empty, live_sides, tile_area};
use crate::budget::Budget;
use crate::costs;
use crate::engine::Run;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::progress::Work;

/// A sweep is due after this many new tiles, and an eighth of those that there are.
const LEAST_NEW_TILES: usize = 8;

/// The tiles are repacked once no more than one in so many of their numbers is in use,
const SPARSEST: usize = 4;
/// and this many are not.
const LEAST_UNUSED: usize = 64;

impl Tiles {
    /// A sweep finds something to do only if the pattern has moved, and whatever moves creates
    /// tiles. So sweeps are paced by the number of new tiles, not by rounds. Tells whether it swept.
    pub(super) fn sweep_if_due(&mut self, run: &mut Run<'_, '_>) -> bool {
        if self.created_since_sweep < LEAST_NEW_TILES + self.grid.len() / 8 || self.has_edits {
            return false;
        }
        if self.rounds_before_sweep > 0 {
            self.rounds_before_sweep -= 1;
            return false;
        }
        self.created_since_sweep = 0;
        run.meter.work += costs::SWEPT_TILE * self.grid.numbers_used() as Work;
        self.free_empty();
        if self.grid.numbers_used() > SPARSEST * self.grid.len() + LEAST_UNUSED {
            // Without the memory for a copy, the tiles stay as they are.
            let _ = self.repack(run.budget);
        }
        true
    }

    /// Ships that are lifted leave empty tiles. Where ships come and go those are needed again, so
    /// only a great many bring a sweep on.
    pub(super) fn count_lifts(&mut self, ships: usize) {
        if ships > LEAST_NEW_TILES + self.grid.len() / 32 {
            (self.created_since_sweep, self.rounds_before_sweep) = (self.grid.len() + ships, 2);
        }
    }

    /// Frees the tiles whose windows are empty in both copies.
    pub(super) fn free_empty(&mut self) {
        let occupied = self.occupied();
        for tile in 1..self.grid.links.len() as u32 {
            let is_seen_from = |(direction, &neighbour): (usize, &u32)| {
                let sides = || {
                    live_sides(self.grid.now(neighbour)) | live_sides(self.grid.before(neighbour))
                };
                occupied.contains(neighbour) && sides() >> (7 - direction) & 1 == 1
            };
            if !occupied.contains(tile)
                && self.grid.place(tile).is_some()
                && !(self.grid.links[tile as usize].iter().enumerate()).any(is_seen_from)
            {
                self.grid.free(tile);
                self.wake_set.awake.remove(tile);
                self.rest.remove(tile);
            }
        }
        self.relist_rim();
        self.extent = area_of(self.grid.tiles().map(|(_, place)| place));
        self.fleet.retain_zones(|zone| {
            let (x, y) = (zone.x * TILES_PER_ZONE, zone.y * TILES_PER_ZONE);
            let mut places = (0..TILES_PER_ZONE.pow(2))
                .map(|i| Point::new(x + i % TILES_PER_ZONE, y + i / TILES_PER_ZONE));
            places.any(|place| self.grid.find(place).is_some())
        });
    }

    /// The tiles with a live cell in either copy, or an edit that the neighbours must hear of.
    fn occupied(&self) -> Bits {
        let mut occupied = self.edited.clone();
        for (tile, _) in self.grid.tiles() {
            if !is_empty(self.grid.now(tile))
                || !is_empty(self.grid.before(tile))
                || self.rewritten.contains(tile)
            {
                occupied.insert(tile);
            }
        }
        occupied
    }

    /// Moves the tiles to a grid of their own size, and wakes them all.
    fn repack(&mut self, budget: Budget) -> Result<()> {
        let mut grid = Grid::default();
        for (tile, place) in self.grid.tiles() {
            let copy = grid.create(place, budget)?;
            grid.rows_mut(copy)
                .copy_from_slice(self.grid.now(tile).as_flattened());
        }
        self.memo.forget_tiles();
        let (fleet, memo) = (
            std::mem::take(&mut self.fleet),
            std::mem::take(&mut self.memo),
        );
        *self = Self {
            grid,
            fleet,
            memo,
            ..Self::with_history_of(self)
        };
        self.grow_sets();
        self.relist_rim();
        Ok(())
    }

    pub(super) fn relist_rim(&mut self) {
        if let Some(rim) = &mut self.rim {
            rim.relist(&self.grid);
        }
    }
}

fn area_of(places: impl Iterator<Item = Point>) -> Rect {
    let cover = |places: Rect| tile_area(places.top_left()).union(tile_area(places.bottom_right()));
    Rect::around(places).map(cover).unwrap_or_default()
}
