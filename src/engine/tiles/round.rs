//! One round: make the tiles ready, visit those that are awake, and move on.

use super::store::Step;
use super::{Around, Tiles};
use crate::engine::Run;
use crate::engine::window::ROUND;
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::work::costs;
use crate::work::progress::Work;

/// A sweep is due after this many new tiles, and an eighth of those that there are.
const LEAST_NEW_TILES: usize = 8;

impl Tiles {
    /// Advances by one round, or by any number if nothing is awake.
    pub(super) fn round(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let longest = self.with_room(run.budget, |tiles, budget| tiles.prepare(budget, run))?;
        let generations = run.remaining.min(longest.into()) as u32;
        let [step, next] = [0, generations].map(|wait| Step {
            generations,
            is_odd: (run.kernel.starting_at(run.generation + u128::from(wait))).is_odd(),
        });
        let rim = match &self.around {
            Around::Plane(_) => &[],
            Around::Finite(rim) => rim.tiles(),
        };
        self.store.begin_round(step, rim)?;
        let work = (self.visit(generations, run)).inspect_err(|_| self.store.abandon_round())?;

        let mut rounds = 1;
        if self.store.is_asleep([step, next]) {
            let quiet = match &self.around {
                Around::Plane(carrier) => carrier.fleet().quiet_rounds(generations),
                Around::Finite(rim) if rim.tiles().is_empty() => u128::MAX,
                Around::Finite(_) => 1,
            };
            rounds = quiet.min(run.remaining / u128::from(generations));
        }
        self.store.end_rounds(step, rounds);
        let generations = rounds * u128::from(generations);
        if let Around::Plane(carrier) = &mut self.around {
            carrier.fly(generations, work, run.tuning);
        }
        run.completed(generations);
        Ok(())
    }

    /// Creates and frees tiles, and lifts and lands ships. Tells how long the round may be.
    #[inline]
    fn prepare(&mut self, budget: Budget, run: &mut Run<'_, '_>) -> Result<u32> {
        let for_tiles = budget.less(self.fleet_memory());
        self.store.create_neighbours(for_tiles, run.meter)?;
        // A sweep finds something to free only if the pattern has moved, and whatever moves creates
        // tiles. So sweeps are paced by the number of new tiles, not by rounds.
        let sweeps = self.len() >= self.swept_len + LEAST_NEW_TILES + self.len() / 8;
        if sweeps {
            run.meter.work += costs::SWEPT_TILE * self.store.slab().numbers_used() as Work;
            self.sweep(for_tiles);
        }
        let (longest, lifted) = match &mut self.around {
            Around::Plane(carrier) => (ROUND, carrier.prepare(&mut self.store, budget, run)?),
            Around::Finite(rim) => (rim.prepare(&mut self.store, budget)?, 0),
        };
        if sweeps {
            self.swept_len = self.len();
        }
        // Lifted ships leave empty tiles. Where ships come and go those are needed again, so only a
        // great many bring the next sweep forward.
        if lifted > LEAST_NEW_TILES + self.len() / 32 {
            self.swept_len = 0;
        }
        // Near the end of the plane, any generation may be the last.
        Ok(if self.store.is_near_the_end() {
            1
        } else {
            longest
        })
    }

    /// Tells the work that the search for ships gets a share of. What the memo saves counts too, or it would
    /// starve the search, and streams of gliders would stay on the tiles.
    #[inline(always)]
    fn visit(&mut self, generations: u32, run: &mut Run<'_, '_>) -> Result<Work> {
        let others = self.store.slab().memory_used() + self.fleet_memory();
        let spare = run.budget.less(others);
        let work = self
            .stepper
            .visit(&mut self.store, generations, spare, run)?;
        if let Around::Finite(rim) = &self.around {
            rim.visit(&mut self.store, generations, run)?;
        }
        self.store.check_range().map(|()| work)
    }
}
