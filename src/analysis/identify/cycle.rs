//! What an identity keeps of a pattern that repeats, for the answers that are worked out only when
//! they are asked for.

use std::sync::Arc;

use crate::analysis::cells::{minus, read_cells};
use crate::analysis::objects::MAX_ORBIT_CELLS;
use crate::error::Result;
use crate::limits;
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;
use crate::rule::Rule;
use crate::universe::Universe;

/// Keeps the cells far from the ends of the plane, once they are moved to the origin.
const MAX_SIDE: u64 = 1 << 60;

/// An apgcode spells out the gaps too, so a wider or taller pattern is given none.
pub(super) const MAX_SPELT_SIDE: u64 = 1 << 12;

/// Such a pattern is quick to identify, and following more of its cells would take far longer.
const MAX_UNSPELT_CELLS: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct Cycle {
    /// One phase, with its top-left corner at the origin.
    pub cells: Vec<Point>,
    /// The generation of that phase, which may decide the background.
    pub generation: u128,
    pub rule: Rule,
    pub motion: Motion,
}

impl Cycle {
    /// For a pattern that is on its cycle. Fails if it is too large to follow cell by cell.
    pub fn of(life: &Universe, motion: Motion) -> Result<Arc<Self>> {
        check_size(life.population(), motion)?;
        let bounds = life.bounds().unwrap_or_default();
        let side = bounds.width().max(bounds.height());
        limits::check(side.into(), MAX_SIDE, "cells across an object")?;
        if side > MAX_SPELT_SIDE {
            let cells = life.population() * u128::from(motion.period);
            let what = "cells in the phases of an object over 4,096 across";
            limits::check(cells, MAX_UNSPELT_CELLS, what)?;
        }
        let mut cells = Vec::new();
        read_cells(life, &mut cells);
        (cells.iter_mut()).for_each(|cell| *cell = minus(*cell, bounds.top_left()));
        Ok(Arc::new(Self {
            cells,
            generation: life.generation(),
            rule: *life.rule(),
            motion,
        }))
    }
}

pub(super) fn check_size(population: u128, motion: Motion) -> Result<()> {
    let cells = population.saturating_mul(motion.period.into());
    limits::check(cells, MAX_ORBIT_CELLS as u64, "cells in an object's phases")
}
