//! Heat, volatility and the other figures of one period.

use std::ops::ControlFlow;

use super::identify::{Identity, Kind};
use super::recurrence::{has_same_background, offset};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::Point;
use crate::universe::Universe;
use crate::work::costs;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

/// A turn or a mirror is undone by so many more of the same, on the square or the hexagonal grid.
const ORDERS: [u64; 4] = [2, 3, 4, 6];

/// The figures of one period of a still life, an oscillator or a spaceship, from [`statistics`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Statistics {
    /// The mean number of cells that are born or die in a generation.
    pub heat: f64,
    /// The rotor's share of the envelope, from 0 to 1.
    pub volatility: f64,
    /// The number of cells that change.
    pub rotor: u128,
    /// The number of cells that stay alive for ever. A spaceship has none.
    pub stator: u128,
    /// The least population of any phase.
    pub least_population: u128,
    /// The greatest.
    pub most_population: u128,
    /// The *mod*: the generations until it recurs in any orientation. On a finite grid, the period.
    pub mod_period: u64,
    /// Every cell that is alive in some phase. `serde` leaves it out: save it as a pattern.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub envelope: Universe,
}

/// Runs a pattern to the generation of its `identity`, and then through one period, a generation
/// at a time.
///
/// ```
/// use lifeplane::analysis::{self, Limits};
/// use lifeplane::patterns;
///
/// let identity = analysis::identify(patterns::pulsar(), Limits::default())?;
/// let pulsar = analysis::statistics(patterns::pulsar(), &identity)?;
/// assert_eq!(format!("{:.1} {:.2}", pulsar.heat, pulsar.volatility), "42.7 0.73");
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// If the identity is not that of this pattern as a still life, an oscillator or a spaceship, or the
/// run fails as [`Universe::advance`] can.
pub fn statistics(pattern: impl Into<Universe>, identity: &Identity) -> Result<Statistics> {
    statistics_with(pattern, identity, unobserved)
}

/// As [`statistics`], and calls `observer` as [`Universe::advance_with`] does.
///
/// # Errors
/// As [`statistics`], and [`Cancelled`](ErrorKind::Cancelled) if the observer breaks.
pub fn statistics_with(
    pattern: impl Into<Universe>,
    identity: &Identity,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Statistics> {
    let mut first = pattern.into();
    let wait = (identity.generation()).and_then(|onset| onset.checked_sub(first.generation()));
    let (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, Some(period)) = (
        identity.kind(),
        identity.period().filter(|&period| period > 0),
    ) else {
        let message = format!(
            "only a still life, an oscillator or a spaceship has statistics, and the kind is: {}",
            identity.kind()
        );
        return Err(Error::new(ErrorKind::InvalidInput, message));
    };
    Meter::observe(Unit::Generations, &mut observer, |meter| {
        meter.expect(wait.unwrap_or(0).saturating_add(period.into()));
        first.advance_within(wait.unwrap_or(0), meter)?;
        first.set_engine(Engine::Auto)?;
        measure(&first, period, meter)
    })
}

fn measure(first: &Universe, period: u64, meter: &mut Meter<'_>) -> Result<Statistics> {
    let (mut life, mut envelope) = (first.try_clone()?, first.try_clone()?);
    let mut stator = Some(first.try_clone()?);
    let (mut least, mut most) = (u128::MAX, 0);
    let (mut changes, mut mod_period) = (0.0, period);
    for time in 1..=period {
        let mut changed = life.try_clone()?;
        life.advance_within(1, meter)?;
        changed.xor_with(&life)?;
        changes += changed.population() as f64;
        let population = life.population();
        (least, most) = (least.min(population), most.max(population));
        if time < period {
            envelope.union_with(&life)?;
        }
        if let Some(stator) = &mut stator {
            stator.intersect_with(&life)?;
        }
        stator.take_if(|stator| stator.is_empty());
        let may_be_mod = ORDERS
            .iter()
            .any(|order| time.checked_mul(*order) == Some(period));
        if may_be_mod && mod_period == period && is_turned_copy(first, &life, meter)? {
            mod_period = time;
        }
    }
    let Some(shift) = offset(first, &life)? else {
        let message = format!("the pattern does not have the identity's period of {period}");
        return Err(Error::new(ErrorKind::InvalidInput, message));
    };
    let stator = stator.filter(|_| shift == Point::default());
    let stator = stator.map_or(0, |stator| stator.population());
    let rotor = envelope.population() - stator;
    Ok(Statistics {
        heat: changes / period as f64,
        volatility: rotor as f64 / (rotor + stator).max(1) as f64,
        rotor,
        stator,
        least_population: least,
        most_population: most,
        mod_period,
        envelope,
    })
}

/// Whether `later` is `first` in one of the rule's orientations, anywhere on the plane.
fn is_turned_copy(first: &Universe, later: &Universe, meter: &mut Meter<'_>) -> Result<bool> {
    let rule = first.rule();
    if rule.grid().is_some()
        || !has_same_background(first, later)
        || first.population() != later.population()
    {
        return Ok(false);
    }
    let corner = later.bounds().unwrap_or_default().top_left().wide();
    'orientations: for orientation in rule.orientations() {
        let turned = || first.cells().map(|cell| orientation.map(cell.wide()));
        let mut least = [i128::MAX; 2];
        for cell in turned() {
            least = [0, 1].map(|axis| least[axis].min(cell[axis]));
            meter.charge(costs::LISTED_CELL)?;
        }
        let is_alive = |cell: [i128; 2]| {
            let [x, y] = [0, 1].map(|axis| cell[axis] - least[axis] + corner[axis]);
            Point::checked(x, y).is_ok_and(|cell| later.contains(cell))
        };
        for cell in turned() {
            meter.charge(costs::LISTED_CELL)?;
            if !is_alive(cell) {
                continue 'orientations;
            }
        }
        return Ok(true);
    }
    Ok(false)
}
