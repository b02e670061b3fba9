//! Shares a range of soups out among threads.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Census;
use super::findings::{Findings, Lifespan, Tally};
use crate::analysis::catalogue::{Catalogue, scratch_universe};
use crate::analysis::observer::Observer;
use crate::analysis::watch::{Verdict, watch};
use crate::error::Result;
use crate::patch::Patch;
use crate::universe::Universe;

/// A thread claims this many soups at a time.
const BATCH: u64 = 8;

/// Few soups last this long, so the costly searches that begin here do not slow a census.
const FIRST_FULL_CHECK: u64 = 1 << 15;

/// How many contenders for the longest life a thread gathers before it times them.
const MAX_CONTENDERS: usize = 4096;

type Callback<'a> = dyn FnMut(u64) -> ControlFlow<()> + 'a;

/// Searches the soups, or the first of them if the observer breaks, and tells which.
pub(super) fn run(
    census: &Census,
    soups: Range<u64>,
    observer: &mut Callback<'_>,
) -> Result<(Findings, Range<u64>)> {
    let queue = Queue {
        next: AtomicU64::new(soups.start),
        done: AtomicU64::new(0),
        is_closed: AtomicBool::new(false),
        soups,
    };
    let mut all = Worker::new(census)?;
    for share in share_out(census, &queue, observer) {
        let (findings, contenders) = share?;
        all.findings.merge(&findings)?;
        all.contenders.extend(contenders);
    }
    all.time_contenders()?;
    Ok((all.findings, queue.soups.start..queue.next.into_inner()))
}

/// What one thread found, and the contenders that it has not timed.
type Share = Result<(Findings, Vec<Lifespan>)>;

#[cfg(feature = "threads")]
fn share_out(census: &Census, queue: &Queue, observer: &mut Callback<'_>) -> Vec<Share> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if census.threads == 0 {
        cores
    } else {
        census.threads.min(8 * cores)
    };
    let batches = queue
        .soups
        .end
        .saturating_sub(queue.soups.start)
        .div_ceil(BATCH);
    let helpers = batches.min(threads as u64).saturating_sub(1) as usize;
    // The caller's thread works too, so a system that grants no more only costs time.
    let pool = (helpers > 0).then(|| rayon::ThreadPoolBuilder::new().num_threads(helpers).build());
    let Some(Ok(pool)) = pool else {
        return vec![queue.drain(census, observer)];
    };
    let mut shares = vec![Ok(Default::default()); helpers];
    let own = pool.in_place_scope(|scope| {
        for share in &mut shares {
            scope.spawn(move |_| *share = queue.drain(census, &mut |_| ControlFlow::Continue(())));
        }
        queue.drain(census, observer)
    });
    shares.push(own);
    shares
}

#[cfg(not(feature = "threads"))]
fn share_out(census: &Census, queue: &Queue, observer: &mut Callback<'_>) -> Vec<Share> {
    vec![queue.drain(census, observer)]
}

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

    /// Works until no batch is left. A thread that stops for any reason stops them all.
    fn drain(&self, census: &Census, observer: &mut Callback<'_>) -> Share {
        let _closer = Closer(&self.is_closed);
        let mut worker = Worker::new(census)?;
        while let Some(mut batch) = self.claim() {
            let size = batch.end - batch.start;
            batch.try_for_each(|soup| worker.count(soup))?;
            if observer(self.done.fetch_add(size, Relaxed) + size).is_break() {
                break;
            }
        }
        Ok((worker.findings, worker.contenders))
    }
}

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
        // In the middle of a tile, a soup that dies young wakes no other.
        self.life.add_patch(Patch { x: 16, y: 16, rows })
    }

    fn watch(&mut self) -> Result<Verdict> {
        watch(
            &mut self.life,
            self.census.limits,
            FIRST_FULL_CHECK,
            &mut self.catalogue,
            &mut Observer::default(),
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
                let onset = scene.onset(start, self.life.generation(), &mut Observer::default())?;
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
