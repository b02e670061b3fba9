//! Where a universe comes from: a name, text, an array or a file.

use std::path::PathBuf;

use lifeplane::format::Loader;
use lifeplane::{BigUniverse, Point, Rule, patterns};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays;
use crate::errors::{OrRaise, warn};
use crate::long_call::{self, Callback};
use crate::results::invalid;
use crate::rule::AnyRule;
use crate::universe::Universe;

pub fn empty(rule: Option<Rule>) -> PyResult<BigUniverse> {
    Ok(blank(rule.unwrap_or(Rule::LIFE))?.into())
}

pub fn blank(rule: Rule) -> PyResult<lifeplane::Universe> {
    let mut life = lifeplane::Universe::new();
    life.set_rule(rule).or_raise().map(|()| life)
}

fn under(mut life: BigUniverse, rule: Option<Rule>) -> PyResult<BigUniverse> {
    rule.map_or(Ok(()), |rule| life.set_rule(rule)).or_raise()?;
    Ok(life)
}

fn loader(rule: Option<Rule>) -> Loader {
    rule.map_or_else(Loader::new, |rule| {
        Loader::new().fallback_rule(rule.without_grid())
    })
}

/// A new universe from anything that `Universe(source)` takes.
pub fn read(source: &Bound<'_, PyAny>, rule: Option<Rule>) -> PyResult<BigUniverse> {
    if let Ok(universe) = source.cast::<Universe>() {
        return under(universe.try_borrow()?.0.advanced(0_u8).or_raise()?, rule);
    } else if let Ok(text) = source.cast::<PyString>() {
        return under(read_text(source.py(), text.to_str()?, rule)?, rule);
    } else if source.hasattr("__fspath__")? {
        return Err(PyTypeError::new_err(
            "a file is read by lifeplane.load(path)",
        ));
    }
    let board = arrays::board(source)?;
    // A finite grid is centred on the origin, and an array of its size can only mean to cover it.
    let grid = rule.and_then(|rule| rule.grid()).map(|grid| grid.rect());
    let covered =
        grid.filter(|grid| (grid.width(), grid.height()) == (board.width(), board.height()));
    let corner = covered.map_or(Point::default(), |grid| grid.top_left());
    let mut life = blank(rule.unwrap_or(Rule::LIFE))?;
    source
        .py()
        .detach(|| life.paste_board(&board, corner))
        .or_raise()?;
    Ok(life.into())
}

/// As [`read`], for what needs an ordinary universe.
pub fn ordinary(source: &Bound<'_, PyAny>, rule: Option<Rule>) -> PyResult<lifeplane::Universe> {
    let (life, warning) = read(source, rule)?.into_universe().or_raise()?;
    warn(source.py(), warning.as_slice())?;
    Ok(life)
}

fn read_text(py: Python<'_>, text: &str, rule: Option<Rule>) -> PyResult<BigUniverse> {
    let is_word = text.len() < 256
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-./".contains(c));
    if is_word && let Some(pattern) = patterns::by_name(text) {
        return Ok(lifeplane::Universe::from(pattern).into());
    }
    let loaded = py
        .detach(|| loader(rule).read_big(text.as_bytes()))
        .or_raise();
    let loaded = loaded.map_err(|error| match is_word {
        true => invalid(format!(
            "`{text}` is not one of lifeplane.names(), and a file is read by lifeplane.load(path). \
             As the text of a pattern: {}",
            error.value(py)
        )),
        false => error,
    })?;
    warn(py, &loaded.warnings)?;
    Ok(loaded.universe)
}

/// The names of the classic patterns. The name that analysis gives an object is a pattern too.
#[pyfunction]
pub fn names() -> Vec<&'static str> {
    patterns::names().collect()
}

/// Reads a pattern file of any format, under its own rule or under `rule`.
///
/// The content decides the format, unless `format` names one. With `dark_ground`, a PNG image has
/// light cells on a dark ground, and not cells on white. `progress` counts bytes.
#[pyfunction]
#[pyo3(signature = (path, rule=None, *, format=None, dark_ground=false, progress=None))]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    rule: Option<AnyRule>,
    format: Option<&str>,
    dark_ground: bool,
    progress: Callback,
) -> PyResult<Universe> {
    let rule = rule.map(|rule| rule.0);
    let mut loader = loader(rule);
    if let Some(format) = format {
        loader = loader.format(format.parse().or_raise()?);
    }
    if dark_ground {
        loader = loader.dark_ground();
    }
    let loaded = long_call::run(py, progress, |observer| {
        loader.load_big_with(path, |progress| observer.observe(progress))
    })?;
    warn(py, &loaded.warnings)?;
    under(loaded.universe, rule).map(Universe)
}
