//! What a pattern is, and what becomes of it.

use std::collections::BTreeMap;

use lifeplane::Rule;
use lifeplane::analysis::{self, Ash, Fate, Identity, Limits, Object};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::errors::OrRaise;
use crate::long_call::{self, Callback};
use crate::results::{Value, build, name, rect};
use crate::sources;
use crate::universe::Universe;

fn identity<'py>(py: Python<'py>, found: &Identity) -> Value<'py> {
    // These are worked out when asked for, which for a large object takes a while.
    let (apgcode, range) = py.detach(|| (found.apgcode(), found.rule_range()));
    let rules = range
        .as_ref()
        .ok()
        .map(|(min, max)| (min.to_string(), max.to_string()));
    let (min_rule, max_rule) = rules.unzip();
    let stream = |(apgcode, shift, count)| {
        build(
            py,
            "Stream",
            (apgcode, analysis::heading(shift), shift, count),
        )
    };
    let streams: Vec<_> = found.streams().map(stream).collect::<PyResult<_>>()?;
    let first = (
        name(found.kind()),
        found.generation(),
        found.period(),
        found.displacement(),
        found.speed(),
        apgcode,
        found.name(),
        BTreeMap::from_iter(found.emits()),
        name(found.growth()),
        name(found.reason()),
    );
    let later = (
        min_rule,
        max_rule,
        range.err().map(|why| why.to_string()),
        PyTuple::new(py, streams)?,
    );
    // A tuple converts only up to twelve fields.
    let fields = first.into_pyobject(py)?.add(later)?;
    build(py, "Identity", fields.cast_into::<PyTuple>()?)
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
    let rule = *life.rule();
    let answer = long_call::run(py, progress, |observer| {
        analysis::settle_or_identify(life, limits, |progress| observer.observe(progress))
    })?;
    let fate = fate(py, answer, rule)?;
    // One result is cheap to finish, and then has all its fields in `vars`.
    fate.getattr("ash")?.getattr_opt("objects")?;
    Ok(fate)
}

/// A list of what `settle` gives for each of the sources, which are shared out among the cores.
///
/// Small patterns are settled several times faster than by one call each. `threads` is the most to
/// use, or 0 for one on each core. `progress` counts patterns.
#[pyfunction]
#[pyo3(signature = (sources, *, max_generations=None, max_period=None, max_population=None, threads=0, progress=None))]
pub fn settle_all<'py>(
    sources: &Bound<'py, PyAny>,
    max_generations: Option<u64>,
    max_period: Option<u64>,
    max_population: Option<u64>,
    threads: usize,
    progress: Callback,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let py = sources.py();
    if sources.is_instance_of::<PyString>() || sources.is_instance_of::<Universe>() {
        let message = "settle_all takes a list of patterns: for a single one, call settle";
        return Err(PyTypeError::new_err(message));
    }
    let read = |(index, source): (usize, Value<'_>)| {
        py.check_signals()?;
        sources::ordinary(&source?, None).map_err(|error| {
            let message = format!("pattern {index}: {}", error.value(py));
            PyErr::from_type(error.get_type(py), message)
        })
    };
    let patterns: Vec<_> = (sources.try_iter()?.enumerate().map(read)).collect::<PyResult<_>>()?;
    let limits = Limits::AUTO.with_options(max_generations, max_period, max_population);
    let answers = long_call::run(py, progress, |observer| {
        let answers =
            analysis::settle_all(&patterns, limits, threads, |now| observer.observe(now))?;
        observer.finish(answers.len());
        Ok(answers)
    })?;
    let describe = |(answer, life): (_, lifeplane::Universe)| {
        py.check_signals()?;
        fate(py, answer, *life.rule())
    };
    answers.into_iter().zip(patterns).map(describe).collect()
}

fn fate(py: Python<'_>, answer: Result<Ash, Identity>, rule: Rule) -> Value<'_> {
    let name = Fate::name_of(&answer);
    let fields = match answer {
        Ok(ash) => {
            let counts = ash.counts().into_pyobject(py)?;
            let fields = (
                ash.generation(),
                ash.population(),
                counts,
                Objects(ash, rule),
            );
            (name, Some(build(py, "_deferred_ash", fields)?), None)
        }
        Err(found) => (name, None, Some(identity(py, &found)?)),
    };
    build(py, "Fate", fields)
}

/// Makes the objects of an ash when it is called.
#[pyclass(module = "lifeplane", frozen)]
struct Objects(Ash, Rule);

#[pymethods]
impl Objects {
    fn __call__<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut blank = sources::blank(self.1)?;
        blank.set_generation(self.0.generation());
        let object = |object: &Object| {
            let mut cells = blank.clone();
            cells.paste(object.pattern()).or_raise()?;
            let fields = (
                object.apgcode(),
                object.name(),
                object.period(),
                object.displacement(),
                rect(py, object.bounds())?,
                Universe::from(cells),
            );
            build(py, "Object", fields)
        };
        self.0.objects().iter().map(object).collect()
    }
}
