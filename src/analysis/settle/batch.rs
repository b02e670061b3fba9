//! Settling many patterns at once.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Ash, objects, search};
use crate::analysis::cells::minus;
use crate::analysis::driver::Driver;
use crate::analysis::fate::small::{self, Snapshots};
use crate::analysis::identify::{Identity, generation_after};
use crate::analysis::limits::Limits;
use crate::analysis::objects::ShapeCache;
use crate::analysis::queue::{self, Jobs, Turn};
use crate::analysis::scratch::{require_plane, scratch_universe};
use crate::engine::CHEAPEST_SPOT;
use crate::error::{Error, Result};
use crate::plane::geometry::Rect;
use crate::plane::patch::Patch;
use crate::rule::Rule;
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit};
use crate::work::threads::Threads;

/// The short cut moves a pattern, and so takes none that might meet the end of the plane.
const NEAR: Rect = Rect::new(-(1 << 60), -(1 << 60), 1 << 61, 1 << 61);

/// What [`settle_or_identify`](super::settle_or_identify) gives for each of the patterns, in order.
///
/// Small patterns are settled several times faster than by one call each. They are shared out among
/// at most so many `threads`, or with 0 one on each core. `observer` is told how many are done.
///
/// ```
/// use std::ops::ControlFlow;
/// use lifeplane::analysis::{self, Limits};
/// use lifeplane::{Universe, patterns};
///
/// let batch = [patterns::r_pentomino(), patterns::gosper_gun()].map(Universe::from);
/// let fates = analysis::settle_all(&batch, Limits::default(), 0, |_| ControlFlow::Continue(()))?;
/// assert!(fates[0].as_ref().is_ok_and(|ash| ash.generation() == 1103));
/// assert!(fates[1].as_ref().is_err_and(|gun| gun.period() == Some(30)));
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// As [`settle_with`](super::settle_with), for any one pattern. The message gives its index.
pub fn settle_all(
    patterns: &[Universe],
    limits: Limits,
    threads: usize,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Vec<Result<Ash, Identity>>> {
    for (index, pattern) in patterns.iter().enumerate() {
        require_plane(pattern.rule()).map_err(|error| at(index, error))?;
    }
    let batch = Batch {
        patterns,
        limits,
        answers: patterns.iter().map(|_| OnceLock::new()).collect(),
        done: AtomicU64::new(0),
    };
    Meter::observe(Unit::Soups, &mut observer, |meter| {
        meter.expect(patterns.len() as u128);
        let all = 0..patterns.len() as u64;
        queue::run(&batch, all, Threads::new(threads), meter)
    })?;
    let answers = batch.answers.into_iter().map(OnceLock::into_inner);
    answers.collect::<Option<_>>().ok_or_else(Error::cancelled)
}

fn at(index: usize, error: Error) -> Error {
    error.after(format_args!("pattern {index}"))
}

struct Batch<'a> {
    patterns: &'a [Universe],
    limits: Limits,
    answers: Vec<OnceLock<Result<Ash, Identity>>>,
    done: AtomicU64,
}

impl Jobs for Batch<'_> {
    type Worker = Worker;

    /// A few slow patterns are to be shared out too.
    const BATCH: u64 = 1;

    fn worker(&self) -> Result<Worker> {
        Worker::new(&Rule::LIFE)
    }

    fn work(&self, worker: &mut Worker, batch: Range<u64>, mut turn: Turn<'_>) -> Result<()> {
        let index = batch.start as usize;
        let pattern = &self.patterns[index];
        let answer = turn.attempt(0, |meter| worker.settle(pattern, self.limits, meter));
        if let Some(answer) = answer.map_err(|error| at(index, error))? {
            _ = self.answers[index].set(answer);
            self.done.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}

/// What one thread keeps while the rule stays the same.
struct Worker {
    life: Universe,
    snapshots: Snapshots,
    shapes: ShapeCache,
}

impl Worker {
    fn new(rule: &Rule) -> Result<Self> {
        Ok(Self {
            life: scratch_universe(rule)?,
            snapshots: Snapshots::default(),
            shapes: ShapeCache::new(rule)?,
        })
    }

    fn settle(
        &mut self,
        pattern: &Universe,
        limits: Limits,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Ash, Identity>> {
        if pattern.rule() != self.life.rule() {
            *self = Self::new(pattern.rule())?;
        }
        if let Some(ash) = self.short_cut(pattern, limits, meter)? {
            return Ok(Ok(ash));
        }
        let shapes = &mut ShapeCache::new(pattern.rule())?;
        search(pattern.try_clone()?, limits, shapes, meter)
    }

    fn short_cut(
        &mut self,
        pattern: &Universe,
        limits: Limits,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Ash>> {
        let bounds = pattern.bounds().unwrap_or_default();
        if pattern.population() > small::MAX_POPULATION || !NEAR.covers(bounds) {
            return Ok(None);
        }
        let shift = minus(bounds.center(), CHEAPEST_SPOT);
        self.life.clear();
        self.life.set_generation(0);
        self.life.add_patches(Rect::PLANE, &|visit| {
            pattern.for_each_patch(bounds, |patch| {
                let (x, y) = (patch.x - shift.x, patch.y - shift.y);
                visit(Patch { x, y, ..patch })
            })
        })?;
        let driver = &mut Driver::new(limits, 0, meter);
        let found = small::of_small(
            &mut self.life,
            &mut self.snapshots,
            &mut self.shapes,
            driver,
        )?;
        let Some((mut scene, onset)) = found else {
            return Ok(None);
        };
        scene.shift(shift);
        Ok(Some(Ash {
            generation: generation_after(pattern.generation(), onset)?,
            objects: objects(&scene, onset, &self.shapes, meter)?,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Census;

    #[test]
    fn nearly_every_soup_takes_the_short_cut() {
        let (census, mut worker) = (Census::new("demo"), Worker::new(&Rule::LIFE).unwrap());
        let is_cut_short = |&number: &u64| {
            let soup = census.soup(number).into();
            let ash = worker.short_cut(&soup, Limits::AUTO, &mut Meter::silent());
            ash.unwrap().is_some()
        };
        assert!((0..100).filter(is_cut_short).count() >= 99);
    }
}
