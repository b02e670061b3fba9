//! Runs a pattern until its fate is proved.
//!
//! The population only suggests when a proof is worth trying. It never decides anything.

use super::catalogue::Catalogue;
use super::growth::{self, Growth};
use super::limits::Limits;
use super::scene::Scene;
use crate::engine::BEST_INTERVAL;
use crate::error::Result;
use crate::progress::Meter;
use crate::universe::Universe;

/// The generations between looks at a young pattern: a multiple of the commonest periods, 2 and 3,
/// and of what the engines run best.
const SHORT_INTERVAL: u64 = 3 * BEST_INTERVAL;

/// Takes in periods 5, 15 and 30 as well.
const LONG_INTERVAL: u64 = 5 * SHORT_INTERVAL;

/// A pattern is young up to this generation.
const YOUNG: u64 = 4096;

/// The first full check of a caller's pattern, which may well be a gun or a puffer from the start.
const EARLY_FULL_CHECK: u64 = 512;

/// The histories that are tried before giving up. `survey` cuts the last down to the limits.
const LAST_HISTORIES: [u64; 4] = [0, 64, 512, u64::MAX];

/// A full check tries a history of one in so many of the generations run, to keep its cost a
/// share of theirs.
const GENERATIONS_PER_HISTORY: u64 = 16;

/// The history that is tried for each look at which the population has stayed the same.
const HISTORY_PER_REPEAT: u64 = 8;

/// The longest period that a survey without history looks for.
const SHORT_PERIOD: u64 = 32;

/// A history is cut short at this many cells times generations, so that a large pattern cannot stall.
const MAX_HISTORY_WORK: u64 = 1 << 26;

pub(super) enum Verdict {
    /// The scene's time 0 is the generation at which the universe was left.
    Settled(Scene),
    Grows(Growth),
    Unknown,
}

/// A verdict, and how many generations were run to reach it.
pub(super) struct Watched {
    pub verdict: Verdict,
    pub generations: u128,
}

impl Watched {
    /// Runs a copy of a caller's pattern, which is worth an early look for growth.
    pub fn run(
        start: &Universe,
        limits: Limits,
        catalogue: &mut Catalogue,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let mut life = start.try_clone()?;
        life.set_generation(0);
        meter.generation_offset = start.generation();
        meter.expect(limits.generations().into());
        let verdict = watch(&mut life, limits, EARLY_FULL_CHECK, catalogue, meter)?;
        Ok(Self {
            verdict,
            generations: life.generation(),
        })
    }
}

/// Runs `life` from generation 0.
///
/// Long periods and endless growth are costly to prove, so they are first looked for at generation
/// `first_full_check`, and again whenever the generation has doubled.
pub(super) fn watch(
    life: &mut Universe,
    limits: Limits,
    first_full_check: u64,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Verdict> {
    let home = life.bounds().unwrap_or_default().top_left();
    let (mut now, mut next_full_check) = (0, first_full_check);
    let (mut last_population, mut repeats) = (0, 0_u64);
    let mut checked_population = life.population();
    loop {
        let population = life.population();
        if population > limits.population().into() {
            return Ok(Verdict::Unknown);
        }
        repeats = if population == last_population {
            repeats + 1
        } else {
            0
        };
        last_population = population;

        let is_last = now == limits.generations();
        let is_full_check = is_last || now >= next_full_check;
        // A pattern that has gained a quarter since the last check is not about to repeat.
        let is_still_growing = 4 * population > 5 * checked_population;
        let histories: &[u64] = match repeats {
            _ if is_last => &LAST_HISTORIES,
            _ if is_full_check && is_still_growing => &[0],
            _ if is_full_check => &[0, now / GENERATIONS_PER_HISTORY],
            2 => &[0],
            4.. if repeats.is_power_of_two() => &[0, HISTORY_PER_REPEAT * repeats],
            _ => &[],
        };
        let mut leap = interval(now);
        if let Some(scene) = survey(life, histories, limits, catalogue, meter)? {
            let Some(wait) = scene.encounters(0, None).map(|span| *span.start()).min() else {
                return Ok(Verdict::Settled(scene));
            };
            if wait > (limits.generations() - now).into() {
                return Ok(Verdict::Unknown);
            }
            // Nothing happens until then.
            leap = leap.saturating_add(wait as u64 / SHORT_INTERVAL * SHORT_INTERVAL);
            repeats = 0;
        } else if is_full_check
            && population > checked_population
            && let Some(growth) = growth::prove(life, home, limits, catalogue, meter)?
        {
            return Ok(Verdict::Grows(growth));
        }
        if is_last {
            return Ok(Verdict::Unknown);
        }
        if is_full_check {
            (next_full_check, checked_population) = (now.saturating_mul(2), population);
        }
        let leap = leap.min(limits.generations() - now);
        life.advance_within(leap.into(), meter)?;
        now += leap;
    }
}

/// The generations between two looks: a few per cent of those run so far.
fn interval(now: u64) -> u64 {
    match now {
        ..YOUNG => SHORT_INTERVAL,
        _ => LONG_INTERVAL * (now / (2 * YOUNG)).max(1),
    }
}

/// The first scene that one of the ever longer `histories` yields.
fn survey(
    life: &Universe,
    histories: &[u64],
    limits: Limits,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Option<Scene>> {
    for &history in histories {
        let longest = match history {
            0 => u64::MAX,
            _ => limits
                .period()
                .min(MAX_HISTORY_WORK / (life.population() as u64).max(1)),
        };
        let history = history.min(longest);
        let max_period = history.max(SHORT_PERIOD).min(limits.period());
        let scene = Scene::survey(life, history, max_period, catalogue, meter)?;
        if scene.is_some() || history == longest {
            return Ok(scene);
        }
    }
    Ok(None)
}
