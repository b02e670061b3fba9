//! Results on standard output, warnings on standard error, and patterns in files.
//!
//! `println!` panics on a closed pipe. These return the error, and `main` then ends quietly.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use lifeplane::format::{Format, Warning};
use lifeplane::{Rect, Universe};

use crate::Outcome;

/// Prints a line of results.
pub fn line(text: impl Display) -> io::Result<()> {
    io::stdout()
        .lock()
        .write_all(format!("{text}\n").as_bytes())
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// A rectangle as JSON gives it: the least x and y, then the greatest.
pub fn corners(bounds: Rect) -> [String; 4] {
    let (min, max) = (bounds.top_left(), bounds.bottom_right());
    [min.x, min.y, max.x, max.y].map(|coordinate| coordinate.to_string())
}

/// Prints a line that is no result. Nothing can be done if that fails.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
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

/// Where a pattern is to be written.
pub struct Destination<'a> {
    /// `None` stands for standard output.
    path: Option<&'a Path>,
    format: Format,
}

impl<'a> Destination<'a> {
    /// Refuses now what would fail only after a long run. `-` is standard output.
    pub fn new(path: &'a Path, format: Option<Format>) -> Outcome<Self> {
        let format = format.map_or_else(|| Format::from_path(path), Ok)?;
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let fault = if format == Format::MCell {
            "MCell files are read but not written: try RLE"
        } else if path.is_dir() {
            "it is a folder"
        } else if folder.is_some_and(|folder| !folder.is_dir()) {
            "its folder does not exist"
        } else {
            let is_stdout = path == Path::new("-") || path == Path::new("/dev/stdout");
            return Ok(Self {
                path: Some(path).filter(|_| !is_stdout),
                format,
            });
        };
        Err(format!("{}: {fault}", printable(&path.to_string_lossy())).into())
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Writes the pattern, and warns of what the format could not hold.
    pub fn save(&self, universe: &Universe) -> lifeplane::Result<()> {
        let warnings = match self.path {
            Some(path) => universe.save_as(path, self.format)?,
            None => universe.write(io::stdout().lock(), self.format)?,
        };
        warn_of(self.path, &warnings);
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct FormatOption {
    /// The format to write, whatever the extension: rle, macrocell, plaintext, life105, life106
    /// or apgcode
    #[arg(long)]
    pub format: Option<Format>,
}
