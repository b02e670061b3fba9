//! Does a pattern grow for ever, as a gun, a puffer or a wickstretcher does: by an engine that
//! repeats, and streams that leave it?
//!
//! `population` guesses the period, and this file the engine's displacement. `proof` then shows that
//! the guess holds for ever, or rejects it, and `output` says what the streams are made of. Where
//! nothing is proved, `measure` says what the populations suggest.

mod measure;
mod output;
mod population;
mod proof;

use std::cmp::Reverse;

pub use measure::Growth;
pub(super) use measure::measure;
use output::Output;
pub(super) use output::Products;
pub(super) use population::{linear_code, population_period};
use proof::Steady;

use super::cells::{REACH, clusters, distance, listed, minus, plus};
use super::driver::Driver;
use super::limits::Limits;
use super::objects::ShapeCache;
use super::recurrence::Recurrence;
use crate::error::Result;
use crate::plane::geometry::{Point, Rect};
use crate::plane::motion::Motion;
use crate::universe::Universe;

/// The population repeats sooner than the cells do when a symmetry hides the difference, or
/// when the output has a period of its own.
const PERIOD_MULTIPLES: [u64; 6] = [1, 2, 3, 4, 5, 6];

/// A wider pattern would overflow the arithmetic of the proof.
const MAX_SPAN: u64 = 1 << 40;

/// How many displacements are tried, and the radius of the cells that suggest them.
const MAX_SHIFTS: usize = 16;
const LANDMARK_RADIUS: u64 = 16;

/// The longest period of an object that is taken for output, and not for the engine.
const PLAIN_PERIOD: u64 = 32;

/// A front counts as spreading if it takes fewer generations than this for a cell. A switch engine
/// takes 12.
const SLOWEST_FRONT: u64 = 16;

/// The radius about a front within which a ship is looked for.
const LARGEST_SHIP: u64 = 128;

/// What a pattern that grows for ever has been proved to be.
pub(super) struct LinearGrowth {
    /// The least period of the engine, and its displacement.
    pub motion: Motion,
    /// How many of each object it makes in one period.
    pub output: Products,
    /// Whether what it makes is all of one piece.
    pub has_wick: bool,
    /// The engine without the debris of its start, and a period of its gain in population.
    alone: Universe,
    population_period: u64,
}

impl LinearGrowth {
    pub fn code(&self, driver: &mut Driver<'_, '_>) -> Result<Option<String>> {
        // Taking the debris away may have taken a spark too, which makes the first period differ.
        let period = self.population_period;
        match driver.advanced(&self.alone, period.into())? {
            Some(later) => linear_code(&later, period, driver),
            None => Ok(None),
        }
    }
}

