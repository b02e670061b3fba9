//! Life 1.05, which has blocks of rows, and Life 1.06, which lists coordinates.

use super::array::{self, Pairs};
use super::builder::Builder;
use super::canvas::Pen;
use super::lines::{Line, Lines, excerpt};
use super::picture_rows::{is_row, is_row_of_hashes};
use super::picture_style::Style;
use super::{detect, marks, picture, tags};
use crate::error::Result;
use crate::format::WarningKind;

/// Takes a line that starts with `#` or `!`. The one that names the format says nothing more.
fn take_comment(builder: &mut Builder, line: &Line<'_>) -> Result<bool> {
    let is_header = line.text.starts_with('#') && detect::header_of(line.text).is_some();
    Ok(is_header || builder.take_comment(line)?)
}

pub(super) fn read_blocks(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut pen = Pen::new((0, 0));
    builder.for_each_line(lines, |builder, line| {
        if let Some(tagged) = tags::tagged(line.text).filter(|tagged| tagged.tag == "P") {
            let corner = match tagged.value.trim() {
                "" => (0, 0),
                value => tags::position(line, value)?,
            };
            pen = Pen::new(corner);
            builder.forgive_prose();
            return Ok(());
        }
        let (row, label) = without_label(line.text);
        let is_hash_row = is_row_of_hashes(row) && row.contains(['.', '*']) && !row.contains(' ');
        if !is_hash_row && take_comment(builder, line)? {
        } else if tags::split_pair(line.text).is_some() {
            builder.data()?;
            let (x, y) = tags::position(line, line.text)?;
            builder.canvas.add_cell(x, y)?;
        } else if !label.is_empty() || is_row(row) {
            builder.data()?;
            picture::draw_row(line, row, &Style::default(), &mut pen, builder)?;
            pen.next_row(&mut builder.canvas, 1)?;
            if !label.is_empty() {
                builder.warn(WarningKind::TextIgnored, Some(line.place_of(label)), || {
                    format!("ignored the label `{}`", excerpt(label))
                });
            }
        } else {
            builder.prose(line);
        }
        Ok(())
    })
}

/// A row of `.` and `*` and the words after it, or else the whole line and nothing.
fn without_label(text: &str) -> (&str, &str) {
    let (row, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    // A lone star or an ellipsis may start a line of prose.
    let is_cells =
        row.contains('*') && row.len() > 1 && row.bytes().all(|byte| b".*".contains(&byte));
    match is_cells && rest.contains(|c: char| c.is_alphanumeric() && !marks::is_cell(c)) {
        true => (row, rest.trim_start()),
        false => (text, ""),
    }
}

pub(super) fn read_coordinates(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut could_be_matrix = builder.pairs.is_none();
    builder.for_each_line(lines, |builder, line| {
        if take_comment(builder, line)? {
            could_be_matrix &= detect::header_of(line.text).is_none();
            return Ok(());
        }
        let digits = line.text.bytes().filter(u8::is_ascii_digit).count();
        let letters = line.text.chars().filter(|c| c.is_alphabetic()).count();
        if digits == 0 || letters > digits {
            builder.prose(line);
            return Ok(());
        }
        builder.data()?;
        let (x, y) = tags::position(line, line.text)?;
        could_be_matrix &= matches!((x, y), (0 | 1, 0 | 1));
        builder.canvas.add_cell(x, y)
    })?;
    if could_be_matrix && builder.has_data {
        array::warn_of_pairs(builder, Pairs::Coordinates);
    }
    Ok(())
}
