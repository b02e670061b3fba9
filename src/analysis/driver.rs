//! Runs cells for a search. This is the one place that holds them to the limit on the population,
//! and that lets the caller cancel between and within runs.
//!
//! A search runs the pattern itself, and also copies and parts of it, to try out a guess. Under an
//! explosive rule any of those may fill the memory within a few thousand generations, so nothing runs
//! into the unknown except through [`Driver::advance`].

use std::ops::ControlFlow;

use super::limits::Limits;
use crate::error::Result;
use crate::universe::Universe;
use crate::work::progress::Meter;

/// A long run is first paused, to count its cells, after so many reports of its engine. The pauses
/// then come whenever the work has doubled, so they cost little, and an explosion gets no further
/// than that.
const REPORTS_BEFORE_PAUSE: u64 = 64;

/// Neither the phases of an object nor a few periods of linear growth are taken to multiply the cells
/// by more than this, apart from so many sparks.
const MAX_SWELLING: u128 = 16;
const MAX_SPARKS: u128 = 1 << 13;

pub(super) struct Driver<'a, 'm> {
    pub limits: Limits,
    pub meter: &'a mut Meter<'m>,
    /// The most live cells of anything that is run: twice the pattern's limit, since a proof runs
    /// on beyond the generation that it is about.
    pub ceiling: u128,
}

impl<'a, 'm> Driver<'a, 'm> {
    /// For a search that starts from so many live cells.
    pub fn new(limits: Limits, population: u128, meter: &'a mut Meter<'m>) -> Self {
        Self {
            limits,
            meter,
            ceiling: limits.whole_population(population).saturating_mul(2),
        }
    }

    /// For a search whose progress is the generations that `start` has run.
    pub fn following(start: &Universe, limits: Limits, meter: &'a mut Meter<'m>) -> Self {
        meter.progress.generation = start.generation();
        meter.expect(limits.generations().into());
        Self::new(limits, start.population(), meter)
    }

    /// Notes that the pattern itself has run so much further.
    pub fn count_progress(&mut self, generations: u128) {
        let progress = &mut self.meter.progress;
        let generations = generations.min(progress.total - progress.done);
        progress.done += generations;
        progress.generation = progress.generation.saturating_add(generations);
    }

    /// Advances, and tells the population. If that is seen to pass `most` or the ceiling, the run
    /// stops there, perhaps early, and gives `None`.
    pub fn advance(
        &mut self,
        life: &mut Universe,
        mut generations: u128,
        most: u128,
    ) -> Result<Option<u128>> {
        let mut patience = REPORTS_BEFORE_PAUSE;
        loop {
            let (before, mut reports, mut is_paused) = (life.generation(), 0, false);
            let outcome = life.advance_with(generations, |progress| {
                self.meter.relay()?;
                reports += 1;
                // An engine drops the part of a step that it has done, so one step must finish.
                is_paused = reports > patience && progress.done > 0;
                match is_paused {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
            if !is_paused {
                outcome?;
            }
            self.meter.report()?;
            generations -= life.generation() - before;
            match life.population() {
                population if population > most.min(self.ceiling) => return Ok(None),
                population if generations == 0 => return Ok(Some(population)),
                _ => patience *= 2,
            }
        }
    }

    /// A copy that is so many generations further on, unless it passes the ceiling.
    pub fn advanced(&mut self, life: &Universe, generations: u128) -> Result<Option<Universe>> {
        let mut copy = life.try_clone()?;
        let population = self.advance(&mut copy, generations, self.ceiling)?;
        Ok(population.map(|_| copy))
    }

    /// Advances through generations that have been run before, or that are proved to repeat.
    pub fn replay(&mut self, life: &mut Universe, generations: u128) -> Result<()> {
        life.advance_aside(generations, self.meter)
    }

    /// As [`replay`](Self::replay), for a new copy.
    pub fn replayed(&mut self, life: &Universe, generations: u128) -> Result<Universe> {
        life.advanced_aside(generations, self.meter)
    }
}

/// The population past which a run is given up, if it is to show that `population` cells repeat or
/// grow steadily.
pub(super) fn swelling_limit(population: u128) -> u128 {
    (population.saturating_mul(MAX_SWELLING)).saturating_add(MAX_SPARKS)
}
