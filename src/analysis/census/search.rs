//! Shares a range of soups out among threads.
//!
//! A cancelled search drops the soups in hand, since one may take minutes. What it keeps must still be
//! one range from the first soup, so that the caller can go on from there. So findings stay with their
//! range of soups until all those before it are done too.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::findings::{Findings, Lifespan};
use super::worker::{Job, Worker};
use crate::error::{ErrorKind, Result};
use crate::work::progress::{Meter, Unit};
use crate::work::threads::Threads;

/// A thread claims this many soups at a time.
const BATCH: u64 = 8;

/// A soup reports at least each millisecond, and mostly far more often. One in so many is passed on.
const REPORTS_PER_RELAY: u32 = 32;

/// The first soup is not dropped within so many reports, so a caller who breaks at once still gets on.
const REPORTS_FOR_FIRST_SOUP: u32 = 512;

/// The caller's pause between reports, while it waits for the last soups of its helpers.
const PAUSE: Duration = Duration::from_micros(200);

/// Searches the soups, or the first of them if the meter cancels, and tells which.
pub(super) fn run(
    job: &Job<'_>,
    soups: Range<u64>,
    threads: Threads,
    meter: &mut Meter<'_>,
) -> Result<(Findings, Range<u64>)> {
    let first = soups.start;
    let queue = Queue {
        job,
        next: AtomicU64::new(first),
        finished: Mutex::new([(first, (first, Findings::default()))].into()),
        helpers: AtomicU64::new(0),
        is_stopped: AtomicBool::new(false),
        soups,
    };
    queue.lead(&mut Worker::new(job)?, threads, meter)?;
    let (end, findings) = queue.finished().remove(&first).unwrap_or_default();
    Ok((findings, first..end))
}

/// The end and the findings of each range of finished soups, by its start. No two touch.
type Finished = BTreeMap<u64, (u64, Findings)>;

struct Queue<'a> {
    job: &'a Job<'a>,
    soups: Range<u64>,
    next: AtomicU64,
    /// It always has a range that starts at the first soup, though that may be empty.
    finished: Mutex<Finished>,
    /// How many helpers are at work.
    helpers: AtomicU64,
    is_stopped: AtomicBool,
}

impl Queue<'_> {
    fn finished(&self) -> MutexGuard<'_, Finished> {
        self.finished.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many soups are sure to be kept, and what another must beat to be among the longest-lived.
    fn kept(&self) -> (u64, Option<Lifespan>) {
        let (end, findings) = &self.finished()[&self.soups.start];
        (end - self.soups.start, findings.lifespan_to_beat())
    }

    fn claim(&self) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(BATCH).min(self.soups.end);
        let is_open = |start: u64| start < self.soups.end && !self.is_stopped.load(SeqCst);
        let start = self
            .next
            .fetch_update(SeqCst, SeqCst, |start| is_open(start).then(|| end(start)));
        start.ok().map(|start| start..end(start))
    }

    /// Joins the findings of some soups to those of their neighbours.
    fn finish(&self, soups: Range<u64>, mut findings: Findings) -> Result<()> {
        let (mut finished, mut end) = (self.finished(), soups.end);
        if let Some((later_end, later)) = finished.remove(&end) {
            findings.merge(&later)?;
            end = later_end;
        }
        match finished.range_mut(..=soups.start).next_back() {
            Some((_, (earlier_end, earlier))) if *earlier_end == soups.start => {
                earlier.merge(&findings)?;
                *earlier_end = end;
            }
            _ => _ = finished.insert(soups.start, (end, findings)),
        }
        Ok(())
    }

    /// Searches one batch, if one is left, and calls `report` now and then.
    fn work_once(&self, worker: &mut Worker<'_>, mut report: impl FnMut()) -> Result<bool> {
        let Some(batch) = self.claim() else {
            return Ok(false);
        };
        let (mut findings, mut end, to_beat) = (Findings::default(), batch.start, self.kept().1);
        for soup in batch.clone() {
            let mut reports = 0_u32;
            let observer = &mut |_| {
                reports = reports.wrapping_add(1);
                if reports.is_multiple_of(REPORTS_PER_RELAY) {
                    report();
                }
                let is_spared = soup == self.soups.start && reports < REPORTS_FOR_FIRST_SOUP;
                match self.is_stopped.load(SeqCst) && !is_spared {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            let count = |meter: &mut Meter<'_>| worker.count(soup, to_beat, &mut findings, meter);
            match Meter::observe(Unit::Generations, observer, count) {
                Err(error) if error.kind() == ErrorKind::Cancelled => break,
                outcome => outcome?,
            }
            end += 1;
        }
        if end > batch.start {
            self.finish(batch.start..end, findings)?;
        }
        Ok(true)
    }

    /// Tells the caller's observer, which may stop the search.
    fn report(&self, meter: &mut Meter<'_>) {
        meter.progress.done = self.kept().0.into();
        if !self.is_stopped.load(SeqCst) && meter.relay().is_break() {
            self.is_stopped.store(true, SeqCst);
        }
    }

    /// The caller's part: works, reports, and takes on helpers whenever the pool has some idle.
    fn lead(&self, worker: &mut Worker<'_>, threads: Threads, meter: &mut Meter<'_>) -> Result<()> {
        // Unless the search is stopped, this waits for the helpers, so it drops no soup of theirs.
        let _stopper = Stopper(&self.is_stopped);
        loop {
            let is_worth_sharing = self.soups.end.saturating_sub(self.next.load(SeqCst)) > BATCH;
            if let Some(team) = is_worth_sharing.then(|| threads.gather()).flatten() {
                let helpers = team.size() - 1;
                let mut outcomes = vec![Ok(()); helpers];
                let jobs = outcomes.iter_mut().map(|outcome| || *outcome = self.help());
                team.join_long(jobs, || self.lead(worker, threads.less(helpers), meter))?;
                return outcomes.into_iter().collect();
            }
            if !self.work_once(worker, || self.report(meter))? {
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
        let mut worker = Worker::new(self.job)?;
        while self.work_once(&mut worker, || {})? {}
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
