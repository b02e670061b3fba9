//! The `Universe` class, which the other modules take and return. `methods` has what it does.

use pyo3::prelude::*;

/// A rule, a generation, and live cells on a plane without borders. x runs right and y down.
/// Coordinates and generations may be any integers below 2**1100.
///
/// `source` is a built-in name, the text of any pattern format, an apgcode, a nested list or a
/// 2-D array of 0 and 1, or another universe. `rule` replaces the source's own.
///
/// It acts as a mutable set of `(x, y)` pairs, with `| & ^ -`, `==`, `in`, `len` and iteration.
/// `life[x, y]` is one cell, and `life[left:right, top:bottom]` a rectangle, to read or to assign.
#[pyclass(module = "lifeplane", eq)]
#[derive(PartialEq)]
pub struct Universe(pub lifeplane::BigUniverse);

impl From<lifeplane::Universe> for Universe {
    fn from(life: lifeplane::Universe) -> Self {
        Self(life.into())
    }
}
