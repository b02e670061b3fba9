//! Seeing a universe: frames for a game, text, pictures and plots.
//!
//! | To get | Use | Feature |
//! |---|---|---|
//! | Pixels in your own RGBA buffer, at any zoom, and the cell under the mouse | [`Camera`] | |
//! | A number for each pixel, to draw yourself | [`Viewport::read_densities`] | |
//! | Text | [`text`] | |
//! | A PNG, an SVG or an animated GIF | `Picture` | `images` |
//! | A chart of population over time | `Plot` | `images` |
//!
//! Zoomed out, cells are counted in blocks and never listed, so a universe of 10^20 cells draws
//! as readily as a glider.

mod camera;
mod density;
mod rgba;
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
mod svg;

pub use camera::{Camera, Zoom};
pub use text::{TextStyle, text};
pub use theme::Theme;
pub use viewport::Viewport;

#[cfg(feature = "images")]
pub use {
    image::ImageFormat,
    picture::Picture,
    plot::{Plot, Sampling, Scale},
};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE, check};

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

/// The width and height, if a picture may have them.
fn check_size(width: u128, height: u128) -> Result<(usize, usize)> {
    if width == 0 || height == 0 {
        return Err(invalid(format!(
            "a picture of {width}×{height} pixels would be empty"
        )));
    }
    check(
        width.max(height),
        MAX_PICTURE_SIDE,
        "pixels along a picture's side",
    )?;
    check(width * height, MAX_PICTURE_PIXELS, "pixels in a picture")?;
    Ok((width as usize, height as usize))
}
