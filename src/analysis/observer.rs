//! Tells a caller how far a search has come, and lets it cancel.

use std::ops::ControlFlow;

use super::limits::Limits;
use crate::engine::Progress;
use crate::error::{Error, ErrorKind, Result};
use crate::universe::Universe;

type Callback<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

/// The default tells nobody.
#[derive(Default)]
pub(super) struct Observer<'a> {
    callback: Option<&'a mut Callback<'a>>,
    /// The generation of the caller's pattern. Searches number theirs from 0.
    start: u128,
    done: u128,
    total: u128,
}

impl<'a> Observer<'a> {
    pub fn new(start: &Universe, limits: Limits, callback: &'a mut Callback<'a>) -> Self {
        Self {
            callback: Some(callback),
            start: start.generation(),
            done: 0,
            total: limits.generations().into(),
        }
    }

    /// Advances the pattern that is being watched.
    pub fn advance(&mut self, life: &mut Universe, generations: u128) -> Result<()> {
        let before = self.done;
        life.advance_with(generations, |progress| self.report(before + progress.done))?;
        self.done = before + generations;
        self.poll()
    }

    /// Advances a copy for the sake of a proof, which counts as no progress.
    pub fn advance_copy(&mut self, copy: &mut Universe, generations: u128) -> Result<()> {
        copy.advance_with(generations, |_| self.report(self.done))?;
        self.poll()
    }

    /// A short run need not call back, yet the work between the runs may be slow.
    pub fn poll(&mut self) -> Result<()> {
        match self.report(self.done) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => {
                Err(Error::new(ErrorKind::Cancelled, "the search was cancelled"))
            }
        }
    }

    fn report(&mut self, done: u128) -> ControlFlow<()> {
        let Some(callback) = &mut self.callback else {
            return ControlFlow::Continue(());
        };
        callback(Progress {
            generation: self.start.saturating_add(done),
            done,
            total: self.total,
        })
    }
}
