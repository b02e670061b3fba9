//! The search for a pattern that comes back as a whole.

use super::run::{Run, YOUNG};
use crate::analysis::driver::Driver;
use crate::analysis::limits::Reason;
use crate::analysis::recurrence::{Recurrence, Repeat};
use crate::error::Result;
use crate::universe::Universe;

/// Following the start is cheap, so that runs this many times further ahead than the other searches.
const LEAD: u64 = 16;

/// A young pattern of fewer cells is split into objects sooner than it is followed as a whole.
const CHEAP_TO_SPLIT: u128 = 512;

/// What a pattern has turned into is followed for half its age, or for this long if that is more.
const LEAST_FOLLOWED: u64 = 1024;

/// The longest period that [`find_cycle`] first looks for. It doubles with each try.
const FIRST_WINDOW: u64 = 256;

pub(super) struct RepeatSearch {
    from_start: Recurrence,
}

impl RepeatSearch {
    pub fn new(start: &Universe, driver: &Driver<'_, '_>) -> Result<Self> {
        let most = driver.limits.whole_population(start.population());
        Recurrence::hasty(start, most).map(|from_start| Self { from_start })
    }

    /// Carries on the search for the start's return, as far as `longest` and the limits go.
    pub fn follow_start(
        &mut self,
        longest: u64,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Repeat>> {
        let allowed = driver.limits.generations().max(driver.limits.period());
        self.from_start.search(longest.min(allowed), driver)
    }

    /// Looks for a large ship or oscillator that the pattern has turned into, and for its start's return.
    pub fn look(&mut self, run: &Run<'_>, driver: &mut Driver<'_, '_>) -> Result<Option<Repeat>> {
        let is_small = run.age() < YOUNG && run.population() < CHEAP_TO_SPLIT;
        if !run.is_growing() && !is_small {
            let mut from_now = Recurrence::hasty(run.life, driver.limits.population().into())?;
            if let Some(repeat) = from_now.search((run.age() / 2).max(LEAST_FOLLOWED), driver)? {
                return Ok(Some(repeat));
            }
        }
        self.follow_start(run.age().saturating_mul(LEAD), driver)
    }
}

/// Brent's search for a cycle, for a pattern that no other search can follow.
pub(super) fn find_cycle(
    start: &Universe,
    driver: &mut Driver<'_, '_>,
) -> Result<Result<Repeat, Reason>> {
    let limits = driver.limits;
    let most = limits.whole_population(start.population());
    let (mut life, mut window) = (start.try_clone()?, FIRST_WINDOW);
    loop {
        let age = life.generation() - start.generation();
        let left = u128::from(limits.generations()).saturating_sub(age);
        if left <= window.into() {
            window = limits.generations().max(limits.period());
        }
        let mut search = Recurrence::patient(&life, most)?;
        if let Some(repeat) = search.search(window, driver)? {
            return Ok(Ok(repeat));
        } else if search.has_given_up() {
            return Ok(Err(Reason::Population));
        } else if left == 0 {
            return Ok(Err(Reason::Generations));
        }
        life = search.into_latest();
        driver.count_progress(life.generation() - start.generation() - age);
        window = window.saturating_mul(2);
    }
}
