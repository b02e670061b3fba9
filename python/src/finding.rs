//! The parts of a pattern: its components, and where another occurs in it.

use lifeplane::analysis::{self, Finder, Limits, Match};
use lifeplane::{BigUniverse, Point, Rect};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::long_call;
use crate::results::{build, name, rect};
use crate::sources;
use crate::universe::Universe;

/// The search for `target` under the rule of `life`.
pub fn finder(
    life: &lifeplane::Universe,
    target: &Bound<'_, PyAny>,
    any_phase: bool,
    dead: Option<&Bound<'_, PyAny>>,
) -> PyResult<Finder> {
    let (py, rule) = (target.py(), Some(life.rule().without_grid()));
    let target = sources::ordinary(target, rule)?;
    let dead = dead.map(|dead| sources::ordinary(dead, rule)).transpose()?;
    let finder = py.detach(|| {
        let finder = match any_phase {
            true => Finder::any_phase(target, Limits::default()),
            false => Finder::new(target),
        }?;
        match dead {
            Some(dead) => finder.with_dead(&dead.to_pattern()?),
            None => Ok(finder),
        }
    });
    finder.or_raise()
}

/// Every place where `target` stands free in `pattern`, in any orientation, in reading order.
///
/// With `any_phase`, an oscillator or a spaceship is found in each of its phases. The cells beside
/// the target's must be dead. To choose others, give them as `dead`, where they stand relative to
/// the target: no other cell then matters.
#[pyfunction]
#[pyo3(signature = (pattern, target, *, any_phase=false, dead=None))]
pub fn find<'py>(
    pattern: &Bound<'py, PyAny>,
    target: &Bound<'py, PyAny>,
    any_phase: bool,
    dead: Option<&Bound<'py, PyAny>>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, life) = (pattern.py(), sources::ordinary(pattern, None)?);
    let finder = finder(&life, target, any_phase, dead)?;
    let matches = long_call::run(py, None, |observer| {
        finder.find_in_with(&life, |progress| observer.observe(progress))
    })?;
    let describe = |found: Match| {
        py.check_signals()?;
        let fields = (
            rect(py, found.bounds)?,
            found.phase,
            name(found.symmetry),
            found.displacement,
            found.displacement.map(analysis::heading),
            found.lane,
            found.timing,
        );
        build(py, "Match", fields)
    };
    matches.into_iter().map(describe).collect()
}

pub fn components(py: Python<'_>, life: &BigUniverse, reach: u8) -> PyResult<Vec<Universe>> {
    let near = life.as_universe().or_raise()?;
    let blank = life.cropped(&Rect::default().into()).or_raise()?;
    let parts = long_call::run(py, None, |observer| {
        let (mut parts, mut bytes): (Vec<(Option<Point>, _)>, _) = (Vec::new(), 0);
        for cells in near.components(reach) {
            let (cells, mut part) = (cells?, blank.clone());
            part.edit(|part| part.paste(&cells))?;
            bytes += size_of::<BigUniverse>() + part.as_universe()?.memory_used();
            if bytes > life.memory_budget() || observer.count(0).is_break() {
                return Ok(None);
            }
            parts.push((cells.iter().min(), Universe(part)));
        }
        parts.sort_by_key(|part| part.0);
        Ok(Some(parts.into_iter().map(|part| part.1).collect()))
    })?;
    let message = "the components are too many to list within the memory budget: take a slice";
    parts.ok_or_else(|| PyMemoryError::new_err(message))
}
