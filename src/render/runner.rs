//! Many short runs, reported to an observer as one.

use std::ops::ControlFlow;

use crate::engine::Progress;
use crate::error::{Error, ErrorKind, Result};
use crate::universe::Universe;

pub(super) struct Runner<'a> {
    done: u128,
    total: u128,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Runner<'a> {
    pub fn new(total: u128, observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self {
            done: 0,
            total,
            observer,
        }
    }

    /// Announces that this many generations are still to come.
    pub fn expect(&mut self, generations: u128) {
        self.total = self.done.saturating_add(generations);
    }

    pub fn advance(&mut self, universe: &mut Universe, generations: u128) -> Result<()> {
        let before = self.done;
        self.done = before.saturating_add(generations);
        self.total = self.total.max(self.done);
        universe.advance_with(generations, |progress| {
            self.report(progress.generation, before.saturating_add(progress.done))
        })?;
        // A short run need not call back, yet drawing between the runs may be slow.
        match self.report(universe.generation(), self.done) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
        }
    }

    pub fn report(&mut self, generation: u128, done: u128) -> ControlFlow<()> {
        (self.observer)(Progress {
            generation,
            done,
            total: self.total,
        })
    }
}
