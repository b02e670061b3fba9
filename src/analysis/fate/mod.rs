//! What becomes of a pattern? It is run, and looked at now and then by three searches.
//!
//! | Search | Proves that the pattern |
//! |---|---|
//! | `repeats` | comes back as a whole |
//! | `settles` | has fallen into periodic objects that never meet |
//! | `grows` | has become a gun, a puffer or a wickstretcher |
//!
//! `run` says when to look and when to give up. The population only suggests which proof is worth
//! trying. It never decides anything.

mod grows;
mod repeats;
mod run;
mod settles;
pub(super) mod small;

use grows::GrowthSearch;
use repeats::RepeatSearch;
use run::{Look, Run};
use settles::{Outlook, SettlingSearch};

use super::driver::Driver;
use super::growth::{Growth, LinearGrowth};
use super::limits::Reason;
use super::objects::{Scene, ShapeCache};
use super::recurrence::Repeat;
use crate::error::Result;
use crate::universe::Universe;

/// The first thorough look at a caller's pattern, which may well be a gun or a puffer from the start.
const EARLY_THOROUGH_LOOK: u64 = 512;

/// Few soups last this long, so the costly searches that begin here do not slow a census.
const LATE_THOROUGH_LOOK: u64 = 1 << 15;

/// Each `onset` counts the generations from the start.
pub(super) enum Verdict {
    Repeats {
        repeat: Box<Repeat>,
        onset: u128,
    },
    Settles {
        scene: Scene,
        onset: u128,
    },
    Grows(Box<LinearGrowth>),
    Unknown {
        reason: Reason,
        measured: Option<Growth>,
        /// The `yl` code of growth that was measured to be linear.
        code: Option<String>,
    },
}

impl From<Reason> for Verdict {
    fn from(reason: Reason) -> Self {
        Self::Unknown {
            reason,
            measured: None,
            code: None,
        }
    }
}

impl Verdict {
    /// A search may prove more than it was allowed to look for. That shows which limit to raise.
    fn within_limits(self, driver: &Driver<'_, '_>) -> Self {
        let (period, onset) = match &self {
            Self::Repeats { repeat, onset } => (repeat.motion.period, *onset),
            Self::Settles { scene, onset } => (scene.longest_period(), *onset),
            Self::Grows(growth) => (growth.motion.period, 0),
            Self::Unknown { .. } => return self,
        };
        if !driver.limits.admits_period(period) {
            Reason::Period.into()
        } else if onset > driver.limits.generations().into() {
            Reason::Generations.into()
        } else {
            self
        }
    }

    fn repeats(repeat: Repeat, start: &Universe, driver: &mut Driver<'_, '_>) -> Result<Self> {
        Ok(Self::Repeats {
            onset: repeat.onset(start, driver)? - start.generation(),
            repeat: Box::new(repeat),
        })
    }
}

/// The fate of a caller's pattern on the plane. `start` must be at generation 0.
pub(super) fn of_pattern(
    start: &Universe,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Verdict> {
    Ok(search(start, shapes, driver)?.within_limits(driver))
}

fn search(
    start: &Universe,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Verdict> {
    let mut repeats = RepeatSearch::new(start, driver)?;
    if let Some(repeat) = repeats.follow_start(EARLY_THOROUGH_LOOK, driver)? {
        return Verdict::repeats(repeat, start, driver);
    }
    let (mut settles, mut grows) = (SettlingSearch::default(), GrowthSearch::new(start));
    let mut life = start.try_clone()?;
    let mut run = Run::new(&mut life, EARLY_THOROUGH_LOOK);
    while let Some(look) = run.next_look(driver)? {
        if look != Look::Brief
            && let Some(repeat) = repeats.look(&run, driver)?
        {
            return Verdict::repeats(repeat, start, driver);
        }
        match settles.look(look, &run, shapes, driver)? {
            Outlook::Settled(scene) => {
                driver.count_progress(scene.generation - u128::from(run.now()));
                let onset = scene.onset(start, driver)?;
                return Ok(Verdict::Settles { scene, onset });
            }
            Outlook::QuietFor(generations) => run.skip(generations),
            Outlook::TooLate => break,
            Outlook::Active => {
                if let Some(growth) = grows.look(look, &run, shapes, driver)? {
                    return Ok(Verdict::Grows(Box::new(growth)));
                }
            }
        }
    }
    if let Some(repeat) = repeats.follow_start(u64::MAX, driver)? {
        return Verdict::repeats(repeat, start, driver);
    }
    let measured = run.measured_growth();
    Ok(Verdict::Unknown {
        reason: run.limit_reached(driver.limits),
        measured,
        code: match measured {
            Some(Growth::Linear) => grows.measured_code(&run, driver)?,
            _ => None,
        },
    })
}

/// The fate of a pattern that cannot be split into objects: on a finite grid, or under a background
/// that alternates.
pub(super) fn of_whole(start: &Universe, driver: &mut Driver<'_, '_>) -> Result<Verdict> {
    Ok(match repeats::find_cycle(start, driver)? {
        Ok(repeat) => Verdict::repeats(repeat, start, driver)?.within_limits(driver),
        Err(reason) => reason.into(),
    })
}

pub(super) enum SoupVerdict {
    Settled(Scene),
    /// It is proved or measured to grow, and may have a `yl` code.
    Growing(Option<String>),
    Unsettled,
}

/// The fate of one of many soups, which is run in place from generation 0. A soup is not expected to
/// repeat as a whole, and one that spreads is written off without a proof.
pub(super) fn of_soup(
    life: &mut Universe,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<SoupVerdict> {
    let (mut settles, mut grows) = (SettlingSearch::default(), GrowthSearch::new(life));
    let mut run = Run::new(life, LATE_THOROUGH_LOOK);
    while let Some(look) = run.next_look(driver)? {
        let is_late = look != Look::Brief && run.now() >= LATE_THOROUGH_LOOK;
        let growth = if is_late && grows.is_spreading(&run, shapes, driver)? {
            match grows.try_proof(look, &run, shapes, driver)? {
                None => return Ok(SoupVerdict::Growing(grows.measured_code(&run, driver)?)),
                proved => proved,
            }
        } else {
            match settles.look(look, &run, shapes, driver)? {
                Outlook::Settled(scene) if driver.limits.admits_period(scene.longest_period()) => {
                    return Ok(SoupVerdict::Settled(scene));
                }
                Outlook::Settled(_) | Outlook::TooLate => break,
                Outlook::QuietFor(generations) => {
                    run.skip(generations);
                    continue;
                }
                Outlook::Active => grows.look(look, &run, shapes, driver)?,
            }
        };
        match growth {
            Some(growth) if driver.limits.admits_period(growth.motion.period) => {
                return Ok(SoupVerdict::Growing(growth.code(driver)?));
            }
            Some(_) => break,
            None => {}
        }
    }
    Ok(SoupVerdict::Unsettled)
}
