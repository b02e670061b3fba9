//! Results on standard output, and warnings on standard error.
//!
//! `println!` panics on a closed pipe. These return the error, and `main` then ends quietly.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use lifeplane::big::{BigInt, BigRect};
use lifeplane::format::Warning;

use super::stream::Stream;

/// Prints a line of results.
pub fn line(text: impl Display) -> io::Result<()> {
    Stream(io::stdout().lock()).write_all(format!("{text}\n").as_bytes())
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// A rectangle as JSON gives it: the least x and y, then the greatest.
pub fn corners(bounds: impl Into<BigRect>) -> [String; 4] {
    let bounds = bounds.into();
    let right = &bounds.x + BigInt::from(bounds.width) - 1;
    let bottom = &bounds.y + BigInt::from(bounds.height) - 1;
    [bounds.x, bounds.y, right, bottom].map(|coordinate| coordinate.to_string())
}

/// Prints a line that is no result. Nothing can be done if that fails.
pub fn note(text: impl Display) {
    let _ = Stream(io::stderr().lock()).write_all(format!("{text}\n").as_bytes());
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub fn warn_of(path: Option<&Path>, warnings: &[Warning]) {
    let source = path.map(|path| printable(&path.to_string_lossy()) + ": ");
    for warning in warnings {
        warn(format_args!(
            "{}{warning}",
            source.as_deref().unwrap_or_default()
        ));
    }
}

/// A user's text with its control characters escaped, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    text.chars().map(escape).collect()
}

/// A path as it would be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let text = printable(&path.to_string_lossy());
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+,:@%".contains(c);
    match text.chars().all(is_plain) {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
