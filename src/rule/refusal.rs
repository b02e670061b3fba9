//! The errors that every notation gives.

use std::fmt::Display;

use crate::error::{Error, ErrorKind, Result};

pub(crate) fn two_states_only(states: u64) -> Result<()> {
    match states {
        2 => Ok(()),
        _ => Err(unsupported(format!(
            "it has {states} states, and only two-state rules are supported"
        ))),
    }
}

pub(super) fn reversed_range(range: impl Display) -> Error {
    malformed(format!("`{range}` is no range: the lower count goes first"))
}

pub(super) fn malformed(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, why)
}

pub(super) fn unsupported(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, why)
}

pub(super) fn number_of(text: &str) -> Result<u64> {
    text.parse()
        .map_err(|_| malformed(format!("`{}` is no whole number", shown(text))))
}

/// The start of a long text, for a message.
pub(super) fn shown(text: &str) -> String {
    text.chars().take(40).collect()
}
