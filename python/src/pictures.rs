//! Pictures, animations and plots as images in memory.

use std::path::PathBuf;

use lifeplane::render::{ImageFormat, Picture, Plot, Sampling, Scale, Theme, Zoom};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::long_call::{self, Callback};
use crate::results::{self, Value, Window, build};

/// A picture that a notebook shows unasked fits in this.
pub const NOTEBOOK_SIZE: Zoom = Zoom::Fit(480, 360);

pub fn picture(
    life: &lifeplane::Universe,
    window: Option<Window>,
    zoom: Option<u32>,
    light: bool,
) -> Picture<'_> {
    let mut picture = Picture::new(life).theme(if light { Theme::Light } else { Theme::Dark });
    if let Some(window) = window {
        picture = picture.window(results::area(window));
    }
    match zoom {
        Some(pixels) => picture.zoom(Zoom::In(pixels)),
        None => picture,
    }
}

pub fn png(py: Python<'_>, picture: &Picture<'_>) -> PyResult<Vec<u8>> {
    let mut data = Vec::new();
    py.detach(|| picture.write(&mut data, ImageFormat::Png))
        .or_raise()?;
    Ok(data)
}

pub fn gif<'py>(py: Python<'py>, picture: &Picture<'_>) -> Value<'py> {
    // Only saving can be cancelled.
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("animation.gif");
    let data = long_call::run(py, None, |observer| {
        picture.save_with(&path, |progress| observer.observe(progress))?;
        Ok(std::fs::read(&path)?)
    })?;
    build(py, "Image", ("gif", data))
}

pub fn plot(
    py: Python<'_>,
    mut life: lifeplane::Universe,
    generations: u128,
    log: bool,
    progress: Callback,
) -> Value<'_> {
    let (sampling, scale) = match log {
        true => (Sampling::Logarithmic, Scale::Logarithmic),
        false => (Sampling::Linear, Scale::Linear),
    };
    let data = long_call::run(py, progress, |observer| {
        let plot = Plot::record_with(&mut life, generations, sampling, |now| {
            observer.observe(now)
        })?;
        let mut data = Vec::new();
        (plot.generation_scale(scale).population_scale(scale))
            .write(&mut data, ImageFormat::Png)?;
        Ok(data)
    })?;
    build(py, "Image", ("png", data))
}

/// Replaces a file, whole or not at all.
#[pyfunction]
pub fn _write_atomically(path: PathBuf, data: &[u8]) -> PyResult<()> {
    lifeplane::format::write_atomically(path, |file| Ok(file.write_all(data)?)).or_raise()
}
