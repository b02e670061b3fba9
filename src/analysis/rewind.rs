//! Moving the spaceships of a synthesis back in time.

use std::rc::Rc;

use super::catalogue::scratch_universe;
use super::cells::{REACH, clusters, from_first, listed};
use super::limits::Limits;
use super::orbit::Orbit;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect};
use crate::hash::Map;
use crate::limits;
use crate::pattern::Pattern;
use crate::progress::Meter;
use crate::universe::Universe;

const MAX_CELLS: u64 = 1 << 22;

/// Keeps the distances within what is left after the ships far from overflow.
const MAX_SIDE: u64 = 1 << 32;

/// The longest period of a spaceship that is recognised.
const MAX_SHIP_PERIOD: u64 = 256;

impl Universe {
    /// The cells as they were so many generations ago, if they are spaceships flying in and a rest
    /// that repeats, as those of a synthesis are. The generation goes back too, but not below 0.
    ///
    /// The result is checked by running it forwards.
    ///
    /// # Errors
    /// If the cells other than spaceships do not repeat within 4,096 generations, if the ships
    /// would have met something on their way, if there are over 2^22 cells, or on a finite grid.
    pub fn rewound(&self, generations: u128) -> Result<Self> {
        limits::check(self.population(), MAX_CELLS, "cells to rewind")?;
        let bounds = self.bounds().unwrap_or_default();
        bounds.check_range()?;
        let side = bounds.width().max(bounds.height());
        limits::check(side.into(), MAX_SIDE, "cells across a pattern to rewind")?;
        let mut rewinder = Rewinder {
            scratch: scratch_universe(self.rule())?,
            generations,
            orbits: Map::default(),
            earlier: Pattern::new(),
        };
        rewinder.rewind(&listed(self, &mut Meter::silent())?)?;

        let mut earlier = self.cropped(Rect::default())?;
        earlier.paste(&rewinder.earlier)?;
        earlier.set_generation(0);
        if earlier.advanced(generations)? != *self {
            let message = format!(
                "the spaceships cannot go back {generations} generations: they would meet something"
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        earlier.set_generation(self.generation().saturating_sub(generations));
        Ok(earlier)
    }
}

impl Pattern {
    /// As [`Universe::rewound`], under Life.
    ///
    /// ```
    /// use lifeplane::patterns;
    ///
    /// let synthesis = patterns::glider() | patterns::block().translated(6, 5)?;
    /// let earlier = patterns::glider().translated(-25, -25)? | patterns::block().translated(6, 5)?;
    /// assert_eq!(synthesis.rewound(100)?, earlier);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Universe::rewound`].
    pub fn rewound(&self, generations: u128) -> Result<Self> {
        Universe::from(self).rewound(generations)?.to_pattern()
    }
}

struct Rewinder {
    scratch: Universe,
    generations: u128,
    /// What each shape that has been tried as a spaceship does alone.
    orbits: Map<Vec<Point>, Option<Rc<Orbit>>>,
    earlier: Pattern,
}

impl Rewinder {
    fn rewind(&mut self, cells: &[Point]) -> Result<()> {
        let mut rest = Vec::new();
        for cluster in clusters(cells, REACH, &mut Meter::silent())? {
            match self.move_back_if_ship(&cluster)? {
                Some(true) => {}
                Some(false) => rest.extend(cluster),
                // Things that are about to react do not repeat together, but may each alone.
                None => {
                    for island in clusters(&cluster, 1, &mut Meter::silent())? {
                        if self.move_back_if_ship(&island)? != Some(true) {
                            rest.extend(island);
                        }
                    }
                }
            }
        }
        if rest.is_empty() {
            return Ok(());
        }
        // The rest runs as one, since an oscillator's parts may be far apart.
        rest.sort_unstable();
        let bounds = Rect::around(rest.iter().copied()).unwrap_or_default();
        let (first, shape) = from_first(rest);
        let Some(orbit) = Orbit::trace(
            &shape,
            Limits::DEFAULT.period(),
            &mut self.scratch,
            &mut Meter::silent(),
        )?
        else {
            let message = format!("the cells in {bounds} are no spaceships, and do not repeat");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        self.move_back(&orbit, first)
    }

    /// Tells whether the cells are a spaceship, or `None` if they do not repeat.
    fn move_back_if_ship(&mut self, cells: &[Point]) -> Result<Option<bool>> {
        let (first, shape) = from_first(cells.to_vec());
        if !self.orbits.contains_key(&shape) {
            let orbit = Orbit::trace(
                &shape,
                MAX_SHIP_PERIOD,
                &mut self.scratch,
                &mut Meter::silent(),
            )?;
            self.orbits.insert(shape.clone(), orbit.map(Rc::new));
        }
        let Some(orbit) = self.orbits[&shape].clone() else {
            return Ok(None);
        };
        if !orbit.motion.is_stationary() {
            self.move_back(&orbit, first)?;
        }
        Ok(Some(!orbit.motion.is_stationary()))
    }

    /// Adds the earlier cells of an orbit whose first phase now starts at `first`.
    fn move_back(&mut self, orbit: &Orbit, first: Point) -> Result<()> {
        let period = u128::from(orbit.motion.period);
        // More periods than this take any spaceship off the plane.
        let periods = self.generations.div_ceil(period).min(1 << 64) as i128;
        let phase = (period - self.generations % period) % period;
        let (first, shift) = (first.wide(), orbit.motion.shift.wide());
        for cell in &orbit.phases[phase as usize] {
            let [x, y] = [0, 1].map(|axis| first[axis] + cell.wide()[axis] - periods * shift[axis]);
            self.earlier.insert(Point::checked(x, y)?);
        }
        Ok(())
    }
}
