//! The search for a pattern that has become a gun, a puffer or a wickstretcher.

use super::run::{Look, Run};
use crate::analysis::driver::Driver;
use crate::analysis::growth::{self, Growth, LinearGrowth};
use crate::analysis::objects::ShapeCache;
use crate::error::Result;
use crate::plane::geometry::Rect;
use crate::universe::Universe;

/// Streams may take this many periods to draw apart as far as a proof needs. If the generations run
/// out sooner, a copy runs on for so many times its age.
const AMPLE_PERIODS: u64 = 128;
const LOOK_AHEAD: u128 = 2;

pub(super) struct GrowthSearch {
    /// The box of the start.
    home: Rect,
    /// The generations in which the population was last seen to gain the same again and again.
    population_period: Option<u64>,
}

impl GrowthSearch {
    pub fn new(start: &Universe) -> Self {
        Self {
            home: start.bounds().unwrap_or_default(),
            population_period: None,
        }
    }

    /// Tries a proof, if the look allows one and the population may be growing linearly.
    pub fn look(
        &mut self,
        look: Look,
        run: &Run<'_>,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<LinearGrowth>> {
        if look == Look::Brief
            || !run.has_gained()
            || run.measured_growth() == Some(Growth::Quadratic)
        {
            return Ok(None);
        }
        self.try_proof(look, run, shapes, driver)
    }

    pub fn try_proof(
        &mut self,
        look: Look,
        run: &Run<'_>,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<LinearGrowth>> {
        self.population_period =
            growth::population_period(run.life, self.population_period, driver)?;
        let Some(period) = self.population_period else {
            return Ok(None);
        };
        let home = self.home.top_left();
        let proved = growth::prove(run.life, home, period, shapes, driver)?;
        let may_look_ahead = look == Look::Last
            && run.now() / period < AMPLE_PERIODS
            && run.population() * (1 + LOOK_AHEAD) <= driver.limits.population().into();
        if proved.is_some() || !may_look_ahead {
            return Ok(proved);
        }
        match driver.advanced(run.life, u128::from(run.now()) * LOOK_AHEAD)? {
            Some(later) => growth::prove(&later, home, period, shapes, driver),
            None => Ok(None),
        }
    }

    /// Whether it is still active far from home. Such a soup would take far longer than thousands of
    /// others.
    pub fn is_spreading(
        &self,
        run: &Run<'_>,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<bool> {
        growth::is_spreading(run.life, self.home, shapes, driver)
    }

    /// The `yl` code of growth that was not proved, if its population was seen to have a period.
    pub fn measured_code(
        &self,
        run: &Run<'_>,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<String>> {
        (self.population_period).map_or(Ok(None), |period| {
            growth::linear_code(run.life, period, driver)
        })
    }
}
