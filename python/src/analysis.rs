//! What a pattern is, what becomes of it, and where another occurs in it.

use std::collections::BTreeMap;

use lifeplane::analysis::{self, Ash, Fate, Finder, Identity, Limits, Match, Object};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::long_call::{self, Callback};
use crate::results::{Value, build, name, rect};
use crate::sources;
use crate::universe::Universe;

fn identity<'py>(py: Python<'py>, found: &Identity) -> Value<'py> {
    let fields = (
        name(found.kind()),
        found.generation(),
        found.period(),
        found.displacement(),
        found.speed(),
        found.apgcode(),
        found.name(),
        BTreeMap::from_iter(found.emits()),
        name(found.growth()),
        name(found.reason()),
    );
    build(py, "Identity", fields)
}

/// Tells a still life, an oscillator, a spaceship, a gun, a puffer or a wickstretcher.
///
/// A search that reaches a limit gives the kind "unknown", with a `reason` and any `growth` that
/// it measured. The limits are a million generations, a period of 4,096 and a million cells.
#[pyfunction]
#[pyo3(signature = (pattern, *, max_generations=None, max_period=None, max_population=None, progress=None))]
pub fn identify<'py>(
    pattern: &Bound<'py, PyAny>,
    max_generations: Option<u64>,
    max_period: Option<u64>,
    max_population: Option<u64>,
    progress: Callback,
) -> Value<'py> {
    let (py, life) = (pattern.py(), sources::ordinary(pattern, None)?);
    let limits = Limits::AUTO.with_options(max_generations, max_period, max_population);
    let found = long_call::run(py, progress, |observer| {
        analysis::identify_with(life, limits, |progress| observer.observe(progress))
    })?;
    identity(py, &found)
}

/// Checks by one run that a pattern comes back after `period` generations, and finds the least period.
#[pyfunction]
pub fn check_period<'py>(pattern: &Bound<'py, PyAny>, period: u64) -> Value<'py> {
    let (py, life) = (pattern.py(), sources::ordinary(pattern, None)?);
    let found = long_call::run(py, None, |observer| {
        analysis::check_period_with(life, period, |progress| observer.observe(progress))
    })?;
    identity(py, &found)
}

/// The heat, the volatility, the envelope and more of a still life, an oscillator or a spaceship.
#[pyfunction]
pub fn statistics<'py>(pattern: &Bound<'py, PyAny>) -> Value<'py> {
    let (py, life) = (pattern.py(), sources::ordinary(pattern, None)?);
    let found = long_call::run(py, None, |observer| {
        let identity = analysis::identify_with(life.advanced(0)?, Limits::default(), |now| {
            observer.observe(now)
        })?;
        analysis::statistics_with(life, &identity, |now| observer.observe(now))
    })?;
    let fields = (
        found.heat,
        found.volatility,
        found.rotor,
        found.stator,
        found.least_population,
        found.most_population,
        found.mod_period,
        Universe::from(found.envelope),
    );
    build(py, "Statistics", fields)
}

/// Runs a pattern until only periodic objects remain that will never meet, and lists them.
///
/// The limits are those of `identify`.
#[pyfunction]
#[pyo3(signature = (pattern, *, max_generations=None, max_period=None, max_population=None, progress=None))]
pub fn settle<'py>(
    pattern: &Bound<'py, PyAny>,
    max_generations: Option<u64>,
    max_period: Option<u64>,
    max_population: Option<u64>,
    progress: Callback,
) -> Value<'py> {
    let (py, life) = (pattern.py(), sources::ordinary(pattern, None)?);
    let limits = Limits::AUTO.with_options(max_generations, max_period, max_population);
    let blank = sources::blank(*life.rule())?;
    let fate = long_call::run(py, progress, |observer| {
        analysis::settle_or_identify(life, limits, |progress| observer.observe(progress))
    })?;
    let name = Fate::name_of(&fate);
    let fields = match fate {
        Ok(settled) => (name, Some(ash(py, &settled, blank)?), None),
        Err(found) => (name, None, Some(identity(py, &found)?)),
    };
    build(py, "Fate", fields)
}

/// `blank` is an empty universe under the ash's rule.
fn ash<'py>(py: Python<'py>, ash: &Ash, mut blank: lifeplane::Universe) -> Value<'py> {
    blank.set_generation(ash.generation());
    let object = |object: &Object| {
        let mut cells = blank.clone();
        cells.paste(object.pattern()).or_raise()?;
        let bounds = rect(py, object.bounds())?;
        let fields = (
            object.apgcode(),
            object.name(),
            object.period(),
            object.displacement(),
            bounds,
            Universe::from(cells),
        );
        build(py, "Object", fields)
    };
    let objects: Vec<_> = ash.objects().iter().map(object).collect::<PyResult<_>>()?;
    build(
        py,
        "Ash",
        (ash.generation(), ash.population(), ash.counts(), objects),
    )
}

/// Every place where `target` stands free in `pattern`, in any orientation, in reading order.
///
/// With `any_phase`, an oscillator or a spaceship is found in each of its phases.
#[pyfunction]
#[pyo3(signature = (pattern, target, *, any_phase=false))]
pub fn find<'py>(
    pattern: &Bound<'py, PyAny>,
    target: &Bound<'py, PyAny>,
    any_phase: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, life) = (pattern.py(), sources::ordinary(pattern, None)?);
    let target = sources::ordinary(target, Some(life.rule().without_grid()))?;
    let matches = py.detach(|| {
        let finder = match any_phase {
            true => Finder::any_phase(target, Limits::default()),
            false => Finder::new(target),
        };
        finder?.find_in(&life)
    });
    let describe = |found: Match| {
        py.check_signals()?;
        build(
            py,
            "Match",
            (
                rect(py, found.bounds)?,
                found.phase,
                name(found.symmetry),
                found.displacement,
            ),
        )
    };
    matches.or_raise()?.into_iter().map(describe).collect()
}
