//! The apgcode of a whole pattern, which is spelt when it is first read.
//!
//! That takes every phase in every orientation, and so far longer than finding the period.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::cycle::{Cycle, MAX_SPELT_SIDE, check_size};
use crate::analysis::cells::read_cells;
use crate::analysis::scratch::{require_plane, scratch_with};
use crate::error::Result;
use crate::format::apgcode::Canonical;
use crate::memory;
use crate::plane::motion::Motion;
use crate::universe::Universe;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(from = "Option<String>", into = "Option<String>")
)]
pub(super) struct LazyApgcode {
    code: OnceLock<Option<String>>,
    cycle: Option<Arc<Cycle>>,
}

impl LazyApgcode {
    /// For a pattern that is on this cycle.
    pub fn of(life: &Universe, cycle: &Arc<Cycle>) -> Self {
        let has_code = require_plane(life.rule()).is_ok() && fits(life, cycle.motion);
        Self {
            code: OnceLock::new(),
            cycle: has_code.then(|| cycle.clone()),
        }
    }

    pub fn get(&self) -> Option<&str> {
        let code = self.code.get_or_init(|| {
            // The object is small and stays near the origin, so only the system could refuse the run.
            memory::or_abort(spell(self.cycle.as_deref()?))
        });
        code.as_deref()
    }
}

fn fits(life: &Universe, motion: Motion) -> bool {
    life.bounds()
        .is_some_and(|bounds| bounds.width().max(bounds.height()) <= MAX_SPELT_SIDE)
        && check_size(life.population(), motion).is_ok()
}

fn spell(cycle: &Cycle) -> Result<Option<String>> {
    let (rule, motion) = (&cycle.rule, cycle.motion);
    let mut life = scratch_with(rule, cycle.cells.iter().copied())?;
    let orientations = rule.orientations();
    let (mut canonical, mut phase) = (Canonical::new(&orientations), Vec::new());
    for time in 0..motion.period {
        life.advance(time.min(1).into())?;
        if !fits(&life, motion) {
            return Ok(None);
        }
        read_cells(&life, &mut phase);
        canonical.add(&phase);
    }
    Ok(Some(canonical.finish(motion.is_stationary())))
}

impl From<Option<String>> for LazyApgcode {
    fn from(code: Option<String>) -> Self {
        Self {
            code: code.into(),
            cycle: None,
        }
    }
}

impl From<LazyApgcode> for Option<String> {
    fn from(apgcode: LazyApgcode) -> Self {
        apgcode.get().map(str::to_owned)
    }
}

impl PartialEq for LazyApgcode {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Eq for LazyApgcode {}

impl fmt::Debug for LazyApgcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
