//! When does a pattern settle, and into what?

mod ash;
mod batch;

use std::ops::ControlFlow;

pub use ash::{Ash, Fate, Object};
pub use batch::settle_all;

use super::cells::listed;
use super::driver::Driver;
use super::fate::{self, Verdict};
use super::identify::{Identity, generation_after, identity_of};
use super::limits::Limits;
use super::objects::{
    HISTORIES, MAX_ORBIT_CELLS, SHORT_PERIOD, Scene, ShapeCache, affordable_history, common_name,
    oversized,
};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;
use crate::universe::Universe;
use crate::work::costs;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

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
        Err(identity) if identity.reason().is_some() => Fate::Unknown,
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
    let start = pattern.into();
    let shapes = &mut ShapeCache::new(start.rule())?;
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        search(start, limits, shapes, meter)
    })
}

fn search(
    mut start: Universe,
    limits: Limits,
    shapes: &mut ShapeCache,
    meter: &mut Meter<'_>,
) -> Result<Result<Ash, Identity>> {
    let first = start.generation();
    let driver = &mut Driver::following(&start, limits, meter);
    start.set_generation(0);
    let (onset, objects) = match fate::of_pattern(&start, shapes, driver)? {
        Verdict::Settles { scene, onset } => (onset, objects(&scene, onset, shapes, driver.meter)?),
        Verdict::Repeats { repeat, onset } => {
            driver.replay(&mut start, onset)?;
            (onset, split_whole(&start, repeat.motion, shapes, driver)?)
        }
        other => return identity_of(other, &start, first, driver).map(Err),
    };
    Ok(Ok(Ash {
        generation: generation_after(first, onset)?,
        objects,
    }))
}

/// The objects of a scene at a generation, in reading order of their first cells.
fn objects(
    scene: &Scene,
    generation: u128,
    shapes: &ShapeCache,
    meter: &mut Meter<'_>,
) -> Result<Vec<Object>> {
    let (mut objects, time) = (Vec::new(), scene.time_of(generation));
    let mut tracks: Vec<_> = scene.objects().collect();
    tracks.sort_by_cached_key(|track| -> Option<Point> { track.cells_at(time).ok()?.next() });
    for track in tracks {
        let apgcode = shapes.apgcode(&track.shape, meter)?;
        let cells: Pattern = track.cells_at(time)?.collect();
        meter.charge(costs::LIFT + costs::LISTED_CELL * cells.len() as u64)?;
        objects.push(Object {
            apgcode: apgcode.to_owned(),
            name: common_name(apgcode, shapes.rule()).map(str::to_owned),
            period: track.motion().period,
            displacement: track.motion().shift.into(),
            cells,
        });
    }
    Ok(objects)
}

/// The objects of a pattern that is on its cycle. If the phases of one are too many to keep, nothing
/// can be split, and the pattern counts as one object.
fn split_whole(
    life: &Universe,
    motion: Motion,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Vec<Object>> {
    if let Some(scene) = scene_of_whole(life, motion.period, shapes, driver)? {
        return objects(&scene, life.generation(), shapes, driver.meter);
    }
    let population = life.population();
    let mut cells = Pattern::with_room(population)?;
    for cell in life.cells() {
        cells.insert(cell);
        driver.meter.charge(costs::SET_CELL)?;
    }
    let whole = Object {
        apgcode: oversized::code(motion, population),
        name: None,
        period: motion.period,
        displacement: motion.shift.into(),
        cells,
    };
    Ok(vec![whole])
}

/// The scene of a pattern that is on its cycle: from short paths if they will do, as that is cheap.
fn scene_of_whole(
    life: &Universe,
    period: u64,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<Scene>> {
    if life.population() > MAX_ORBIT_CELLS as u128 {
        return Ok(None);
    }
    let longest = period.min(affordable_history(life));
    let mut histories = HISTORIES.map(|history| history.min(longest)).to_vec();
    histories.dedup();
    for history in histories {
        let max_period = history.max(SHORT_PERIOD).min(period);
        if let Some(scene) = Scene::survey(life, history, max_period, shapes, driver)?
            && scene.velocity_classes().len() <= 1
            && scene.matches(life, driver.meter)?
        {
            return Ok(Some(scene));
        }
    }
    // Debris may outlive a period, and then no path of one period ties it to the ship.
    Scene::of_clusters(
        vec![listed(life, driver.meter)?],
        life.generation(),
        period,
        shapes,
        driver,
    )
}
