//! Files and text, perhaps with an envelope behind the live cells.

use std::path::Path;

use lifeplane::BigUniverse;
use lifeplane::format::Format;
use pyo3::prelude::*;

use crate::errors::{OrRaise, warn};
use crate::long_call::{self, Callback};
use crate::results::invalid;
use crate::universe::Universe;

/// The cells and the envelope as ordinary universes, if the format is one that shows both.
fn history<'a>(
    py: Python<'_>,
    life: &BigUniverse,
    format: Format,
    envelope: &'a Universe,
) -> PyResult<(lifeplane::Universe, &'a lifeplane::Universe)> {
    if !matches!(format, Format::Rle | Format::History) {
        let message = format!("the {format} format cannot hold an envelope: try \"history\"");
        return Err(invalid(message));
    }
    let (cells, warning) = (life.advanced(0_u8).and_then(BigUniverse::into_universe)).or_raise()?;
    warn(py, warning.as_slice())?;
    Ok((cells, envelope.0.as_universe().or_raise()?))
}

pub fn text(
    py: Python<'_>,
    life: &BigUniverse,
    format: &str,
    envelope: Option<&Universe>,
) -> PyResult<String> {
    let format = format.parse().or_raise()?;
    let Some(envelope) = envelope else {
        return py.detach(|| life.to_text(format)).or_raise();
    };
    let ((cells, envelope), mut text) = (history(py, life, format, envelope)?, Vec::new());
    (py.detach(|| cells.write_history(&mut text, envelope))).or_raise()?;
    Ok(String::from_utf8(text)?)
}

pub fn save(
    py: Python<'_>,
    life: &BigUniverse,
    path: &Path,
    format: Option<&str>,
    envelope: Option<&Universe>,
    progress: Callback,
) -> PyResult<()> {
    let format = (format.map_or_else(|| Format::from_path(path), str::parse)).or_raise()?;
    let history = envelope.map(|envelope| history(py, life, format, envelope));
    let history = history.transpose()?;
    let warnings = long_call::run(py, progress, |observer| {
        let observer = |progress| observer.observe(progress);
        match history {
            Some((cells, envelope)) => cells.save_history(path, envelope, observer),
            None => life.save_with(path, format, observer),
        }
    })?;
    warn(py, &warnings)
}
