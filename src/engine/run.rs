//! The state of one `advance` call, and the limits that it runs under.

use super::Tuning;
use crate::kernel::Kernel;
use crate::memory::budget::Budget;
use crate::rule::Rule;
use crate::work::progress::{Meter, Work};
use crate::work::threads::Threads;

/// What a change of engine works under.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub kernel: &'a Kernel,
    pub tuning: &'a Tuning,
    pub budget: Budget,
}

pub(crate) struct Run<'a, 'm> {
    pub rule: &'a Rule,
    pub kernel: &'a Kernel,
    pub tuning: &'a Tuning,
    pub budget: Budget,
    pub threads: Threads,
    /// The generation at which the cells stand, and how many are still to run.
    pub generation: u128,
    pub remaining: u128,
    pub meter: &'a mut Meter<'m>,
    pub counts: &'a mut Counts,
    /// The engine is to return early, with success, once the meter's work reaches this.
    pub pause_at: Work,
}

impl<'a> Run<'a, '_> {
    pub fn setup(&self) -> Setup<'a> {
        Setup {
            kernel: self.kernel,
            tuning: self.tuning,
            budget: self.budget,
        }
    }

    /// The kernel for a step from the present generation.
    #[inline]
    pub fn kernel_now(&self) -> &'a Kernel {
        self.kernel.starting_at(self.generation)
    }

    pub fn should_go_on(&self) -> bool {
        self.remaining > 0 && self.meter.work < self.pause_at
    }

    /// Notes that the cells have advanced.
    #[inline]
    pub fn completed(&mut self, generations: u128) {
        self.generation += generations;
        self.remaining -= generations;
        self.meter.completed(generations);
    }
}

/// How often a universe has taken each path that the cells cannot show, so that a test of a path
/// can assert that it was taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    /// Batches of tiles and descents of HashLife in which a helper thread did some of the work.
    pub helped: u64,
    /// Growths of HashLife's table that only a team of threads needed.
    pub crowded: u64,
    pub collections: u64,
    pub ships_lifted: u64,
    /// Ships that had to land during a run.
    pub ships_landed: u64,
    pub visits: u64,
    /// Visits that were looked up, and that were not found.
    pub memo_hits: u64,
    pub memo_misses: u64,
    pub challenges: u64,
    /// Changes of engine for lack of memory.
    pub fallbacks: u64,
}
