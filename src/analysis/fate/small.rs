//! A short cut to the ash of a small pattern, which nearly always just falls into plain objects.
//!
//! It looks for nothing else, as a census does. A census need not know just when a soup settled, but
//! here that is asked, and a second run from the start would double the cost. So the run leaves
//! snapshots, and only its end is run again.

use std::ops::{ControlFlow, Range};

use super::LATE_THOROUGH_LOOK;
use super::run::{Look, Run};
use super::settles::{Outlook, SettlingSearch};
use crate::analysis::driver::Driver;
use crate::analysis::objects::{Scene, ShapeCache};
use crate::error::Result;
use crate::plane::geometry::Rect;
use crate::plane::motion::lcm;
use crate::plane::patch::Patch;
use crate::universe::Universe;

/// A pattern with more cells is no longer small.
pub(crate) const MAX_POPULATION: u128 = 4096;

const LOOKS_PER_SNAPSHOT: u32 = 4;

/// The states of a run that are kept, in memory that serves one run after another.
#[derive(Default)]
pub(crate) struct Snapshots {
    start: Snapshot,
    /// The last but one, and the last.
    latest: [Snapshot; 2],
}

/// The cells alone. A clone would also copy all that the engine knows of spaceships.
#[derive(Default)]
struct Snapshot {
    generation: u128,
    /// The corner of each patch, and which of the rows are its own.
    patches: Vec<(i64, i64, Range<usize>)>,
    rows: Vec<u64>,
}

impl Snapshot {
    fn take(&mut self, life: &Universe) {
        self.generation = life.generation();
        self.patches.clear();
        self.rows.clear();
        let _ = life.for_each_patch(Rect::PLANE, |Patch { x, y, rows }| {
            (self.patches).push((x, y, self.rows.len()..self.rows.len() + rows.len()));
            self.rows.extend_from_slice(rows);
            ControlFlow::Continue(())
        });
    }

    fn restore(&self, life: &mut Universe) -> Result<()> {
        life.clear();
        life.set_generation(self.generation);
        life.add_patches(Rect::PLANE, &|visit| {
            self.patches.iter().try_for_each(|&(x, y, ref own)| {
                let rows = &self.rows[own.clone()];
                visit(Patch { x, y, rows })
            })
        })
    }
}

/// Runs `life` in place from generation 0, and gives its scene and the onset of that. `None` leaves
/// the verdict to the full search.
///
/// So does a pattern that comes near a limit, where the two searches might disagree.
pub(crate) fn of_small(
    life: &mut Universe,
    snapshots: &mut Snapshots,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<(Scene, u128)>> {
    let limits = driver.limits;
    let most = MAX_POPULATION.min((limits.population() / 4).into());
    snapshots.start.take(life);
    snapshots.latest[1].take(life);

    let mut settles = SettlingSearch::default();
    let mut run = Run::new(life, LATE_THOROUGH_LOOK);
    // The last two looks between which the population changed, and how often it has.
    let (mut last_change, mut changes) = (0..0, 0);
    let scene = loop {
        let (before, population) = (run.life.generation(), run.population());
        if run.next_look(driver)? != Some(Look::Brief) || run.population() > most {
            return Ok(None);
        }
        if run.population() != population {
            (last_change, changes) = (before..run.life.generation(), changes + 1);
            if changes % LOOKS_PER_SNAPSHOT == 0 {
                snapshots.latest.swap(0, 1);
                snapshots.latest[1].take(run.life);
            }
        }
        match settles.look(Look::Brief, &run, shapes, driver)? {
            Outlook::Settled(scene) => break scene,
            Outlook::QuietFor(wait @ ..LATE_THOROUGH_LOOK) => run.skip(wait),
            // The tiles might have to step through a long wait, which HashLife would leap.
            Outlook::QuietFor(_) | Outlook::TooLate => return Ok(None),
            Outlook::Active => {}
        }
    };
    let period = (scene.objects()).try_fold(1, |all, object| lcm(all, object.motion().period));
    if !limits.admits_period(period.unwrap_or(u64::MAX))
        || scene.generation > (limits.generations() / 4).into()
    {
        return Ok(None);
    }
    let onset = snapshots.onset(&scene, last_change, life, driver)?;
    Ok(Some((scene, onset)))
}

impl Snapshots {
    /// As [`Scene::onset`], and quick if the pattern joins the tracks within `likely`.
    fn onset(
        &mut self,
        scene: &Scene,
        likely: Range<u128>,
        life: &mut Universe,
        driver: &mut Driver<'_, '_>,
    ) -> Result<u128> {
        let is_early_enough = self.latest[1].generation <= likely.start;
        let off_track = &mut self.latest[usize::from(is_early_enough)];
        off_track.restore(life)?;
        driver.replay(life, likely.start - off_track.generation)?;
        if likely.is_empty() || scene.may_match(life) {
            self.start.restore(life)?;
            return scene.onset(life, driver);
        }
        off_track.take(life);
        let mut on_track = likely.end;
        while on_track - off_track.generation > 1 {
            if life.generation() != off_track.generation {
                off_track.restore(life)?;
            }
            driver.replay(life, (on_track - off_track.generation) / 2)?;
            match scene.may_match(life) {
                true => on_track = life.generation(),
                false => off_track.take(life),
            }
        }
        driver.replay(life, on_track - life.generation())?;
        // It is surely off the tracks a generation before. All the rest was a guess until now.
        match scene.matches(life, driver.meter)? && scene.stays_on_track(life, driver)? {
            true => Ok(on_track),
            false => scene.onset(life, driver),
        }
    }
}
