//! Which sleeping tiles may sleep on through a round of another length.
//!
//! Sleep shows only that a tile repeats under the present length. But a tile whose window is the same
//! in both copies, and has a period of 1, is right after any number of generations. With a period of
//! 2 it is right after any even number. That holds until it is next visited. Under a rule that
//! alternates, no tile is tested, and all stay unsure.

use super::bits::Bits;
use super::grid::{Cells, Grid};
use super::visit::gather;
use crate::costs;
use crate::engine::Run;
use crate::error::Result;
use crate::kernel::{Circuit, Job, Vector, advance};

/// The unsure tiles are tested once there are this many for each that is awake, and this many more.
const MOST_UNSURE: (usize, usize) = (4, 16);

/// Tests must be paid for by this many visits each, or they would slow what never rests.
const VISITS_PER_TEST: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Rest {
    /// The tiles that have been visited since they were tested, and about their number.
    unsure: Bits,
    unsure_count: usize,
    visits: usize,
    /// Those that were found to have a period of 2, and to have neither 1 nor 2.
    blinking: Bits,
    restless: Bits,
}

impl Rest {
    fn sets(&mut self) -> [&mut Bits; 3] {
        [&mut self.unsure, &mut self.blinking, &mut self.restless]
    }

    pub fn grow(&mut self, tiles: usize) {
        self.sets().into_iter().for_each(|set| set.grow(tiles));
    }

    pub fn clear(&mut self) {
        self.sets().into_iter().for_each(Bits::clear);
        (self.unsure_count, self.visits) = (0, 0);
    }

    /// Forgets a tile that is freed.
    pub fn remove(&mut self, tile: u32) {
        self.sets().into_iter().for_each(|set| set.remove(tile));
    }

    /// Wakes the tiles that may not sleep through a round of a new length.
    pub fn wake(&self, length: u32, awake: &mut Bits) {
        awake.add(&self.unsure);
        awake.add(&self.restless);
        if length % 2 == 1 {
            awake.add(&self.blinking);
        }
    }

    /// Moves the tiles that are awake to the list of those to visit.
    #[inline]
    pub fn list(&mut self, awake: &mut Bits, visiting: &mut Vec<u32>) {
        self.unsure_count += awake.drain_into_both(visiting, &mut self.unsure);
    }

    /// Tests the unsure tiles, if they are many beside those that are about to be visited.
    #[inline]
    pub fn test_if_due(
        &mut self,
        grid: &Grid,
        visiting: &[u32],
        run: &mut Run<'_, '_>,
    ) -> Result<()> {
        self.visits = self.visits.saturating_add(visiting.len());
        if self.unsure_count > MOST_UNSURE.0 * visiting.len() + MOST_UNSURE.1
            && self.visits >= VISITS_PER_TEST * self.unsure_count
            && !run.kernel.alternates()
        {
            return self.test(grid, visiting, run);
        }
        Ok(())
    }

    fn test(&mut self, grid: &Grid, visiting: &[u32], run: &mut Run<'_, '_>) -> Result<()> {
        let mut tiles = Vec::new();
        self.unsure.clone().drain_into(&mut tiles);
        for tile in tiles
            .into_iter()
            .filter(|tile| visiting.binary_search(tile).is_err())
        {
            let (copies, links) = (
                [&*grid.cells[0], &*grid.cells[1]],
                &grid.links[tile as usize],
            );
            let period = run.kernel.run(Period {
                copies,
                tile,
                links,
            });
            self.remove(tile);
            self.unsure_count = self.unsure_count.saturating_sub(1);
            match period {
                Some(1) => {}
                Some(_) => self.blinking.insert(tile),
                None => self.restless.insert(tile),
            }
            run.meter.charge(costs::VISIT + 2 * run.kernel.cost())?;
        }
        // It keeps its length, which in a copy may pass the grid's: all sets of tiles must have the same.
        self.unsure.clear();
        visiting.iter().for_each(|&tile| self.unsure.insert(tile));
        (self.unsure_count, self.visits) = (visiting.len(), 0);
        Ok(())
    }
}

/// Finds the period of a tile's window, if that is 1 or 2 and both copies have that window.
struct Period<'a> {
    copies: [&'a [Cells]; 2],
    tile: u32,
    links: &'a [u32; 8],
}

impl Job for Period<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit<V>) -> Option<usize> {
        let first = gather::<V>(self.copies[0], self.tile, self.links);
        let mut window = gather::<V>(self.copies[1], self.tile, self.links);
        for period in 0..3 {
            // What comes back within the part that is right comes back again within the next part,
            // so the tile itself is as it was for all of a round.
            let (mut north, mut south) = ([!0; 8], [!0; 8]);
            north[..period].fill(0);
            south[8 - period..].fill(0);
            let mut changes = window[0].xor(first[0]).and(V::load(&north));
            changes = changes.or(window[7].xor(first[7]).and(V::load(&south)));
            for band in 1..7 {
                changes = changes.or(window[band].xor(first[band]));
            }
            match (period, changes.intersects(!0 << (2 * period) >> period)) {
                (1.., false) => return Some(period),
                (0 | 2, true) => break,
                _ => window = advance(circuit, window, 1),
            }
        }
        None
    }
}
