//! Seeing a universe: densities, text, pictures and plots.
//!
//! | To get | Use | Feature |
//! |---|---|---|
//! | A number for each pixel, to draw yourself | [`Viewport::read_densities`] | |
//! | Text | [`text`] | |
//! | A PNG, an SVG or an animated GIF | `Picture` | `images` |
//! | A chart of population over time | `Plot` | `images` |
//!
//! Zoomed out, cells are counted in blocks and never listed, so a universe of 10^20 cells draws
//! as readily as a glider.

mod density;
mod limits;
mod text;
mod theme;
mod viewport;

#[cfg(feature = "images")]
mod image;
#[cfg(feature = "images")]
mod picture;
#[cfg(feature = "images")]
mod plot;
#[cfg(feature = "images")]
mod runner;
#[cfg(feature = "images")]
mod svg;

pub use limits::{MAX_ANIMATION_PIXELS, MAX_FRAMES, MAX_PIXELS, MAX_PLOT_SAMPLES, MAX_SIDE};
pub use text::{TextStyle, text};
pub use theme::Theme;
pub use viewport::Viewport;

#[cfg(feature = "images")]
pub use {
    image::ImageFormat,
    picture::{Picture, Zoom},
    plot::{Plot, Sampling, Scale},
};

use crate::error::{Error, ErrorKind};

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}
