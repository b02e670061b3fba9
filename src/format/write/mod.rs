//! From a universe to text: one writer for each format, and what each cannot hold.

mod apgcode;
mod comments;
mod life;
mod macrocell;
mod output;
mod picture;
mod rle;
mod rows;

pub(super) use self::output::Output;
use super::{Format, Warning, WarningKind};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Point;
use crate::limits::MAX_TEXT_CELLS;
use crate::rule::Rule;
use crate::universe::{Metadata, Universe};

pub(super) fn write(
    universe: &Universe,
    format: Format,
    mut out: Output<'_, '_>,
) -> Result<Vec<Warning>> {
    if format != Format::Macrocell && universe.population() > MAX_TEXT_CELLS.into() {
        let message = format!(
            "too many live cells for the {format} format: {} passes the limit of {MAX_TEXT_CELLS}, \
             but a macrocell file (.mc) holds any number",
            universe.population()
        );
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    let mut warnings = losses(universe, format);
    match format {
        Format::Rle => rle::write(universe, &mut out)?,
        Format::PlainRle => rle::write_plain(universe, &mut out)?,
        Format::Plaintext => picture::write(universe, &mut out)?,
        Format::Life105 => life::write_blocks(universe, &mut out)?,
        Format::Life106 => life::write_coordinates(universe, &mut out)?,
        Format::Macrocell => macrocell::write(universe, &mut out)?,
        Format::Apgcode => warnings.extend(apgcode::write(universe, &mut out)?),
        Format::MCell => {
            let message = "MCell files are read but not written: try RLE";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    }
    out.finish()?;
    Ok(warnings)
}

/// What would differ if the file were loaded again.
fn losses(universe: &Universe, format: Format) -> Vec<Warning> {
    use WarningKind::{GenerationLost, MetadataLost, PositionLost, RuleLost};
    let kinds: &[WarningKind] = match format {
        Format::Rle | Format::Macrocell | Format::MCell => &[],
        Format::Plaintext => &[RuleLost, PositionLost, GenerationLost],
        Format::PlainRle => &[PositionLost, GenerationLost],
        Format::Life105 => &[GenerationLost],
        Format::Life106 | Format::Apgcode => &[RuleLost, GenerationLost, MetadataLost],
    };
    let lost = |kind: WarningKind| match kind {
        RuleLost => {
            (*universe.rule() != Rule::LIFE).then(|| format!("the rule {}", universe.rule()))
        }
        PositionLost => {
            let bounds = universe.bounds()?;
            let middle = |length: u64| -((length / 2) as i64);
            let as_loaded = match (format, universe.rule().grid()) {
                (Format::PlainRle, Some(_)) => {
                    Point::new(middle(bounds.width()), middle(bounds.height()))
                }
                _ => Point::default(),
            };
            let corner = bounds.top_left();
            (corner != as_loaded).then(|| format!("the position {corner}"))
        }
        GenerationLost => (universe.generation() != 0)
            .then(|| format!("the generation {}", universe.generation())),
        _ => (*universe.metadata() != Metadata::default())
            .then(|| "the name, author or comments".to_owned()),
    };
    kinds
        .iter()
        .filter_map(|&kind| Some(cannot_hold(format, kind, &lost(kind)?)))
        .collect()
}

fn cannot_hold(format: Format, kind: WarningKind, what: &str) -> Warning {
    Warning::new(
        kind,
        format!("the {format} format cannot hold {what}"),
        None,
    )
}
