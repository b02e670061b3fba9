//! Long calls: without the GIL, with progress, and stopping on Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lifeplane::Progress;
use lifeplane::big::BigUint;
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// Taking the GIL may mean waiting for another thread, so a call takes it only this often.
const INTERVAL: Duration = Duration::from_millis(50);

/// A function that is given the amount done since it was last called.
pub type Callback = Option<Py<PyAny>>;

pub struct Observer {
    callback: Callback,
    done: BigUint,
    reported: BigUint,
    due: Instant,
    error: Option<PyErr>,
}

impl Observer {
    pub fn observe(&mut self, progress: Progress) -> ControlFlow<()> {
        self.count(progress.done)
    }

    pub fn count(&mut self, done: u128) -> ControlFlow<()> {
        self.count_big(&done.into())
    }

    pub fn count_big(&mut self, done: &BigUint) -> ControlFlow<()> {
        if *done > self.done {
            self.done.clone_from(done);
        }
        if self.error.is_none() && Instant::now() >= self.due {
            self.error =
                Python::attach(|py| py.check_signals().and_then(|()| self.report(py))).err();
            self.due = Instant::now() + INTERVAL;
        }
        match self.error {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    /// Notes the whole amount of a call that has ended, which the library need not have reported.
    pub fn finish(&mut self, done: impl Into<BigUint>) {
        self.done = done.into();
    }

    fn report(&mut self, py: Python<'_>) -> PyResult<()> {
        let before = std::mem::replace(&mut self.reported, self.done.clone());
        match &self.callback {
            Some(callback) if self.done > before => {
                callback.call1(py, (&self.done - before,)).map(drop)
            }
            _ => Ok(()),
        }
    }
}

/// Runs `task` without the GIL. An exception from a signal or the callback cancels it, and is raised.
pub fn run<T: Send>(
    py: Python<'_>,
    callback: Callback,
    task: impl FnOnce(&mut Observer) -> lifeplane::Result<T> + Send,
) -> PyResult<T> {
    let mut observer = Observer {
        callback,
        done: BigUint::ZERO,
        reported: BigUint::ZERO,
        due: Instant::now() + INTERVAL,
        error: None,
    };
    let outcome = py.detach(|| task(&mut observer));
    if let Some(error) = observer.error {
        return Err(error);
    }
    let value = outcome.or_raise()?;
    observer.report(py)?;
    Ok(value)
}
