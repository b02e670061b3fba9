//! What kind of thing is a pattern?

mod apgcode;
mod cycle;
mod identity;
mod rule_range;
#[cfg(feature = "serde")]
mod saved;

use std::ops::ControlFlow;

use apgcode::LazyApgcode;
use cycle::Cycle;
pub use identity::{Identity, Kind};

use super::driver::Driver;
use super::fate::{self, Verdict};
use super::growth::LinearGrowth;
use super::limits::{Limits, Reason};
use super::objects::{Scene, ShapeCache, Track, common_name, may_have_name};
use super::recurrence::least_motion;
use super::scratch::require_plane;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::Point;
use crate::plane::motion::{Motion, lcm};
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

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
    let mut start = pattern.into();
    let first = start.generation();
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        let driver = &mut Driver::following(&start, limits, meter);
        let verdict = if require_plane(start.rule()).is_ok() {
            start.set_generation(0);
            fate::of_pattern(&start, &mut ShapeCache::new(start.rule())?, driver)?
        } else {
            fate::of_whole(&start, driver)?
        };
        identity_of(verdict, &start, first, driver)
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
        // The caller says that it repeats, so no limit applies.
        let driver = &mut Driver::new(Limits::AUTO, life.population(), meter);
        match least_motion(&life, period, driver)? {
            Some(motion) => Ok(describe(&life, motion, life.generation())),
            None => Ok(Identity::unknown(Reason::WrongPeriod)),
        }
    })
}

/// `first` is the caller's number for the generation of `start`.
pub(super) fn identity_of(
    verdict: Verdict,
    start: &Universe,
    first: u128,
    driver: &mut Driver<'_, '_>,
) -> Result<Identity> {
    Ok(match verdict {
        Verdict::Repeats { repeat, onset } => {
            describe(&repeat.life, repeat.motion, generation_after(first, onset)?)
        }
        Verdict::Settles { scene, onset } => {
            let generation = generation_after(first, onset)?;
            match joint_motion(&scene) {
                Some(motion) => describe(&driver.replayed(start, onset)?, motion, generation),
                None => Identity {
                    generation: Some(generation),
                    ..Identity::unknown(Reason::Settles)
                },
            }
        }
        Verdict::Grows(growth) => describe_growth(*growth, driver)?,
        Verdict::Unknown {
            reason,
            measured,
            code,
        } => Identity {
            measured_growth: measured,
            apgcode: code.into(),
            ..Identity::unknown(reason)
        },
    })
}

pub(super) fn generation_after(first: u128, generations: u128) -> Result<u128> {
    let too_late = || Error::new(ErrorKind::OutOfRange, "the generation would pass 2^128");
    first.checked_add(generations).ok_or_else(too_late)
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

fn describe_growth(growth: LinearGrowth, driver: &mut Driver<'_, '_>) -> Result<Identity> {
    let (kind, apgcode) = match (growth.has_wick, growth.motion.is_stationary()) {
        (true, _) => (Kind::Wickstretcher, growth.code(driver)?),
        (false, true) => (Kind::Gun, None),
        (false, false) => (Kind::Puffer, growth.code(driver)?),
    };
    let mut identity = Identity::moving(kind, growth.motion);
    for ((product, _), count) in &growth.output {
        *identity.emits.entry(product.clone()).or_default() += count;
    }
    (identity.apgcode, identity.unsaved.products) = (apgcode.into(), growth.output);
    Ok(identity)
}

/// The identity of a pattern that is on its cycle, and has been since `generation`.
fn describe(life: &Universe, motion: Motion, generation: u128) -> Identity {
    let mut identity = match (motion.is_stationary(), motion.period) {
        _ if life.is_empty() => Identity::bare(Kind::Dies),
        (true, 1) => Identity::moving(Kind::StillLife, motion),
        (true, _) => Identity::moving(Kind::Oscillator, motion),
        (false, _) => Identity::moving(Kind::Spaceship, motion),
    };
    let cycle = Cycle::of(life, motion);
    let apgcode = (cycle.as_ref().map(|cycle| LazyApgcode::of(life, cycle))).unwrap_or_default();
    identity.unsaved.cycle = Some(cycle.map_err(|limit| limit.to_string()));
    let name = may_have_name(life.population(), motion.period)
        .then(|| common_name(apgcode.get()?, life.rule()));
    Identity {
        generation: Some(generation),
        name: name.flatten().map(str::to_owned),
        apgcode,
        ..identity
    }
}