/// Shows that a pattern which began at `home` grows steadily for ever, if it can. Its population has
/// been seen to gain the same in every `population_period` generations.
pub(super) fn prove(
    life: &Universe,
    home: Point,
    population_period: u64,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<LinearGrowth>> {
    let age = life.generation() as u64;
    let before = listed(life, driver.meter)?;
    if before.iter().any(|&cell| distance(cell, home) > MAX_SPAN) {
        return Ok(None);
    }
    // An engine may look plain between its puffs.
    let furthest = || {
        before
            .iter()
            .copied()
            .max_by_key(|&cell| distance(cell, home))
    };
    let front = find_front(&before, home, shapes, driver)?.or_else(furthest);
    for period in PERIOD_MULTIPLES.map(|multiple| multiple * population_period) {
        if period > age / 4 {
            break;
        }
        let Some(later) = driver.advanced(life, period.into())? else {
            break;
        };
        let after = listed(&later, driver.meter)?;
        let mut engines = vec![(home, Point::default())];
        if let Some(front) = front {
            engines
                .extend(likely_shifts(front, &before, &after, period).map(|shift| (front, shift)));
        }
        for (centre, shift) in engines {
            let motion = Motion { shift, period };
            if let Some(steady) = Steady::prove(&before, &after, centre, motion, driver.meter)?
                && let Some(mut output) = Output::of(&steady, shapes, driver)?
            {
                let motion = least_motion(life, &before, &steady, driver)?;
                (output.counts.values_mut()).for_each(|count| *count /= period / motion.period);
                return Ok(Some(LinearGrowth {
                    motion,
                    alone: output.without_debris(life, &steady)?,
                    output: output.counts,
                    has_wick: output.has_wick,
                    population_period: period,
                }));
            }
        }
    }
    Ok(None)
}

/// Whether something that is no ship has kept moving away from `home` all this time, as a puffer or a
/// replicator does.
pub(super) fn is_spreading(
    life: &Universe,
    home: Rect,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<bool> {
    let near = home.expanded(life.generation() as u64 / SLOWEST_FRONT);
    let mut cells = listed(life, driver.meter)?;
    cells.retain(|&cell| !near.contains(cell));
    let Some(front) = find_front(&cells, home.top_left(), shapes, driver)? else {
        return Ok(false);
    };
    let around = life.cropped(Rect::from_corners(front, front).expanded(LARGEST_SHIP))?;
    let mut search = Recurrence::hasty(&around, u128::MAX)?;
    Ok(search.search(Limits::AUTO.period(), driver)?.is_none())
}

/// The furthest cell from `home` that is no part of a plain object, and so probably of the engine.
fn find_front(
    cells: &[Point],
    home: Point,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<Point>> {
    let tip = |cluster: &[Point]| {
        cluster
            .iter()
            .copied()
            .max_by_key(|&cell| distance(cell, home))
    };
    let mut clusters = clusters(cells, REACH, driver.meter)?;
    clusters.sort_by_cached_key(|cluster| Reverse(tip(cluster).map(|cell| distance(cell, home))));
    for cluster in &clusters {
        if shapes.track(cluster, PLAIN_PERIOD, driver)?.is_none() {
            return Ok(tip(cluster));
        }
    }
    Ok(None)
}

/// The displacements that carry the cells around `front` onto live cells.
fn likely_shifts(
    front: Point,
    before: &[Point],
    after: &[Point],
    period: u64,
) -> impl Iterator<Item = Point> {
    let within = move |radius: u64| move |cell: &Point| distance(*cell, front) <= radius;
    let landmark: Vec<Point> = before
        .iter()
        .copied()
        .filter(within(LANDMARK_RADIUS))
        .collect();
    let shifts = after
        .iter()
        .copied()
        .filter(within(period))
        .map(move |cell| minus(cell, front));
    shifts
        .filter(move |&shift| {
            landmark
                .iter()
                .all(|&cell| after.binary_search(&plus(cell, shift)).is_ok())
        })
        .take(MAX_SHIFTS)
}

/// The proof needs a period of the engine and of its output at once. The engine's may be less.
fn least_motion(
    life: &Universe,
    before: &[Point],
    steady: &Steady,
    driver: &mut Driver<'_, '_>,
) -> Result<Motion> {
    let Motion { shift, period } = steady.motion;
    let around = |cells: &[Point], centre: Point| -> Vec<Point> {
        let near = cells
            .iter()
            .filter(|&&cell| distance(cell, centre) <= steady.counting_radius());
        near.map(|&cell| minus(cell, centre)).collect()
    };
    let engine = around(before, steady.centre);
    for parts in (2..=period as i64).rev() {
        if [period as i64, shift.x, shift.y]
            .iter()
            .all(|whole| whole % parts == 0)
        {
            let (shift, period) = (
                Point::new(shift.x / parts, shift.y / parts),
                period / parts as u64,
            );
            let after = listed(&driver.replayed(life, period.into())?, driver.meter)?;
            if around(&after, plus(steady.centre, shift)) == engine {
                return Ok(Motion { shift, period });
            }
        }
    }
    Ok(steady.motion)
}
