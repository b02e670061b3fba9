//! The file formats of pictures and plots.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use super::theme::Rgb;
use crate::error::Result;

/// A file format for a [`Picture`](super::Picture) or a [`Plot`](super::Plot).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// A still made of pixels.
    Png,
    /// An animation. Plots do not come in this format.
    Gif,
    /// A still made of shapes, which is sharp at any size.
    Svg,
}

impl ImageFormat {
    /// The format that a path's extension names, in any letter case.
    ///
    /// # Errors
    /// If the extension is not `.png`, `.gif` or `.svg`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default();
        [Self::Png, Self::Gif, Self::Svg]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.to_string()))
            .ok_or_else(|| {
                super::invalid("the extension names no image format: try .png, .gif or .svg")
                    .in_file(path)
            })
    }
}

impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Svg => "svg",
        })
    }
}

/// Writes a PNG of indices into `palette`, or of red, green and blue if there is none.
pub(super) fn write_png(
    writer: &mut dyn Write,
    (width, height): (usize, usize),
    palette: Option<&[Rgb]>,
    pixels: &[u8],
) -> Result<()> {
    let mut encoder = png::Encoder::new(writer, width as u32, height as u32);
    match palette {
        Some(palette) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.as_flattened());
            // Differences between indices mean nothing, and only hinder the compressor.
            encoder.set_filter(png::Filter::NoFilter);
        }
        None => encoder.set_color(png::ColorType::Rgb),
    }
    let written = encoder.write_header().and_then(|mut image| {
        image.write_image_data(pixels)?;
        image.finish()
    });
    written.map_err(|error| match error {
        png::EncodingError::IoError(cause) => cause.into(),
        other => io::Error::other(other).into(),
    })
}
