//! Recognises guns and puffers: an engine that repeats, and streams of objects that leave it.
//!
//! This file guesses at the period and the engine's displacement. `proof` then shows that the guess
//! holds for ever, or rejects it.

mod proof;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use proof::{Steady, Stream};

use super::catalogue::{Catalogue, scratch_universe, short_stepper};
use super::cells::{REACH, clusters, distance, minus, plus, sorted_cells};
use super::limits::Limits;
use super::scene::Scene;
use crate::error::Result;
use crate::geometry::Point;
use crate::motion::Motion;
use crate::patch::Patch;
use crate::progress::Meter;
use crate::universe::Universe;

/// The population repeats sooner than the cells do when a symmetry hides the difference.
const PERIOD_MULTIPLES: [u64; 5] = [1, 2, 3, 4, 6];

/// The generations between samples of the population. Gliders need a multiple of four anyway.
const SAMPLING_STEP: u64 = 4;

/// Sampling is cut short at this many cells times samples, so that a large pattern cannot stall.
const MAX_SAMPLING_WORK: u64 = 1 << 26;

/// A wider pattern would overflow the arithmetic of the proof.
const MAX_SPAN: u64 = 1 << 40;

/// How many displacements are tried, and the radius of the cells that suggest them.
const MAX_SHIFTS: usize = 16;
const LANDMARK_RADIUS: u64 = 16;

/// The longest period of an object that is taken for output, and not for the engine.
const PLAIN_PERIOD: u64 = 32;

/// How many places are tried for a clean cut across a stream.
const MAX_CUTS: u64 = 16;

pub(super) struct Growth {
    /// The least period of the engine, and its displacement.
    pub motion: Motion,
    /// How many of each object it makes in one period.
    pub output: BTreeMap<String, u64>,
}

/// Shows that a pattern which began at `home` has become a gun or a puffer, if it can.
pub(super) fn prove(
    life: &Universe,
    home: Point,
    limits: Limits,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Option<Growth>> {
    let age = life.generation() as u64;
    let Some(base_period) = population_period(life, limits, meter)? else {
        return Ok(None);
    };
    let before = sorted_cells(life);
    if before.iter().any(|&cell| distance(cell, home) > MAX_SPAN) {
        return Ok(None);
    }
    let front = find_front(&before, home, catalogue)?;
    for period in PERIOD_MULTIPLES.map(|multiple| multiple * base_period) {
        if period > age / 4 {
            break;
        }
        let after = cells_after(life, period)?;
        let mut engines = vec![(home, Point::default())];
        if let Some(front) = front {
            engines
                .extend(likely_shifts(front, &before, &after, period).map(|shift| (front, shift)));
        }
        for (centre, shift) in engines {
            meter.report()?;
            let motion = Motion { shift, period };
            if let Some(steady) = Steady::prove(&before, &after, centre, motion)
                && let Some(mut output) = count_output(&steady, catalogue, meter)?
            {
                let motion = least_motion(life, &before, &steady)?;
                output
                    .values_mut()
                    .for_each(|count| *count /= period / motion.period);
                return Ok((motion.period <= limits.period()).then_some(Growth { motion, output }));
            }
        }
    }
    Ok(None)
}

fn cells_after(life: &Universe, generations: u64) -> Result<Vec<Point>> {
    let mut life = life.try_clone()?;
    life.advance(generations.into())?;
    Ok(sorted_cells(&life))
}

/// The least multiple of the sampling step at which the population keeps gaining the same.
fn population_period(
    life: &Universe,
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Result<Option<u64>> {
    let affordable = MAX_SAMPLING_WORK / (life.population() as u64).max(1);
    let samples = life.generation() as u64 / 8 / SAMPLING_STEP;
    let samples = samples.min(3 * limits.period()).min(affordable);
    let mut life = short_stepper(life)?;
    let mut populations = Vec::new();
    for _ in 0..samples {
        let population = life.population();
        if population > limits.population().into() {
            return Ok(None);
        }
        populations.push(population);
        life.advance_aside(SAMPLING_STEP.into(), meter)?;
    }
    let gains_steadily = |&lag: &usize| {
        populations
            .windows(2 * lag + 1)
            .all(|span| span[0] < span[lag] && span[0] + span[2 * lag] == 2 * span[lag])
    };
    let lag = (1..=populations.len() / 3).find(gains_steadily);
    Ok(lag.map(|lag| lag as u64 * SAMPLING_STEP))
}

/// The furthest cell from `home` that is no part of a plain object, and so probably of the engine.
fn find_front(cells: &[Point], home: Point, catalogue: &mut Catalogue) -> Result<Option<Point>> {
    let tip = |cluster: &[Point]| {
        cluster
            .iter()
            .copied()
            .max_by_key(|&cell| distance(cell, home))
    };
    let mut clusters = clusters(cells, REACH);
    clusters.sort_by_cached_key(|cluster| Reverse(tip(cluster).map(|cell| distance(cell, home))));
    for cluster in clusters {
        if catalogue.track(&cluster, PLAIN_PERIOD)?.is_none() {
            return Ok(tip(&cluster));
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
fn least_motion(life: &Universe, before: &[Point], steady: &Steady) -> Result<Motion> {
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
            if around(&cells_after(life, period)?, plus(steady.centre, shift)) == engine {
                return Ok(Motion { shift, period });
            }
        }
    }
    Ok(steady.motion)
}

/// Counts the objects that cross the counting radius in one period, if every stream consists of objects.
fn count_output(
    steady: &Steady,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Option<BTreeMap<String, u64>>> {
    let is_out = |cell: Point| distance(cell, Point::default()) > steady.counting_radius();
    let mut output = BTreeMap::new();
    for stream in steady.streams.iter().filter(|stream| stream.is_fed) {
        let Some(scene) = survey_stream(stream, steady, catalogue, meter)? else {
            return Ok(None);
        };
        for object in scene.objects() {
            if !is_out(object.origin) && is_out(plus(object.origin, stream.drift)) {
                *output
                    .entry(catalogue.apgcode(&object.shape)?.to_owned())
                    .or_default() += 1;
            }
        }
    }
    Ok((!output.is_empty()).then_some(output))
}

/// The stream as objects of its own velocity. The edge of the core cuts through some, so this
/// trims the near end in several ways until the rest stands alone.
fn survey_stream(
    stream: &Stream,
    steady: &Steady,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Option<Scene>> {
    let period = steady.motion.period;
    let shift = plus(stream.drift, steady.motion.shift);
    let velocity = Motion { shift, period }.velocity();
    let is_within = |radius: u64| move |cell: &Point| distance(*cell, Point::default()) <= radius;
    let mut life = scratch_universe(catalogue.rule())?;
    for reach in [REACH, 1] {
        let pieces = clusters(&stream.cells, reach);
        for cut in (1..=MAX_CUTS).map(|inset| steady.core + 2 * inset) {
            let (trimmed, kept): (Vec<_>, Vec<_>) = pieces
                .iter()
                .partition(|piece| piece.iter().any(is_within(cut)));
            if !trimmed
                .into_iter()
                .flatten()
                .all(is_within(steady.core + steady.horizon))
            {
                break;
            }
            life.clear();
            for &cell in kept.into_iter().flatten() {
                life.add_patch(Patch::cell(cell))?;
            }
            for history in [0, period] {
                if let Some(scene) = Scene::survey(&life, history, period, catalogue, meter)? {
                    let is_in_step = matches!(scene.velocity_classes(), [only] if only[0].motion().velocity() == velocity);
                    return Ok(is_in_step.then_some(scene));
                }
            }
        }
    }
    Ok(None)
}
