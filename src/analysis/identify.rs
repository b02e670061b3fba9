//! What kind of thing a pattern is.

use std::ops::ControlFlow;

use super::catalogue::{Catalogue, require_plane};
use super::identity::{Identity, Kind, Reason};
use super::limits::Limits;
use super::names::{LARGEST_NAMED, common_name};
use super::period::{Repeat, least_motion};
use super::recurrence::Recurrence;
use super::scene::Scene;
use super::spelling::Spelling;
use super::track::Track;
use super::watch::{Doubt, Verdict, watch_pattern};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Point;
use crate::motion::{Motion, lcm};
use crate::progress::{Meter, Progress, Unit, unobserved};
use crate::universe::Universe;

/// The longest period that is first looked for on a finite grid. It doubles with each try.
const FIRST_WINDOW: u64 = 256;

/// Tells whether a pattern dies, or is or becomes a still life, an oscillator, a spaceship, a gun,
/// a puffer or a wickstretcher. If it proves none of these, it says why, and what growth it measured.
///
/// On a finite grid every pattern ends as a still life or an oscillator, or dies.
///
/// ```
/// use lifeplane::analysis::{self, Kind, Limits};
/// use lifeplane::patterns;
///
/// let glider = analysis::identify(patterns::glider(), Limits::default())?;
/// assert_eq!(glider.kind(), Kind::Spaceship);
/// assert_eq!(glider.speed().as_deref(), Some("c/4 diagonal"));
/// assert_eq!(glider.apgcode(), Some("xq4_153"));
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// If the run fails as [`Universe::advance`] can.
pub fn identify(pattern: impl Into<Universe>, limits: Limits) -> Result<Identity> {
    identify_with(pattern, limits, unobserved)
}

/// As [`identify`], and calls `observer` as [`settle_with`](super::settle_with) does.
///
/// # Errors
/// As [`identify`], and [`Cancelled`](crate::ErrorKind::Cancelled) if the observer breaks.
pub fn identify_with(
    pattern: impl Into<Universe>,
    limits: Limits,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Identity> {
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        identify_universe(&pattern.into(), limits, meter)
    })
}

/// Checks by one run that a pattern, as it stands, comes back after `period` generations, however
/// many those are. The identity has the least period, or else [`Reason::WrongPeriod`].
///
/// ```
/// use lifeplane::{analysis, patterns};
///
/// let pulsar = analysis::check_period(patterns::pulsar(), 3 << 40)?;
/// assert_eq!(pulsar.period(), Some(3));
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// If the period is 0, or the run fails as [`Universe::advance`] can.
pub fn check_period(pattern: impl Into<Universe>, period: u64) -> Result<Identity> {
    check_period_with(pattern, period, unobserved)
}

/// As [`check_period`], and keeps calling `observer`, which may cancel. The total is not known.
///
/// # Errors
/// As [`check_period`], and [`Cancelled`](ErrorKind::Cancelled) if the observer breaks.
pub fn check_period_with(
    pattern: impl Into<Universe>,
    period: u64,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Identity> {
    if period == 0 {
        let message = "a period is at least 1 generation";
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let life = pattern.into();
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        meter.progress.generation = life.generation();
        match least_motion(&life, period, meter)? {
            Some(motion) => Ok(describe(&life, motion, life.generation())),
            None => Ok(Identity::unknown(Reason::WrongPeriod)),
        }
    })
}

fn identify_universe(start: &Universe, limits: Limits, meter: &mut Meter<'_>) -> Result<Identity> {
    if require_plane(start.rule()).is_err() {
        return identify_whole(start, limits, meter);
    }
    let verdict = watch_pattern(start, limits, &mut Catalogue::new(start.rule())?, meter)?;
    identity_of(verdict, start, limits, meter)
}

