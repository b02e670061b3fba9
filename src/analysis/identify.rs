//! What kind of thing a pattern is.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use super::catalogue::Catalogue;
use super::growth::Growth;
use super::limits::{Limits, MAX_ORBIT_CELLS};
use super::names::common_name;
use super::scene::Scene;
use super::track::Track;
use super::watch::{Verdict, Watched};
use crate::error::Result;
use crate::format::apgcode;
use crate::geometry::{Point, Rect};
use crate::motion::{Motion, lcm};
use crate::progress::{Meter, Progress, Unit, unobserved};
use crate::rule::Rule;
use crate::universe::Universe;

/// An apgcode spells out the gaps too, so a wider or taller pattern is given none.
const MAX_APGCODE_SIDE: u64 = 1 << 12;

/// The kind of an [`Identity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Kind {
    /// No cell is left.
    Dies,
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats further on.
    Spaceship,
    /// It repeats in place, and keeps emitting spaceships.
    Gun,
    /// It repeats further on, and keeps leaving objects behind. A rake is one too.
    Puffer,
    /// None of these within the [`Limits`]. So is ash from which gliders escape: see
    /// [`settle`](super::settle).
    Unknown,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dies => "dies",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Unknown => "unknown",
        })
    }
}

/// What a pattern is, or turns into, from [`identify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Identity {
    kind: Kind,
    generation: Option<u128>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    apgcode: Option<String>,
    name: Option<String>,
    emits: BTreeMap<String, u64>,
}

impl Identity {
    fn bare(kind: Kind) -> Self {
        Self {
            kind,
            generation: None,
            period: None,
            displacement: None,
            apgcode: None,
            name: None,
            emits: BTreeMap::new(),
        }
    }

    fn moving(kind: Kind, motion: Motion) -> Self {
        Self {
            period: Some(motion.period),
            displacement: Some(motion.shift.into()),
            ..Self::bare(kind)
        }
    }

    pub(super) fn from_growth(Growth { motion, output }: Growth) -> Self {
        let kind = if motion.is_stationary() {
            Kind::Gun
        } else {
            Kind::Puffer
        };
        Self {
            emits: output,
            ..Self::moving(kind, motion)
        }
    }

    /// The kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The first generation at which it is a still life, an oscillator or a spaceship, or is dead.
    ///
    /// This is later than the pattern's own if the pattern only turns into one.
    pub fn generation(&self) -> Option<u128> {
        self.generation
    }

    /// The least period: 1 for a still life, and the engine's for a gun or a puffer.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far it moves in one period, rightwards and downwards.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.displacement
    }

    /// The speed of a spaceship or a puffer as people write it: `c/4 diagonal`, `2c/5 orthogonal`
    /// or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let shift = Point::from(self.displacement?);
        let (x, y, time) = Motion {
            shift,
            period: self.period.filter(|&period| period > 0)?,
        }
        .velocity();
        let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
        let (major, minor) = (x.max(y), x.min(y));
        let c = if time == 1 {
            "c".to_owned()
        } else {
            format!("c/{time}")
        };
        let times = if major == 1 {
            String::new()
        } else {
            major.to_string()
        };
        match minor {
            _ if major == 0 => None,
            0 => Some(format!("{times}{c} orthogonal")),
            _ if minor == major => Some(format!("{times}{c} diagonal")),
            _ => Some(format!("({major},{minor}){c}")),
        }
    }

    /// The canonical apgcode of a still life, an oscillator or a spaceship, taken as a whole.
    ///
    /// There is none for a pattern over 4,096 cells across, or whose phases hold over 2^23 cells.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// What people call it, if it is a common object of Life.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How many objects of each apgcode a gun or a puffer makes in one period.
    pub fn emits(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        self.emits
            .iter()
            .map(|(apgcode, &count)| (apgcode.as_str(), count))
    }
}

/// Tells whether a pattern dies, or is or becomes a still life, an oscillator, a spaceship, a gun
/// or a puffer.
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
/// If the rule names a finite grid, or the run fails as [`Universe::advance`] can.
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
        identify_universe(pattern.into(), limits, meter)
    })
}

fn identify_universe(start: Universe, limits: Limits, meter: &mut Meter<'_>) -> Result<Identity> {
    let rule = *start.rule();
    let watched = Watched::run(&start, limits, &mut Catalogue::new(&rule)?, meter)?;
    let scene = match watched.verdict {
        Verdict::Settled(scene) => scene,
        Verdict::Grows(growth) => return Ok(Identity::from_growth(growth)),
        Verdict::Unknown => return Ok(Identity::bare(Kind::Unknown)),
    };
    let identity = match scene.velocity_classes() {
        [] => Some(Identity::bare(Kind::Dies)),
        [class] => joint_motion(class)
            .map(|motion| describe(&scene, motion, &rule))
            .transpose()?,
        _ => None,
    };
    Ok(match identity {
        Some(identity) => Identity {
            generation: Some(scene.onset(start, watched.generations, meter)?.0),
            ..identity
        },
        None => Identity::bare(Kind::Unknown),
    })
}

/// When all the clusters of one velocity first repeat together, if that is within 64 bits.
fn joint_motion(class: &[Track]) -> Option<Motion> {
    let period = class
        .iter()
        .try_fold(1, |all, track| lcm(all, track.motion().period))?;
    let first = class[0].motion();
    let cycles = i64::try_from(period / first.period).ok()?;
    let shift = Point::new(
        first.shift.x.checked_mul(cycles)?,
        first.shift.y.checked_mul(cycles)?,
    );
    Some(Motion { shift, period })
}

fn describe(scene: &Scene, motion: Motion, rule: &Rule) -> Result<Identity> {
    let kind = match (motion.is_stationary(), motion.period) {
        (true, 1) => Kind::StillLife,
        (true, _) => Kind::Oscillator,
        (false, _) => Kind::Spaceship,
    };
    let mut identity = Identity::moving(kind, motion);
    let mut phases = Vec::new();
    for time in 0..motion.period {
        let phase = scene.cells_at(time.into())?;
        let bounds = Rect::around(phase.iter().copied()).unwrap_or_default();
        if bounds.width().max(bounds.height()) > MAX_APGCODE_SIDE
            || motion.period > (MAX_ORBIT_CELLS / phase.len()) as u64
        {
            return Ok(identity);
        }
        phases.push(phase);
    }
    let apgcode = apgcode::canonical(&phases, motion.is_stationary(), &rule.symmetries())?;
    identity.name = common_name(&apgcode, rule).map(str::to_owned);
    identity.apgcode = Some(apgcode);
    Ok(identity)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_read_as_people_write_them() {
        for (shift, period, speed) in [
            ((-1, 2), 6, "(2,1)c/6"),
            ((4, -2), 12, "(2,1)c/6"),
            ((0, -2), 5, "2c/5 orthogonal"),
            ((17, 0), 45, "17c/45 orthogonal"),
            ((8, -8), 96, "c/12 diagonal"),
            ((1, 0), 1, "c orthogonal"),
        ] {
            let ship = Identity::moving(
                Kind::Spaceship,
                Motion {
                    shift: shift.into(),
                    period,
                },
            );
            assert_eq!(ship.speed().as_deref(), Some(speed));
        }
    }
}
