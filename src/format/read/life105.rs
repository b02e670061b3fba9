//! Life 1.05: blocks of rows, each after a `#P` line with its corner.

use super::builder::Builder;
use super::canvas::Pen;
use super::faults::excerpt;
use super::lines::Lines;
use super::picture_rows::{is_row, is_row_of_hashes};
use super::picture_style::Style;
use super::{detect, marks, picture, tags};
use crate::error::Result;
use crate::format::WarningKind;

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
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
        let is_header = line.text.starts_with('#') && detect::header_of(line.text).is_some();
        if !is_hash_row && (is_header || builder.take_comment(line)?) {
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
