//! Skipping the cycles of a finite grid, on which everything repeats in the end.
//!
//! This is Brent's method: each round is compared with a snapshot, which is retaken whenever the
//! number of rounds has doubled.

use super::Tiles;
use super::store::{Cells, Slab, is_empty};
use crate::engine::Run;
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::plane::geometry::Point;
use crate::work::costs;
use crate::work::progress::Work;

/// A call takes no snapshot until it has done this much for each tile, so that short ones take none.
const WORK_PER_TILE: Work = 32 * costs::VISIT;

struct Snapshot {
    /// The tiles that have live cells.
    tiles: Vec<(Point, Cells)>,
    generation: u128,
    /// The tile that differed last time, and so is likely to differ again.
    witness: usize,
}

fn live_tiles(slab: &Slab) -> impl Iterator<Item = (Point, &Cells)> {
    let tiles = slab.tiles().map(|(tile, place)| (place, slab.now(tile)));
    tiles.filter(|(_, cells)| !is_empty(cells))
}

impl Snapshot {
    /// `None` if there is no room.
    fn of(slab: &Slab, run: &Run<'_, '_>) -> Option<Self> {
        let bytes = slab.len() * size_of::<(Point, Cells)>();
        run.budget.check(slab.memory_used() + bytes).ok()?;
        let mut tiles = Vec::new();
        tiles.make_room(slab.len()).ok()?;
        tiles.extend(live_tiles(slab).map(|(place, cells)| (place, *cells)));
        Some(Self {
            tiles,
            generation: run.generation,
            witness: 0,
        })
    }

    fn matches(&mut self, slab: &Slab) -> bool {
        let differs = |&index: &usize| {
            let (place, cells) = &self.tiles[index];
            slab.find(*place).is_none_or(|tile| slab.now(tile) != cells)
        };
        match (self.witness..self.tiles.len())
            .chain(0..self.witness)
            .find(differs)
        {
            Some(index) => {
                self.witness = index;
                false
            }
            None => live_tiles(slab).count() == self.tiles.len(),
        }
    }
}

impl Tiles {
    pub fn advance_over_cycles(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let (start, mut rounds, mut snapshot) = (run.generation, 0_u64, None::<Snapshot>);
        while run.should_go_on() {
            self.round(run)?;
            rounds += 1;
            let slab = self.store.slab();
            // A rule may alternate, so only an even number of generations is sure to be a period.
            if let Some(earlier) = &mut snapshot
                && let period = run.generation - earlier.generation
                && period.is_multiple_of(2)
                && earlier.matches(slab)
            {
                run.completed(run.remaining - run.remaining % period);
                snapshot = None;
            } else if rounds.is_power_of_two()
                && run.remaining > run.generation - start
                && run.meter.work > WORK_PER_TILE * slab.len() as Work
            {
                drop(snapshot);
                snapshot = Snapshot::of(slab, run);
            }
        }
        Ok(())
    }
}
