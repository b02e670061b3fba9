//! Guesses the period of a growing pattern from its population, and spells Catagolue's code for it.

use std::fmt::Write;

use md5::{Digest, Md5};

use crate::analysis::driver::{Driver, swelling_limit};
use crate::analysis::scratch::short_stepper;
use crate::error::Result;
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
pub(crate) fn population_period(
    life: &Universe,
    earlier: Option<u64>,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<u64>> {
    if earlier.is_some() && affordable_samples(life) < SAMPLES {
        return Ok(earlier);
    }
    let age = life.generation() as u64;
    let samples = (age / 8 / STEP).min(SAMPLES).min(affordable_samples(life));
    let populations = sample(short_stepper(life)?, samples, STEP, driver)?;
    if let Some(period) = least_steady_period(&populations) {
        return Ok(Some(period as u64 * STEP));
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
    let giants = sample(life.try_clone()?, leaps, LEAP, driver)?;
    let mut periods = (0..)
        .zip(giants.windows(GAINS + 1))
        .skip(1)
        .filter_map(|(leap, series)| {
            let step = babies.iter().rposition(|baby| *baby == gains(series, 1))?;
            (series[0] > populations[step]).then_some(leap * LEAP - step as u64 * STEP)
        });
    Ok(periods.next())
}

/// The `yl` code of a pattern whose population gains the same in every `period` generations.
pub(crate) fn linear_code(
    life: &Universe,
    period: u64,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<String>> {
    if 3 * period > affordable_samples(life) {
        return Ok(None);
    }
    let populations = sample(short_stepper(life)?, 3 * period, 1, driver)?;
    let is_complete = populations.len() as u64 == 3 * period;
    Ok(is_complete.then(|| spell_code(&populations)).flatten())
}

fn affordable_samples(life: &Universe) -> u64 {
    MAX_WORK / (life.population() as u64).max(1)
}

/// The populations from now on, `step` generations apart, until they swell beyond linear growth.
fn sample(
    mut life: Universe,
    samples: u64,
    step: u64,
    driver: &mut Driver<'_, '_>,
) -> Result<Vec<i128>> {
    let (mut populations, most) = (Vec::new(), swelling_limit(life.population()));
    for index in 0..samples {
        let generations = if index == 0 { 0 } else { step };
        match driver.advance(&mut life, generations.into(), most)? {
            Some(population) => populations.push(population as i128),
            None => break,
        }
    }
    Ok(populations)
}

/// The least period, up to a third of the series, at which the populations keep gaining the same.
fn least_steady_period(populations: &[i128]) -> Option<usize> {
    (1..=populations.len() / 3).find(|&period| {
        (populations.windows(2 * period + 1))
            .all(|span| span[0] < span[period] && span[0] + span[2 * period] == 2 * span[period])
    })
}

/// The `yl` code of the populations of consecutive generations.
fn spell_code(populations: &[i128]) -> Option<String> {
    let gains = |apart: usize, count: usize| {
        (0..count).map(move |index| populations[index + apart] - populations[index])
    };
    let period = least_steady_period(populations)?;
    let long_gains: Vec<_> = gains(period, 2 * period).collect();
    let least = (1..=period).find(|&lag| long_gains[lag..] == long_gains[..2 * period - lag])?;
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        gains(least, period)
            .map(|gain| gain.pow(power))
            .sum::<i128>()
    });
    let mut code = format!("yl{period}_{least}_{sum}_");
    for byte in Md5::digest(format!("{squares}#{cubes}")) {
        write!(code, "{byte:02x}").ok()?;
    }
    Some(code)
}
