//! Life 1.05, which has blocks of rows, and Life 1.06, which lists coordinates.

use super::builder::Builder;
use super::canvas::Pen;
use super::lines::{Line, Lines};
use super::{detect, picture, tags};
use crate::error::Result;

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
            if !builder.has_data {
                builder.forgive_prose();
            }
        } else if take_comment(builder, line)? {
        } else if picture::is_row(line.text) {
            builder.data()?;
            picture::draw_row(line, false, &mut pen, builder)?;
        } else {
            builder.prose(line);
        }
        Ok(())
    })
}

pub(super) fn read_coordinates(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    builder.for_each_line(lines, |builder, line| {
        if take_comment(builder, line)? {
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
        builder.canvas.add_cell(x, y)
    })
}
