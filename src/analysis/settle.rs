//! When a pattern settles, and into what.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::catalogue::Catalogue;
use super::identify::Identity;
use super::limits::Limits;
use super::watch::{Verdict, Watched};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::progress::{Meter, Progress, Unit, unobserved};
use crate::universe::Universe;

/// What becomes of a pattern, from [`settle`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Fate {
    /// It ends as periodic objects that never meet, or as none at all.
    Settles(Ash),
    /// It never settles, as it becomes this gun or puffer.
    Grows(Identity),
    /// The search reached one of its [`Limits`].
    Unknown,
}

impl Fate {
    /// What is left, if the pattern settles.
    pub fn ash(self) -> Option<Ash> {
        match self {
            Self::Settles(ash) => Some(ash),
            _ => None,
        }
    }
}

/// A pattern at the generation at which it has settled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ash {
    generation: u128,
    objects: Vec<Object>,
}

impl Ash {
    /// The first generation from which only periodic objects remain that will never meet.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of live cells at that generation.
    pub fn population(&self) -> u128 {
        self.objects
            .iter()
            .map(|object| object.cells.len() as u128)
            .sum()
    }

    /// The objects at that generation, in reading order of their first cells.
    ///
    /// They are counted as Catagolue counts them: whatever can be split into parts that each run
    /// alone is split. So a traffic light is four blinkers, and a pulsar is one object.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// How many objects there are of each apgcode.
    pub fn counts(&self) -> BTreeMap<&str, u64> {
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            *counts.entry(object.apgcode()).or_default() += 1;
        }
        counts
    }
}

/// One still life, oscillator or spaceship of an [`Ash`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Object {
    apgcode: String,
    name: Option<String>,
    period: u64,
    displacement: (i64, i64),
    cells: Pattern,
}

impl Object {
    /// The canonical apgcode, such as `xq4_153`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// What people call it, if it is a common object of Life.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The least period: 1 for a still life.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves in one period, rightwards and downwards.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// The live cells, where they lie in the ash.
    pub fn pattern(&self) -> &Pattern {
        &self.cells
    }

    /// The smallest rectangle that holds those cells.
    pub fn bounds(&self) -> Rect {
        self.cells.bounds().unwrap_or_default()
    }
}

/// Runs a pattern until only periodic objects remain that will never meet, and lists them.
///
/// Gliders may keep escaping, but one that is heading for a block, however far, has not settled.
/// A pattern that is already settled is just split into its objects.
///
/// ```
/// use lifeplane::analysis::{self, Limits};
/// use lifeplane::patterns;
///
/// let fate = analysis::settle(patterns::r_pentomino(), Limits::default())?;
/// let ash = fate.ash().expect("it settles");
/// assert_eq!(ash.generation(), 1103);
/// assert_eq!(ash.counts()["xq4_153"], 6);
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// If the rule names a finite grid, or the run fails as [`Universe::advance`] can.
pub fn settle(pattern: impl Into<Universe>, limits: Limits) -> Result<Fate> {
    settle_with(pattern, limits, unobserved)
}

/// As [`settle`], and tells `observer` how far the pattern has run.
///
/// The total is [`Limits::generations`], which most searches never reach. The same progress is
/// reported again while a proof is tried, so that the observer can cancel that too.
///
/// # Errors
/// As [`settle`], and [`Cancelled`](crate::ErrorKind::Cancelled) if the observer breaks.
pub fn settle_with(
    pattern: impl Into<Universe>,
    limits: Limits,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Fate> {
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        settle_universe(pattern.into(), limits, meter)
    })
}

fn settle_universe(start: Universe, limits: Limits, meter: &mut Meter<'_>) -> Result<Fate> {
    let mut catalogue = Catalogue::new(start.rule())?;
    let watched = Watched::run(&start, limits, &mut catalogue, meter)?;
    let scene = match watched.verdict {
        Verdict::Settled(ref scene) => scene,
        Verdict::Grows(growth) => return Ok(Fate::Grows(Identity::from_growth(growth))),
        Verdict::Unknown => return Ok(Fate::Unknown),
    };
    let (generation, time) = scene.onset(start, watched.generations, meter)?;
    let mut objects = Vec::new();
    for track in scene.objects() {
        let apgcode = catalogue.apgcode(&track.shape)?;
        objects.push(Object {
            apgcode: apgcode.to_owned(),
            name: super::common_name(apgcode, catalogue.rule()).map(str::to_owned),
            period: track.motion().period,
            displacement: track.motion().shift.into(),
            cells: track.cells_at(time)?.collect(),
        });
    }
    objects.sort_by_cached_key(|object| -> Option<Point> { object.cells.iter().min() });
    Ok(Fate::Settles(Ash {
        generation,
        objects,
    }))
}
