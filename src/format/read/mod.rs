//! From bytes to a universe. They flow one way, down this table. To recognise a line, `detect` asks
//! each parser whether it looks like its own.
//!
//! | Stage | Modules | Gives |
//! |---|---|---|
//! | Open | `source` | A stream whose first bytes can be looked at |
//! | Unpack | `unpack`, `archive` | The file inside zip and gzip |
//! | Decode | `decode`, then `lines` and `markup` | A binary format's bytes, or tidy lines of text |
//! | Recognise | `detect` | The format of the text, and the line where its pattern starts |
//! | Parse | One module for each format, called below | Cells, a rule and comments |
//! | Build | `builder`, with `canvas`, `far` and `rule` | The universe and the warnings |
//!
//! A CSV file is one of two things. `detect` sends it to `coordinates` if it has a header that names
//! x and y, or if its lines are pairs of numbers: then each line is a cell. Otherwise it goes to
//! `matrix`, where each entry is a cell (unless it finds two columns of positions beside the numbers of
//! the rows). Both split their lines with `fields`. `list` reads JSON and
//! its kin, and shares the meaning of names (`record`) with the first and that of rows (`array`)
//! with the second.

mod apgcode;
#[cfg(feature = "zip")]
mod archive;
mod array;
mod builder;
mod canvas;
mod columns;
mod coordinates;
mod decode;
mod detect;
mod far;
mod faults;
mod fields;
#[cfg(feature = "images")]
mod image;
mod life105;
mod lines;
mod list;
mod list_start;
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
mod record;
mod rle;
mod rle_header;
mod rle_runs;
mod rule;
mod source;
mod tags;
mod tokens;
mod unpack;

use std::io::Read;
use std::path::Path;

#[cfg(feature = "big")]
pub(super) use self::far::{Far, Number};

use self::builder::Builder;
use self::decode::Content;
use self::faults::syntax;
use self::lines::Lines;
use super::Format;
use super::loader::{Loaded, Loader};
use crate::error::{ErrorKind, Result};
use crate::work::progress::Meter;

/// What takes the numbers that are too large for a universe, which are otherwise refused.
pub(super) type Overflow = Option<Box<dyn far::Far>>;

pub(super) fn read(
    reader: &mut dyn Read,
    path: Option<&Path>,
    loader: &Loader,
    far: Overflow,
    meter: &mut Meter<'_>,
) -> Result<(Loaded, Overflow)> {
    let mut builder = Builder::new(loader, path);
    builder.canvas.far = far;
    let source = unpack::unpack(source::open(reader)?, &mut builder, meter)?;
    let (mut source, content) = decode::decode(source, meter)?;
    let format = match (content, loader.format) {
        (Content::Npy, None | Some(Format::Npy | Format::Csv | Format::Life106)) => {
            npy::read(&mut source, &mut builder, meter).map(|()| Format::Npy)?
        }
        #[cfg(feature = "images")]
        (Content::Png, None | Some(Format::Png)) => {
            image::read(&mut source, &mut builder, meter).map(|()| Format::Png)?
        }
        (Content::Npy | Content::Png, Some(wanted))
        | (_, Some(wanted @ (Format::Npy | Format::Png))) => {
            return Err(syntax(format!("this is {}, not {wanted}", content.name())));
        }
        _ => read_text(Lines::new(source, meter), &mut builder).map_err(|error| {
            match (content, error.kind()) {
                (Content::PlainNetpbm, ErrorKind::Syntax) => decode::refusal(content.name()),
                _ => builder.rule.blame(error),
            }
        })?,
    };
    builder.finish(format, meter)
}

fn read_text(mut lines: Lines<'_, '_>, builder: &mut Builder) -> Result<Format> {
    let (format, first_line) = detect::detect(&mut lines, builder.loader.format, builder.pairs)?;
    lines.rewind();
    lines.begin_pattern_at(first_line);
    builder.first_pattern_line = first_line;
    // These two look over their first lines, and then go back.
    if !matches!(format, Format::Plaintext | Format::Csv) {
        lines.release();
    }
    let read = match format {
        Format::Plaintext => picture::read,
        Format::Life105 => life105::read,
        Format::Life106 => coordinates::read,
        Format::Macrocell => macrocell::read,
        Format::MCell => mcell::read,
        Format::Apgcode => apgcode::read,
        Format::Json => list::read,
        Format::Csv => matrix::read,
        _ => rle::read,
    };
    read(&mut lines, builder).map(|()| format)
}
