//! What the readers of arrays share: their numbers, and rows of those as a matrix or as coordinates.

use super::builder::Builder;
use super::canvas::Pen;
use super::lines::excerpt;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::format::WarningKind;
use crate::memory::MakeRoom;

/// What rows of two numbers are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pairs {
    Cells,
    Coordinates,
}

/// A whole number as programs print it: `1`, `-3`, `1.0`, `1,00`, `1e+00` or `True`.
#[inline]
pub(super) fn number(text: &str) -> Option<i128> {
    match text.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ => longer_number(text),
    }
}

fn longer_number(text: &str) -> Option<i128> {
    if let Some(truth) = ["false", "true"]
        .iter()
        .position(|word| word.eq_ignore_ascii_case(text))
    {
        return Some(truth as i128);
    }
    let text = text.replace(',', ".").replace(['−', '–'], "-");
    // This leaves room to round down to a word.
    let integer = text
        .parse::<i128>()
        .ok()
        .filter(|number| number.unsigned_abs() < 1 << 100);
    integer.or_else(|| whole(text.parse().ok()?))
}

pub(super) fn whole(float: f64) -> Option<i128> {
    /// Beyond this, a float may not be the number that was meant.
    const EXACT: f64 = (1_u64 << 53) as f64;
    (float.fract() == 0.0 && float.abs() < EXACT).then_some(float as i128)
}

pub(super) fn no_cell(text: &str, place: Place) -> Error {
    let message = match text {
        "" => "this entry is empty: a cell is 0 or 1".to_owned(),
        _ if text.starts_with("...") || text.starts_with('…') => {
            "the ellipsis stands for cells that are missing: print or save the whole array"
                .to_owned()
        }
        _ => format!(
            "`{}` is no cell: a matrix holds only 0 and 1",
            excerpt(text)
        ),
    };
    Error::new(ErrorKind::Syntax, message).at(place)
}

pub(super) fn warn_of_pairs(builder: &mut Builder, taken: Pairs) {
    builder.warn(WarningKind::Ambiguous, None, || {
        let (taken, other, format) = match taken {
            Pairs::Cells => ("a matrix", "coordinates", "coordinates"),
            Pairs::Coordinates => ("coordinates", "a matrix", "matrix"),
        };
        format!("took two columns of 0 and 1 for {taken}: if they are {other}, name the format `{format}`")
    });
}

/// Takes numbers row by row. They are a matrix, unless each row has two and some are not 0 or 1.
pub(super) struct Array {
    /// `None` while the rows have been pairs of 0 and 1, which wait in `held`.
    pub meaning: Option<Pairs>,
    held: Vec<[bool; 2]>,
    pair: [i128; 2],
    /// The first number of `pair` that is no cell.
    fault: Option<Error>,
    pen: Pen,
    width: u64,
    height: u64,
    column: u64,
}

impl Array {
    pub fn new(meaning: Option<Pairs>) -> Self {
        Self {
            meaning,
            held: Vec::new(),
            pair: [0; 2],
            fault: None,
            pen: Pen::new((0, 0)),
            width: 0,
            height: 0,
            column: 0,
        }
    }

    /// The numbers so far in the row in hand.
    pub fn column(&self) -> u64 {
        self.column
    }

    /// The columns, and the rows that have ended.
    pub fn size(&self) -> (u64, u64) {
        (self.width, self.height)
    }

    #[inline]
    pub fn push(
        &mut self,
        value: i128,
        place: impl FnOnce() -> Place,
        builder: &mut Builder,
    ) -> Result<()> {
        if (self.meaning, self.height, self.column) == (None, 0, 2) {
            self.become_matrix(builder)?;
        }
        let is_cell = matches!(value, 0 | 1);
        let fault = || no_cell(&value.to_string(), place());
        match (self.meaning, self.pair.get_mut(self.column as usize)) {
            (Some(Pairs::Cells), _) if is_cell => {
                self.pen.run(&mut builder.canvas, 1, value == 1)?
            }
            (Some(Pairs::Cells), _) => return Err(fault()),
            (_, Some(slot)) => {
                *slot = value;
                if !is_cell && self.fault.is_none() {
                    self.fault = Some(fault());
                }
            }
            (_, None) => {}
        }
        self.column += 1;
        Ok(())
    }

    /// Draws the start of the first row, which has turned out to be no pair.
    fn become_matrix(&mut self, builder: &mut Builder) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)?;
        self.meaning = Some(Pairs::Cells);
        let mut start = self.pair[..self.column as usize].iter();
        start.try_for_each(|&value| self.pen.run(&mut builder.canvas, 1, value == 1))
    }

    /// Fails, without a place, if the row is not as long as the first.
    pub fn end_row(&mut self, builder: &mut Builder) -> Result<()> {
        if self.height == 0 {
            self.width = self.column;
            if self.meaning.is_none() && self.width != 2 {
                self.become_matrix(builder)?;
            }
        }
        let (length, width) = (std::mem::take(&mut self.column), self.width);
        self.height += 1;
        let message = match self.meaning {
            Some(Pairs::Coordinates) if length != 2 => {
                format!("a position needs two numbers, not {length}")
            }
            _ if length != width => {
                format!(
                    "the rows are ragged: row {} has {length} entries, and the first has {width}",
                    self.height
                )
            }
            Some(Pairs::Cells) => return self.pen.next_row(&mut builder.canvas, 1),
            None if self.fault.is_none() => {
                self.held.make_room(1)?;
                self.held.push(self.pair.map(|value| value == 1));
                return Ok(());
            }
            _ => {
                self.release(Pairs::Coordinates, builder)?;
                return builder.canvas.add_cell(self.pair[0], self.pair[1]);
            }
        };
        Err(Error::new(ErrorKind::Syntax, message))
    }

    fn release(&mut self, meaning: Pairs, builder: &mut Builder) -> Result<()> {
        self.meaning = Some(meaning);
        (0..)
            .zip(std::mem::take(&mut self.held))
            .try_for_each(|(y, [a, b])| match meaning {
                Pairs::Cells => builder
                    .canvas
                    .add_word(0, y, u64::from(a) | u64::from(b) << 1),
                Pairs::Coordinates => builder.canvas.add_cell(a.into(), b.into()),
            })
    }

    /// `likelier` settles pairs that could be either.
    pub fn finish(mut self, likelier: Pairs, builder: &mut Builder) -> Result<()> {
        if self.meaning.is_none() && self.height > 0 {
            self.release(likelier, builder)?;
            warn_of_pairs(builder, likelier);
        }
        builder.has_data = true;
        builder.size = (self.meaning != Some(Pairs::Coordinates)).then_some(self.size());
        Ok(())
    }
}
