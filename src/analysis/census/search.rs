//! Searches a range of soups on several threads.
//!
//! A cancelled search drops the soups in hand, since one may take minutes. What it keeps must still be
//! one range from the first soup, so that the caller can go on from there. So findings stay with their
//! range of soups until all those before it are done too.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::findings::{Findings, Lifespan};
use super::worker::{Job, Worker};
use crate::analysis::queue::{self, Jobs, Turn};
use crate::error::Result;
use crate::work::progress::Meter;
use crate::work::threads::Threads;

/// The first soup is not dropped within so many reports, so a caller who breaks at once still gets on.
const REPORTS_FOR_FIRST_SOUP: u32 = 512;

/// Searches the soups, or the first of them if the meter cancels, and tells which.
pub(super) fn run(
    job: &Job<'_>,
    soups: Range<u64>,
    threads: Threads,
    meter: &mut Meter<'_>,
) -> Result<(Findings, Range<u64>)> {
    let first = soups.start;
    let search = Search {
        job,
        first,
        finished: Mutex::new([(first, (first, Findings::default()))].into()),
    };
    queue::run(&search, soups, threads, meter)?;
    let (end, findings) = search.finished().remove(&first).unwrap_or_default();
    Ok((findings, first..end))
}

/// The end and the findings of each range of finished soups, by its start. No two touch.
type Finished = BTreeMap<u64, (u64, Findings)>;

struct Search<'a> {
    job: &'a Job<'a>,
    first: u64,
    /// It always has a range that starts at the first soup, though that may be empty.
    finished: Mutex<Finished>,
}

impl Search<'_> {
    fn finished(&self) -> MutexGuard<'_, Finished> {
        self.finished.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many soups are sure to be kept, and what another must beat to be among the longest-lived.
    fn kept(&self) -> (u64, Option<Lifespan>) {
        let (end, findings) = &self.finished()[&self.first];
        (end - self.first, findings.lifespan_to_beat())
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
}

impl<'a> Jobs for Search<'a> {
    type Worker = Worker<'a>;

    const BATCH: u64 = 8;

    fn worker(&self) -> Result<Worker<'a>> {
        Worker::new(self.job)
    }

    fn work(&self, worker: &mut Worker<'a>, batch: Range<u64>, mut turn: Turn<'_>) -> Result<()> {
        let (mut findings, mut end, to_beat) = (Findings::default(), batch.start, self.kept().1);
        for soup in batch.clone() {
            let grace = u32::from(soup == self.first) * REPORTS_FOR_FIRST_SOUP;
            let count = |meter: &mut Meter<'_>| worker.count(soup, to_beat, &mut findings, meter);
            if turn.attempt(grace, count)?.is_none() {
                break;
            }
            end += 1;
        }
        if end > batch.start {
            self.finish(batch.start..end, findings)?;
        }
        Ok(())
    }

    fn done(&self) -> u64 {
        self.kept().0
    }
}
