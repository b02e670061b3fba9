//! Moving a big universe forward in time.
//!
//! A run of under 2^61 generations is the ordinary universe's, until a cell leaves its plane.
//! A longer one is first tried as a few *leaps*: one step of HashLife for each bit of its length.
//! That is the least work for a regular pattern, but has no progress to show and no way round a
//! lack of memory. So if it takes long, the ordinary universe runs the first 2^60 generations,
//! in which any chaos dies down on the engine that suits it, and then HashLife's steps double.

use std::cell::RefCell;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::stack::{self, Observer, SHALLOW_LEVELS};
use super::{BigUniverse, check_generation};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::budget::Budget;
use crate::work::progress::{Meter, Unit, Work};

/// In 2 to this power of generations, not even light gets from the origin to the end of the plane.
const NEAR_BITS: u32 = 60;

/// The work that leaps may take when they start on the plane, and when they start off it. There
/// each short step costs a pass through the whole height of the tree.
const NEAR_LEAP_WORK: Work = 50_000_000;
const FAR_LEAP_WORK: Work = 5_000_000_000;

/// One call's count of generations. The observer reads what is done.
struct Count<'a> {
    done: &'a RefCell<BigUint>,
    remaining: BigUint,
}

impl BigUniverse {
    /// Advances any number of generations.
    ///
    /// # Errors
    /// As [`Universe::advance`](crate::Universe::advance), with the
    /// [limit](crate::limits::MAX_BIG_BITS) of a big universe. A finite grid refuses 2^128
    /// generations or more.
    pub fn advance(&mut self, generations: impl Into<BigUint>) -> Result<()> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// A copy that is so many generations further on.
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    pub fn advanced(&self, generations: impl Into<BigUint>) -> Result<Self> {
        let mut copy = match self.parts() {
            (near, None) => self.with_near(near.try_clone()?),
            (_, Some(tree)) => self.with_tree(tree.compacted(Budget::UNLIMITED)?)?,
        };
        copy.advance(generations).map(|()| copy)
    }

    /// Advances, and tells `observer` the generations done so far about once a millisecond. It runs
    /// on the calling thread, and cancels the run by breaking.
    ///
    /// # Errors
    /// As [`advance`](Self::advance), and [`Cancelled`](ErrorKind::Cancelled), which also leaves
    /// the universe whole.
    pub fn advance_with(
        &mut self,
        generations: impl Into<BigUint>,
        mut observer: impl FnMut(&BigUint) -> ControlFlow<()>,
    ) -> Result<()> {
        let generations = generations.into();
        check_generation(&(self.generation() + &generations))?;
        let height = self.parts().1.map_or(0, |tree| tree.root().level);
        if generations.bits().max(height.into()) <= SHALLOW_LEVELS {
            return self.run_observed(generations, &mut observer);
        }
        stack::run_deep(&mut observer, |observer| {
            self.run_observed(generations.clone(), observer)
        })
    }

    fn run_observed(&mut self, remaining: BigUint, observer: &mut Observer<'_>) -> Result<()> {
        let done = &RefCell::default();
        let mut observer = |_| observer(&done.borrow());
        Meter::observe(Unit::Generations, &mut observer, |meter| {
            let outcome = self.run(&mut Count { done, remaining }, meter);
            self.lower();
            let stopped = |error: Error| {
                error.only_after(format_args!("stopped at generation {}", self.generation()))
            };
            outcome.map_err(stopped)
        })
    }

    fn run(&mut self, count: &mut Count<'_>, meter: &mut Meter<'_>) -> Result<()> {
        if let Some(grid) = self.rule().grid() {
            let generations = u128::try_from(&count.remaining).map_err(|_| {
                let message =
                    format!("the finite grid :{grid} runs under 2^128 generations at a time");
                Error::new(ErrorKind::Unsupported, message)
            })?;
            return self.run_near(generations, count, meter);
        }
        let is_forced = matches!(self.engine(), Engine::Set | Engine::Tiles);
        let is_long = count.remaining.bits() > (NEAR_BITS + 1).into();
        if self.far.is_some() || (is_long && !is_forced) {
            let work = self.far.as_ref().map_or(NEAR_LEAP_WORK, |_| FAR_LEAP_WORK);
            match self.run_far(Some(meter.work + work), count, meter) {
                Err(error) if error.is_out_of_memory() => {}
                outcome => outcome?,
            }
            self.lower();
        }
        if self.far.is_none() {
            let first = match u128::try_from(&count.remaining) {
                Ok(all) if is_forced || all >> (NEAR_BITS + 1) == 0 => all,
                // What is left is then a multiple of the long steps.
                _ => {
                    u128::from(count.remaining.iter_u64_digits().next().unwrap_or(0))
                        % (1 << NEAR_BITS)
                        + (1 << NEAR_BITS)
                }
            };
            match self.run_near(first, count, meter) {
                Err(error) if self.can_go_further(&error) => {}
                outcome => outcome?,
            }
        }
        self.run_far(None, count, meter)
    }

    /// Whether the ordinary universe has only met the end of its plane.
    pub(super) fn can_go_further(&self, error: &Error) -> bool {
        error.kind() == ErrorKind::OutOfRange && self.rule().grid().is_none()
    }

    fn run_near(
        &mut self,
        generations: u128,
        count: &mut Count<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        // Counted from 0 or 1, all but the longest run fits.
        if self.near.generation().checked_add(generations).is_none() {
            if generations == u128::MAX {
                self.run_near(1, count, meter)?;
                return self.run_near(generations - 1, count, meter);
            }
            self.epoch += self.near.generation() & !1;
            self.near.set_generation(self.near.generation() & 1);
        }
        let (start, before) = (self.near.generation(), count.done.borrow().clone());
        let outcome = self.near.advance_with(generations, |progress| {
            count.done.replace(&before + progress.done);
            meter.relay()
        });
        let advanced = self.near.generation() - start;
        count.done.replace(before + advanced);
        count.remaining -= advanced;
        if self.epoch != BigUint::ZERO {
            self.renumber(self.generation());
        }
        outcome
    }

    /// Runs the tall tree to the end. With `leap_until` it leaps, and stops early at that work.
    fn run_far(
        &mut self,
        leap_until: Option<Work>,
        count: &mut Count<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        while count.remaining != BigUint::ZERO {
            let (near, far) = self.raise(meter)?;
            let lowest_bit = |skipped: u32| {
                let bit = (&count.remaining >> skipped).trailing_zeros();
                bit.map(|bit| bit as u32)
            };
            let Some(exponent) = near.step_tall(far, lowest_bit, leap_until, meter)? else {
                break;
            };
            let step = BigUint::from(1_u8) << exponent;
            self.renumber(self.generation() + &step);
            count.remaining -= &step;
            *count.done.borrow_mut() += step;
        }
        Ok(())
    }
}
