//! The two-state files of Mirek's Cellebration.

use super::builder::Builder;
use super::canvas::Pen;
use super::lines::{Line, Lines, excerpt};
use super::tags;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, MAX_LINE_BYTES};
use crate::rule::{Edges, Grid};

#[derive(Default)]
struct File {
    /// Whether `#GOLLY` gave the rule, which `#RULE` then does not change.
    has_golly_rule: bool,
    /// Why the `#GAME` cannot be run, unless `#GOLLY` says otherwise.
    foreign_game: Option<Error>,
    board: Option<(u64, u64)>,
    wraps: bool,
    /// All the `#L` texts. A pattern is centred on its board, so they are needed twice.
    runs: String,
    last_data_line: Option<usize>,
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut file = File::default();
    builder.for_each_line(lines, |builder, line| file.read_line(line, builder))?;
    file.check_game()?;
    let rule = *builder.canvas.universe.rule();
    let mut corner = (0, 0);
    if let Some((width, height)) = file.board {
        let edges = if file.wraps { Edges::Wrap } else { Edges::Dead };
        let grid = rule
            .grid()
            .map_or_else(|| Grid::new(width, height, edges), Ok)?;
        builder.set_rule((rule.with_grid(grid), builder.states))?;
        corner = centred(&file.runs, grid)?;
    }
    let mut pen = Pen::new(corner);
    for_each_run(&file.runs, |count, symbol| match symbol {
        b'$' => pen.next_row(&mut builder.canvas, count),
        _ => pen.run(&mut builder.canvas, count, symbol != b'.'),
    })?;
    pen.next_row(&mut builder.canvas, 1)
}

impl File {
    fn read_line(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<()> {
        let Some(tagged) = tags::tagged(line.text) else {
            let is_wrapped =
                self.last_data_line == Some(line.number - 1) && line.text.chars().all(is_symbol);
            if is_wrapped {
                return self.read_cells(line, line.text, builder);
            }
            builder.prose(line);
            return Ok(());
        };
        let value = tagged.value.trim();
        match tagged.tag.as_str() {
            "L" => self.read_cells(line, value, builder)?,
            "GOLLY" => {
                builder.read_rule(line, value)?;
                self.has_golly_rule = true;
            }
            "RULE" if !self.has_golly_rule => {
                self.check_game()?;
                builder.read_rule(line, value)?;
            }
            "GAME"
                if !["life", "generations", "larger than life"]
                    .iter()
                    .any(|game| value.eq_ignore_ascii_case(game)) =>
            {
                let message = format!(
                    "the MCell game `{}` is not supported: only two-state rules of range 1 are",
                    excerpt(value)
                );
                self.foreign_game =
                    Some(Error::new(ErrorKind::Unsupported, message).at(line.place_of(value)));
            }
            "BOARD" => {
                let sides = value.split_once(['x', 'X', '×']);
                let board = sides.and_then(|(width, height)| {
                    width.trim().parse().ok().zip(height.trim().parse().ok())
                });
                self.board = Some(
                    board.ok_or_else(|| line.fault(value, "#BOARD needs a size such as 100x80"))?,
                );
            }
            "WRAP" => self.wraps = value != "0",
            "D" | "C" | "N" | "O" | "" => builder.hash_line(line, &tagged)?,
            // The rest are settings of the program, such as its speed and colours.
            _ => {}
        }
        Ok(())
    }

    fn check_game(&self) -> Result<()> {
        self.foreign_game
            .clone()
            .filter(|_| !self.has_golly_rule)
            .map_or(Ok(()), Err)
    }

    fn read_cells(&mut self, line: &Line<'_>, text: &str, builder: &mut Builder) -> Result<()> {
        self.check_game()?;
        builder.data()?;
        if let Some(at) = text.find(|c| !is_symbol(c)) {
            return Err(line.unexpected(&text[at..], "the cells of a two-state MCell file"));
        }
        self.last_data_line = Some(line.number);
        self.runs.extend(text.split_whitespace());
        limits::check(
            self.runs.len() as u128,
            MAX_LINE_BYTES,
            "bytes of cells in an MCell file",
        )
    }
}

fn is_symbol(character: char) -> bool {
    matches!(character, '0'..='9' | '.' | '$' | 'A'..='X' | 'a'..='j') || character.is_whitespace()
}

/// Hands over each count and symbol. Under a two-state rule, every higher state is alive.
fn for_each_run(runs: &str, mut visit: impl FnMut(u64, u8) -> Result<()>) -> Result<()> {
    let mut count: u64 = 0;
    for byte in runs.bytes() {
        match byte {
            b'0'..=b'9' => {
                count = count * 10 + u64::from(byte - b'0');
                limits::check(count.into(), u32::MAX.into(), "cells in an MCell run")?;
            }
            b'a'..=b'j' => {}
            _ => visit(std::mem::take(&mut count).max(1), byte)?,
        }
    }
    if count > 0 {
        let message = "the last #L line ends with a count and no cell after it: was it cut short?";
        return Err(Error::new(ErrorKind::Syntax, message));
    }
    Ok(())
}

/// The corner that centres the pattern on the grid as Golly does: by the size of the live cells'
/// box, whatever margin the data has before it.
fn centred(runs: &str, grid: Grid) -> Result<(i128, i128)> {
    let (mut x, mut y) = (0, 0);
    let (mut first, mut end) = ((i128::MAX, i128::MAX), (0, 0));
    for_each_run(runs, |count, symbol| {
        let count = i128::from(count);
        if symbol.is_ascii_uppercase() {
            first = (first.0.min(x), first.1.min(y));
            end = (end.0.max(x + count), y + 1);
        }
        (x, y) = if symbol == b'$' {
            (0, y + count)
        } else {
            (x + count, y)
        };
        Ok(())
    })?;
    let start = |side: u64, first: i128, end: i128| {
        let side = i128::from(side);
        let offset = (side + 1 - (end - first.min(end))) / 2;
        // A margin must not push cells off the far side.
        offset.min(side - end).max(-first.min(end)) - side / 2
    };
    Ok((
        start(grid.rect().width(), first.0, end.0),
        start(grid.rect().height(), first.1, end.1),
    ))
}
