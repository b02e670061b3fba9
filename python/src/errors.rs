//! The library's errors and warnings as Python's.

use lifeplane::{Error, ErrorKind};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyOverflowError, PyValueError};
use pyo3::prelude::*;

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for lifeplane::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        ErrorKind::OutOfRange => PyOverflowError::new_err(message),
        // With a number, Python picks the subclass, such as `FileNotFoundError`.
        ErrorKind::Io => match error.io_error().and_then(std::io::Error::raw_os_error) {
            Some(number) if cfg!(unix) => PyOSError::new_err((number, message)),
            _ => PyOSError::new_err(message),
        },
        _ => PyValueError::new_err(message),
    }
}

pub fn warn(py: Python<'_>, warnings: &[impl ToString]) -> PyResult<()> {
    for warning in warnings {
        (py.import("warnings")?).call_method1("warn", (warning.to_string(),))?;
    }
    Ok(())
}
