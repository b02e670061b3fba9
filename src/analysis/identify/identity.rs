//! The answer to what a pattern is.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::apgcode::LazyApgcode;
use super::cycle::Cycle;
use super::rule_range;
use crate::analysis::growth::{Growth, Products};
use crate::analysis::limits::Reason;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;
use crate::rule::Rule;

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
    /// It is not proved to be any one of these. [`Identity::reason`] says why.
    Unknown,
    /// It repeats at the end of a wick, which it keeps lengthening.
    Wickstretcher,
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
            Self::Wickstretcher => "wickstretcher",
        })
    }
}

/// What a pattern is, or turns into, from [`identify`](crate::analysis::identify).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(super) kind: Kind,
    pub(super) generation: Option<u128>,
    pub(super) period: Option<u64>,
    pub(super) displacement: Option<(i64, i64)>,
    pub(super) apgcode: LazyApgcode,
    pub(super) name: Option<String>,
    pub(super) emits: BTreeMap<String, u64>,
    pub(super) reason: Option<Reason>,
    pub(super) measured_growth: Option<Growth>,
    pub(super) unsaved: Unsaved,
}

/// What the saved form of an identity has no place for. It takes no part in equality, so that an
/// identity equals what is read back.
#[derive(Clone, Default)]
pub(super) struct Unsaved {
    /// The cycle, or the limit that it passes. An [`Error`] would cost an identity its `UnwindSafe`.
    pub cycle: Option<Result<Arc<Cycle>, String>>,
    pub products: Products,
}

impl PartialEq for Unsaved {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Unsaved {}

impl fmt::Debug for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Identity {
    pub(super) fn bare(kind: Kind) -> Self {
        Self {
            kind,
            generation: None,
            period: None,
            displacement: None,
            apgcode: LazyApgcode::default(),
            name: None,
            emits: BTreeMap::new(),
            reason: None,
            measured_growth: None,
            unsaved: Unsaved::default(),
        }
    }

    pub(super) fn moving(kind: Kind, motion: Motion) -> Self {
        Self {
            period: Some(motion.period),
            displacement: Some(motion.shift.into()),
            ..Self::bare(kind)
        }
    }

    pub(super) fn unknown(reason: Reason) -> Self {
        Self {
            reason: Some(reason),
            ..Self::bare(Kind::Unknown)
        }
    }

    /// The kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Why the kind is [`Unknown`](Kind::Unknown), if it is.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// How the population grows, if it does.
    ///
    /// Where the kind is known, that is proved. Where it is [`Unknown`](Kind::Unknown), it was only
    /// measured up to the limits, and may not last.
    pub fn growth(&self) -> Option<Growth> {
        match self.kind {
            Kind::Gun | Kind::Puffer | Kind::Wickstretcher => Some(Growth::Linear),
            _ => self.measured_growth,
        }
    }

    /// The first generation at which it is a still life, an oscillator or a spaceship, or is dead,
    /// or has [settled](Reason::Settles).
    ///
    /// This is later than the pattern's own if the pattern only turns into one.
    pub fn generation(&self) -> Option<u128> {
        self.generation
    }

    /// The least period: 1 for a still life, and the engine's for what grows.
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
    /// There is none on a finite grid, or for a pattern over 4,096 cells across, or whose phases hold
    /// over 2^23 cells. Linear growth other than a gun's has Catagolue's `yl` code, which holds no cells.
    ///
    /// The first call spells it, which for the largest objects takes some tenths of a second.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.get()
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

    /// The spaceships among what it [`emits`](Self::emits), by direction: the apgcode, the
    /// displacement in the ship's own period, and how many leave in the engine's.
    ///
    /// `serde` leaves them out.
    pub fn streams(&self) -> impl Iterator<Item = (&str, (i64, i64), u64)> {
        let all = self.unsaved.products.iter();
        all.map(|((apgcode, shift), &count)| (apgcode.as_str(), *shift, count))
            .filter(|&(_, shift, _)| shift != (0, 0))
    }

    /// The least and the greatest isotropic rule in which a still life, an oscillator or a spaceship
    /// goes through the same phases. It does so in just the rules that lie between them.
    ///
    /// Each call works them out, which takes about as long as spelling the apgcode.
    ///
    /// ```
    /// use lifeplane::analysis::{self, Limits};
    ///
    /// let glider = analysis::identify(lifeplane::patterns::glider(), Limits::default())?;
    /// let (min, max) = glider.rule_range()?;
    /// assert_eq!(min.to_string(), "B3aijn/S2ae3jnr");
    /// assert_eq!(max.to_string(), "B2ikn34-r5-n678/S0234-k5678");
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// For any other kind, on a finite grid, under a rule that is not isotropic, if the phases hold
    /// over 2^23 cells (2^20 if it is over 4,096 across), or if the identity was read by `serde`.
    pub fn rule_range(&self) -> Result<(Rule, Rule)> {
        let refusal = |message| Err(Error::new(ErrorKind::Unsupported, message));
        let range = match (self.kind, &self.unsaved.cycle) {
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, cycle) => match cycle {
                Some(Ok(cycle)) => rule_range::of(cycle),
                Some(Err(limit)) => Err(Error::new(ErrorKind::LimitExceeded, limit)),
                None => refusal("a saved identity does not keep the cells".to_owned()),
            },
            (kind, _) => refusal(format!(
                "it needs a still life, an oscillator or a spaceship, and the kind is: {kind}"
            )),
        };
        range.map_err(|error| error.after("no rule range"))
    }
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
