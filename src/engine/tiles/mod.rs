//! The tile engine: 48×48 bitmaps, stepped up to eight generations a round.
//!
//! A round reads one copy of the cells and overwrites the other, which held those of a round
//! before. Where a tile's window is as it was two rounds ago, that copy is right already, so the
//! tile sleeps. Two things keep this true:
//!
//! - A tile exists wherever its window holds a live cell in either copy.
//! - A tile is woken by whatever would make its next visit differ from its last but one: a change
//!   in its window, an edit, a new rule or, unless it is [at rest](rest), another number of generations.
//!
//! Free spaceships are lifted off the tiles and [carried](super::ships), except on a finite grid,
//! which has a [`rim`], and under a rule that alternates.

mod bits;
mod cycle;
mod fingerprint;
mod grid;
mod landing;
mod lifting;
mod memo;
mod payoff;
mod rest;
mod rim;
mod round;
mod sharing;
mod states;
mod sweep;
#[cfg(test)]
mod tests;
mod totals;
mod visit;

use std::ops::ControlFlow;

use super::ships::Fleet;
use super::{Run, Simulator, Tally, Words, tally_patches};
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::patch::{Op, Stroke, Supply, Visitor, try_each};
use crate::progress::Work;
use bits::Bits;
use grid::{BORDER, Grid, SIDE, patch, place_of, tile_area, zone_of};
use lifting::Search;
use memo::Memo;
use payoff::Payoff;
use rest::Rest;
use rim::Rim;
use totals::Totals;
use visit::{Stride, WakeSet};

/// Calls of a multiple of this many generations let the most sleep: it is two whole rounds.
pub(crate) const BEST_INTERVAL: u64 = 2 * BORDER as u64;

/// A memo of up to this size outlives the cells.
const KEPT_MEMO_BYTES: usize = 1 << 20;

/// The middle of a tile. A small pattern that is centred here wakes no other.
pub(crate) const CHEAPEST_SPOT: Point = Point::new(SIDE / 2, SIDE / 2);

#[derive(Clone, Default)]
pub(crate) struct Tiles {
    grid: Grid,
    /// What the next round has to do.
    wake_set: WakeSet,
    helpers_wake_sets: Vec<WakeSet>,
    /// The tiles edited since the last round, if any were.
    edited: Bits,
    has_edits: bool,
    /// The tiles that the round after the next has to visit too, if there are any.
    rewritten: Bits,
    has_rewrites: bool,
    /// The round which wrote each copy. It has no generations if no tile may sleep on it.
    strides: [Stride; 2],
    /// The tiles of the round in hand.
    visiting: Vec<u32>,
    /// Covers every tile.
    extent: Rect,
    created_since_sweep: usize,
    /// A lifted ship stays in the other copy of its tiles for a while.
    rounds_before_sweep: u32,
    rest: Rest,
    /// `None` on the plane.
    rim: Option<Rim>,
    totals: Totals,
    fleet: Fleet,
    /// Whether the fleet's ships are those of another rule, and so have to land.
    is_grounded: bool,
    /// Whether no tile has been created since the ships were last looked at.
    sights_hold: bool,
    search: Search,
    memo: Memo,
    payoff: Payoff,
    /// All the work so far, since threads are not worth starting for a little.
    total_work: Work,
}

impl Tiles {
    /// No fewer bytes than this would hold so many leaves with live cells.
    pub fn least_memory(leaves: u128) -> usize {
        usize::try_from(leaves / 4)
            .map_or(usize::MAX, |tiles| tiles.saturating_mul(grid::TILE_BYTES))
    }

    /// The number of tiles, awake or not.
    pub fn len(&self) -> usize {
        self.grid.len()
    }

    /// About how many leaves of a tree the cells would take.
    pub fn leaves(&self) -> usize {
        2 * self.len() + self.ships()
    }

    /// The number of ships that are carried.
    pub fn ships(&self) -> usize {
        self.fleet.len()
    }

    /// The number of tiles that the last round visited.
    pub fn awake(&self) -> usize {
        self.visiting.len()
    }

    /// Kills every cell, and keeps the memory.
    pub fn clear(&mut self) {
        self.grid.clear();
        self.wake_set.awake.clear();
        self.wake_set.missing_neighbours.clear();
        self.edited.clear();
        self.rewritten.clear();
        self.visiting.clear();
        self.rest.clear();
        self.relist_rim();
        self.totals = Totals::default();
        self.fleet.clear();
        // Other cells seldom meet the same windows, and a census would fill it with soup after soup.
        match self.memo.memory_used() {
            ..=KEPT_MEMO_BYTES => self.memo.forget_tiles(),
            _ => self.memo = Memo::default(),
        }
        (self.extent, self.created_since_sweep) = (Rect::default(), 0);
    }

    /// No cells, but what has been learned of the same ones.
    fn with_history_of(other: &Self) -> Self {
        Self {
            extent: other.extent,
            rim: other.rim.clone(),
            payoff: other.payoff,
            total_work: other.total_work,
            ..Self::default()
        }
    }

