//! The tile engine: 48×48 bitmaps, stepped up to eight generations in a *round*.
//!
//! | Part | Knows | Does not know |
//! |---|---|---|
//! | [`store`] | The tiles, their neighbours and who is awake. It alone writes cells | Rules, ships, grids |
//! | [`stepper`] | How to visit the tiles that are awake | Why they are |
//! | [`carrier`] | Which ships to take off the tiles, and when to put them back | The stepper |
//! | [`rim`] | What the tiles at the edges of a finite grid see | The stepper |
//!
//! [`round`] calls them in turn.

mod carrier;
mod cycle;
mod envelope;
mod fingerprint;
mod rim;
mod round;
mod stepper;
mod store;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::ships::Fleet;
use super::window::ROUND;
use super::{Run, Setup, Simulator, Tally, Words, tally_patches};
use crate::error::{Error, Result};
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Stroke, Supply, Visitor};
use crate::quadtree::Quadtree;
use crate::rule::Surface;
use crate::work::progress::Meter;
use carrier::Carrier;
use rim::Rim;
use stepper::Stepper;
use store::{SIDE, Store, TILE_BYTES, patch};

/// Calls of a multiple of this many generations let the most sleep: it is two whole rounds.
pub(crate) const BEST_INTERVAL: u64 = 2 * ROUND as u64;

/// The middle of a tile. A small pattern that is centred here wakes no other.
pub(crate) const CHEAPEST_SPOT: Point = Point::new(SIDE / 2, SIDE / 2);

#[derive(Clone)]
pub(crate) struct Tiles {
    store: Store,
    stepper: Stepper,
    around: Around,
    /// The number of tiles when the empty ones were last freed.
    swept_len: usize,
}

/// What Auto needs to know of the tiles.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    /// About how many leaves of a tree the cells would take.
    pub leaves: usize,
    /// The tiles that the last round visited.
    pub awake: usize,
    /// The ships that are carried.
    pub ships: usize,
}

/// What acts on the store between the rounds.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one, in a box")]
enum Around {
    Plane(Carrier),
    Finite(Rim),
}

impl Default for Tiles {
    fn default() -> Self {
        Self::new(Store::default(), Around::Plane(Carrier::default()))
    }
}

impl Tiles {
    fn new(store: Store, around: Around) -> Self {
        Self {
            store,
            stepper: Stepper::default(),
            around,
            swept_len: 0,
        }
    }

    /// No cells, on a finite grid.
    pub fn on(surface: Surface) -> Self {
        Self::new(
            Store::within(surface.area()),
            Around::Finite(Rim::new(surface)),
        )
    }

    /// Takes the cells of a tree, and must have none. Free ships are carried from the start, and never
    /// take a tile.
    pub fn take_tree(
        &mut self,
        tree: &Quadtree,
        setup: Setup<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let budget = setup.budget.less(self.stepper.memory_used());
        budget.check(Self::least_memory(tree.occupied_leaves()))?;
        let Around::Plane(carrier) = &mut self.around else {
            unreachable!("a finite grid takes patches")
        };
        carrier.take_tree(tree, &mut self.store, Setup { budget, ..setup }, meter)
    }

    /// Frees the tiles of the plane. The memo and the species of ships stay, for when the cells come back.
    pub fn drop_cells(&mut self) {
        (self.store, self.swept_len) = (Store::default(), 0);
        if let Around::Plane(carrier) = &mut self.around {
            carrier.clear();
        }
    }

    /// No fewer bytes than this would hold so many leaves with live cells.
    pub fn least_memory(leaves: u128) -> usize {
        usize::try_from(leaves / 4).map_or(usize::MAX, |tiles| tiles.saturating_mul(TILE_BYTES))
    }

    /// The number of tiles, awake or not.
    pub fn len(&self) -> usize {
        self.store.slab().len()
    }

    #[inline]
    pub fn size(&self) -> Size {
        let ships = self.fleet().map_or(0, Fleet::len);
        Size {
            leaves: 2 * self.len() + ships,
            awake: self.store.visiting().len(),
            ships,
        }
    }

