//! The two-state files of Mirek's Cellebration.

use super::builder::Builder;
use super::canvas::Pen;
use super::faults::{start_of_line, syntax};
use super::lines::{Line, Lines};
use super::mcell_games::Game;
use super::tags;
use crate::error::{Place, Result};
use crate::limits::{self, MAX_LINE_BYTES};
use crate::rule::{Edges, Grid, States};

/// A two-state rule of any game needs a few hundred bytes, and one of 256 states a few thousand.
const LONGEST_RULE: u64 = 1 << 16;

#[derive(Default)]
struct File {
    /// Whether `#GOLLY` gave the rule, which `#RULE` then does not change.
    has_golly_rule: bool,
    /// A `#GAME` with a spelling of its own, and the text and place of its rule.
    game: Option<(Game, String, Place)>,
    is_game_refused: bool,
    board: Option<(u64, u64)>,
    wraps: bool,
    /// All the `#L` texts. A pattern is centred on its board, so they are needed twice.
    runs: String,
    first_data_line: Option<usize>,
    last_data_line: Option<usize>,
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut file = File::default();
    builder.for_each_line(lines, |builder, line| file.read_line(line, builder))?;
    if let Some((game, text, place)) = file.game.filter(|_| !file.has_golly_rule) {
        let rule = game.rule(&text).map_err(|error| error.at(place));
        builder.rule.set_or_refuse(rule, &mut builder.canvas)?;
    }
    let rule = *builder.canvas.universe.rule();
    let mut corner = (0, 0);
    if let Some((width, height)) = file.board.filter(|&board| board != (0, 0)) {
        let edges = if file.wraps { Edges::Wrap } else { Edges::Dead };
        let grid = rule
            .grid()
            .map_or_else(|| Grid::new(width, height, edges), Ok)?;
        builder
            .rule
            .set(rule.with_grid(grid), &mut builder.canvas)?;
        corner = centred(&file.runs, grid)?;
    }
    let mut pen = Pen::new(corner);
    let place = start_of_line(file.first_data_line.unwrap_or(1));
    for_each_run(&file.runs, |count, state| {
        let is_alive = match state {
            None => return pen.next_row(&mut builder.canvas, count),
            // Under a two-state rule, Golly takes every higher state for alive.
            Some(state) if builder.rule.states == States::Two => state > 0,
            Some(state) => builder.is_alive(state, || place)?,
        };
        pen.run(&mut builder.canvas, count, is_alive)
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
            "RULE" | "GAME" if self.has_golly_rule => {}
            "RULE" if self.is_game_refused => {}
            "RULE" => match &mut self.game {
                None => builder.read_rule(line, value)?,
                // A long rule takes several lines.
                Some((_, text, place)) => {
                    *place = if text.is_empty() {
                        line.place_of(value)
                    } else {
                        *place
                    };
                    text.extend(value.split_whitespace());
                    limits::check(text.len() as u128, LONGEST_RULE, "bytes in an MCell rule")?;
                }
            },
            "GAME" => {
                let place = line.place_of(value);
                match Game::named(value) {
                    Ok(game) => self.game = game.map(|game| (game, String::new(), place)),
                    Err(refusal) => {
                        self.is_game_refused = true;
                        builder
                            .rule
                            .set_or_refuse(Err(refusal.at(place)), &mut builder.canvas)?;
                    }
                }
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

    fn read_cells(&mut self, line: &Line<'_>, text: &str, builder: &mut Builder) -> Result<()> {
        builder.data()?;
        if let Some(at) = text.find(|c| !is_symbol(c)) {
            return Err(line.unexpected(&text[at..], "the cells of a two-state MCell file"));
        }
        self.first_data_line.get_or_insert(line.number);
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

/// Hands over each count, with a state or with `None` for the end of a row.
fn for_each_run(runs: &str, mut visit: impl FnMut(u64, Option<u64>) -> Result<()>) -> Result<()> {
    let (mut count, mut high) = (0_u64, 0);
    for byte in runs.bytes() {
        match byte {
            b'0'..=b'9' => {
                count = count * 10 + u64::from(byte - b'0');
                limits::check(count.into(), u32::MAX.into(), "cells in an MCell run")?;
            }
            b'a'..=b'j' => high = 24 * u64::from(byte - b'a' + 1),
            _ => {
                let state = match byte {
                    b'$' => None,
                    b'.' => Some(0),
                    _ => Some(high + u64::from(byte - b'A' + 1)),
                };
                visit(count.max(1), state)?;
                (count, high) = (0, 0);
            }
        }
    }
    if count > 0 {
        let message = "the last #L line ends with a count and no cell after it: was it cut short?";
        return Err(syntax(message));
    }
    Ok(())
}

/// The corner that centres the pattern on the grid as Golly does: by the size of the live cells'
/// box, whatever margin the data has before it.
fn centred(runs: &str, grid: Grid) -> Result<(i128, i128)> {
    let (mut x, mut y) = (0, 0);
    let (mut first, mut end) = ((i128::MAX, i128::MAX), (0, 0));
    for_each_run(runs, |count, state| {
        let count = i128::from(count);
        if state > Some(0) {
            first = (first.0.min(x), first.1.min(y));
            end = (end.0.max(x + count), y + 1);
        }
        (x, y) = if state.is_none() {
            (0, y + count)
        } else {
            (x + count, y)
        };
        Ok(())
    })?;
    let start = |side: u64, first: i128, end: i128| {
        if side == 0 {
            return 0;
        }
        let side = i128::from(side);
        let offset = (side + 1 - (end - first.min(end))) / 2;
        // A margin must not push cells off the far side.
        offset.min(side - end).max(-first.min(end)) - side / 2
    };
    Ok((
        start(grid.surface().width, first.0, end.0),
        start(grid.surface().height, first.1, end.1),
    ))
}