pub(super) fn identity_of(
    verdict: Verdict,
    start: &Universe,
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Result<Identity> {
    match verdict {
        Verdict::Grows(source) => Identity::of_source(*source, meter),
        Verdict::Unknown(Doubt {
            reason,
            growth,
            code,
        }) => Ok(Identity {
            measured_growth: growth,
            apgcode: code.into(),
            ..Identity::unknown(reason)
        }),
        Verdict::Spreads(_) => Ok(Identity::unknown(Reason::Generations)),
        Verdict::Repeats(mut repeat) => {
            (repeat.life).set_generation(generation_after(start, repeat.life.generation())?);
            describe_repeat(&repeat, start, limits, meter)
        }
        Verdict::Settled(scene, end) => {
            let onset = scene.onset(start, end, meter)?;
            let generation = generation_after(start, onset)?;
            match joint_motion(&scene) {
                Some(motion) => Ok(describe(
                    &start.advanced_aside(onset, meter)?,
                    motion,
                    generation,
                )),
                None => Ok(Identity {
                    generation: Some(generation),
                    ..Identity::unknown(Reason::Settles)
                }),
            }
        }
    }
}

pub(super) fn generation_after(start: &Universe, generations: u128) -> Result<u128> {
    let too_late = || Error::new(ErrorKind::OutOfRange, "the generation would pass 2^128");
    start
        .generation()
        .checked_add(generations)
        .ok_or_else(too_late)
}

/// Brent's search for a cycle, where a pattern cannot be split into objects.
fn identify_whole(start: &Universe, limits: Limits, meter: &mut Meter<'_>) -> Result<Identity> {
    let max_population = limits.whole_population(start.population());
    let (mut life, mut window) = (start.try_clone()?, FIRST_WINDOW);
    meter.progress.generation = start.generation();
    meter.expect(limits.generations().into());
    loop {
        let mut search = Recurrence::patient(&life, max_population)?;
        let is_last = meter.remaining() <= window.into();
        if is_last {
            window = limits.generations().max(limits.period());
        }
        if let Some(repeat) = search.search(window, meter)? {
            return describe_repeat(&repeat, start, limits, meter);
        } else if search.has_given_up() {
            return Ok(Identity::unknown(Reason::Population));
        } else if meter.remaining() == 0 {
            return Ok(Identity::unknown(Reason::Generations));
        }
        life = search.into_latest();
        meter.completed((life.generation() - meter.progress.generation).min(meter.remaining()));
        window = window.saturating_mul(2);
    }
}

/// When all the objects first repeat together, if they do so within 64 bits.
fn joint_motion(scene: &Scene) -> Option<Motion> {
    let class = match scene.velocity_classes() {
        [] => return Some(Motion::STILL),
        [class] => class,
        _ => return None,
    };
    let mut motions = class.iter().map(Track::motion);
    let period = motions.try_fold(1, |all, motion| lcm(all, motion.period))?;
    let first = class[0].motion();
    let moved =
        |step: i64| i64::try_from(i128::from(step) * i128::from(period / first.period)).ok();
    let shift = Point::new(moved(first.shift.x)?, moved(first.shift.y)?);
    Some(Motion { shift, period })
}

fn describe_repeat(
    repeat: &Repeat,
    start: &Universe,
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Result<Identity> {
    if !limits.admits_period(repeat.motion.period) {
        return Ok(Identity::unknown(Reason::Period));
    }
    let generation = repeat.onset(start, meter)?;
    if generation - start.generation() > limits.generations().into() {
        return Ok(Identity::unknown(Reason::Generations));
    }
    Ok(describe(&repeat.life, repeat.motion, generation))
}

/// The identity of a pattern that is on its cycle, and has been since `generation`.
fn describe(life: &Universe, motion: Motion, generation: u128) -> Identity {
    let identity = match (motion.is_stationary(), motion.period) {
        _ if life.is_empty() => Identity::bare(Kind::Dies),
        (true, 1) => Identity::moving(Kind::StillLife, motion),
        (true, _) => Identity::moving(Kind::Oscillator, motion),
        (false, _) => Identity::moving(Kind::Spaceship, motion),
    };
    let apgcode = Spelling::of(life, motion);
    let may_have_name = life.population() <= LARGEST_NAMED;
    let name = may_have_name.then(|| common_name(apgcode.get()?, life.rule()));
    Identity {
        generation: Some(generation),
        name: name.flatten().map(str::to_owned),
        apgcode,
        ..identity
    }
}
