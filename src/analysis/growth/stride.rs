//! Guesses the period of a growing pattern from its population.

use crate::analysis::catalogue::short_stepper;
use crate::analysis::codes;
use crate::error::Result;
use crate::progress::Meter;
use crate::universe::Universe;

/// The generations between samples. Gliders need a multiple of four anyway.
const STEP: u64 = 4;

/// A multiple of the periods of common output, whose swings so drop out of the gain over one leap.
const LEAP: u64 = 480;

/// Two moments are taken to be a period apart if the gains of so many leaps after them are equal.
const GAINS: usize = 4;

/// The samples that give those gains for every step within a leap.
const SAMPLES: u64 = (GAINS as u64 + 1) * LEAP / STEP;

/// Sampling is given up at this many cells times samples, so that a large pattern cannot stall.
const MAX_WORK: u64 = 1 << 26;

/// A proof needs a pattern that is at least so many periods old.
const PERIODS_PER_AGE: u64 = 16;

/// A number of generations in which the population seems to gain the same again and again.
///
/// A pattern that has become too large to sample keeps its `earlier` one.
pub(in crate::analysis) fn steady_stride(
    life: &Universe,
    earlier: Option<u64>,
    max_population: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<u64>> {
    if earlier.is_some() && affordable_samples(life) < SAMPLES {
        return Ok(earlier);
    }
    let age = life.generation() as u64;
    let samples = (age / 8 / STEP).min(SAMPLES).min(affordable_samples(life));
    let populations = sample(short_stepper(life)?, samples, STEP, max_population, meter)?;
    if let Some(stride) = codes::steady_stride(&populations) {
        return Ok(Some(stride as u64 * STEP));
    } else if (populations.len() as u64) < SAMPLES {
        return Ok(None);
    }
    // The samples are baby steps, and a longer period is looked for by giant steps.
    let per_leap = (LEAP / STEP) as usize;
    let gains = |series: &[i128], apart: usize| -> [i128; GAINS] {
        std::array::from_fn(|leap| series[(leap + 1) * apart] - series[leap * apart])
    };
    let babies: Vec<_> = (0..per_leap)
        .map(|step| gains(&populations[step..], per_leap))
        .collect();
    let leaps = (age / PERIODS_PER_AGE / LEAP).min(affordable_samples(life)) + GAINS as u64;
    let giants = sample(life.try_clone()?, leaps, LEAP, max_population, meter)?;
    let mut strides = (0..)
        .zip(giants.windows(GAINS + 1))
        .skip(1)
        .filter_map(|(leap, series)| {
            let step = babies.iter().rposition(|baby| *baby == gains(series, 1))?;
            (series[0] > populations[step]).then_some(leap * LEAP - step as u64 * STEP)
        });
    Ok(strides.next())
}

/// The `yl` code of a pattern whose population gains the same in every `stride` generations.
pub(in crate::analysis) fn code(
    life: &Universe,
    stride: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<String>> {
    if 3 * stride > affordable_samples(life) {
        return Ok(None);
    }
    let populations = sample(short_stepper(life)?, 3 * stride, 1, u64::MAX, meter)?;
    Ok(codes::linear_growth(&populations))
}

fn affordable_samples(life: &Universe) -> u64 {
    MAX_WORK / (life.population() as u64).max(1)
}

/// The populations from now on, `step` generations apart, until one passes `max_population`.
fn sample(
    mut life: Universe,
    samples: u64,
    step: u64,
    max_population: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<i128>> {
    let mut populations = Vec::new();
    for _ in 0..samples {
        let population = life.population();
        if population > max_population.into() {
            break;
        }
        populations.push(population as i128);
        life.advance_aside(step.into(), meter)?;
    }
    Ok(populations)
}
