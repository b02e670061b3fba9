//! Shares a range of soups out among threads.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::Census;
use super::findings::{Findings, Lifespan};
use super::worker::{Maker, Worker};
use crate::error::Result;
use crate::progress::{Meter, Unit};
use crate::threads::Threads;

/// A thread claims this many soups at a time.
const BATCH: u64 = 8;

/// A soup reports at least each millisecond, and mostly far more often. One in so many is passed on.
const REPORTS_PER_RELAY: u32 = 32;

/// The caller's pause between reports, while it waits for the last soups of its helpers.
const PAUSE: Duration = Duration::from_micros(200);

/// Searches the soups, or the first of them if the meter cancels, and tells which.
pub(super) fn run(
    census: &Census,
    make: Option<&Maker<'_>>,
    soups: Range<u64>,
    meter: &mut Meter<'_>,
) -> Result<(Findings, Range<u64>)> {
    let queue = Queue {
        next: AtomicU64::new(soups.start),
        done: AtomicU64::new(0),
        helpers: AtomicU64::new(0),
        is_closed: AtomicBool::new(false),
        soups,
    };
    let mut all = Worker::new(census, make)?;
    let mut relay = Relay {
        queue: &queue,
        meter,
        is_cancelled: false,
    };
    queue.lead(&mut all, Threads::new(census.threads), &mut relay)?;
    relay.during(|meter| all.time_contenders(meter))?;
    Ok((all.findings, queue.soups.start..queue.next.into_inner()))
}

/// What one thread found, and the contenders that it has not timed.
type Share = Result<(Findings, Vec<Lifespan>)>;

/// Keeps the caller's observer informed. Once that breaks, no more soups are begun.
struct Relay<'a, 'm> {
    queue: &'a Queue,
    meter: &'a mut Meter<'m>,
    is_cancelled: bool,
}

impl Relay<'_, '_> {
    fn report(&mut self) {
        self.meter.progress.done = self.queue.done.load(Relaxed).into();
        if !self.is_cancelled && self.meter.relay().is_break() {
            self.is_cancelled = true;
            self.queue.is_closed.store(true, Relaxed);
        }
    }

    /// Reports during `work`, which always runs to its end.
    fn during<T>(&mut self, work: impl FnOnce(&mut Meter<'_>) -> T) -> T {
        let mut reports = 0;
        let observer = &mut |_| {
            reports = (reports + 1) % REPORTS_PER_RELAY;
            if reports == 0 {
                self.report();
            }
            ControlFlow::Continue(())
        };
        Meter::observe(Unit::Generations, observer, work)
    }
}

/// Batches are claimed in order and always finished, so the soups that get done form one range.
struct Queue {
    soups: Range<u64>,
    next: AtomicU64,
    done: AtomicU64,
    /// How many helpers are at work.
    helpers: AtomicU64,
    is_closed: AtomicBool,
}

impl Queue {
    fn claim(&self) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(BATCH).min(self.soups.end);
        let is_open = |start: u64| start < self.soups.end && !self.is_closed.load(Relaxed);
        let start = self
            .next
            .fetch_update(Relaxed, Relaxed, |start| is_open(start).then(|| end(start)));
        start.ok().map(|start| start..end(start))
    }

    /// Searches one batch, if one is left.
    fn work_once(&self, worker: &mut Worker<'_>, meter: &mut Meter<'_>) -> Result<bool> {
        let Some(mut batch) = self.claim() else {
            return Ok(false);
        };
        let size = batch.end - batch.start;
        batch.try_for_each(|soup| worker.count(soup, meter))?;
        self.done.fetch_add(size, Relaxed);
        Ok(true)
    }

    /// The caller's part: works, reports, and takes on helpers whenever the pool has some idle.
    fn lead(
        &self,
        worker: &mut Worker<'_>,
        threads: Threads,
        relay: &mut Relay<'_, '_>,
    ) -> Result<()> {
        let _closer = Closer(self, 0);
        loop {
            let is_worth_sharing = self.soups.end.saturating_sub(self.next.load(Relaxed)) > BATCH;
            if let Some(team) = is_worth_sharing.then(|| threads.gather()).flatten() {
                let (census, make, helpers) = (worker.census, worker.make, team.size() - 1);
                let mut shares: Vec<Share> = vec![Ok(Default::default()); helpers];
                let jobs = shares
                    .iter_mut()
                    .map(|share| || *share = self.help(census, make));
                team.join_long(jobs, || self.lead(worker, threads.less(helpers), relay))?;
                for share in shares {
                    let (findings, contenders) = share?;
                    worker.findings.merge(&findings)?;
                    worker.contenders.extend(contenders);
                }
                return Ok(());
            }
            if !relay.during(|meter| self.work_once(worker, meter))? {
                while self.helpers.load(Relaxed) > 0 {
                    std::thread::sleep(PAUSE);
                    relay.report();
                }
                return Ok(());
            }
            relay.report();
        }
    }

    fn help(&self, census: &Census, make: Option<&Maker<'_>>) -> Share {
        self.helpers.fetch_add(1, Relaxed);
        let _closer = Closer(self, 1);
        let mut worker = Worker::new(census, make)?;
        while self.work_once(&mut worker, &mut Meter::silent())? {}
        Ok((worker.findings, worker.contenders))
    }
}

/// A thread that stops for any reason, even a panic, stops them all. The number is its part in the
/// count of helpers.
struct Closer<'a>(&'a Queue, u64);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        self.0.is_closed.store(true, Relaxed);
        self.0.helpers.fetch_sub(self.1, Relaxed);
    }
}
