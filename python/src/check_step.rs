//! The test of a user's own step function on boards that the library chooses.

use std::io;

use lifeplane::dense;
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::results::build;

type Rows = Vec<Vec<i32>>;

/// Tests your own function for one generation of Life, and gives None if it is right.
///
/// `function` is given a list of lists of 0 and 1, and must change it in place. Cells outside the
/// board count as dead. It is tried on about a thousand boards. If it leaves a wrong cell or a
/// marker, or raises an exception, the result is a `Counterexample`, which prints a small board
/// beside the expected and the actual result.
#[pyfunction]
pub fn check_step<'py>(function: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = function.py();
    if !function.is_callable() {
        let kind = function.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "expected a function that steps a board, not {kind}"
        )));
    }
    // Ctrl-C and `sys.exit` are no fault of the function. After one, it is not called again.
    let mut interruption = None;
    let outcome = dense::check_step(|rows| -> lifeplane::Result<()> {
        if interruption.is_none() {
            match step(function, rows) {
                Ok(Ok(stepped)) => *rows = stepped,
                Ok(Err(fault)) => return Err(io::Error::other(fault).into()),
                Err(error) => interruption = Some(error),
            }
        }
        Ok(())
    });
    let describe = |found: dense::Counterexample| {
        let message = found.to_string();
        let fields = (found.board, found.expected, found.actual, message);
        build(py, "Counterexample", fields)
    };
    interruption.map_or_else(|| outcome.err().map(describe).transpose(), Err)
}

/// The rows as the function leaves them, or its fault in words.
fn step(function: &Bound<'_, PyAny>, rows: &Rows) -> PyResult<Result<Rows, String>> {
    let py = function.py();
    py.check_signals()?;
    let board = PyList::new(py, rows)?;
    match function.call1((&board,)).and_then(|_| read(&board)) {
        Err(error) if error.is_instance_of::<PyException>(py) => {
            Ok(Err(format!("{error}{}", place(py, &error)?)))
        }
        outcome => outcome,
    }
}

/// Whatever equals a whole number counts as one, since right code may leave `1.0` or NumPy's `True`.
fn read(board: &Bound<'_, PyList>) -> PyResult<Result<Rows, String>> {
    if let Ok(rows) = board.extract() {
        return Ok(Ok(rows));
    }
    let mut rows = Rows::new();
    for (y, row) in board.iter().enumerate() {
        rows.push(Vec::new());
        for (x, cell) in row.try_iter()?.enumerate() {
            let cell = cell?;
            match cell.extract::<f64>() {
                Ok(number) if f64::from(number as i32) == number => rows[y].push(number as i32),
                _ => {
                    let cell = cell.repr()?;
                    return Ok(Err(format!("it left {cell} in row {y}, column {x}")));
                }
            }
        }
    }
    Ok(Ok(rows))
}

/// The file and line that raised an exception, if Python code did.
fn place(py: Python<'_>, error: &PyErr) -> PyResult<String> {
    let Some(mut entry) = error.traceback(py).map(Bound::into_any) else {
        return Ok(String::new());
    };
    while !entry.getattr("tb_next")?.is_none() {
        entry = entry.getattr("tb_next")?;
    }
    let code = entry.getattr("tb_frame")?.getattr("f_code")?;
    let (file, line) = (code.getattr("co_filename")?, entry.getattr("tb_lineno")?);
    Ok(format!(" ({file}, line {line})"))
}
