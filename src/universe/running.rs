//! Moving a universe forward in time.

use std::ops::ControlFlow;

use super::Universe;
use crate::engine::{Auto, Engine, Run, Storage};
#[cfg(doc)]
use crate::error::ErrorKind;
use crate::error::{Error, Result};
use crate::pattern::{Pattern, refuse_grid};
use crate::rule::Rule;
use crate::work::progress::{Meter, Progress, Unit, Work, unobserved};

impl Universe {
    /// Advances one generation.
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    #[doc(alias("tick", "next_generation", "update"))]
    pub fn step(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances any number of generations.
    ///
    /// # Errors
    /// [`OutOfMemory`](ErrorKind::OutOfMemory) if the cells outgrow the memory budget, and
    /// [`OutOfRange`](ErrorKind::OutOfRange) if one would pass ±2^62. The universe is then whole
    /// at the generation that [`generation`](Self::generation) gives, and can be saved or run on.
    #[doc(alias("run", "step_by", "step_n", "evolve", "simulate"))]
    pub fn advance(&mut self, generations: u128) -> Result<()> {
        self.advance_with(generations, unobserved)
    }

    /// A copy that is so many generations further on.
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    pub fn advanced(&self, generations: u128) -> Result<Self> {
        let mut copy = self.try_clone()?;
        copy.advance(generations).map(|()| copy)
    }

    /// Advances, and tells `observer` how far it has come about once a millisecond, even inside one
    /// huge step. The observer runs on the calling thread, and cancels the run by breaking.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use lifeplane::{Engine, ErrorKind, Universe, patterns};
    ///
    /// let mut life = Universe::from(patterns::gosper_gun());
    /// life.set_engine(Engine::Tiles)?;
    /// let outcome = life.advance_with(1 << 60, |progress| match progress.done {
    ///     ..1000 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// });
    /// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    /// assert!(life.generation() >= 1000);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`advance`](Self::advance), and [`Cancelled`](ErrorKind::Cancelled), which also leaves
    /// the universe whole.
    pub fn advance_with(
        &mut self,
        generations: u128,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        Meter::observe(Unit::Generations, &mut observer, |meter| {
            self.run(generations, meter)
        })
    }

    /// Advances as one part of a longer task, to whose progress the generations count.
    pub(crate) fn advance_within(&mut self, generations: u128, task: &mut Meter<'_>) -> Result<()> {
        let (before, after) = (
            task.progress.done,
            task.progress.done.saturating_add(generations),
        );
        task.progress.total = task.progress.total.max(after);
        self.advance_with(generations, |progress| {
            task.progress.generation = progress.generation;
            task.progress.done = before.saturating_add(progress.done);
            task.relay()
        })?;
        (task.progress.generation, task.progress.done) = (self.generation, after);
        // A short run need not report, yet the task's work between its runs may be slow.
        task.report()
    }

    /// Advances a copy that a task needs on the side, which counts as no progress.
    pub(crate) fn advance_aside(&mut self, generations: u128, task: &mut Meter<'_>) -> Result<()> {
        self.advance_with(generations, |_| task.relay())?;
        task.report()
    }

    /// As [`advance_aside`](Self::advance_aside), for a new copy.
    pub(crate) fn advanced_aside(&self, generations: u128, task: &mut Meter<'_>) -> Result<Self> {
        let mut copy = self.try_clone()?;
        copy.advance_aside(generations, task).map(|()| copy)
    }

    pub(super) fn run(&mut self, generations: u128, meter: &mut Meter<'_>) -> Result<()> {
        if generations == 0 {
            return Ok(());
        }
        let engine = self.engine;
        self.run_on(
            engine,
            generations,
            meter,
            |cells, auto, run| match engine {
                Engine::Auto | Engine::Board => auto.advance(cells, run),
                _ => cells.simulator_mut().advance(run),
            },
        )
    }

    /// Moves the cells to `engine`, and lets `task` run them.
    #[inline]
    pub(super) fn run_on<T>(
        &mut self,
        engine: Engine,
        generations: u128,
        meter: &mut Meter<'_>,
        task: impl FnOnce(&mut Storage, &mut Auto, &mut Run<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        if self.generation.checked_add(generations).is_none() {
            let message = format!(
                "{generations} generations after {} passes the limit of 2^128 − 1",
                self.generation
            );
            return Err(Error::needs_big(message));
        }
        meter.progress.generation = self.generation;
        meter.interval = self.tuning.report_interval;
        meter.expect(generations);
        let mut run = Run {
            rule: &self.rule,
            kernel: &self.kernel,
            tuning: self.tuning,
            budget: self.budget,
            threads: self.threads,
            generation: self.generation,
            remaining: generations,
            meter,
            counts: &mut self.counts,
            pause_at: Work::MAX,
        };
        let outcome = self
            .cells
            .convert(engine, self.rule.grid(), run.setup(), run.meter)
            .and_then(|()| self.cells.fit(engine, run.setup(), run.meter))
            .and_then(|()| task(&mut self.cells, &mut self.auto, &mut run));
        self.generation = run.generation;
        outcome
            .map_err(|error| error.after(format_args!("stopped at generation {}", self.generation)))
    }
}

impl Pattern {
    /// The pattern after so many generations of Life. It runs in a [`Universe`], and so is far
    /// faster than [`step`](Self::step).
    ///
    /// ```
    /// use lifeplane::patterns;
    ///
    /// assert_eq!(patterns::glider().advanced(4000)?, patterns::glider().translated(1000, 1000)?);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Universe::advance`] and [`Universe::to_pattern`].
    pub fn advanced(&self, generations: u128) -> Result<Self> {
        self.advanced_under(generations, &Rule::LIFE)
    }

    /// As [`advanced`](Self::advanced), under any rule. The pattern is taken to be generation 0.
    ///
    /// # Errors
    /// As [`advanced`](Self::advanced), and if the rule names a finite grid, which a pattern has not.
    pub fn advanced_under(&self, generations: u128, rule: &Rule) -> Result<Self> {
        refuse_grid(rule)?;
        let mut life = Universe::new();
        life.set_rule(*rule)?;
        life.paste(self)?;
        life.advance(generations)?;
        life.to_pattern()
    }
}
