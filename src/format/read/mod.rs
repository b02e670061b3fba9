//! From bytes to a universe: decode, split into lines, detect, then one reader for each format.

mod apgcode;
mod builder;
mod canvas;
mod decode;
mod detect;
mod life;
mod lines;
mod macrocell;
mod markup;
mod mcell;
mod picture;
mod rle;
mod rle_header;
mod rle_runs;
mod tags;

use std::io::Read;

use self::builder::Builder;
use self::lines::Lines;
use super::{Format, Loaded};
use crate::error::Result;
use crate::progress::Meter;
use crate::universe::Universe;

/// Reads a pattern into an empty universe.
pub(super) fn read(
    reader: &mut dyn Read,
    universe: Universe,
    meter: &mut Meter<'_>,
) -> Result<Loaded> {
    let mut lines = Lines::new(decode::decode(reader, meter)?, meter);
    let (format, first_line) = detect::detect(&mut lines)?;
    lines.rewind();
    lines.begin_pattern_at(first_line);
    let mut builder = Builder::new(universe, first_line);
    if format != Format::Plaintext {
        lines.release();
    }
    match format {
        Format::Rle | Format::PlainRle => rle::read(&mut lines, &mut builder),
        Format::Plaintext => picture::read(&mut lines, &mut builder),
        Format::Life105 => life::read_blocks(&mut lines, &mut builder),
        Format::Life106 => life::read_coordinates(&mut lines, &mut builder),
        Format::Macrocell => macrocell::read(&mut lines, &mut builder),
        Format::MCell => mcell::read(&mut lines, &mut builder),
        Format::Apgcode => apgcode::read(&mut lines, &mut builder),
    }?;
    drop(lines);
    builder.finish(format, meter)
}
