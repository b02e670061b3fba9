//! The library's errors as JavaScript's.

use lifeplane::ErrorKind;
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Error>;

#[wasm_bindgen]
extern "C" {
    pub type Error;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> Error;

    #[wasm_bindgen(method, setter)]
    fn set_kind(this: &Error, kind: &str);
}

pub fn error(kind: ErrorKind, message: impl ToString) -> Error {
    let error = Error::new(&message.to_string());
    error.set_kind(match kind {
        ErrorKind::Syntax => "syntax",
        ErrorKind::Unsupported => "unsupported",
        ErrorKind::OutOfRange => "out-of-range",
        ErrorKind::LimitExceeded => "limit-exceeded",
        ErrorKind::OutOfMemory => "out-of-memory",
        ErrorKind::Cancelled => "cancelled",
        _ => "invalid-input",
    });
    error
}

pub fn invalid(message: impl ToString) -> Error {
    error(ErrorKind::InvalidInput, message)
}

impl From<lifeplane::Error> for Error {
    fn from(cause: lifeplane::Error) -> Self {
        error(cause.kind(), cause)
    }
}
