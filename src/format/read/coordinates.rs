//! A line for each cell: Life 1.06, and tables of coordinates with or without a header.
//!
//! Most lines are two plain integers, and are read as such. Any other is split under its
//! [`Columns`], which know by their names what each entry is.

use super::array;
use super::builder::{Builder, Pairs};
use super::columns::{Columns, Row};
use super::faults::placed;
use super::fields::{is_missing, number, starts_like_number};
use super::lines::{Line, Lines};
use super::{detect, far, tags};
use crate::error::Result;

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut reader = Reader {
        columns: Columns::unnamed(),
        has_names: false,
        could_be_matrix: builder.pairs.is_none(),
    };
    while let Some(line) = lines.next()? {
        (reader.read_line(&line, builder)).map_err(|error| placed(error, line.place()))?;
        // A code block may open between a header and its cells, and only the next fence closes it.
        if reader.has_names {
            lines.begin_pattern_at(if builder.has_data { 0 } else { usize::MAX });
        }
    }
    if reader.could_be_matrix && !reader.has_names && builder.has_data {
        array::warn_of_pairs(builder, Pairs::Coordinates);
    }
    Ok(())
}

struct Reader {
    columns: Columns,
    has_names: bool,
    could_be_matrix: bool,
}

impl Reader {
    fn read_line(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<()> {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
        if line.number == builder.first_pattern_line
            && let Some(columns) = Columns::of(line)
        {
            (self.columns, self.has_names) = (columns, true);
            builder.take_comment(line)?;
        } else if line.text.starts_with('#') && detect::header_of(line.text).is_some() {
            self.could_be_matrix = false;
        } else if let Some(pair) = self.columns.plain_pair(line)
            && !builder.is_before_pattern(line)
        {
            match pair.map(|text| tags::coordinate(line, text)) {
                [Ok(x), Ok(y)] => {
                    self.begin_cell([Some(x), Some(y)], builder)?;
                    builder.canvas.add_cell(x, y)?;
                }
                [Err(error), _] | [_, Err(error)] => {
                    far::or_refuse(&mut builder.canvas.far, error)?.add_cell(far::numbers(pair))?;
                    self.begin_cell([None; 2], builder)?;
                }
            }
        } else if !line.text.chars().all(is_blank) {
            let row = self.columns.split(line);
            if self.is_cell(line, &row, builder) {
                self.begin_cell(row.position.map(|entry| number(entry?)), builder)?;
                self.columns.read(line, &row, builder)?;
            } else if !builder.take_comment(line)? {
                builder.prose(line);
            }
        }
        Ok(())
    }

    /// Whether a line is meant as a cell, so that passing over it as prose would lose one.
    fn is_cell(&self, line: &Line<'_>, row: &Row<'_>, builder: &Builder) -> bool {
        let count = |is: fn(&str) -> bool| {
            row.position
                .into_iter()
                .flatten()
                .filter(|text| is(text))
                .count()
        };
        let (whole, numbers) = (
            count(|text| number(text).is_some()),
            count(starts_like_number),
        );
        // Such as `8,2x`, `NaN,2` or `#DIV/0!,2`, which must not pass for a title or a comment.
        let is_damaged = whole == 1 && numbers + count(is_missing) == 2 && row.has_shape;
        let digits = line.text.bytes().filter(u8::is_ascii_digit).count();
        let letters = line.text.chars().filter(|c| c.is_alphabetic()).count();
        if builder.is_before_pattern(line) {
            is_damaged && line.number + 1 == builder.first_pattern_line
        } else if is_damaged || line.text.starts_with(['#', '!']) {
            // A spreadsheet's error may also stand in a column before x and y.
            is_damaged || (whole == 2 && row.entries[0].len() > 1 && is_missing(row.entries[0]))
        } else if self.has_names && !builder.has_data {
            // A count, a date or a line of units may follow a header.
            numbers > 0 && (row.entries.len() > 1 || line.text.ends_with([',', ';']))
        } else {
            // Under a wide header, a line may have words of its own.
            (numbers > 0 && !self.columns.is_pair()) || (digits > 0 && digits >= letters)
        }
    }

    fn begin_cell(&mut self, position: [Option<i128>; 2], builder: &mut Builder) -> Result<()> {
        self.could_be_matrix &= matches!(position, [Some(0 | 1), Some(0 | 1)]);
        if self.has_names {
            builder.forgive_prose();
        }
        builder.data()
    }
}
