//! Progress and cancellation: the one way in which long work talks to a caller's observer.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};

use crate::error::{Error, Result};

/// How far a call that takes an observer has come.
///
/// | Call | `done` and `total` count |
/// |---|---|
/// | [`advance_with`](crate::Universe::advance_with), and whatever else runs a pattern | Generations |
/// | [`load_with`](crate::format::Loader::load_with), [`save_with`](crate::Universe::save_with) | Bytes of text, without compression |
/// | [`set_engine_with`](crate::Universe::set_engine_with) | Live cells |
///
/// An observer cancels the call by breaking. If it panics, the call first stops as if it had been
/// cancelled, so everything is whole when the panic goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The generation at which the universe would stand if it stopped now.
    pub generation: u128,
    /// How much this call has done so far.
    pub done: u128,
    /// How much it has to do in all, or 0 if that is not known.
    pub total: u128,
}

pub(crate) type Observer<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

/// An estimate of time in nanoseconds, from counting operations. WebAssembly has no clock.
pub(crate) type Work = u64;

/// The work between two calls of an observer.
pub(crate) const REPORT_INTERVAL: Work = 500_000;

/// What a [`Progress`] counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Generations,
    Bytes,
    Cells,
    Soups,
}

/// Counts the work of one call, and keeps its observer informed.
pub(crate) struct Meter<'a> {
    pub progress: Progress,
    pub work: Work,
    pub interval: Work,
    unit: Unit,
    next_report: Work,
    observer: Option<&'a mut Observer<'a>>,
    panic: Option<Box<dyn Any + Send>>,
}

impl<'a> Meter<'a> {
    /// A meter that tells nobody, and so never cancels.
    pub fn silent() -> Self {
        Self {
            progress: Progress {
                generation: 0,
                done: 0,
                total: 0,
            },
            work: 0,
            interval: REPORT_INTERVAL,
            unit: Unit::Generations,
            next_report: 0,
            observer: None,
            panic: None,
        }
    }

    /// Runs `task` with a meter that counts `unit` for `observer`.
    ///
    /// Only a task's error paths leave its data whole. So a panic in the observer reaches the task
    /// as a cancellation, and is raised again once the task has returned.
    pub fn observe<T>(
        unit: Unit,
        observer: &'a mut Observer<'a>,
        task: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut meter = Self {
            unit,
            observer: Some(observer),
            ..Self::silent()
        };
        let outcome = task(&mut meter);
        match meter.panic {
            Some(panic) => panic::resume_unwind(panic),
            None => outcome,
        }
    }

    /// Announces that so much is still to come.
    pub fn expect(&mut self, amount: u128) {
        self.progress.total = self.progress.done.saturating_add(amount);
    }

    /// Counts progress, if it is in this call's unit: the cells that a run moves from one engine
    /// to another are no generations.
    pub fn count(&mut self, unit: Unit, amount: impl FnOnce() -> u128) {
        if unit == self.unit {
            self.progress.done += amount();
        }
    }

    /// Counts generations that the universe has advanced.
    pub fn completed(&mut self, generations: u128) {
        self.progress.done += generations;
        self.progress.generation += generations;
    }

    /// Counts work, and [reports](Self::report) if that is due.
    #[inline]
    pub fn charge(&mut self, work: Work) -> Result<()> {
        self.work += work;
        if self.work < self.next_report {
            return Ok(());
        }
        self.report()
    }

    /// Calls the observer, and fails if it wants to stop.
    pub fn report(&mut self) -> Result<()> {
        self.next_report = self.work + self.interval;
        let Some(observer) = &mut self.observer else {
            return Ok(());
        };
        let progress = self.progress;
        if self.panic.is_none() {
            match panic::catch_unwind(AssertUnwindSafe(|| observer(progress))) {
                Ok(ControlFlow::Continue(())) => return Ok(()),
                Ok(ControlFlow::Break(())) => {}
                Err(panic) => self.panic = Some(panic),
            }
        }
        Err(Error::cancelled())
    }

    /// [`report`](Self::report), as the observer of a call within this one.
    pub fn relay(&mut self) -> ControlFlow<()> {
        match self.report() {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

/// The observer of a caller who gave none.
pub(crate) fn unobserved(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