    fn grow_sets(&mut self) {
        for set in [
            &mut self.wake_set.awake,
            &mut self.edited,
            &mut self.rewritten,
        ] {
            set.grow(self.grid.capacity());
        }
        self.rest.grow(self.grid.capacity());
    }

    /// The tile at a column and row, created if need be.
    fn tile_at(&mut self, place: Point, budget: Budget) -> Result<u32> {
        if let Some(tile) = self.grid.find(place) {
            return Ok(tile);
        }
        // The memo is only a cache, so it makes way.
        if self.memory_used() + 2 * grid::TILE_BYTES > budget.bytes() {
            self.memo = Memo::default();
        }
        if self.fleet.is_in_use() {
            (self.fleet).mark(zone_of(place), budget.less(self.grid.memory_used()))?;
        }
        let tile = self
            .grid
            .create(place, budget.less(self.fleet.memory_used()))?;
        self.grow_sets();
        if let Some(rim) = &mut self.rim {
            rim.add(tile, place);
        }
        self.search.forget(tile);
        self.sights_hold = false;
        self.wake_set.awake.insert(tile);
        // A round that was cancelled may have asked for it, on behalf of the round after.
        if self.has_rewrites {
            self.rewritten.insert(tile);
        }
        self.extent = self.extent.union(tile_area(place));
        self.created_since_sweep += 1;
        Ok(tile)
    }

    fn rows_to_edit(&mut self, tile: u32) -> &mut [u64] {
        self.edited.insert(tile);
        self.has_edits = true;
        self.memo.forget(self.grid.present, &[tile]);
        self.totals.note(self.grid.present, &[tile]);
        self.grid.rows_mut(tile)
    }

    /// Creates every tile before it writes a cell, so that an error changes nothing. If there were no
    /// cells, one pass will do, as clearing undoes it.
    fn write_on_tiles(
        &mut self,
        stroke: Stroke,
        patches: &Supply<'_>,
        budget: Budget,
    ) -> Result<()> {
        let was_empty = self.len() == 0 && self.ships() == 0;
        if !was_empty {
            try_each(patches, |patch| {
                (patch.pieces(SIDE))
                    .try_for_each(|piece| self.tile_at(piece.square, budget).map(drop))
            })?;
        }
        let outcome = try_each(patches, |patch| {
            for piece in patch.pieces(SIDE) {
                let tile = self.tile_at(piece.square, budget)?;
                let rows = self.rows_to_edit(tile);
                for (y, row) in piece.rows() {
                    rows[y] = Op::from(stroke).apply(rows[y], row << BORDER);
                }
            }
            Ok(())
        });
        outcome.inspect_err(|_| {
            if was_empty {
                self.clear();
            }
        })
    }
}

/// The row within its tile, and the bit within that row, of a cell.
fn position_in_tile(cell: Point) -> (usize, u64) {
    (
        cell.y.rem_euclid(SIDE) as usize,
        1 << BORDER << cell.x.rem_euclid(SIDE),
    )
}

impl Simulator for Tiles {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        self.land_under(patches, budget)?;
        self.write_on_tiles(stroke, patches, budget)
            .inspect_err(|_| self.free_empty())
    }

    fn contains(&self, cell: Point) -> bool {
        let (row, bit) = position_in_tile(cell);
        match self.grid.find(place_of(cell)) {
            Some(tile) if self.grid.now(tile).as_flattened()[row] & bit != 0 => true,
            _ => (self.fleet.ships_in(Rect::from_corners(cell, cell)))
                .flat_map(|id| self.fleet.cells(self.fleet.ship(id)).0.cells())
                .any(|own| own == cell),
        }
    }

    fn population(&self) -> u128 {
        let on_tiles = self.totals.population(&self.grid, self.awake());
        u128::from(on_tiles) + self.fleet.population()
    }

    fn bounds(&self) -> Option<Rect> {
        let bounds = (self.totals.bounds(&self.grid, self.awake())).union(self.fleet.bounds());
        (!bounds.is_empty()).then_some(bounds)
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.grid.for_each_patch(area, visit)?;
        self.fleet.for_each_patch(area, visit)
    }

    fn tally(&self, area: Rect, tally: &mut dyn Tally) {
        tally_patches(&|visit| self.grid.for_each_patch(area, visit), tally);
        self.fleet.tally(area, tally);
    }

    fn words(&self) -> Words<'_> {
        let tiles = self.grid.tiles();
        let on_tiles = tiles.flat_map(|(tile, place)| patch(self.grid.now(tile), place).words());
        Box::new(on_tiles.chain(self.fleet.patches().flat_map(|patch| patch.words())))
    }

    fn memory_used(&self) -> usize {
        let used = self.grid.memory_used() + self.fleet.memory_used() + self.memo.memory_used();
        used.max(self.grid.least_memory_used())
    }

    fn forget_rule(&mut self) {
        (self.strides, self.is_grounded) = (Default::default(), true);
        self.memo = Memo::default();
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        while run.should_go_on() {
            self.round(run)?;
        }
        Ok(())
    }
}
