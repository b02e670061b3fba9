//! Gathering the envelope of a run that may be stopped.
//!
//! A call that is cancelled loses its envelope. So the run goes in short stretches, and one that
//! fails is taken back: the pattern and the envelope then still belong together.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lifeplane::big::BigUint;
use lifeplane::format::Format;
use lifeplane::{BigUniverse, Universe};

use super::failure::Outcome;

/// The stretches double until one takes this long, which is about the work that a signal loses.
const STRETCH_TIME: Duration = Duration::from_millis(500);

pub struct Envelope {
    pub cells: Universe,
    stretch: u128,
}

impl Envelope {
    /// The envelope before a run of so many generations. It refuses now what would fail only later.
    pub fn of(universe: &BigUniverse, generations: &BigUint, is_history: bool) -> Outcome<Self> {
        if u128::try_from(universe.generation() + generations).is_err() {
            return Err("an envelope needs a run that ends before generation 2^128".into());
        } else if is_history {
            let mut blank = Universe::new();
            blank.set_rule(*universe.rule())?;
            blank.write(io::sink(), Format::History)?;
        }
        Ok(Self {
            cells: universe.as_universe()?.envelope(0)?,
            stretch: 256,
        })
    }

    /// As [`BigUniverse::advance_with`], and adds the cells of those generations.
    pub fn advance(
        &mut self,
        universe: &mut BigUniverse,
        generations: &BigUint,
        mut observer: impl FnMut(&BigUint) -> ControlFlow<()>,
    ) -> lifeplane::Result<()> {
        let mut done = BigUint::ZERO;
        while done < *generations {
            let left = u128::try_from(generations - &done).unwrap_or(u128::MAX);
            let (began, stretch) = (Instant::now(), left.min(self.stretch));
            universe.edit(|near| {
                let mut later = near.advanced(0)?;
                let more =
                    later.advance_with_envelope(stretch, |now| observer(&(&done + now.done)))?;
                self.cells.union_with(&more)?;
                self.cells.set_generation(later.generation());
                *near = later;
                Ok(())
            })?;
            done += stretch;
            if stretch == self.stretch && began.elapsed() < STRETCH_TIME {
                self.stretch = stretch.saturating_mul(2);
            }
        }
        Ok(())
    }
}
