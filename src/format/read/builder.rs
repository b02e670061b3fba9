//! What every reader gathers beside the cells: the rule, comments, prose and warnings.

use std::path::Path;

use super::Overflow;
use super::canvas::Canvas;
use super::faults::{excerpt, placed, syntax, unsupported};
use super::lines::{Line, Lines, strip_prefix_in_any_case};
use super::rule::NamedRule;
use super::tags::{self, Tagged};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::format::loader::{Loaded, Loader};
use crate::format::{Format, Warning, WarningKind, comment_bytes};
use crate::limits::{self, MAX_COMMENT_BYTES};
use crate::rule::{Edges, Grid, States};
use crate::work::progress::Meter;

/// What rows of two numbers are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pairs {
    Matrix,
    Coordinates,
}

#[derive(Default)]
pub(super) struct Builder {
    pub canvas: Canvas,
    pub rule: NamedRule,
    /// Whether any state may come, with its lowest bit for life, as in lifelib's files.
    pub has_bit_states: bool,
    pub loader: Loader,
    /// What the caller knows two columns to be.
    pub pairs: Option<Pairs>,
    /// The width and height of a matrix or a picture, with its dead margins.
    pub size: Option<(u64, u64)>,
    /// Whether a line of cells has been read.
    pub has_data: bool,
    pub first_pattern_line: usize,
    /// The last line that was a comment, or the wrapped end of one.
    last_comment_line: Option<usize>,
    comment_bytes: u64,
    /// Prose that is a fault if more cells follow it, or if none came before it.
    stray: Option<(Place, String)>,
    /// The first prose since the pattern began, which is a fault if no live cell is found.
    ignored: Option<(Place, String)>,
    warnings: Vec<Warning>,
}

impl Builder {
    pub fn new(loader: &Loader, path: Option<&Path>) -> Self {
        let mut builder = Self {
            loader: loader.clone(),
            rule: NamedRule::new(path, loader.fallback_rule),
            pairs: match loader.format {
                Some(Format::Life106) => Some(Pairs::Coordinates),
                format => (format.is_some() || loader.is_bounded).then_some(Pairs::Matrix),
            },
            ..Self::default()
        };
        (builder.canvas.universe).set_memory_budget(loader.memory_budget);
        builder
    }

