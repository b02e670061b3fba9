//! Finding out how a picture is drawn, from its first lines.

use super::builder::Builder;
use super::lines::{Line, Lines};
use super::marks::{self, Palette, is_alive, is_cell, is_dead};
use super::picture_rows::{has_shorthand, is_dblife, is_row_of_hashes, is_spaced_out, looks_like};
use crate::error::{Error, Result};

/// How a picture is drawn.
#[derive(Default)]
pub(super) struct Style {
    pub first_row: usize,
    pub palette: Palette,
    /// Whether a line that starts with `#` is a row, and not a comment.
    pub has_hash_cells: bool,
    /// Without a mark for them, spaces are the dead cells.
    pub spaces_are_dead: bool,
    /// The least indentation of a row.
    pub margin: usize,
    pub is_dblife: bool,
}

impl Style {
    pub fn survey(lines: &mut Lines<'_, '_>, builder: &Builder) -> Result<Self> {
        let mut survey = Survey::default();
        while !lines.is_far_ahead()
            && let Some(line) = lines.next()?
        {
            survey.add(&line, builder);
        }
        lines.rewind();
        lines.release();
        survey.style()
    }
}

/// What has been seen of a picture's lines.
#[derive(Default)]
struct Survey {
    /// The characters of the lines that are surely rows, and of those that start with `#`.
    marks: String,
    hash_marks: String,
    /// The line and width of the first of each, and the least indentation of any.
    first: [Option<(usize, usize)>; 2],
    margins: [Option<usize>; 2],
    /// Lines of one ambiguous mark, which may be rules across the page: the mark, width and line.
    uniform: Vec<(char, usize, usize)>,
    has_mixed_hash_row: bool,
    has_spaces: bool,
    has_bang: bool,
    is_dblife: bool,
    /// The error for a picture that has no dead cells, but two kinds of live ones.
    ambiguity: Option<Error>,
}

impl Survey {
    fn add(&mut self, line: &Line<'_>, builder: &Builder) {
        const MOST_UNIFORM: usize = 1000;
        let (text, is_hash_row) = (line.text, is_row_of_hashes(line.text));
        self.has_bang |= text.starts_with('!');
        self.is_dblife |= self.has_bang && is_dblife(text);
        let own = marks::marks_in(text);
        if let Some(Ok(mark)) = own.as_deref().map(str::parse::<char>)
            && !is_cell(mark)
        {
            if self.uniform.len() < MOST_UNIFORM {
                self.uniform.push((mark, text.chars().count(), line.number));
            }
            return;
        }
        let is_sure = !text.starts_with(['#', '!'])
            && !builder.is_before_pattern(line)
            && (looks_like(text)
                || marks::is_row_of_two(text)
                || has_shorthand(text)
                || is_dblife(text));
        if !(is_sure || is_hash_row) {
            return;
        }
        let own = own.unwrap_or_else(|| {
            [is_dead, is_alive]
                .iter()
                .filter_map(|kind| text.chars().find(|&c| kind(c)))
                .collect()
        });
        self.has_mixed_hash_row |=
            is_hash_row && own.len() > 1 && text.len() > 2 && !text.contains(' ');
        self.has_spaces |= text.contains(char::is_whitespace) && !is_spaced_out(text);
        let (marks, kind) = if is_hash_row {
            (&mut self.hash_marks, 1)
        } else {
            (&mut self.marks, 0)
        };
        for mark in own.chars().chain(has_shorthand(text).then_some('.')) {
            if !marks.contains(mark) {
                marks.push(mark);
            }
        }
        self.first[kind].get_or_insert((line.number, text.chars().count()));
        self.margins[kind] = Some(
            self.margins[kind]
                .unwrap_or(usize::MAX)
                .min(line.indentation()),
        );
        self.ambiguity.get_or_insert_with(|| {
            line.fault(
                text,
                "either could be the dead cell: write dead cells as `.`",
            )
        });
    }

    fn style(mut self) -> Result<Style> {
        let has_other_cells = self.marks.contains(|c| c != '#' && is_alive(c));
        let has_hash_cells =
            self.has_mixed_hash_row || self.marks.contains('#') || !has_other_cells;
        let kinds = 1 + usize::from(has_hash_cells);
        let first = self.first[..kinds].iter().flatten().min();
        let (mut first_row, width) = first.copied().unwrap_or((usize::MAX, 0));
        if has_hash_cells {
            self.marks += &self.hash_marks;
        }
        self.uniform
            .retain(|&(_, length, _)| length == width && !self.has_spaces);
        let palette = Palette::of(
            &self
                .marks
                .chars()
                .chain(self.uniform.iter().map(|row| row.0))
                .collect::<String>(),
        );
        if let Some(&(.., line)) = self
            .uniform
            .iter()
            .find(|row| palette.state(row.0).is_some())
        {
            first_row = first_row.min(line);
        }
        let spaces_are_dead =
            palette.dead.is_none() && !self.marks.contains(is_dead) && !self.is_dblife;
        let mut alive = self.marks.chars().filter(|&c| is_alive(c));
        if let (true, Some(a), Some(ambiguity)) = (
            spaces_are_dead && !self.has_spaces,
            alive.next(),
            self.ambiguity,
        ) && let Some(b) = alive.find(|&b| b != a)
        {
            return Err(ambiguity.after(format_args!("the picture has only `{a}` and `{b}`")));
        }
        Ok(Style {
            first_row,
            palette,
            has_hash_cells,
            spaces_are_dead,
            margin: self.margins[..kinds]
                .iter()
                .flatten()
                .min()
                .copied()
                .unwrap_or(0),
            is_dblife: self.is_dblife,
        })
    }
}
