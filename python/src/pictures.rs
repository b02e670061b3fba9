//! Pictures, animations and plots as images in memory.

use std::path::PathBuf;

use lifeplane::BigUniverse;
use lifeplane::big::{BigUint, Overview};
use lifeplane::render::{ImageFormat, Picture, Plot, Sampling, Scale, Theme, Zoom};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::long_call::{self, Callback};
use crate::results::{self, Value, Window, build, invalid};

/// A picture that a notebook shows unasked fits in this.
pub const NOTEBOOK_SIZE: Zoom = Zoom::Fit(480, 360);

pub fn overview<'a>(
    py: Python<'_>,
    life: &'a BigUniverse,
    window: Option<Window>,
) -> PyResult<Overview<'a>> {
    let area = window.map(results::area);
    py.detach(|| life.overview(area.as_ref())).or_raise()
}

pub fn picture<'a>(
    view: &'a Overview<'_>,
    zoom: Option<u32>,
    light: bool,
) -> PyResult<Picture<'a>> {
    let theme = if light { Theme::Light } else { Theme::Dark };
    let picture = Picture::new(&view.universe).theme(theme);
    let picture = view.area.into_iter().fold(picture, Picture::window);
    match zoom {
        Some(_) if view.halvings > 0 => Err(invalid(
            "these cells are too many to zoom in on: give a window",
        )),
        Some(pixels) => Ok(picture.zoom(Zoom::In(pixels))),
        None => Ok(picture),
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
    mut life: BigUniverse,
    generations: BigUint,
    log: bool,
    progress: Callback,
) -> Value<'_> {
    let (sampling, scale) = match log {
        true => (Sampling::Logarithmic, Scale::Logarithmic),
        false => (Sampling::Linear, Scale::Linear),
    };
    let data = long_call::run(py, progress, |observer| {
        let plot = Plot::record_big_with(&mut life, generations, sampling, |done| {
            observer.count_big(done)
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
