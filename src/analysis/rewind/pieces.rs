//! Cells that repeat when left alone, and so have a past.

use std::rc::Rc;

use crate::analysis::cells::{from_first, plus};
use crate::analysis::driver::{Driver, swelling_limit};
use crate::analysis::objects::Orbit;
use crate::analysis::scratch::scratch_universe;
use crate::error::Result;
use crate::memory::hash::Map;
use crate::pattern::Pattern;
use crate::plane::geometry::Point;
use crate::rule::Rule;
use crate::universe::Universe;
use crate::work::costs;

/// The longest period of a spaceship that is recognised.
const MAX_SHIP_PERIOD: u64 = 256;

/// An orbit whose first phase now starts at `first`.
#[derive(Clone)]
pub(super) struct Piece {
    pub orbit: Rc<Orbit>,
    pub first: Point,
}

impl Piece {
    pub fn is_ship(&self) -> bool {
        !self.orbit.motion.is_stationary()
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.orbit.phases[0]
            .iter()
            .map(|&cell| plus(self.first, cell))
    }
}

/// The cells that the pieces had so many generations ago, if each was alone.
pub(super) fn rewound(pieces: &[Piece], generations: u128) -> Result<Pattern> {
    let mut earlier = Pattern::new();
    for Piece { orbit, first } in pieces {
        let period = u128::from(orbit.motion.period);
        // More periods than this take any spaceship off the plane.
        let periods = generations.div_ceil(period).min(1 << 64) as i128;
        let phase = (period - generations % period) % period;
        let (first, shift) = (first.wide(), orbit.motion.shift.wide());
        for cell in &orbit.phases[phase as usize] {
            let [x, y] = [0, 1].map(|axis| first[axis] + cell.wide()[axis] - periods * shift[axis]);
            earlier.insert(Point::checked(x, y)?);
        }
    }
    Ok(earlier)
}

/// Runs cells forwards, to see what they do.
pub(super) struct Tracer<'a, 'm> {
    pub driver: Driver<'a, 'm>,
    scratch: Universe,
    /// What each shape that has been tried as a spaceship does alone.
    orbits: Map<Vec<Point>, Option<Rc<Orbit>>>,
}

impl<'a, 'm> Tracer<'a, 'm> {
    pub fn new(rule: &Rule, driver: Driver<'a, 'm>) -> Result<Self> {
        Ok(Self {
            driver,
            scratch: scratch_universe(rule)?,
            orbits: Map::default(),
        })
    }

    pub fn rule(&self) -> &Rule {
        self.scratch.rule()
    }

    /// Sorted cells as a piece, if they repeat within `max_period`.
    pub fn trace(&mut self, cells: &[Point], max_period: u64) -> Result<Option<Piece>> {
        let (first, shape) = from_first(cells.to_vec());
        let orbit = Orbit::trace(&shape, max_period, &mut self.scratch, &mut self.driver)?;
        Ok(orbit.map(Rc::new).map(|orbit| Piece { orbit, first }))
    }

    /// As [`trace`](Self::trace), for what may be a spaceship, and is likely to come again.
    pub fn piece(&mut self, cells: &[Point]) -> Result<Option<Piece>> {
        (self.driver.meter).charge(costs::LISTED_CELL * cells.len() as u64)?;
        let (first, shape) = from_first(cells.to_vec());
        if !self.orbits.contains_key(&shape) {
            let piece = self.trace(cells, MAX_SHIP_PERIOD)?;
            self.orbits
                .insert(shape.clone(), piece.map(|piece| piece.orbit));
        }
        Ok(self.orbits[&shape]
            .clone()
            .map(|orbit| Piece { orbit, first }))
    }

    /// Whether periodic pieces turn into `later`. Ships that collide on the way may explode, so the
    /// run is given up once they have grown.
    pub fn becomes(
        &mut self,
        earlier: &Universe,
        generations: u128,
        later: &Universe,
    ) -> Result<bool> {
        let (mut life, most) = (earlier.try_clone()?, swelling_limit(earlier.population()));
        Ok(self.driver.advance(&mut life, generations, most)?.is_some() && life == *later)
    }
}