    /// Takes the cells of tiles under the same rule, and keeps the memory and the memo.
    pub fn copy_from(&mut self, source: &Self) {
        self.store.copy_from(&source.store);
        (self.around, self.swept_len) = (source.around.clone(), source.swept_len);
    }

    /// Kills every cell, and keeps the memory.
    pub fn clear(&mut self) {
        self.store.clear();
        self.stepper.clear();
        match &mut self.around {
            Around::Plane(carrier) => carrier.clear(),
            Around::Finite(rim) => rim.after_sweep(&mut self.store),
        }
        self.swept_len = 0;
    }

    fn fleet(&self) -> Option<&Fleet> {
        match &self.around {
            Around::Plane(carrier) => Some(carrier.fleet()),
            Around::Finite(_) => None,
        }
    }

    fn fleet_memory(&self) -> usize {
        self.fleet().map_or(0, Fleet::memory_used)
    }

    /// Frees the empty tiles, unless even that takes more memory than there is.
    fn sweep(&mut self, budget: Budget) {
        let _ = self.store.sweep(budget);
        match &mut self.around {
            Around::Plane(carrier) => carrier.after_sweep(&self.store),
            Around::Finite(rim) => rim.after_sweep(&mut self.store),
        }
    }

    /// Does `task` in what the memo leaves of the budget. If memory is short, the memo and the empty
    /// tiles make way for a second try.
    #[inline]
    fn with_room<T>(
        &mut self,
        budget: Budget,
        mut task: impl FnMut(&mut Self, Budget) -> Result<T>,
    ) -> Result<T> {
        let outcome = task(self, budget.less(self.stepper.memory_used()));
        if !outcome.as_ref().is_err_and(Error::is_out_of_memory) {
            return outcome;
        }
        self.stepper.drop_memo();
        self.sweep(budget);
        task(self, budget)
    }
}

impl Simulator for Tiles {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        let outcome = self.with_room(budget, |tiles, budget| {
            if let Around::Plane(carrier) = &mut tiles.around {
                carrier.land_under(patches, &mut tiles.store, budget)?;
            }
            let budget = budget.less(tiles.fleet_memory());
            tiles.store.write(stroke, patches, budget)
        });
        // The tiles that were made for it are not to fill the budget.
        outcome.inspect_err(|_| self.sweep(budget))
    }

    fn contains(&self, cell: Point) -> bool {
        self.store.slab().contains(cell) || self.fleet().is_some_and(|fleet| fleet.contains(cell))
    }

    fn population(&self) -> u128 {
        u128::from(self.store.population()) + self.fleet().map_or(0, Fleet::population)
    }

    fn bounds(&self) -> Option<Rect> {
        let of_ships = self.fleet().map(Fleet::bounds).unwrap_or_default();
        Some(self.store.bounds().union(of_ships)).filter(|bounds| !bounds.is_empty())
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.store.slab().for_each_patch(area, visit)?;
        (self.fleet().into_iter()).try_for_each(|fleet| fleet.for_each_patch(area, visit))
    }

    fn tally(&self, area: Rect, tally: &mut dyn Tally) {
        tally_patches(
            &|visit| self.store.slab().for_each_patch(area, visit),
            tally,
        );
        self.fleet().inspect(|fleet| fleet.tally(area, tally));
    }

    fn words(&self) -> Words<'_> {
        let slab = self.store.slab();
        let on_tiles = slab
            .tiles()
            .map(|(tile, place)| patch(slab.now(tile), place));
        let ships = self.fleet().into_iter().flat_map(Fleet::patches);
        Box::new(on_tiles.chain(ships).flat_map(|patch| patch.words()))
    }

    fn memory_used(&self) -> usize {
        let slab = self.store.slab();
        let used = slab.memory_used() + self.fleet_memory() + self.stepper.memory_used();
        used.max(slab.least_memory_used())
    }

    fn forget_rule(&mut self, budget: Budget) -> Result<()> {
        self.stepper.drop_memo();
        self.store.wake_all();
        match &mut self.around {
            Around::Plane(carrier) => carrier.forget_rule(&mut self.store, budget),
            Around::Finite(_) => Ok(()),
        }
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        while run.should_go_on() {
            self.round(run)?;
        }
        Ok(())
    }
}
