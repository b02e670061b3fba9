//! Arrays of cells and of coordinates, in and out, and the cross-check of a user's own function.

use std::io;

use lifeplane::big::BigRect;
use lifeplane::dense::{self, Plane};
use lifeplane::limits::MAX_PATTERN_CELLS;
use lifeplane::{BigUniverse, Board};
use numpy::{
    Element, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray2, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::OrRaise;
use crate::integers;
use crate::results::{Value, build, invalid};

/// Coordinates go into a universe so many at a time, which bounds the set that holds them.
const BATCH: usize = 1 << 16;

/// A nested list or a 2-D array of 0 and 1.
pub fn board(source: &Bound<'_, PyAny>) -> PyResult<Board> {
    // NumPy would not say which row is ragged.
    if (source.is_instance_of::<PyList>() || source.is_instance_of::<PyTuple>())
        && let Ok(rows) = source.extract::<Vec<Vec<i64>>>()
    {
        return Board::from_rows(&rows).or_raise();
    }
    let array = matrix(source)?;
    let [height, width] = [0, 1].map(|axis| array.shape()[axis] as u64);
    match (array.dtype().kind(), array.dtype().itemsize()) {
        (kind @ (b'b' | b'u'), 1) => {
            let mut bytes = array.call_method1("view", ("uint8",))?;
            // NumPy takes any byte but 0 for true, and Pillow writes 255.
            if kind == b'b' {
                bytes = (bytes.call_method1("__ne__", (0,))?).call_method1("view", ("uint8",))?;
            }
            Board::from_flat(width, height, contiguous::<u8>(&bytes)?.as_slice()?)
        }
        _ => Board::from_flat(width, height, whole_numbers(&array)?.as_slice()?),
    }
    .or_raise()
}

fn matrix<'py>(source: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let numpy = source.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (source,))?;
    // That has dropped the mask of an array, or of the rows in a list.
    if !array.is(source) {
        let ma = source.py().import("numpy.ma")?;
        if (ma.call_method1("is_masked", (ma.call_method1("asarray", (source,))?,))?).is_truthy()? {
            return Err(invalid(
                "a masked array has entries without a value: say what they are, as in array.filled(0)",
            ));
        }
    }
    let array = array.cast_into::<PyUntypedArray>()?;
    match (array.ndim(), array.dtype().kind()) {
        (2, b'b' | b'u' | b'i' | b'f') => Ok(array),
        (2, _) => Err(invalid(format!(
            "an array must hold real numbers, not {}",
            array.dtype()
        ))),
        (0, _) => Err(PyTypeError::new_err(format!(
            "expected a pattern or an array, not {}. Universe.from_cells takes pairs",
            source.get_type().name()?
        ))),
        (other, _) => Err(invalid(format!(
            "an array must have 2 dimensions, not {other}"
        ))),
    }
}

/// The array in row-major order and aligned, as a slice needs. It is copied only if it is not.
fn contiguous<'py, T: Element>(array: &Bound<'py, PyAny>) -> PyResult<PyReadonlyArray2<'py, T>> {
    let py = array.py();
    let array = py
        .import("numpy")?
        .call_method1("require", (array, numpy::dtype::<T>(py), "CA"))?;
    Ok(array.cast_into::<PyArray2<T>>()?.try_readonly()?)
}

/// The array as 64-bit integers, unless that would change a value.
fn whole_numbers<'py>(array: &Bound<'py, PyUntypedArray>) -> PyResult<PyReadonlyArray2<'py, i64>> {
    let numpy = array.py().import("numpy")?;
    if !numpy
        .call_method1("can_cast", (array.dtype(), "int64"))?
        .is_truthy()?
    {
        let is_whole =
            numpy.call_method1("equal", (numpy.call_method1("floor", (array,))?, array))?;
        let bound = numpy.call_method1("float64", (2_f64.powi(63),))?;
        let is_small = numpy.call_method1("less", (array.abs()?, bound))?;
        let wrong = numpy.call_method1("argwhere", (is_whole.bitand(is_small)?.bitnot()?,))?;
        if !wrong.is_empty()? {
            let [row, column]: [usize; 2] = wrong.get_item(0)?.extract()?;
            let value = array.get_item((row, column))?;
            let place = lifeplane::Place::Array { row, column };
            return Err(invalid(format!(
                "{place}: {value} is not a whole number within 64 bits"
            )));
        }
    }
    contiguous(array)
}

