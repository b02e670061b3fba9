//! Plaintext: one character a cell, one line a row. dblife is the same with counts.

use super::builder::Builder;
use super::canvas::Pen;
use super::faults::placed;
use super::lines::{Line, Lines, strip_prefix_in_any_case};
use super::picture_rows::{
    has_shorthand, is_command, is_dblife, is_row, is_row_of_hashes, is_spaced_out,
};
use super::picture_style::Style;
use crate::error::Result;
use crate::format::WarningKind;
use crate::limits::{self, MAX_LIVE_RUN};
use crate::rule::Rule;

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let style = Style::survey(lines, builder)?;
    let (mut pen, mut size) = (Pen::new((0, 0)), (0, 0));
    let mut indentation = None;
    let mut read_line = |line: &Line<'_>, builder: &mut Builder| {
        // Spaces around a picture are taken for its layout, unless its size has been asked for.
        let is_framed =
            builder.loader.is_bounded && style.spaces_are_dead && line.whole.trim() == line.text;
        let width = if is_framed {
            line.whole.chars().count() as u64
        } else {
            0
        };
        if line.text.is_empty() && width > 0 {
            size = (size.0.max(width), pen.position().1 as u64 + 1);
            return pen.next_row(&mut builder.canvas, 1);
        }
        if line.text.is_empty() || (style.is_dblife && is_command(line.text)) {
            let is_row = line.number > style.first_row || size.1 > 0 || !line.text.is_empty();
            return pen.next_row(&mut builder.canvas, is_row.into());
        }
        let is_hash_row = is_row_of_hashes(line.text);
        if is_hash_row && !style.has_hash_cells && builder.has_data && line.text.len() > 1 {
            builder.warn(WarningKind::Ambiguous, Some(line.place()), || {
                "took this line for a comment, since no row has `#` for a cell".to_owned()
            });
        }
        let is_sure = (is_hash_row && style.has_hash_cells)
            || (line.number >= style.first_row && style.palette.is_own_row(line.text));
        if !is_sure && (builder.skips(line) || builder.take_comment(line)?) {
            warn_of_rule(line, builder);
            return Ok(());
        }
        if !(is_sure
            || is_row(line.text)
            || has_shorthand(line.text)
            || (style.is_dblife && is_dblife(line.text)))
        {
            builder.prose(line);
            return Ok(());
        }
        builder.data()?;
        if style.spaces_are_dead {
            let margin = if is_framed { 0 } else { style.margin };
            let spaces = line.indentation().saturating_sub(margin);
            pen.run(&mut builder.canvas, spaces as u64, false)?;
        } else if *indentation.get_or_insert(line.indentation()) != line.indentation() {
            builder.warn(WarningKind::Ambiguous, Some(line.place()), || {
                "the rows are indented unevenly, and the indentation was not taken for dead cells".to_owned()
            });
        }
        draw_row(line, line.text, &style, &mut pen, builder)?;
        let (x, y) = pen.position();
        size = (size.0.max(x as u64).max(width), y as u64 + 1);
        pen.next_row(&mut builder.canvas, 1)
    };
    while let Some(line) = lines.next()? {
        read_line(&line, builder).map_err(|error| placed(error, line.place()))?;
    }
    builder.size = Some(size);
    Ok(())
}

/// Plaintext has no place for a rule, so people put one in a comment.
fn warn_of_rule(line: &Line<'_>, builder: &mut Builder) {
    let named = strip_prefix_in_any_case(line.text.trim_start_matches(['!', ' ']), "rule");
    let rule = named.and_then(|text| {
        text.trim_start_matches([':', '=', ' '])
            .parse::<Rule>()
            .ok()
    });
    if let Some(rule) = rule.filter(|rule| rule != builder.canvas.universe.rule()) {
        builder.warn(WarningKind::RuleLost, Some(line.place()), || {
            format!(
                "a comment names the rule {rule}, but plaintext holds no rule and loads as Life"
            )
        });
    }
}

/// Draws `text`, a slice of the line, from the pen on. Unless spaces are dead cells, they may only
/// stand between all cells.
pub(super) fn draw_row(
    line: &Line<'_>,
    text: &str,
    style: &Style,
    pen: &mut Pen,
    builder: &mut Builder,
) -> Result<()> {
    let is_spaced_out = !style.spaces_are_dead && is_spaced_out(text);
    let (has_counts, has_shorthand) = (style.is_dblife && is_dblife(text), has_shorthand(text));
    let mut count = 0;
    for (at, character) in text.char_indices() {
        let (length, is_alive) = match (character, style.palette.state(character)) {
            ('0'..='9', _) if has_counts => {
                count = 10 * count + u64::from(character) - u64::from('0');
                limits::check(count.into(), MAX_LIVE_RUN, "cells in one run")?;
                continue;
            }
            (_, Some(is_alive)) => (std::mem::take(&mut count).max(1), is_alive),
            (',', _) if has_shorthand => (1, false),
            ('$', _) if has_shorthand => (10, false),
            (' ' | '\u{a0}', _) if style.spaces_are_dead => (1, false),
            _ if character.is_whitespace() && is_spaced_out => continue,
            _ if character.is_whitespace() => {
                let message = "a space or tab within a row is ambiguous: write dead cells as `.`";
                return Err(line.fault(&text[at..], message));
            }
            _ => return Err(line.unexpected(&text[at..], "a picture of `.` and `O` or `*`")),
        };
        pen.run(&mut builder.canvas, length, is_alive)?;
    }
    Ok(())
}
