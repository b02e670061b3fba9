//! The state of one `advance` call, and the limits that it runs under.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::rule::Rule;
use crate::threads::Team;

/// How far a call of [`Universe::advance_with`](crate::Universe::advance_with) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The generation at which the universe would stand if it stopped now.
    pub generation: u128,
    /// The generations that this call has added so far.
    pub done: u128,
    /// The generations that this call was asked to add.
    pub total: u128,
}

/// An estimate of time in nanoseconds, from counting operations. WebAssembly has no clock.
pub(crate) type Work = u64;

/// Shrinks the engines' thresholds, so that the small patterns of unit tests and fuzzing reach
/// threads, cancellation, ship lifting and engine trials.
pub(super) const UNDER_TEST: bool = cfg!(any(test, fuzzing));

/// The work between two calls of the observer.
const POLL_INTERVAL: Work = if UNDER_TEST { 2_000 } else { 500_000 };

pub(crate) struct Run<'a> {
    pub rule: &'a Rule,
    pub kernel: &'a Kernel,
    pub budget: Budget,
    pub meter: Meter<'a>,
    pub helpers: Helpers,
}

/// Counts generations and work, and keeps the observer informed.
pub(crate) struct Meter<'a> {
    pub progress: Progress,
    pub work: Work,
    /// The engine is to return early, with success, once `work` reaches this.
    pub pause_at: Work,
    next_poll: Work,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Meter<'a> {
    pub fn new(
        generation: u128,
        total: u128,
        observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self {
            progress: Progress {
                generation,
                done: 0,
                total,
            },
            work: 0,
            pause_at: Work::MAX,
            next_poll: 0,
            observer,
        }
    }

    pub fn remaining(&self) -> u128 {
        self.progress.total - self.progress.done
    }

    pub fn should_go_on(&self) -> bool {
        self.remaining() > 0 && self.work < self.pause_at
    }

    pub fn completed(&mut self, generations: u128) {
        self.progress.done += generations;
        self.progress.generation += generations;
    }

    /// Counts work, and fails if the observer wants to stop.
    pub fn charge(&mut self, work: Work) -> Result<()> {
        self.work += work;
        if self.work < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.work + POLL_INTERVAL;
        match (self.observer)(self.progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
        }
    }
}

/// The threads that a run may use. None is started until one is wanted.
pub(crate) struct Helpers {
    threads: usize,
    team: OnceCell<Option<Team>>,
}

impl Helpers {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            team: OnceCell::new(),
        }
    }

    pub fn team(&self) -> Option<&Team> {
        self.team
            .get_or_init(|| Team::gather(self.threads))
            .as_ref()
    }
}
