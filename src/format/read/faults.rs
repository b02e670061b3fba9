//! The errors that every reader gives.

use crate::error::{Error, ErrorKind, Place};

pub(super) fn syntax(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message)
}

pub(super) fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

pub(super) fn start_of_line(line: usize) -> Place {
    Place::Text { line, column: 1 }
}

/// Gives an error a place, unless it has a better one or is no fault of the text.
pub(super) fn placed(error: Error, place: Place) -> Error {
    match (error.place(), error.kind()) {
        (Some(_), _) | (_, ErrorKind::OutOfMemory | ErrorKind::Io | ErrorKind::Cancelled) => error,
        _ => error.at(place),
    }
}

/// The start of a long text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
