//! Moving a universe forward in time.

use std::ops::ControlFlow;

use super::Universe;
use crate::engine::{Progress, Run, Simulator};
use crate::error::Result;

impl Universe {
    /// Advances one generation.
    pub fn step(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances any number of generations.
    pub fn advance(&mut self, generations: u128) -> Result<()> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// Advances, and calls `observer` every few milliseconds of work, even inside one huge step.
    /// If it breaks, the call fails with `ErrorKind::Cancelled`, whole at `generation()`.
    pub fn advance_with(
        &mut self,
        generations: u128,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut run = Run {
            rule: &self.rule,
            progress: Progress {
                generation: self.generation,
                done: 0,
                total: generations,
            },
            observer: &mut observer,
        };
        let outcome = self.cells.advance(&mut run);
        self.generation = run.progress.generation;
        outcome
    }
}
