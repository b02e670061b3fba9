//! The search for a pattern that has fallen into periodic objects which never meet.

use super::run::{Look, Run};
use crate::analysis::driver::Driver;
use crate::analysis::limits::Limits;
use crate::analysis::objects::{HISTORIES, SHORT_PERIOD, Scene, ShapeCache, affordable_history};
use crate::error::Result;
use crate::universe::Universe;

/// A thorough look tries a history of one in so many of the generations run, to keep its cost a
/// share of theirs.
const GENERATIONS_PER_HISTORY: u64 = 16;

/// The history that is tried for each look at which the population has stayed the same.
const HISTORY_PER_STEADY_LOOK: u64 = 8;

pub(super) enum Outlook {
    /// Not all of it is seen to be periodic.
    Active,
    /// It consists of periodic objects, and two may meet after so many generations.
    QuietFor(u64),
    /// It does not settle within the limit on generations.
    TooLate,
    Settled(Scene),
}

#[derive(Default)]
pub(super) struct SettlingSearch {
    population: u128,
    /// The looks in a row that have found that population again.
    steady_looks: u64,
}

impl SettlingSearch {
    pub fn look(
        &mut self,
        look: Look,
        run: &Run<'_>,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Outlook> {
        let is_steady =
            std::mem::replace(&mut self.population, run.population()) == run.population();
        self.steady_looks = if is_steady { self.steady_looks + 1 } else { 0 };
        let histories: &[u64] = match (look, self.steady_looks) {
            (Look::Last, _) if run.measured_growth().is_some() => &[0],
            (Look::Last, _) => &HISTORIES,
            (Look::Thorough, _) if run.is_growing() => &[],
            (Look::Thorough, _) => &[0, run.now() / GENERATIONS_PER_HISTORY],
            (Look::Brief, 2) => &[0],
            (Look::Brief, looks @ 4..) if looks.is_power_of_two() => {
                &[0, HISTORY_PER_STEADY_LOOK * looks]
            }
            (Look::Brief, _) => &[],
        };
        let Some(scene) = survey(run.life, histories, shapes, driver)? else {
            return Ok(Outlook::Active);
        };
        self.steady_looks = 0;

        let limit = scene.time_of(driver.limits.generations().into());
        Ok(match scene.next_encounter(driver.meter)? {
            Some(time) if time > limit => Outlook::TooLate,
            Some(time) => Outlook::QuietFor((time - scene.time_of(run.now().into())) as u64),
            None if limit >= 0 => Outlook::Settled(scene),
            // The history ran on beyond the limit, and the pattern may have settled only there.
            None => {
                let left = driver.limits.generations() - run.now();
                let at_limit = driver.replayed(run.life, left.into())?;
                match scene.matches(&at_limit, driver.meter)? {
                    true => Outlook::Settled(scene),
                    false => Outlook::TooLate,
                }
            }
        })
    }
}

/// The first scene that one of the ever longer `histories` yields.
fn survey(
    life: &Universe,
    histories: &[u64],
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<Scene>> {
    // A period that is found beyond a low limit shows that this limit is the one to raise.
    let max_period = driver.limits.period().max(Limits::AUTO.period());
    for &history in histories {
        let longest = match history {
            0 => u64::MAX,
            _ => max_period.min(affordable_history(life)),
        };
        let history = history.min(longest);
        let scene = Scene::survey(life, history, history.max(SHORT_PERIOD), shapes, driver)?;
        if scene.is_some() || history == longest {
            return Ok(scene);
        }
    }
    Ok(None)
}
