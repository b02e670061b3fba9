//! A PNG image: each pixel is a cell, alive unless it is white or transparent.

use std::io::{Cursor, Read};

use png::{Decoder, DecodingError, Transformations};

use super::builder::Builder;
use super::canvas::Pen;
use super::decode::read_up_to;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, MAX_GZIP_BYTES, MAX_PICTURE_PIXELS};
use crate::memory::MakeRoom;
use crate::progress::Meter;

pub(super) fn read(
    source: &mut dyn Read,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let packed = read_up_to(source, MAX_GZIP_BYTES, "bytes in a PNG image")?;
    let damaged = |cause: DecodingError| {
        Error::new(
            ErrorKind::Syntax,
            format!("the PNG image is damaged: {cause}"),
        )
    };
    let mut decoder = Decoder::new(Cursor::new(packed));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::check(
        u128::from(width) * u128::from(height),
        MAX_PICTURE_PIXELS,
        "pixels in an image",
    )?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (mut pixels, size) = (Vec::new(), reader.output_buffer_size().unwrap_or_default());
    pixels.make_room(size)?;
    pixels.resize(size, 0);
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;

    let (samples, mut pen) = (frame.color_type.samples(), Pen::new((0, 0)));
    for row in pixels[..frame.buffer_size()].chunks(frame.line_size) {
        for pixel in row.chunks(samples) {
            // Grey or red, green and blue, and then perhaps the opacity.
            let (colour, opacity) = pixel.split_at(if samples < 3 { 1 } else { 3 });
            pen.run(
                &mut builder.canvas,
                1,
                opacity != [0] && colour.iter().any(|&part| part != 255),
            )?;
        }
        pen.next_row(&mut builder.canvas, 1)?;
        meter.charge(row.len() as u64)?;
    }
    (builder.has_data, builder.size) = (true, Some((frame.width.into(), frame.height.into())));
    Ok(())
}
