//! Moving a universe forward in time.

use std::ops::ControlFlow;

use super::Universe;
use crate::engine::{Engine, Helpers, Meter, Progress, Run};
use crate::error::{Error, ErrorKind, Result};

impl Universe {
    /// Advances one generation.
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances any number of generations.
    ///
    /// # Errors
    /// [`OutOfMemory`](ErrorKind::OutOfMemory) if the cells outgrow the memory budget, and
    /// [`OutOfRange`](ErrorKind::OutOfRange) if one would pass ±2^62. The universe is then whole
    /// at the generation that [`generation`](Self::generation) gives, and can be saved or run on.
    pub fn advance(&mut self, generations: u128) -> Result<()> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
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
        self.run(generations, &mut observer)
    }

    fn run(
        &mut self,
        generations: u128,
        observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        if generations == 0 {
            return Ok(());
        }
        if self.generation.checked_add(generations).is_none() {
            let message = format!(
                "{generations} generations after {} passes the limit of 2^128 − 1",
                self.generation
            );
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        let mut run = Run {
            rule: &self.rule,
            kernel: &self.kernel,
            budget: self.budget,
            meter: Meter::new(self.generation, generations, observer),
            helpers: Helpers::new(self.threads),
        };
        let outcome = self
            .cells
            .convert(self.engine, self.rule.grid(), self.budget)
            .and_then(|()| self.cells.fit(self.budget))
            .and_then(|()| match self.engine {
                Engine::Auto | Engine::Board => self.auto.advance(&mut self.cells, &mut run),
                _ => self.cells.simulator_mut().advance(&mut run),
            });
        self.generation = run.meter.progress.generation;
        outcome
            .map_err(|error| error.after(format_args!("stopped at generation {}", self.generation)))
    }
}
