//! From a universe to text: one writer for each format, and what each cannot hold.

mod apgcode;
mod comments;
#[cfg(feature = "big")]
mod far;
mod history;
mod life;
mod macrocell;
mod matrix;
mod output;
mod rle;
mod rows;

use std::fmt::Display;

pub(super) use self::output::Output;
use super::{Format, Warning, WarningKind};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_TEXT_CELLS;
use crate::plane::geometry::{Point, Rect};
use crate::rule::{Grid, Rule};
use crate::universe::{Metadata, Universe};

/// What is to be written, and how.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub universe: &'a Universe,
    pub format: Format,
    /// The rectangle of a board, which a matrix or a picture covers in place of the bounds.
    pub area: Option<Rect>,
    /// What the history format shows behind the live cells.
    pub envelope: Option<&'a Universe>,
    /// The generation of a `BigUniverse`, in place of the universe's own.
    pub generation: Option<&'a dyn Display>,
    /// A `BigUniverse` and its tree, if its cells lie too far to be those of the universe.
    #[cfg(feature = "big")]
    pub far: Option<(&'a crate::BigUniverse, &'a crate::quadtree::Quadtree)>,
}

impl Job<'_> {
    fn generation(self) -> String {
        (self.generation).map_or_else(
            || self.universe.generation().to_string(),
            |big| big.to_string(),
        )
    }

    pub fn write(self, mut out: Output<'_, '_>) -> Result<Vec<Warning>> {
        #[cfg(feature = "big")]
        if let Some(far) = self.far {
            return far::write(self, far, out);
        }
        let Self {
            universe, format, ..
        } = self;
        let both = self.envelope.map(|cells| universe | cells).transpose()?;
        let shown = both.as_ref().unwrap_or(universe);
        if format != Format::Macrocell && shown.population() > MAX_TEXT_CELLS.into() {
            return Err(too_many_cells(format, shown.population()));
        }
        let area = self.area.or_else(|| shown.bounds()).unwrap_or_default();
        let mut warnings = losses(self, area);
        warnings.extend(misreading(format, area, universe.rule()));
        match format {
            Format::Rle => rle::write(self, &mut out)?,
            Format::PlainRle => rle::write_plain(universe, &mut out)?,
            Format::History => history::write(self, shown, &mut out)?,
            Format::Plaintext => matrix::write_picture(universe, area, &mut out)?,
            Format::Json => matrix::write_json(universe, area, &mut out)?,
            Format::Csv => matrix::write_csv(universe, area, &mut out)?,
            Format::Npy => matrix::write_npy(universe, area, &mut out)?,
            Format::Life105 => life::write_blocks(universe, &mut out)?,
            Format::Life106 => life::write_coordinates(universe, &mut out)?,
            Format::Macrocell => macrocell::write(self, &*universe.tree(out.meter)?, &mut out)?,
            Format::Apgcode => warnings.extend(apgcode::write(universe, &mut out)?),
            Format::MCell => {
                let message = "MCell files are read but not written: try RLE";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            Format::Png => {
                let message = "PNG images are read as patterns, but drawn as pictures: render one";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        }
        out.finish()?;
        Ok(warnings)
    }
}

fn too_many_cells(format: Format, population: impl Display) -> Error {
    let message = format!(
        "too many live cells for the {format} format: {population} passes the limit of \
         {MAX_TEXT_CELLS}, but a macrocell file (.mc) holds any number"
    );
    Error::new(ErrorKind::LimitExceeded, message)
}

/// How a file that holds the cells of `area` whole may still be read wrongly.
fn misreading(format: Format, area: Rect, rule: &Rule) -> Option<Warning> {
    /// Golly's lines end here, and the rest of a row becomes another.
    const GOLLYS_LINE: u64 = 20_000;
    const GOLLYS_PLANE: Rect = Rect::new(i32::MIN as i64, i32::MIN as i64, 1 << 32, 1 << 32);
    const GOLLYS_GRID_SIDE: u64 = 2_000_000_000;
    let holds_rule = matches!(
        format,
        Format::Rle | Format::PlainRle | Format::History | Format::Life105 | Format::Macrocell
    );
    let longest_side = (rule.grid().map(Grid::surface)).map(|grid| grid.width.max(grid.height));
    let message = match format {
        Format::History if rule.without_grid() != Rule::LIFE => {
            "Golly 3.3 has no History rule but LifeHistory: give it the envelope in a file of its own"
        }
        _ if holds_rule && rule.has_hexagonal_letters() => &format!(
            "Golly 3.3 refuses the letters of a hexagonal rule: give it the same rule as {}",
            rule.as_map()
        ),
        _ if holds_rule && longest_side > Some(GOLLYS_GRID_SIDE) => {
            "Golly cuts the sides of a finite grid down to 2,000,000,000 cells"
        }
        Format::Macrocell if rule.alternates() => {
            "Golly cannot open a macrocell file whose background alternates: give it RLE"
        }
        Format::Macrocell if rule.is_map_without_vertical_symmetry() => {
            "Golly 3.3 turns this MAP rule upside down when it opens a macrocell file: give it RLE"
        }
        Format::Plaintext if area.width() >= GOLLYS_LINE => {
            "Golly misreads plaintext rows of 20,000 cells or more: give it RLE"
        }
        Format::Rle | Format::History | Format::Life105 | Format::Life106
            if !area.is_empty() && !GOLLYS_PLANE.covers(area) =>
        {
            "Golly wraps positions beyond 32 bits in this format: give it a macrocell file (.mc)"
        }
        Format::Csv if area.width() == 2 => {
            "two columns of CSV are read as coordinates, unless they are named a matrix or are bounded"
        }
        _ => return None,
    };
    Some(Warning::new(WarningKind::Ambiguous, message, None))
}

/// What would differ if the file were loaded again.
fn losses(job: Job<'_>, area: Rect) -> Vec<Warning> {
    use WarningKind::{GenerationLost, MetadataLost, PositionLost, RuleLost};
    let (universe, format, generation) = (job.universe, job.format, job.generation());
    let kinds: &[WarningKind] = match format {
        Format::Rle | Format::History | Format::Macrocell | Format::MCell | Format::Png => &[],
        Format::Json | Format::Csv | Format::Npy => {
            &[RuleLost, PositionLost, GenerationLost, MetadataLost]
        }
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
            let bounds = match format {
                Format::PlainRle => universe.bounds()?,
                _ => area,
            };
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
        GenerationLost => (generation != "0").then(|| format!("the generation {generation}")),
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
