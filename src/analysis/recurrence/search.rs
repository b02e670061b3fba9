//! Finds when a pattern comes back as a whole, by baby steps and giant steps.
//!
//! The first few generations are fingerprinted one by one. The pattern then leaps by that many, so
//! that any period lands a leap on one of them. The cells stay in their engine throughout.

use super::period::{Repeat, least_motion, offset};
use crate::analysis::driver::Driver;
use crate::engine::BEST_INTERVAL;
use crate::error::Result;
use crate::memory::hash::{Map, hash_words};
use crate::plane::geometry::Rect;
use crate::plane::patch::try_each;
use crate::universe::Universe;
use crate::work::costs;
use crate::work::progress::Meter;

/// A larger pattern is told apart by its outline alone, as a tree may hold far too many cells to read.
const MAX_HASHED_CELLS: u128 = 1 << 24;

/// Sparks may change the population of a small pattern severalfold, but only by so many cells.
const MAX_SPARK_CELLS: u128 = 1 << 17;

/// The room that is left for sparks around any pattern, in cells and in width.
const SLACK: u64 = 256;

/// What is quick to read of a generation, wherever on the plane it lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Outline {
    population: u128,
    size: (u64, u64),
}

impl Outline {
    fn of(life: &Universe) -> (Self, Rect) {
        let bounds = life.bounds().unwrap_or_default();
        let outline = Self {
            population: life.population(),
            size: (bounds.width(), bounds.height()),
        };
        (outline, bounds)
    }

    /// Whether a pattern that has changed so much is unlikely to come back.
    fn is_far_from(self, first: Self) -> bool {
        let sparks = first.population.saturating_mul(3).min(MAX_SPARK_CELLS);
        let side = |outline: Self| outline.size.0.max(outline.size.1);
        self.population.abs_diff(first.population)
            > first.population / 2 + sparks + u128::from(SLACK)
            || side(self) > side(first).saturating_mul(2).saturating_add(SLACK)
    }
}

pub(crate) struct Recurrence {
    start: Universe,
    first: Outline,
    /// The hash and the age of each baby step, by its outline.
    babies: Map<Outline, Vec<(u64, u64)>>,
    /// The next baby step. Its age is the number of those so far, and the length of a giant step.
    baby: Universe,
    baby_age: u64,
    giant: Option<Universe>,
    /// Every period up to this has been ruled out.
    searched: u64,
    max_population: u128,
    /// Whether it stops once the pattern looks unlike its start.
    is_hasty: bool,
    has_given_up: bool,
}

impl Recurrence {
    /// A search that gives up when the pattern passes `max_population`, or strays far from its start.
    pub fn hasty(start: &Universe, max_population: u128) -> Result<Self> {
        Ok(Self {
            start: start.try_clone()?,
            first: Outline::of(start).0,
            babies: Map::default(),
            baby: start.try_clone()?,
            baby_age: 0,
            giant: None,
            searched: 0,
            max_population,
            is_hasty: true,
            has_given_up: start.population() > max_population,
        })
    }

