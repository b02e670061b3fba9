//! Rows of numbers without names, from any format: a matrix, or else coordinates.

use super::builder::{Builder, Pairs};
use super::canvas::Pen;
use super::faults::{excerpt, syntax};
use crate::error::{Error, Place, Result};
use crate::format::WarningKind;

pub(super) fn no_cell(text: &str, place: Place) -> Error {
    let error = match text {
        "" => syntax("this entry is empty: a cell is 0 or 1"),
        _ if text.starts_with("...") || text.starts_with('…') => {
            syntax("the ellipsis stands for cells that are missing: print or save the whole array")
        }
        _ => syntax(format!(
            "`{}` is no cell: a matrix holds only 0 and 1, \
             and coordinates need two columns or a header that names x and y",
            excerpt(text)
        )),
    };
    error.at(place)
}

pub(super) fn warn_of_pairs(builder: &mut Builder, taken: Pairs) {
    builder.warn(WarningKind::Ambiguous, None, || {
        let (taken, other, format) = match taken {
            Pairs::Matrix => ("a matrix", "coordinates", "coordinates"),
            Pairs::Coordinates => ("coordinates", "a matrix", "matrix"),
        };
        format!("took two columns of 0 and 1 for {taken}: if they are {other}, name the format `{format}`")
    });
}

/// Takes numbers row by row. They are a matrix, unless each row has two and some are not 0 or 1.
///
/// The first such number may come in the last row, so rows are drawn as a matrix until it does, and
/// are then wiped out. They need not be kept: pairs of 0 and 1 can name only four cells.
#[derive(Default)]
pub(super) struct Array {
    /// `None` while the rows have been pairs of 0 and 1.
    pub meaning: Option<Pairs>,
    pub is_y_first: bool,
    /// The numbers so far in the row in hand, and the first two of them.
    pub column: u64,
    pair: [i128; 2],
    /// The error for one of those two, in case this is a matrix.
    fault: Option<Error>,
    /// Which of the four pairs of 0 and 1 have been rows.
    has_been: [[bool; 2]; 2],
    pen: Pen,
    /// The columns, and the rows that have ended.
    pub width: u64,
    pub height: u64,
}

impl Array {
    pub fn new(meaning: Option<Pairs>) -> Self {
        Self {
            meaning,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        value: i128,
        place: impl FnOnce() -> Place,
        builder: &mut Builder,
    ) -> Result<()> {
        let column = self.column as usize;
        self.column += 1;
        if self.meaning == Some(Pairs::Matrix) && matches!(value, 0 | 1) {
            return self.pen.run(&mut builder.canvas, 1, value == 1);
        } else if column < 2 {
            self.pair[column] = value;
        }
        match (self.meaning, value) {
            (Some(Pairs::Coordinates), _) => Ok(()),
            (_, 0 | 1) => self.pen.run(&mut builder.canvas, 1, value == 1),
            _ => self.push_other(value, place()),
        }
    }

    /// Takes a number that is no cell.
    #[cold]
    fn push_other(&mut self, value: i128, place: Place) -> Result<()> {
        let fault = self
            .fault
            .get_or_insert_with(|| no_cell(&value.to_string(), place));
        match (self.meaning, self.column) {
            (None, ..=2) => Ok(()),
            _ => Err(fault.clone()),
        }
    }

    /// Fails, without a place, if the row is not as long as the first.
    pub fn end_row(&mut self, builder: &mut Builder) -> Result<()> {
        let length = std::mem::take(&mut self.column);
        if self.height == 0 {
            self.width = length;
            self.meaning = self.meaning.or((length != 2).then_some(Pairs::Matrix));
        }
        self.height += 1;
        match (self.meaning, self.fault.take()) {
            (Some(Pairs::Coordinates), _) if length != 2 => Err(syntax(format!(
                "a position needs two numbers, not {length}"
            ))),
            _ if length != self.width => Err(syntax(format!(
                "the rows are ragged: row {} has {length} entries, and the first has {}",
                self.height, self.width
            ))),
            (Some(Pairs::Coordinates), _) => self.add_cell(self.pair, builder),
            (Some(Pairs::Matrix), Some(fault)) => Err(fault),
            (Some(Pairs::Matrix), None) => self.pen.next_row(&mut builder.canvas, 1),
            (None, Some(_)) => {
                self.redraw_as_coordinates(builder)?;
                self.add_cell(self.pair, builder)
            }
            (None, None) => {
                self.has_been[self.pair[0] as usize][self.pair[1] as usize] = true;
                self.pen.next_row(&mut builder.canvas, 1)
            }
        }
    }

    fn add_cell(&self, [a, b]: [i128; 2], builder: &mut Builder) -> Result<()> {
        let (x, y) = if self.is_y_first { (b, a) } else { (a, b) };
        builder.canvas.add_cell(x, y)
    }

    fn redraw_as_coordinates(&mut self, builder: &mut Builder) -> Result<()> {
        self.meaning = Some(Pairs::Coordinates);
        builder.canvas.clear();
        ([[0, 0], [0, 1], [1, 0], [1, 1]].into_iter())
            .filter(|&[a, b]| self.has_been[a as usize][b as usize])
            .try_for_each(|pair| self.add_cell(pair, builder))
    }

    /// `likelier` settles pairs that could be either.
    pub fn finish(mut self, likelier: Pairs, builder: &mut Builder) -> Result<()> {
        if self.meaning.is_none() && self.height > 0 {
            warn_of_pairs(builder, likelier);
            if likelier == Pairs::Coordinates {
                self.redraw_as_coordinates(builder)?;
            }
        }
        builder.has_data = true;
        let is_matrix = self.meaning != Some(Pairs::Coordinates);
        builder.size = is_matrix.then_some((self.width, self.height));
        Ok(())
    }
}
