//! Remembers what each cluster turned out to be, so that a common one is studied only once.

use std::cell::OnceCell;
use std::rc::Rc;

use super::orbit::Orbit;
use super::split::split;
use super::track::{Shape, Track};
use crate::analysis::cells::minus;
use crate::analysis::driver::Driver;
use crate::analysis::scratch::scratch_universe;
use crate::error::Result;
use crate::format::apgcode::Canonical;
use crate::memory::hash::Map;
use crate::plane::geometry::Point;
use crate::rule::{Orientation, Rule};
use crate::universe::Universe;
use crate::work::costs;
use crate::work::progress::Meter;

/// The cache starts afresh once it holds this many cells, which bounds a census's memory.
const CAPACITY: usize = 1 << 17;

pub(crate) struct ShapeCache {
    shapes: Map<Vec<Point>, Rc<Shape>>,
    cells_held: usize,
    key: Vec<Point>,
    scratch: Universe,
    orientations: Vec<Orientation>,
}

impl ShapeCache {
    pub fn new(rule: &Rule) -> Result<Self> {
        Ok(Self {
            shapes: Map::default(),
            cells_held: 0,
            key: Vec::new(),
            scratch: scratch_universe(rule)?,
            orientations: rule.orientations(),
        })
    }

    pub fn rule(&self) -> &Rule {
        self.scratch.rule()
    }

    /// What a sorted cluster does when left alone, if it repeats within `max_period`.
    pub fn track(
        &mut self,
        cells: &[Point],
        max_period: u64,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Track>> {
        driver
            .meter
            .charge(costs::LISTED_CELL * cells.len() as u64)?;
        let origin = cells[0];
        self.key.clear();
        self.key
            .extend(cells.iter().map(|&cell| minus(cell, origin)));
        let shape = match self.shapes.get(&self.key) {
            // The limit holds for known shapes too, so that no answer depends on what came before.
            Some(shape) => (shape.orbit.motion.period <= max_period).then(|| shape.clone()),
            None => self.study(max_period, driver)?,
        };
        Ok(shape.map(|shape| Track { shape, origin }))
    }

    fn study(&mut self, max_period: u64, driver: &mut Driver<'_, '_>) -> Result<Option<Rc<Shape>>> {
        let Some(orbit) = Orbit::trace(&self.key, max_period, &mut self.scratch, driver)? else {
            return Ok(None);
        };
        let mut parts = Vec::new();
        for cells in split(&orbit, self.rule(), driver.meter)?.unwrap_or_default() {
            let Some(part) = self.track(&cells, max_period, driver)? else {
                return Ok(None);
            };
            parts.extend(part.objects());
        }
        if self.cells_held > CAPACITY {
            self.shapes.clear();
            self.cells_held = 0;
        }
        self.cells_held += orbit.phases.iter().map(Vec::len).sum::<usize>();
        let key = orbit.phases[0].clone();
        let apgcode = OnceCell::new();
        let shape = Rc::new(Shape {
            orbit,
            parts,
            apgcode,
        });
        self.shapes.insert(key, shape.clone());
        Ok(Some(shape))
    }

    pub fn apgcode<'a>(&self, shape: &'a Shape, meter: &mut Meter<'_>) -> Result<&'a str> {
        if let Some(known) = shape.apgcode.get() {
            return Ok(known);
        }
        let mut canonical = Canonical::new(&self.orientations);
        for phase in &shape.orbit.phases {
            canonical.add(phase);
            meter.charge(costs::LISTED_CELL * phase.len() as u64)?;
        }
        let apgcode = canonical.finish(shape.orbit.motion.is_stationary());
        Ok(shape.apgcode.get_or_init(|| apgcode))
    }
}
