//! From bytes to a universe: decode, split into lines, detect, then one reader for each format.

mod apgcode;
#[cfg(feature = "zip")]
mod archive;
mod array;
mod builder;
mod canvas;
mod decode;
mod detect;
mod fields;
#[cfg(feature = "images")]
mod image;
mod life;
mod lines;
mod list;
mod macrocell;
mod marks;
mod markup;
mod matrix;
mod mcell;
mod mcell_games;
mod npy;
mod picture;
mod picture_rows;
mod picture_style;
mod rle;
mod rle_header;
mod rle_runs;
mod rules;
mod tags;
mod tokens;

use std::io::Read;
use std::path::Path;

use self::array::Pairs;
use self::builder::Builder;
use self::lines::Lines;
use self::rules::Rules;
use super::{Format, Loaded, Loader};
use crate::error::{Error, ErrorKind, Result};
use crate::progress::Meter;
use crate::universe::Universe;

/// Reads a pattern. A matrix or a picture comes with its width and height.
pub(super) fn read(
    reader: &mut dyn Read,
    path: Option<&Path>,
    loader: &Loader,
    meter: &mut Meter<'_>,
) -> Result<(Loaded, Option<(u64, u64)>)> {
    let mut universe = Universe::new();
    universe.set_memory_budget(loader.memory_budget);
    let wanted = loader.format.map(|format| {
        if format == Format::PlainRle {
            Format::Rle
        } else {
            format
        }
    });
    let pairs = match wanted {
        Some(Format::Life106) => Some(Pairs::Coordinates),
        _ => (wanted.is_some() || loader.is_bounded).then_some(Pairs::Cells),
    };
    let mut builder = Builder::new(
        universe,
        Rules::new(path, loader.fallback_rule),
        loader.clone(),
        pairs,
    );
    let (mut source, binary) = decode::decode(reader, &mut builder, meter)?;
    let format = match (binary, wanted) {
        (Some(Format::Npy), None | Some(Format::Npy | Format::Csv | Format::Life106)) => {
            npy::read(&mut source, &mut builder, meter).map(|()| Format::Npy)?
        }
        (Some(Format::Png), None | Some(Format::Png)) => {
            read_png(&mut source, &mut builder, meter)?
        }
        (Some(_), Some(wanted)) | (None, Some(wanted @ (Format::Npy | Format::Png))) => {
            let found = binary.map_or("text".to_owned(), |format| format!("a {format} file"));
            return Err(Error::new(
                ErrorKind::Syntax,
                format!("this is {found}, not {wanted}"),
            ));
        }
        _ => read_text(Lines::new(source, meter), wanted, &mut builder)
            .map_err(|error| builder.rules.blame(error))?,
    };
    let size = builder.size;
    Ok((builder.finish(format, meter)?, size))
}

#[cfg(feature = "images")]
fn read_png(source: &mut dyn Read, builder: &mut Builder, meter: &mut Meter<'_>) -> Result<Format> {
    image::read(source, builder, meter).map(|()| Format::Png)
}

#[cfg(not(feature = "images"))]
fn read_png(_: &mut dyn Read, _: &mut Builder, _: &mut Meter<'_>) -> Result<Format> {
    Err(Error::new(
        ErrorKind::Unsupported,
        "this is a PNG image, which needs the `images` feature",
    ))
}

fn read_text(
    mut lines: Lines<'_, '_>,
    wanted: Option<Format>,
    builder: &mut Builder,
) -> Result<Format> {
    // A plain bitmap may well be read as a matrix, so it is named only if that fails.
    let netpbm = detect::netpbm(&mut lines)?;
    let named = || {
        let message = "this is a PBM, PGM or PPM image, which is not supported: convert it to PNG";
        Error::new(ErrorKind::Unsupported, message)
    };
    if netpbm == Some(detect::Netpbm::Binary) {
        return Err(named());
    }
    parse_text(lines, wanted, builder).map_err(|error| match error.kind() {
        ErrorKind::Syntax if netpbm.is_some() => named(),
        _ => error,
    })
}

fn parse_text(
    mut lines: Lines<'_, '_>,
    wanted: Option<Format>,
    builder: &mut Builder,
) -> Result<Format> {
    let (format, first_line) = detect::detect(&mut lines, wanted, builder.pairs)?;
    lines.rewind();
    lines.begin_pattern_at(first_line);
    builder.first_pattern_line = first_line;
    // These two look over their first lines, and then go back.
    if !matches!(format, Format::Plaintext | Format::Csv) {
        lines.release();
    }
    let read = match format {
        Format::Plaintext => picture::read,
        Format::Life105 => life::read_blocks,
        Format::Life106 => life::read_coordinates,
        Format::Macrocell => macrocell::read,
        Format::MCell => mcell::read,
        Format::Apgcode => apgcode::read,
        Format::Json => list::read,
        Format::Csv => matrix::read,
        _ => rle::read,
    };
    read(&mut lines, builder).map(|()| format)
}
