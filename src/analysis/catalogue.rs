//! Remembers what each cluster turned out to be, so that a common one is studied only once.

use std::cell::OnceCell;
use std::rc::Rc;

use super::cells::minus;
use super::orbit::Orbit;
use super::split::split;
use super::track::{Shape, Track};
use crate::costs;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::format::apgcode::Canonical;
use crate::geometry::Point;
use crate::hash::Map;
use crate::patch::Patch;
use crate::progress::Meter;
use crate::rule::{Orientation, Rule};
use crate::universe::Universe;

/// The catalogue starts afresh once it holds this many cells, which bounds a census's memory.
const CAPACITY: usize = 1 << 17;

pub(super) struct Catalogue {
    shapes: Map<Vec<Point>, Rc<Shape>>,
    cells_held: usize,
    key: Vec<Point>,
    scratch: Universe,
    orientations: Vec<Orientation>,
}

impl Catalogue {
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
        meter: &mut Meter<'_>,
    ) -> Result<Option<Track>> {
        meter.charge(costs::LISTED_CELL * cells.len() as u64)?;
        let origin = cells[0];
        self.key.clear();
        self.key
            .extend(cells.iter().map(|&cell| minus(cell, origin)));
        let shape = match self.shapes.get(&self.key) {
            // The limit holds for known shapes too, so that no answer depends on what came before.
            Some(shape) => (shape.orbit.motion.period <= max_period).then(|| shape.clone()),
            None => self.study(max_period, meter)?,
        };
        Ok(shape.map(|shape| Track { shape, origin }))
    }

    fn study(&mut self, max_period: u64, meter: &mut Meter<'_>) -> Result<Option<Rc<Shape>>> {
        let Some(orbit) = Orbit::trace(&self.key, max_period, &mut self.scratch, meter)? else {
            return Ok(None);
        };
        let mut parts = Vec::new();
        for cells in split(&orbit, self.rule(), meter)?.unwrap_or_default() {
            let Some(part) = self.track(&cells, max_period, meter)? else {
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

/// An empty universe for short runs of small patterns.
pub(super) fn scratch_universe(rule: &Rule) -> Result<Universe> {
    require_plane(rule)?;
    let mut life = Universe::new();
    life.set_engine(Engine::Tiles)?;
    life.set_threads(1);
    life.set_rule(*rule)?;
    Ok(life)
}

/// A [`scratch_universe`] with these cells.
pub(super) fn scratch_with(
    rule: &Rule,
    cells: impl IntoIterator<Item = Point>,
) -> Result<Universe> {
    let mut life = scratch_universe(rule)?;
    for cell in cells {
        life.add_patch(Patch::cell(cell))?;
    }
    Ok(life)
}

pub(super) fn require_plane(rule: &Rule) -> Result<()> {
    if rule.grid().is_none() {
        return rule.refuse_alternation("so only `identify` can follow a pattern");
    }
    let message = format!(
        "objects need the plane without borders, and {rule} is a finite grid: \
         drop the rule's suffix, or ask `identify` for the period"
    );
    Err(Error::new(ErrorKind::Unsupported, message))
}

/// A copy to be run a few generations at a time, which the tile engine does best.
pub(super) fn short_stepper(life: &Universe) -> Result<Universe> {
    let mut copy = life.try_clone()?;
    copy.set_engine(Engine::Tiles)?;
    copy.set_threads(1);
    Ok(copy)
}
