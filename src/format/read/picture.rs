//! Plaintext: one character a cell, one line a row.

use super::builder::{Builder, placed};
use super::canvas::Pen;
use super::lines::{Line, Lines, strip_prefix_in_any_case};
use crate::error::Result;
use crate::format::WarningKind;
use crate::rule::Rule;

fn is_dead(character: char) -> bool {
    matches!(character, '.' | '·' | '□')
}

fn is_alive(character: char) -> bool {
    matches!(
        character,
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●'
    )
}

fn is_cell(character: char) -> bool {
    is_dead(character) || is_alive(character)
}

/// Whether a line looks like a row, allowing for a little damage.
pub(super) fn looks_like(text: &str) -> bool {
    let (mut cells, mut letters, mut others) = (0_usize, 0_usize, 0_usize);
    for character in text.chars().filter(|c| !c.is_whitespace()) {
        match character {
            '…' => cells += 1,
            _ if is_cell(character) => cells += 1,
            _ if character.is_lowercase() => letters += 1,
            _ => others += 1,
        }
    }
    // Words such as `ok...` and `too` are prose.
    cells > 0 && cells >= others + 3 * letters + usize::from(letters > 0) * 2
}

/// Whether a line in a picture is meant as a row, so that skipping it as prose would lose cells.
pub(super) fn is_row(text: &str) -> bool {
    let start = text.split_whitespace().next().unwrap_or_default();
    let is_word = start.starts_with(char::is_alphabetic)
        && start.contains(|c: char| c.is_lowercase() && !is_cell(c));
    let cells = start.chars().filter(|&c| is_cell(c)).count();
    looks_like(text) || (!is_word && start.len() > 2 && 3 * cells >= start.chars().count())
}

/// Whether a line that starts like a comment could be a row drawn with `#`.
pub(super) fn is_row_of_hashes(text: &str) -> bool {
    text.starts_with('#')
        && text
            .chars()
            .all(|c| c == '#' || is_dead(c) || c.is_whitespace())
}

/// How a picture is drawn.
struct Style {
    first_row: usize,
    /// Whether a line of `#` is a row, and not a comment.
    has_hash_cells: bool,
    /// Without dots, spaces are the dead cells.
    has_dots: bool,
    /// The least indentation of a row.
    margin: usize,
}

impl Style {
    fn survey(lines: &mut Lines<'_, '_>, builder: &Builder) -> Result<Self> {
        let (mut first_row, mut first_hash_row) = (usize::MAX, usize::MAX);
        let (mut has_dots, mut has_other_cells, mut margin) = (false, false, usize::MAX);
        while !lines.is_far_ahead()
            && let Some(line) = lines.next()?
        {
            if is_row_of_hashes(line.text) {
                first_hash_row = first_hash_row.min(line.number);
            } else if line.text.starts_with(['#', '!'])
                || builder.is_before_pattern(&line)
                || !looks_like(line.text)
            {
                continue;
            } else {
                first_row = first_row.min(line.number);
                has_other_cells |= line.text.contains(|c| c != '#' && is_alive(c));
            }
            has_dots |= line.text.contains(is_dead);
            margin = margin.min(line.indentation());
        }
        lines.rewind();
        lines.release();
        let has_hash_cells = !has_other_cells;
        if has_hash_cells {
            first_row = first_row.min(first_hash_row);
        }
        Ok(Self {
            first_row,
            has_hash_cells,
            has_dots,
            margin,
        })
    }
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let style = Style::survey(lines, builder)?;
    let mut pen = Pen::new((0, 0));
    let mut indentation = None;
    let mut read_line = |line: &Line<'_>, builder: &mut Builder| {
        if line.text.is_empty() {
            let is_row = line.number > style.first_row;
            return pen.next_row(&mut builder.canvas, is_row.into());
        }
        let is_hash_row = style.has_hash_cells && is_row_of_hashes(line.text);
        if !is_hash_row && (builder.skips(line) || builder.take_comment(line)?) {
            warn_of_rule(line, builder);
            return Ok(());
        }
        if !is_row(line.text) {
            builder.prose(line);
            return Ok(());
        }
        builder.data()?;
        if !style.has_dots {
            let spaces = line.indentation().saturating_sub(style.margin);
            pen.run(&mut builder.canvas, spaces as u64, false)?;
        } else if *indentation.get_or_insert(line.indentation()) != line.indentation() {
            builder.warn(WarningKind::Ambiguous, Some(line.place()), || {
                "the rows are indented unevenly, and the indentation was not taken for dead cells".to_owned()
            });
        }
        draw_row(line, !style.has_dots, &mut pen, builder)
    };
    while let Some(line) = lines.next()? {
        read_line(&line, builder).map_err(|error| placed(error, &line))?;
    }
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

/// Draws a line as a row. Unless spaces are dead cells, they may only stand between all cells.
pub(super) fn draw_row(
    line: &Line<'_>,
    spaces_are_dead: bool,
    pen: &mut Pen,
    builder: &mut Builder,
) -> Result<()> {
    let is_spaced_out = !spaces_are_dead
        && line
            .text
            .split_whitespace()
            .all(|word| word.chars().nth(1).is_none());
    for (at, character) in line.text.char_indices() {
        match character {
            _ if is_cell(character) => pen.run(&mut builder.canvas, 1, is_alive(character))?,
            ' ' | '\u{a0}' if spaces_are_dead => pen.run(&mut builder.canvas, 1, false)?,
            _ if character.is_whitespace() && is_spaced_out => {}
            _ if character.is_whitespace() => {
                return Err(line.fault(
                    &line.text[at..],
                    "a space or tab within a row is ambiguous: write dead cells as `.`",
                ));
            }
            _ => return Err(line.unexpected(&line.text[at..], "a picture of `.` and `O` or `*`")),
        }
    }
    pen.next_row(&mut builder.canvas, 1)
}
