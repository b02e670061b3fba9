//! A PNG image: each pixel is a cell, alive unless it has the colour of the ground or is transparent.

use std::io::{Cursor, Read};

use png::{Decoder, DecodingError, Transformations};

use super::builder::Builder;
use super::canvas::Pen;
use super::faults::syntax;
use super::source::read_up_to;
use crate::error::Result;
use crate::format::WarningKind;
use crate::limits::{self, MAX_GZIP_BYTES, MAX_PICTURE_PIXELS};
use crate::memory::filled;
use crate::work::progress::Meter;

pub(super) fn read(
    source: &mut dyn Read,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let packed = read_up_to(source, MAX_GZIP_BYTES, "bytes in a PNG image")?;
    let damaged = |cause: DecodingError| syntax(format!("the PNG image is damaged: {cause}"));
    let mut decoder = Decoder::new(Cursor::new(packed));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::check(
        u128::from(width) * u128::from(height),
        MAX_PICTURE_PIXELS,
        "pixels in an image",
    )?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = filled(0, reader.output_buffer_size().unwrap_or_default())?;
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;

    let (pixels, samples) = (&pixels[..frame.buffer_size()], frame.color_type.samples());
    let ground = match builder.loader.has_dark_ground {
        true => darkest(pixels.chunks(samples).filter_map(colour_of)),
        false => &[255; 3][..if samples < 3 { 1 } else { 3 }],
    };
    let (mut pen, mut population) = (Pen::new((0, 0)), 0);
    for row in pixels.chunks(frame.line_size) {
        for pixel in row.chunks(samples) {
            let is_alive = colour_of(pixel).is_some_and(|colour| colour.iter().ne(ground));
            population += usize::from(is_alive);
            pen.run(&mut builder.canvas, 1, is_alive)?;
        }
        pen.next_row(&mut builder.canvas, 1)?;
        meter.charge(row.len() as u64)?;
    }
    // A soup, or a glider without a margin, is a little over half alive.
    if !builder.loader.has_dark_ground && 5 * population > 3 * (pixels.len() / samples) {
        builder.warn(WarningKind::Ambiguous, None, || {
            "most pixels are not white, and were taken for live cells: \
             if the cells are light on a dark ground, give --dark-ground or `dark_ground`"
                .to_owned()
        });
    }
    (builder.has_data, builder.size) = (true, Some((frame.width.into(), frame.height.into())));
    Ok(())
}

/// The grey, or the red, green and blue, of a pixel that is not transparent.
fn colour_of(pixel: &[u8]) -> Option<&[u8]> {
    let (colour, opacity) = pixel.split_at(if pixel.len() < 3 { 1 } else { 3 });
    (opacity != [0]).then_some(colour)
}

/// An image that has only light colours shows no ground, and gets one that no pixel equals.
fn darkest<'a>(colours: impl Iterator<Item = &'a [u8]>) -> &'a [u8] {
    let brightness = |colour: &&[u8]| colour.iter().copied().map(usize::from).sum::<usize>();
    let darkest = colours.min_by_key(brightness);
    darkest
        .filter(|colour| brightness(colour) < 128 * colour.len())
        .unwrap_or_default()
}
