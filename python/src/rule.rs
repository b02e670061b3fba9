//! The `Rule` class, and rules as arguments.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lifeplane::format;
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{OrRaise, warn};
use crate::results::Value;

/// A rule in any usual spelling, as a set of transitions that does not change.
///
/// `|` adds transitions, `-` takes them away and `&` keeps the shared ones: `Rule() | "B6n"`. `<=`,
/// `>=` and `in` ask whether one rule has all those of another. All of these take text too, but
/// `==` compares only rules. Whatever takes a rule's text takes a `Rule`.
#[pyclass(module = "lifeplane", frozen)]
pub struct Rule(lifeplane::Rule);

/// A `Rule` or its text.
#[derive(Clone, Copy, Default)]
pub struct AnyRule(pub lifeplane::Rule);

impl FromPyObject<'_, '_> for AnyRule {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rule) = source.cast::<Rule>() {
            return Ok(Self(rule.get().0));
        }
        let Ok(text) = source.cast::<PyString>() else {
            let kind = source.get_type().name()?;
            let message = format!("expected a Rule or its text, not {kind}");
            return Err(PyTypeError::new_err(message));
        };
        let (rule, warnings) = format::parse_rule(text.to_str()?).or_raise()?;
        warn(source.py(), &warnings)?;
        Ok(Self(rule))
    }
}

/// An operator's own conversion would hide what is wrong with the text behind `NotImplemented`.
fn operand(other: &Bound<'_, PyAny>) -> PyResult<lifeplane::Rule> {
    Ok(other.extract::<AnyRule>()?.0)
}

#[pymethods]
impl Rule {
    #[new]
    #[pyo3(signature = (rule=AnyRule::default()), text_signature = "(rule='B3/S23')")]
    fn new(rule: AnyRule) -> Self {
        Self(rule.0)
    }

    /// An isotropic rule with the transitions of `min_rule`, and with even odds each other one of
    /// `max_rule`. A `seed` always gives the same rule. Without one, the `random` module draws it.
    #[staticmethod]
    #[pyo3(signature = (min_rule, max_rule, seed=None))]
    fn random_between(
        py: Python<'_>,
        min_rule: AnyRule,
        max_rule: AnyRule,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let draw = || (py.import("random")?.call_method1("getrandbits", (64,))?).extract();
        let seed = seed.map_or_else(draw, Ok)?;
        (lifeplane::Rule::random_between(&min_rule.0, &max_rule.0, seed).map(Self)).or_raise()
    }

    /// The transitions of an isotropic rule in Hensel's notation, such as "B3a" and "S8".
    #[getter]
    fn transitions(&self) -> PyResult<Vec<&'static str>> {
        self.0.transitions().or_raise()
    }

    fn __or__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0 | operand(other)?))
    }

    fn __and__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0 & operand(other)?))
    }

    fn __sub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0 - operand(other)?))
    }

    fn __contains__(&self, other: AnyRule) -> bool {
        other.0.is_subset(&self.0)
    }

    fn __richcmp__<'py>(&self, other: &Bound<'py, PyAny>, operator: CompareOp) -> Value<'py> {
        let py = other.py();
        if let CompareOp::Eq | CompareOp::Ne = operator {
            let is_equal = other.cast::<Self>().map(|other| other.get().0 == self.0);
            return match is_equal {
                Ok(is_equal) => {
                    (is_equal == matches!(operator, CompareOp::Eq)).into_bound_py_any(py)
                }
                Err(_) => Ok(py.NotImplemented().into_bound(py)),
            };
        }
        let theirs = operand(other)?;
        let order = match (self.0.is_subset(&theirs), theirs.is_subset(&self.0)) {
            (false, false) => None,
            (is_within, has_it) => Some(has_it.cmp(&is_within)),
        };
        (order.is_some_and(|order| operator.matches(order))).into_bound_py_any(py)
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rule('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Value<'py> {
        (py.get_type::<Self>(), (self.__str__(),)).into_bound_py_any(py)
    }
}
