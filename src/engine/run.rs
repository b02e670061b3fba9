//! The state of one `advance` call, and the limits that it runs under.

use std::ops::ControlFlow;

use crate::error::{Error, ErrorKind, Result};
use crate::rule::Rule;

/// How far a call of [`Universe::advance_with`](crate::Universe::advance_with) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The generation at which the universe would stand if it stopped now.
    pub generation: u128,
    /// The generations that this call has added so far.
    pub done: u128,
    /// The generations that this call was asked to add.
    pub total: u128,
}

/// A ceiling on memory, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget(pub usize);

pub(crate) struct Run<'a> {
    pub rule: &'a Rule,
    pub progress: Progress,
    pub observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl Run<'_> {
    pub fn remaining(&self) -> u128 {
        self.progress.total - self.progress.done
    }

    pub fn completed(&mut self, generations: u128) -> Result<()> {
        self.progress.done += generations;
        self.progress.generation += generations;
        match (self.observer)(self.progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
        }
    }
}