    /// A search that gives up only when the pattern passes `max_population`.
    pub fn patient(start: &Universe, max_population: u128) -> Result<Self> {
        Ok(Self {
            is_hasty: false,
            ..Self::hasty(start, max_population)?
        })
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    /// The pattern as far as it has been run.
    pub fn into_latest(self) -> Universe {
        self.giant.unwrap_or(self.baby)
    }

    /// Carries on until every period up to `longest` is ruled out. It may find a longer one.
    pub fn search(&mut self, longest: u64, driver: &mut Driver<'_, '_>) -> Result<Option<Repeat>> {
        while self.searched < longest && !self.has_given_up {
            // The two kinds of step then take about the same time in all.
            let wanted = (self.searched / 2)
                .isqrt()
                .next_power_of_two()
                .max(BEST_INTERVAL);
            let period = match self.baby_age < wanted {
                true => self.baby_step(driver)?,
                false => self.giant_step(driver)?,
            };
            if let Some((age, period)) = period {
                return self.confirm(age, period, driver);
            }
        }
        Ok(None)
    }

    fn baby_step(&mut self, driver: &mut Driver<'_, '_>) -> Result<Option<(u64, u64)>> {
        let (outline, bounds) = Outline::of(&self.baby);
        let hash = hash(&self.baby, bounds, driver.meter)?;
        if let Some(age) = self.same_baby(&self.baby, outline, hash, driver)? {
            return Ok(Some((age, self.baby_age - age)));
        }
        (self.babies.entry(outline).or_default()).push((hash, self.baby_age));
        let population = driver.advance(&mut self.baby, 1, self.max_population)?;
        self.has_given_up = population.is_none();
        self.baby_age += 1;
        Ok(None)
    }

    fn giant_step(&mut self, driver: &mut Driver<'_, '_>) -> Result<Option<(u64, u64)>> {
        let (mut giant, step) = match self.giant.take() {
            Some(giant) => (giant, self.baby_age),
            None => (self.baby.try_clone()?, 0),
        };
        let population = driver.advance(&mut giant, step.into(), self.max_population)?;
        if population.is_none() {
            self.has_given_up = true;
            return Ok(None);
        }
        self.searched = self.searched.saturating_add(self.baby_age);
        let (outline, bounds) = Outline::of(&giant);
        self.has_given_up = self.is_hasty && outline.is_far_from(self.first);
        let age = match self.babies.contains_key(&outline) {
            true => self.same_baby(&giant, outline, hash(&giant, bounds, driver.meter)?, driver)?,
            false => None,
        };
        self.giant = Some(giant);
        Ok(age.map(|age| (age, self.searched - age)))
    }

    /// The age of a baby step that has the very cells of `life`.
    fn same_baby(
        &self,
        life: &Universe,
        outline: Outline,
        hash: u64,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<u64>> {
        let alike = self.babies.get(&outline).into_iter().flatten();
        for &(_, age) in alike.filter(|baby| baby.0 == hash) {
            if offset(&driver.replayed(&self.start, age.into())?, life)?.is_some() {
                return Ok(Some(age));
            }
        }
        Ok(None)
    }

    /// The pattern repeats from `age`. It may do so sooner, and the period may be a multiple.
    fn confirm(
        &self,
        age: u64,
        period: u64,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Repeat>> {
        for age in [0, age] {
            let life = driver.replayed(&self.start, age.into())?;
            if let Some(motion) = least_motion(&life, period, driver)? {
                return Ok(Some(Repeat { life, motion }));
            }
        }
        Ok(None)
    }
}

/// A hash of the cells, from the corner of their `bounds` unless they are on a finite grid.
///
/// It is a sum over the cells, so it does not depend on how an engine cuts them into patches.
fn hash(life: &Universe, bounds: Rect, meter: &mut Meter<'_>) -> Result<u64> {
    if life.population() > MAX_HASHED_CELLS {
        return Ok(0);
    }
    let corner = life
        .rule()
        .grid()
        .map_or(bounds, |grid| grid.rect())
        .top_left();
    let mut sum = 0_u128;
    try_each(&|visit| life.for_each_patch(Rect::PLANE, visit), |patch| {
        for (start, row) in patch.words() {
            let (x, y) = (
                start.x.wrapping_sub(corner.x),
                start.y.wrapping_sub(corner.y),
            );
            let wide = u128::from(row) << (x & 63);
            for (column, word) in (x >> 6..).zip([wide as u64, (wide >> 64) as u64]) {
                let weight = hash_words(&[column as u64, y as u64]);
                sum = sum.wrapping_add(u128::from(word) * u128::from(weight));
            }
        }
        meter.charge(costs::CONVERSION)
    })?;
    Ok(sum as u64 ^ (sum >> 64) as u64)
}
