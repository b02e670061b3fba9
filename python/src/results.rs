//! Builds the values of `lifeplane/_results.py`.

use lifeplane::big::{BigInt, BigRect, BigUint};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

/// Left, top, width and height.
pub type Window = (BigInt, BigInt, BigUint, BigUint);

pub fn build<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("lifeplane._results").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

pub fn rect(py: Python<'_>, area: impl Into<BigRect>) -> Value<'_> {
    let area = area.into();
    build(py, "Rect", (area.x, area.y, area.width, area.height))
}

pub fn area((x, y, width, height): Window) -> BigRect {
    BigRect::new(x, y, width, height)
}

/// The name that a variant has in the command's JSON.
pub fn name(variant: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(variant).ok()?.as_str()?.to_owned())
}

pub fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
