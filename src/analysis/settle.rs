//! When a pattern settles, and into what.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::catalogue::Catalogue;
use super::cells::listed;
use super::codes;
use super::identify::{generation_after, identity_of};
use super::identity::{Identity, Kind, Reason};
use super::limits::{Limits, MAX_ORBIT_CELLS};
use super::period::Repeat;
use super::scene::Scene;
use super::watch::{LAST_HISTORIES, SHORT_PERIOD, Verdict, affordable_history, watch_pattern};
use crate::costs;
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
    /// It never settles, as it becomes this gun, puffer or wickstretcher.
    Grows(Identity),
    /// The search reached one of its [`Limits`]. [`settle_or_identify`] says which.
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
    /// The canonical apgcode, such as `xq4_153`. If the phases hold over 2^23 cells, it is Catagolue's
    /// code for an oversized object, such as `ov_q270`.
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
    observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Fate> {
    Ok(match settle_or_identify(pattern, limits, observer)? {
        Ok(ash) => Fate::Settles(ash),
        Err(identity) if identity.kind() == Kind::Unknown => Fate::Unknown,
        Err(identity) => Fate::Grows(identity),
    })
}

/// As [`settle_with`], but what does not settle always has an [`Identity`], and so a
/// [`reason`](Identity::reason) and any [`growth`](Identity::growth) that was measured.
///
/// # Errors
/// As [`settle_with`].
pub fn settle_or_identify(
    pattern: impl Into<Universe>,
    limits: Limits,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Result<Ash, Identity>> {
    let start = &pattern.into();
    let catalogue = &mut Catalogue::new(start.rule())?;
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        let (onset, mut objects) = match watch_pattern(start, limits, catalogue, meter)? {
            Verdict::Settled(scene, end) => {
                let onset = scene.onset(start, end, meter)?;
                (
                    onset,
                    objects(&scene, onset as i128 - end as i128, catalogue, meter)?,
                )
            }
            Verdict::Repeats(repeat) => split_whole(start, &repeat, catalogue, meter)?,
            other => return identity_of(other, start, limits, meter).map(Err),
        };
        if onset > limits.generations().into() {
            return Ok(Err(Identity::unknown(Reason::Generations)));
        }
        objects.sort_by_cached_key(|object| -> Option<Point> { object.cells.iter().min() });
        Ok(Ok(Ash {
            generation: generation_after(start, onset)?,
            objects,
        }))
    })
}

fn objects(
    scene: &Scene,
    time: i128,
    catalogue: &Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    for track in scene.objects() {
        let apgcode = catalogue.apgcode(&track.shape, meter)?;
        let cells: Pattern = track.cells_at(time)?.collect();
        meter.charge(costs::LIFT + costs::LISTED_CELL * cells.len() as u64)?;
        objects.push(Object {
            apgcode: apgcode.to_owned(),
            name: super::common_name(apgcode, catalogue.rule()).map(str::to_owned),
            period: track.motion().period,
            displacement: track.motion().shift.into(),
            cells,
        });
    }
    Ok(objects)
}

/// The generations until a pattern repeats as a whole, and its objects then. If the phases of one
/// are too many to keep, nothing can be split, and the pattern counts as one object.
fn split_whole(
    start: &Universe,
    repeat: &Repeat,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<(u128, Vec<Object>)> {
    let mut life = start.try_clone()?;
    life.set_generation(0);
    let onset = repeat.onset(&life, meter)?;
    life.advance_aside(onset, meter)?;
    let (motion, population) = (repeat.motion, life.population());
    if let Some(scene) = scene_of_whole(&life, motion.period, catalogue, meter)? {
        let time = -i128::from(scene.history);
        return Ok((onset, objects(&scene, time, catalogue, meter)?));
    }
    let mut cells = Pattern::with_room(population)?;
    for cell in life.cells() {
        cells.insert(cell);
        meter.charge(costs::SET_CELL)?;
    }
    let whole = Object {
        apgcode: codes::oversized(motion, population),
        name: None,
        period: motion.period,
        displacement: motion.shift.into(),
        cells,
    };
    Ok((onset, vec![whole]))
}

/// The scene of a pattern that is on its cycle: from short paths if they will do, as that is cheap.
fn scene_of_whole(
    life: &Universe,
    period: u64,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Option<Scene>> {
    if life.population() > MAX_ORBIT_CELLS as u128 {
        return Ok(None);
    }
    let longest = period.min(affordable_history(life));
    let mut histories = LAST_HISTORIES.map(|history| history.min(longest)).to_vec();
    histories.dedup();
    for history in histories {
        let max_period = history.max(SHORT_PERIOD).min(period);
        if let Some(scene) = Scene::survey(life, history, max_period, catalogue, meter)?
            && scene.velocity_classes().len() <= 1
            && scene.matches(life, -i128::from(history), meter)?
        {
            return Ok(Some(scene));
        }
    }
    // Debris may outlive a period, and then no path of one period ties it to the ship.
    Scene::of_clusters(vec![listed(life, meter)?], period, catalogue, meter)
}
