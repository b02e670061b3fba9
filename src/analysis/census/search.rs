//! Shares a range of soups out among threads.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Census;
use super::findings::{Findings, Lifespan, Tally};
use crate::analysis::catalogue::{Catalogue, scratch_universe};
use crate::analysis::watch::{Verdict, watch};
use crate::engine::CHEAPEST_SPOT;
use crate::error::Result;
use crate::patch::Patch;
use crate::progress::Meter;
use crate::threads::Threads;
use crate::universe::Universe;

/// A thread claims this many soups at a time.
const BATCH: u64 = 8;

/// Few soups last this long, so the costly searches that begin here do not slow a census.
const FIRST_FULL_CHECK: u64 = 1 << 15;

/// How many contenders for the longest life a thread gathers before it times them.
const MAX_CONTENDERS: usize = 4096;

/// Searches the soups, or the first of them if the meter cancels, and tells which.
pub(super) fn run(
    census: &Census,
    soups: Range<u64>,
    meter: &mut Meter<'_>,
) -> Result<(Findings, Range<u64>)> {
    let queue = Queue {
        next: AtomicU64::new(soups.start),
        done: AtomicU64::new(0),
        is_closed: AtomicBool::new(false),
        soups,
    };
    let mut all = Worker::new(census)?;
    queue.lead(&mut all, Threads::new(census.threads), meter)?;
    all.time_contenders()?;
    Ok((all.findings, queue.soups.start..queue.next.into_inner()))
}

/// What one thread found, and the contenders that it has not timed.
type Share = Result<(Findings, Vec<Lifespan>)>;

/// Batches are claimed in order and always finished, so the soups that get done form one range.
struct Queue {
    soups: Range<u64>,
    next: AtomicU64,
    done: AtomicU64,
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

    /// Searches one batch, and tells how many soups are done. `None` if no batch is left.
    fn work_once(&self, worker: &mut Worker<'_>) -> Result<Option<u64>> {
        let Some(mut batch) = self.claim() else {
            return Ok(None);
        };
        let size = batch.end - batch.start;
        batch.try_for_each(|soup| worker.count(soup))?;
        Ok(Some(self.done.fetch_add(size, Relaxed) + size))
    }

    /// The caller's part: works, reports, and takes on helpers whenever the pool has some idle.
    fn lead(&self, worker: &mut Worker<'_>, threads: Threads, meter: &mut Meter<'_>) -> Result<()> {
        let _closer = Closer(&self.is_closed);
        loop {
            let is_worth_sharing = self.soups.end.saturating_sub(self.next.load(Relaxed)) > BATCH;
            if let Some(team) = is_worth_sharing.then(|| threads.gather()).flatten() {
                let (census, helpers) = (worker.census, team.size() - 1);
                let mut shares: Vec<Share> = vec![Ok(Default::default()); helpers];
                let jobs = shares.iter_mut().map(|share| || *share = self.help(census));
                team.join_long(jobs, || self.lead(worker, threads.less(helpers), meter))?;
                for share in shares {
                    let (findings, contenders) = share?;
                    worker.findings.merge(&findings)?;
                    worker.contenders.extend(contenders);
                }
                return Ok(());
            }
            let Some(done) = self.work_once(worker)? else {
                return Ok(());
            };
            meter.progress.done = done.into();
            if meter.relay().is_break() {
                return Ok(());
            }
        }
    }

    fn help(&self, census: &Census) -> Share {
        let _closer = Closer(&self.is_closed);
        let mut worker = Worker::new(census)?;
        while self.work_once(&mut worker)?.is_some() {}
        Ok((worker.findings, worker.contenders))
    }
}

/// A thread that stops for any reason, even a panic, stops them all.
struct Closer<'a>(&'a AtomicBool);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

struct Worker<'a> {
    census: &'a Census,
    life: Universe,
    catalogue: Catalogue,
    findings: Findings,
    /// Soups that may be among the longest-lived, each with the generation at which it was seen to
    /// have settled. The exact one costs a second run, which most turn out not to need.
    contenders: Vec<Lifespan>,
}

impl<'a> Worker<'a> {
    fn new(census: &'a Census) -> Result<Self> {
        Ok(Self {
            census,
            life: scratch_universe(&census.rule)?,
            catalogue: Catalogue::new(&census.rule)?,
            findings: Findings::default(),
            contenders: Vec::new(),
        })
    }

    fn load(&mut self, soup: u64) -> Result<()> {
        self.life.clear();
        self.life.set_generation(0);
        let rows = &self.census.soup_rows(soup);
        let half = rows.len() as i64 / 2;
        let (x, y) = (CHEAPEST_SPOT.x - half, CHEAPEST_SPOT.y - half);
        self.life.add_patch(Patch { x, y, rows })
    }

    fn watch(&mut self) -> Result<Verdict> {
        watch(
            &mut self.life,
            self.census.limits,
            FIRST_FULL_CHECK,
            &mut self.catalogue,
            &mut Meter::silent(),
        )
    }

    fn count(&mut self, soup: u64) -> Result<()> {
        self.load(soup)?;
        match self.watch()? {
            Verdict::Grows(_) => self.findings.growing.add(1, &[soup]),
            Verdict::Unknown => self.findings.unsettled.add(1, &[soup]),
            Verdict::Settled(scene) => {
                for object in scene.objects() {
                    let apgcode = self.catalogue.apgcode(&object.shape)?;
                    self.findings.add_object(
                        apgcode,
                        Tally {
                            count: 1,
                            sample: soup,
                        },
                    );
                }
                let generations = self.life.generation() as u64;
                if self.findings.has_room_for(Lifespan { soup, generations }) {
                    self.contenders.push(Lifespan { soup, generations });
                }
            }
        }
        if self.contenders.len() >= MAX_CONTENDERS {
            self.time_contenders()?;
        }
        Ok(())
    }

    fn time_contenders(&mut self) -> Result<()> {
        let mut contenders = std::mem::take(&mut self.contenders);
        contenders.sort_unstable_by_key(Lifespan::rank);
        for at_most in contenders {
            if !self.findings.has_room_for(at_most) {
                break;
            }
            self.load(at_most.soup)?;
            let start = self.life.clone();
            if let Verdict::Settled(scene) = self.watch()? {
                let onset = scene.onset(start, self.life.generation(), &mut Meter::silent())?;
                let generations = onset.0 as u64;
                self.findings.add_lifespans(&[Lifespan {
                    generations,
                    ..at_most
                }]);
            }
        }
        Ok(())
    }
}