/// Brings to life the cells of an array of shape (n, 2), or of any other iterable of pairs.
pub fn add_cells(life: &mut BigUniverse, cells: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = cells.py();
    if let Ok(array) = cells.cast::<PyUntypedArray>() {
        if array.is_empty() {
            return Ok(());
        } else if !matches!(array.shape(), [_, 2]) {
            return Err(invalid(format!(
                "coordinates need the shape (n, 2), not {}",
                array.getattr("shape")?
            )));
        }
        for batch in whole_numbers(&matrix(cells)?)?
            .as_slice()?
            .chunks(2 * BATCH)
        {
            let batch = batch.chunks(2).map(|pair| (pair[0], pair[1]));
            py.detach(|| life.insert_cells(batch)).or_raise()?;
            py.check_signals()?;
        }
        return Ok(());
    }
    let mut pairs = cells.try_iter()?;
    loop {
        let read = |pair: Value<'_>| integers::read_pair(&pair?);
        let batch: Vec<_> = pairs
            .by_ref()
            .take(BATCH)
            .map(read)
            .collect::<PyResult<_>>()?;
        if batch.is_empty() {
            return Ok(());
        }
        life.insert_cells(batch).or_raise()?;
        py.check_signals()?;
    }
}

/// NumPy makes the array, as it raises `MemoryError` where Rust would abort.
fn new_array<T: Element>(py: Python<'_>, shape: (u64, u64)) -> PyResult<Bound<'_, PyArray2<T>>> {
    let array = py
        .import("numpy")?
        .call_method1("empty", (shape, numpy::dtype::<T>(py)))?;
    Ok(array.cast_into()?)
}

pub fn window<'py>(py: Python<'py>, life: &BigUniverse, area: &BigRect) -> Value<'py> {
    let board = py.detach(|| life.board(area)).or_raise()?;
    let array = new_array::<u8>(py, (board.height(), board.width()))?;
    let mut borrowed = array.try_readwrite()?;
    let cells = borrowed.as_slice_mut()?;
    py.detach(|| board.copy_to_flat(cells)).or_raise()?;
    Ok(array.into_any())
}

pub fn coordinates<'py>(py: Python<'py>, life: &BigUniverse) -> Value<'py> {
    let population = life.population();
    let count = u64::try_from(&population).unwrap_or(u64::MAX);
    if count > MAX_PATTERN_CELLS {
        let message = format!(
            "{population} cells pass the limit of {MAX_PATTERN_CELLS} for a list: take a slice"
        );
        return Err(PyMemoryError::new_err(message));
    }
    let array = new_array::<i64>(py, (count, 2))?;
    let mut borrowed = array.try_readwrite()?;
    let pairs = borrowed.as_slice_mut()?.as_chunks_mut::<2>().0;
    let filled = py.detach(|| {
        if let Ok(near) = life.as_universe() {
            for (pair, cell) in pairs.iter_mut().zip(near.cells()) {
                *pair = [cell.x, cell.y];
            }
        } else {
            for (pair, (x, y)) in pairs.iter_mut().zip(life.cells()) {
                *pair = [x.try_into().ok()?, y.try_into().ok()?];
            }
        }
        pairs.sort_unstable_by_key(|&[x, y]| (y, x));
        Some(())
    });
    let message = "a coordinate does not fit in an array of int64: iterate over the universe";
    filled.ok_or_else(|| PyOverflowError::new_err(message))?;
    Ok(array.into_any())
}

/// Checks your own function against the plane, and names the first wrong cell, if there is one.
///
/// `step` must advance a nested list or an array by one generation of Life, in place. It is given
/// a copy of `array`. With `plane="cropped"` the cells outside the array stay dead. With
/// `"unbounded"` they run too, so a pattern that leaves the array shows as a difference.
#[pyfunction]
#[pyo3(signature = (array, generations, step, plane="cropped"))]
pub fn cross_check<'py>(
    array: &Bound<'py, PyAny>,
    generations: u128,
    step: &Bound<'py, PyAny>,
    plane: &str,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = array.py();
    let plane = match plane {
        "cropped" => Plane::Cropped,
        "unbounded" => Plane::Unbounded,
        other => {
            return Err(invalid(format!(
                "the plane is `cropped` or `unbounded`, not `{other}`"
            )));
        }
    };
    let rows_of = |array: &Bound<'py, PyAny>| board(array)?.to_rows::<bool>().or_raise();
    let (start, mut raised) = (rows_of(array)?, None);
    let copy = py.import("copy")?.call_method1("deepcopy", (array,))?;
    let outcome = dense::cross_check(&start, generations, plane, |rows| {
        let stepped = py
            .check_signals()
            .and_then(|()| step.call1((&copy,)))
            .and_then(|_| rows_of(&copy));
        *rows = stepped.map_err(|error| {
            raised = Some(error);
            io::Error::from(io::ErrorKind::Interrupted)
        })?;
        Ok::<(), lifeplane::Error>(())
    });
    let difference = raised.map_or_else(|| outcome.or_raise(), Err)?;
    let describe = |found: dense::Difference| {
        let cell = found.cell;
        build(
            py,
            "Difference",
            (
                found.generation,
                cell.y,
                cell.x,
                found.alive_in_array,
                found.to_string(),
            ),
        )
    };
    difference.map(describe).transpose()
}
