//! The `Census` class.

use std::ops::Range;

use lifeplane::Pattern;
use lifeplane::analysis::{Census as Findings, Soups};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::OrRaise;
use crate::long_call::{self, Callback};
use crate::results::{Value, build, invalid};
use crate::rule::AnyRule;
use crate::sources;
use crate::universe::Universe;

/// The objects that a numbered series of random soups leaves. A new one has searched none.
///
/// The soups are lifelib's `hashsoup`s of `seed` followed by a number, in one of Catagolue's
/// symmetries. The findings do not depend on the threads, or on how the work was shared out.
#[pyclass(module = "lifeplane", eq)]
#[derive(PartialEq)]
pub struct Census(Findings);

impl Census {
    fn range(&self, first: Option<u64>, count: u64) -> PyResult<Range<u64>> {
        let first = first.unwrap_or_else(|| self.0.searched().last().map_or(0, |last| last.end));
        let too_far = || PyOverflowError::new_err("the numbers of soups must be less than 2^64");
        Ok(first..first.checked_add(count).ok_or_else(too_far)?)
    }
}

fn soups<'py>(py: Python<'py>, soups: &Soups) -> Value<'py> {
    build(py, "Soups", (soups.count, &soups.samples))
}

#[pymethods]
impl Census {
    #[new]
    #[pyo3(signature = (seed, *, rule=AnyRule::default(), symmetry="C1", max_generations=None, max_period=None, max_population=None))]
    #[pyo3(
        text_signature = "(seed, *, rule='B3/S23', symmetry='C1', max_generations=None, max_period=None, max_population=None)"
    )]
    fn new(
        seed: &str,
        rule: AnyRule,
        symmetry: &str,
        max_generations: Option<u64>,
        max_period: Option<u64>,
        max_population: Option<u64>,
    ) -> PyResult<Self> {
        let limits =
            Findings::DEFAULT_LIMITS.with_options(max_generations, max_period, max_population);
        let mut census = Findings::with_rule(seed, rule.0, limits).or_raise()?;
        census.set_symmetry(symmetry).or_raise()?;
        Ok(Self(census))
    }

    /// Reads what `to_json` or `lifeplane census -o` wrote.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(invalid)
    }

    /// The saved form, which `lifeplane census --merge` reads too.
    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(invalid)
    }

    /// Searches so many more soups, after the last so far or from number `first`.
    ///
    /// `progress` counts soups. After Ctrl-C the census keeps those that were done.
    #[pyo3(signature = (soups, *, first=None, progress=None))]
    fn search(
        &mut self,
        py: Python<'_>,
        soups: u64,
        first: Option<u64>,
        progress: Callback,
    ) -> PyResult<()> {
        let numbers = self.range(first, soups)?;
        long_call::run(py, progress, |observer| {
            self.0
                .search_with(numbers, |progress| observer.count(progress.done.into()))?;
            observer.finish(soups);
            Ok(())
        })
    }

    /// As `search`, for your own soups, which are numbered in order. They run under the census's rule.
    #[pyo3(signature = (soups, *, first=None, progress=None))]
    fn search_own(
        &mut self,
        soups: &Bound<'_, PyAny>,
        first: Option<u64>,
        progress: Callback,
    ) -> PyResult<()> {
        let py = soups.py();
        let read = |soup: Value<'_>| {
            py.check_signals()?;
            sources::ordinary(&soup?, None)?.to_pattern().or_raise()
        };
        let soups: Vec<Pattern> = soups.try_iter()?.map(read).collect::<PyResult<_>>()?;
        let numbers = self.range(first, soups.len() as u64)?;
        let make = |number: u64| soups[(number - numbers.start) as usize].clone();
        long_call::run(py, progress, |observer| {
            self.0.search_own(numbers.clone(), make, |progress| {
                observer.count(progress.done.into())
            })?;
            observer.finish(soups.len() as u128);
            Ok(())
        })
    }

    /// Adds the findings of a census of other soups of the same series.
    fn merge(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        let other = other.try_borrow()?.0.clone();
        this.try_borrow_mut()?.0.merge(&other).or_raise()
    }

    /// The soup with this number, unless the soups are your own.
    fn soup(&self, number: u64) -> PyResult<Universe> {
        if self.0.symmetry() == "own" {
            return Err(invalid(
                "a census does not keep your own soups: look the number up in your list",
            ));
        }
        let mut life = sources::blank(*self.0.rule())?;
        life.paste(&self.0.soup(number)).or_raise()?;
        Ok(life.into())
    }

    /// The most threads that a search may use, or 0 for one on each core.
    #[getter]
    fn threads(&self) -> usize {
        self.0.threads()
    }

    #[setter]
    fn set_threads(&mut self, threads: usize) {
        self.0.set_threads(threads);
    }

    /// How many soups have been searched.
    #[getter]
    fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// A `Tally` for each apgcode, the commonest first.
    #[getter]
    fn objects<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let objects = PyDict::new(py);
        for (apgcode, tally) in self.0.objects() {
            objects.set_item(apgcode, build(py, "Tally", (tally.count, tally.sample))?)?;
        }
        Ok(objects)
    }

    /// The numbers of the first ten soups that leave an object, and so of all for a rare one.
    fn samples(&self, apgcode: &str) -> Vec<u64> {
        self.0.samples(apgcode).to_vec()
    }

    /// The soups that have been searched: the first number of each range, and the one after its last.
    #[getter]
    fn searched(&self) -> Vec<(u64, u64)> {
        let ranges = self.0.searched().iter();
        ranges.map(|range| (range.start, range.end)).collect()
    }

    /// The ten soups that took longest to settle, the longest first.
    #[getter]
    fn longest_lived<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let lifespans = self.0.longest_lived().iter();
        lifespans
            .map(|life| build(py, "Lifespan", (life.soup, life.generations)))
            .collect()
    }

    /// The soups that were proved or measured to grow.
    #[getter]
    fn growing<'py>(&self, py: Python<'py>) -> Value<'py> {
        soups(py, self.0.growing())
    }

    /// The soups that reached a limit.
    #[getter]
    fn unsettled<'py>(&self, py: Python<'py>) -> Value<'py> {
        soups(py, self.0.unsettled())
    }

    fn __repr__(&self) -> String {
        format!(
            "<Census of {} {} soups under {}>",
            self.0.soups(),
            self.0.symmetry(),
            self.0.rule()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Value<'py> {
        (
            py.get_type::<Self>().getattr("from_json")?,
            (self.to_json()?,),
        )
            .into_bound_py_any(py)
    }
}
