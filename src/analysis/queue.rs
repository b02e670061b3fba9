//! Shares a range of numbered jobs out among threads, while the caller's thread reports progress.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::error::{ErrorKind, Result};
use crate::work::progress::{Meter, Unit};
use crate::work::threads::Threads;

/// A job reports at least each millisecond, and mostly far more often. One in so many is passed on.
const REPORTS_PER_RELAY: u32 = 32;

/// The caller's pause between reports, while it waits for the last jobs of its helpers.
const PAUSE: Duration = Duration::from_micros(200);

/// What the threads are to do.
pub(super) trait Jobs: Sync {
    /// What a thread keeps from one job to the next.
    type Worker;

    /// A thread claims this many jobs at a time.
    const BATCH: u64;

    fn worker(&self) -> Result<Self::Worker>;

    /// Does each job of a batch through [`Turn::attempt`], until one is dropped.
    fn work(&self, worker: &mut Self::Worker, batch: Range<u64>, turn: Turn<'_>) -> Result<()>;

    /// How many jobs are done, for the caller's observer.
    fn done(&self) -> u64;
}

/// A thread's link to the others while it works on a batch.
pub(super) struct Turn<'a> {
    is_stopped: &'a AtomicBool,
    report: &'a mut dyn FnMut(),
}

impl Turn<'_> {
    /// Does one job, or drops it if the queue is stopped, though not within `grace` of its reports.
    pub fn attempt<T>(
        &mut self,
        grace: u32,
        job: impl FnOnce(&mut Meter<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut reports = 0_u32;
        let observer = &mut |_| {
            reports = reports.wrapping_add(1);
            if reports.is_multiple_of(REPORTS_PER_RELAY) {
                (self.report)();
            }
            match self.is_stopped.load(SeqCst) && reports >= grace {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        match Meter::observe(Unit::Generations, observer, job) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}

/// Does the jobs with these numbers, or some of them if the meter cancels, which is no error.
pub(super) fn run<J: Jobs>(
    jobs: &J,
    numbers: Range<u64>,
    threads: Threads,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let queue = Queue {
        jobs,
        next: AtomicU64::new(numbers.start),
        end: numbers.end,
        helpers: AtomicU64::new(0),
        is_stopped: AtomicBool::new(false),
    };
    queue.lead(&mut jobs.worker()?, threads, meter)
}

struct Queue<'a, J> {
    jobs: &'a J,
    next: AtomicU64,
    end: u64,
    /// How many helpers are at work.
    helpers: AtomicU64,
    is_stopped: AtomicBool,
}

impl<J: Jobs> Queue<'_, J> {
    /// Does one batch, if one is left, and calls `report` now and then.
    fn work_once(&self, worker: &mut J::Worker, report: &mut dyn FnMut()) -> Result<bool> {
        let is_stopped = &self.is_stopped;
        let end = |start: u64| start.saturating_add(J::BATCH).min(self.end);
        let claim = |start: u64| (start < self.end && !is_stopped.load(SeqCst)).then(|| end(start));
        let Ok(start) = self.next.fetch_update(SeqCst, SeqCst, claim) else {
            return Ok(false);
        };
        (self.jobs).work(worker, start..end(start), Turn { is_stopped, report })?;
        Ok(true)
    }

    /// Tells the caller's observer, which may stop the queue.
    fn report(&self, meter: &mut Meter<'_>) {
        meter.progress.done = self.jobs.done().into();
        if !self.is_stopped.load(SeqCst) && meter.relay().is_break() {
            self.is_stopped.store(true, SeqCst);
        }
    }

    /// The caller's part: works, reports, and takes on helpers whenever the pool has some idle.
    fn lead(&self, worker: &mut J::Worker, threads: Threads, meter: &mut Meter<'_>) -> Result<()> {
        // Unless the queue is stopped, this waits for the helpers, so it drops no job of theirs.
        let _stopper = Stopper(&self.is_stopped);
        loop {
            let is_worth_sharing = self.end.saturating_sub(self.next.load(SeqCst)) > J::BATCH;
            if let Some(team) = is_worth_sharing.then(|| threads.gather()).flatten() {
                let helpers = team.size() - 1;
                let mut outcomes = vec![Ok(()); helpers];
                let jobs = outcomes.iter_mut().map(|outcome| || *outcome = self.help());
                team.join_long(jobs, || self.lead(worker, threads.less(helpers), meter))?;
                return outcomes.into_iter().collect();
            }
            if !self.work_once(worker, &mut || self.report(meter))? {
                while self.helpers.load(SeqCst) > 0 && !self.is_stopped.load(SeqCst) {
                    std::thread::sleep(PAUSE);
                    self.report(meter);
                }
                return Ok(());
            }
            self.report(meter);
        }
    }

    fn help(&self) -> Result<()> {
        self.helpers.fetch_add(1, SeqCst);
        let stopper = Stopper(&self.is_stopped);
        let mut worker = self.jobs.worker()?;
        while self.work_once(&mut worker, &mut || {})? {}
        stopper.disarm();
        self.helpers.fetch_sub(1, SeqCst);
        Ok(())
    }
}

/// A thread that fails, even by a panic, stops them all.
struct Stopper<'a>(&'a AtomicBool);

impl Stopper<'_> {
    fn disarm(self) {
        std::mem::forget(self);
    }
}

impl Drop for Stopper<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}
