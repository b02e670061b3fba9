//! Big integers in and out where speed matters. The stable ABI passes them as bytes, which is slow,
//! so those that fit go as 64 bits.

use lifeplane::big::BigInt;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::results::Value;

pub fn read(number: &Bound<'_, PyAny>) -> PyResult<BigInt> {
    (number.extract::<i64>().map(BigInt::from)).or_else(|_| number.extract())
}

pub fn read_pair(pair: &Bound<'_, PyAny>) -> PyResult<(BigInt, BigInt)> {
    let [x, y]: [Bound<'_, PyAny>; 2] = pair.extract()?;
    Ok((read(&x)?, read(&y)?))
}

pub fn build(py: Python<'_>, number: impl Into<BigInt>) -> Value<'_> {
    let number = number.into();
    match i64::try_from(&number) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => number.into_bound_py_any(py),
    }
}
