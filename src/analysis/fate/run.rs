//! Runs a pattern from one look to the next, until it reaches a limit.

use crate::analysis::driver::Driver;
use crate::analysis::growth::{self, Growth};
use crate::analysis::limits::{Limits, Reason};
use crate::engine::BEST_INTERVAL;
use crate::error::Result;
use crate::universe::Universe;

/// A pattern is young up to this generation.
pub(super) const YOUNG: u64 = 4096;

/// The generations between looks at a young pattern: a multiple of the commonest periods, 2 and 3,
/// and of what the engines run best.
const SHORT_INTERVAL: u64 = 3 * BEST_INTERVAL;

/// Takes in periods 5, 15 and 30 as well.
const LONG_INTERVAL: u64 = 5 * SHORT_INTERVAL;

/// A growing pattern is looked at so many times as its age doubles.
const LOOKS_WHILE_GROWING: u64 = 8;

/// How much a search may spend.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Brief,
    /// Long periods and endless growth are costly to prove, so they are looked for only whenever the
    /// generation has doubled.
    Thorough,
    /// A thorough one at the limit on generations.
    Last,
}

pub(super) struct Run<'a> {
    pub life: &'a mut Universe,
    /// The generation and the population at each look.
    series: Vec<(u64, u128)>,
    /// The generations in which nothing can happen: those that are next, and all so far.
    to_skip: u64,
    skipped: u64,
    next_thorough_look: u64,
    /// The population at the last thorough look but one, and at the last.
    thorough_populations: [u128; 2],
    is_growing: bool,
}

impl<'a> Run<'a> {
    /// For a pattern at generation 0.
    pub fn new(life: &'a mut Universe, first_thorough_look: u64) -> Self {
        Self {
            series: Vec::with_capacity(64),
            to_skip: 0,
            skipped: 0,
            next_thorough_look: first_thorough_look,
            thorough_populations: [life.population(); 2],
            is_growing: false,
            life,
        }
    }

    /// Advances to the next look, the first being at the start. `None` once a limit is reached.
    pub fn next_look(&mut self, driver: &mut Driver<'_, '_>) -> Result<Option<Look>> {
        let (limits, before) = (driver.limits, self.now());
        let leap = match limits.generations() - before {
            _ if self.series.is_empty() => 0,
            0 => return Ok(None),
            left => left.min(
                self.interval()
                    .saturating_add(std::mem::take(&mut self.to_skip)),
            ),
        };
        // The limit itself is applied only at the looks, which do not depend on the engine's pace.
        let population = driver.advance(self.life, leap.into(), u128::MAX)?;
        let (now, population) = (
            self.now(),
            population.unwrap_or_else(|| self.life.population()),
        );
        driver.count_progress((now - before).into());
        self.series.push((now, population));

        let look = match now {
            _ if population > limits.population().into() => return Ok(None),
            now if now == limits.generations() => Look::Last,
            now if now >= self.next_thorough_look => Look::Thorough,
            _ => return Ok(Some(Look::Brief)),
        };
        let earlier = self.thorough_populations[1];
        self.thorough_populations = [earlier, population];
        self.next_thorough_look = now.saturating_mul(2);
        self.is_growing =
            4 * population > 5 * earlier || self.measured_growth() == Some(Growth::Linear);
        Ok(Some(look))
    }

    /// The generations between two looks: a few per cent of those run so far.
    fn interval(&self) -> u64 {
        match self.now() {
            ..YOUNG => SHORT_INTERVAL,
            // HashLife takes a power of two in one step.
            now if self.is_growing => 1 << (now / LOOKS_WHILE_GROWING).ilog2(),
            now => LONG_INTERVAL * (now / (2 * YOUNG)).max(1),
        }
    }

    /// Puts the next look off, as nothing can happen for so long.
    pub fn skip(&mut self, generations: u64) {
        self.to_skip = generations / SHORT_INTERVAL * SHORT_INTERVAL;
        self.skipped += self.to_skip;
    }

    pub fn now(&self) -> u64 {
        self.life.generation() as u64
    }

    /// The generations in which something may have happened.
    pub fn age(&self) -> u64 {
        self.now() - self.skipped
    }

    pub fn population(&self) -> u128 {
        self.series.last().map_or(0, |look| look.1)
    }

    /// Whether the population is higher at the last thorough look than at the one before.
    pub fn has_gained(&self) -> bool {
        self.thorough_populations[1] > self.thorough_populations[0]
    }

    /// Whether it gains steadily, or a quarter between two thorough looks, and so is not about to
    /// repeat.
    pub fn is_growing(&self) -> bool {
        self.is_growing
    }

    pub fn measured_growth(&self) -> Option<Growth> {
        growth::measure(&self.series)
    }

    /// Why a run that has proved nothing is at its end.
    pub fn limit_reached(&self, limits: Limits) -> Reason {
        match self.population() > limits.population().into() {
            true => Reason::Population,
            false => Reason::Generations,
        }
    }
}
