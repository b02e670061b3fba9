//! Pictures, animations and plots as images in memory.

use std::path::PathBuf;

use lifeplane::BigUniverse;
use lifeplane::big::BigUint;
use lifeplane::render::{ImageFormat, Picture, Plot, Sampling, Scale, Theme, Zoom};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::long_call::{self, Callback};
use crate::results::{self, Value, Window, build, invalid};
use crate::universe::Universe;

/// A picture that a notebook shows unasked fits in this.
pub const NOTEBOOK_SIZE: (u32, u32) = (480, 360);

/// What `picture` and `animation` are asked for.
#[derive(Default)]
pub struct Options<'a> {
    pub window: Option<Window>,
    pub zoom: Option<u32>,
    pub size: Option<(u32, u32)>,
    pub envelope: Option<&'a Universe>,
    pub light: bool,
    pub frames: Option<u32>,
    pub every: Option<u128>,
}

pub fn draw<'py>(
    py: Python<'py>,
    life: &BigUniverse,
    format: ImageFormat,
    options: Options<'_>,
) -> Value<'py> {
    let area = options.window.map(results::area);
    let view = py.detach(|| life.overview(area.as_ref())).or_raise()?;
    if format == ImageFormat::Gif {
        (view.check_animation(options.every.unwrap_or(1))).or_raise()?;
    }
    let behind = options.envelope.map(|envelope| {
        // The overviews of far cells would not lie on top of each other.
        life.as_universe().and(envelope.0.as_universe())?;
        envelope.0.overview(area.as_ref())
    });
    let behind = behind.transpose().or_raise()?;
    let zoom = match (options.zoom, options.size) {
        (Some(_), Some(_)) => return Err(invalid("give a zoom or a size, not both")),
        (Some(_), _) if view.halvings > 0 => {
            let message = "these cells are too many to zoom in on: give a window";
            return Err(invalid(message));
        }
        (zoom, size) => (zoom.map(Zoom::In)).or(size.map(|(x, y)| Zoom::Fit(x, y))),
    };
    let theme = if options.light {
        Theme::Light
    } else {
        Theme::Dark
    };
    let mut picture = Picture::new(&view.universe).theme(theme);
    picture = view.area.into_iter().fold(picture, Picture::window);
    picture = zoom.into_iter().fold(picture, Picture::zoom);
    picture = options.frames.into_iter().fold(picture, Picture::frames);
    picture = (options.every.into_iter()).fold(picture, Picture::generations_per_frame);
    picture = (behind.iter().map(|view| &*view.universe)).fold(picture, Picture::envelope);

    let mut data = Vec::new();
    let camera = long_call::run(py, None, |observer| {
        picture.write_with(&mut data, format, |progress| observer.observe(progress))
    })?;
    let (pixels, cells) = match camera.zoom() {
        Zoom::In(pixels) => (pixels, 1),
        Zoom::Out(cells) => (1, cells),
        _ => unreachable!("a camera's zoom is in or out"),
    };
    let ratio = (pixels, BigUint::from(cells) << view.halvings);
    let scale = py.import("fractions")?.call_method1("Fraction", ratio)?;
    let window = results::rect(py, view.place(camera.area()))?;
    build(py, "Image", (format.to_string(), data, window, scale))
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