    /// Calls `read_line` on each line that is neither blank nor prose before the pattern.
    pub fn for_each_line(
        &mut self,
        lines: &mut Lines<'_, '_>,
        mut read_line: impl FnMut(&mut Self, &Line<'_>) -> Result<()>,
    ) -> Result<()> {
        while let Some(line) = lines.next()? {
            if !self.skips(&line) {
                read_line(self, &line).map_err(|error| placed(error, line.place()))?;
            }
        }
        Ok(())
    }

    /// Whether the line is blank, or prose before the pattern.
    pub fn skips(&mut self, line: &Line<'_>) -> bool {
        let is_prose = self.is_before_pattern(line) && !line.text.starts_with(['#', '!']);
        if is_prose && !line.text.is_empty() {
            self.prose(line);
        }
        is_prose || line.text.is_empty()
    }

    /// Notes a line that is no part of the pattern.
    pub fn prose(&mut self, line: &Line<'_>) {
        let continues_comment = !self.has_data && self.last_comment_line == Some(line.number - 1);
        if continues_comment {
            self.last_comment_line = Some(line.number);
        } else if !self.is_before_pattern(line) && self.stray.is_none() {
            self.stray = Some((line.place(), excerpt(line.text)));
        }
        if !self.is_before_pattern(line) && self.ignored.is_none() {
            self.ignored = Some((line.place(), excerpt(line.text)));
        }
        self.warn(WarningKind::TextIgnored, Some(line.place()), || {
            format!(
                "ignored `{}`, which is no part of the pattern",
                excerpt(line.text)
            )
        });
    }

    pub fn is_before_pattern(&self, line: &Line<'_>) -> bool {
        line.number < self.first_pattern_line
    }

    /// Notes that cells begin here, so that any prose before the first came before the pattern after all.
    pub fn forgive_prose(&mut self) {
        if !self.has_data {
            (self.stray, self.ignored) = (None, None);
        }
    }

    /// Notes a line of cells.
    pub fn data(&mut self) -> Result<()> {
        self.has_data = true;
        self.refuse_stray()
    }

    fn refuse_stray(&self) -> Result<()> {
        let Some((place, text)) = &self.stray else {
            return Ok(());
        };
        let message =
            format!("`{text}` stands within the pattern, but is neither cells nor a comment");
        Err(syntax(message).at(*place))
    }

    pub fn has_warned(&self, kind: WarningKind) -> bool {
        self.warnings.iter().any(|warning| warning.kind() == kind)
    }

    /// Keeps the first warning of each kind.
    pub fn warn(
        &mut self,
        kind: WarningKind,
        place: Option<Place>,
        message: impl FnOnce() -> String,
    ) {
        if !self.has_warned(kind) {
            self.warnings.push(Warning::new(kind, message(), place));
        }
    }

    /// Sets the rule from `text`, a slice of the line.
    pub fn read_rule(&mut self, line: &Line<'_>, text: &str) -> Result<()> {
        (self.rule).parse(text, line.place_of(text), &mut self.canvas)
    }

    /// Takes a `#` line that the format gives no meaning of its own.
    pub fn hash_line(&mut self, line: &Line<'_>, tagged: &Tagged<'_>) -> Result<()> {
        let value = tagged.value.trim();
        let metadata = self.canvas.universe.metadata_mut();
        match tagged.tag.as_str() {
            "R" | "RULE" if !value.is_empty() => {
                self.read_rule(line, value.trim_start_matches([':', '=']))?
            }
            "N" if value.is_empty() => {}
            "N" if metadata.name.is_none() => metadata.name = Some(value.to_owned()),
            "O" if metadata.author.is_none() => metadata.author = Some(value.to_owned()),
            "C" | "N" | "O" => return self.comment(line, tagged.value),
            "D" => return self.labelled_comment(line, tagged.value),
            _ => return self.comment(line, tagged.text.strip_prefix(' ').unwrap_or(tagged.text)),
        }
        self.count_comment(line, value)
    }

    /// Takes a line if it starts with `#` or `!`.
    pub fn take_comment(&mut self, line: &Line<'_>) -> Result<bool> {
        if let Some(tagged) = tags::tagged(line.text) {
            self.hash_line(line, &tagged)?;
        } else if let Some(text) = line.text.strip_prefix('!') {
            self.labelled_comment(line, text.strip_prefix(' ').unwrap_or(text))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes a comment that may start with `Name:` or `Author:`.
    fn labelled_comment(&mut self, line: &Line<'_>, text: &str) -> Result<()> {
        let metadata = self.canvas.universe.metadata_mut();
        let labelled = |label| strip_prefix_in_any_case(text, label).map(str::trim);
        let (field, value) = match (labelled("Name:"), labelled("Author:")) {
            (Some(name), _) if metadata.name.is_none() => (&mut metadata.name, name),
            (_, Some(author)) if metadata.author.is_none() => (&mut metadata.author, author),
            _ => return self.comment(line, text),
        };
        *field = Some(value.to_owned());
        self.count_comment(line, value)
    }

    pub fn comment(&mut self, line: &Line<'_>, text: &str) -> Result<()> {
        self.count_comment(line, text)?;
        self.canvas
            .universe
            .metadata_mut()
            .comments
            .push(text.to_owned());
        Ok(())
    }

    fn count_comment(&mut self, line: &Line<'_>, text: &str) -> Result<()> {
        self.last_comment_line = Some(line.number);
        self.comment_bytes += comment_bytes(text);
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return Err(limits::passed(MAX_COMMENT_BYTES, "bytes of comments"));
        }
        Ok(())
    }

    /// Whether a cell state of a file is alive under its rule.
    pub fn is_alive(&mut self, state: u64, place: impl FnOnce() -> Place) -> Result<bool> {
        /// In the History and Super rules, it is never born and kills the cells around it.
        const BOUNDARY: u64 = 6;
        if state > self.rule.states.highest() && !self.has_bit_states {
            let message = match self.rule.states {
                States::Two => format!(
                    "a cell has state {state}, and only two-state rules are supported \
                     (for LifeHistory, name that rule in the header)"
                ),
                states => format!(
                    "a cell has state {state}, but the rule's highest is {}",
                    states.highest()
                ),
            };
            return Err(unsupported(message).at(place()));
        }
        let (kind, message) = match state {
            0 | 1 => return Ok(state == 1),
            BOUNDARY if !self.has_bit_states => (
                WarningKind::StatesLost,
                "cells of state 6 (F) kill their neighbours, but are loaded as dead: \
                 the pattern may evolve differently",
            ),
            _ => (
                WarningKind::MarksLost,
                "the marks and the history are dropped, and only live cells kept",
            ),
        };
        if !self.has_warned(kind) {
            self.warn(kind, Some(place()), || message.to_owned());
        }
        Ok(state % 2 == 1)
    }

    pub fn finish(mut self, format: Format, meter: &mut Meter<'_>) -> Result<(Loaded, Overflow)> {
        self.rule.finish(&mut self.canvas)?;
        if self.rule.is_from_file
            && let Some(warning) = Warning::of_table(self.canvas.universe.rule())
        {
            // It matters more than any other of its kind.
            self.warnings.retain(|other| other.kind() != warning.kind());
            self.warnings.push(warning);
        }
        if !self.has_data {
            self.refuse_stray()?;
        }
        self.canvas.finish(meter)?;
        let is_empty = self.canvas.universe.is_empty()
            && self.canvas.far.as_ref().is_none_or(|far| far.is_empty());
        if let (true, Some((place, text))) = (is_empty, &self.ignored) {
            let message =
                format!("no live cell was found, and `{text}` is neither cells nor a comment");
            return Err(syntax(message).at(*place));
        }
        let dropped = self.canvas.cells_dropped;
        if let (1.., Some(grid)) = (dropped, self.canvas.universe.rule().grid()) {
            if is_empty {
                let message = format!("all the live cells lie outside the finite grid :{grid}");
                return Err(Error::new(ErrorKind::OutOfRange, message));
            }
            self.warn(WarningKind::CellsLost, None, || {
                format!(
                    "dropped the live cells outside the finite grid :{grid} ({dropped} of them)"
                )
            });
        }
        if self.loader.is_bounded && self.canvas.universe.rule().grid().is_none() {
            self.bound()?;
        }
        let loaded = Loaded {
            universe: self.canvas.universe,
            format,
            warnings: self.warnings,
        };
        Ok((loaded, self.canvas.far))
    }

    /// Puts the cells on a finite plane of the size of their matrix or picture.
    fn bound(&mut self) -> Result<()> {
        let Some((width @ 1.., height @ 1..)) = self.size else {
            return Err(unsupported(
                "only a matrix or a picture with some cells has a size to be bounded by: \
                 name a finite grid in the rule, as in B3/S23:P30,20",
            ));
        };
        let grid = Grid::new(width, height, Edges::Dead)?;
        let (corner, life) = (grid.rect().top_left(), &mut self.canvas.universe);
        *life = life.translated(corner.x, corner.y)?;
        life.set_rule(life.rule().with_grid(grid))
    }
}
