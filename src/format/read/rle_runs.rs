//! The cells of RLE: counts and symbols.

use super::builder::Builder;
use super::canvas::Pen;
use super::far;
use super::faults::{start_of_line, syntax};
use super::lines::Line;
use crate::error::{Error, ErrorKind, Result};
use crate::format::WarningKind;
use crate::limits::{self, MAX_LIVE_RUN};
use crate::rule::States;

/// The plane is 2^63 + 1 cells wide.
const MAX_COUNT: u64 = 1 << 63;
/// In place of a count that is kept as its digits.
const LONG: u64 = u64::MAX;

/// Whatever follows a `!` is free text.
pub(super) fn before_bang(text: &str) -> &str {
    text.split_once('!').map_or(text, |(cells, _)| cells)
}

/// Whether a character is at home among the runs of a file with these states.
pub(super) fn is_symbol(character: char, states: States) -> bool {
    match character {
        '0'..='9' | 'b' | 'o' | '$' | '.' | 'A' | 'x'..='z' => true,
        'B'..='X' | 'p' => states != States::Two,
        _ => character.is_whitespace(),
    }
}

/// The state of the cell data, which a line break may interrupt anywhere.
pub(super) struct Runs {
    pen: Pen,
    /// The count so far, or 0.
    count: u64,
    /// The digits of a count that has passed `MAX_COUNT`, which only a `BigUniverse` takes.
    long_count: String,
    /// Whether the count so far is written as zeros.
    has_zero: bool,
    /// A letter from `p` to `y`, which the next character may turn into a high state.
    prefix: Option<u8>,
    /// Whether the text was put in capitals, so that `B` and `O` mean `b` and `o`.
    is_in_capitals: bool,
    pub has_ended: bool,
    last_line: usize,
    /// The length of the longest row so far.
    pub width: i128,
}

impl Runs {
    pub fn new(corner: (i128, i128), first_line: &str, states: States) -> Self {
        let cells = before_bang(first_line);
        let is_capital = |c: char| matches!(c, '0'..='9' | 'B' | 'O' | '$') || c.is_whitespace();
        Self {
            pen: Pen::new(corner),
            count: 0,
            long_count: String::new(),
            has_zero: false,
            prefix: None,
            is_in_capitals: states == States::Two
                && cells.contains('O')
                && cells.chars().all(is_capital),
            has_ended: false,
            last_line: 0,
            width: 0,
        }
    }

    pub fn read(&mut self, line: &Line<'_>, mut text: &str, builder: &mut Builder) -> Result<()> {
        self.last_line = line.number;
        while !self.has_ended {
            if self.prefix.is_none() && !self.has_zero {
                text = &text[self.read_short_runs(text.as_bytes())..];
            }
            let Some(character) = text.chars().next() else {
                break;
            };
            self.read_character(character, line, text, builder)
                .map_err(|error| match error.kind() {
                    ErrorKind::OutOfMemory => error,
                    _ => error.at(line.place_of(text)),
                })?;
            text = &text[character.len_utf8()..];
        }
        Ok(())
    }

    /// Takes counts, `b` and `o` until a word is full, and returns the number of bytes taken.
    ///
    /// In a soup their order is random, so this loop does not branch on which of them it meets.
    fn read_short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut pen, mut count) = (self.pen, self.count);
        let stop = bytes.iter().position(|&byte| {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let is_digit = digit < 10;
            let digit_mask = u64::from(is_digit).wrapping_neg();
            let longer = count.wrapping_mul(10).wrapping_add(digit);
            let is_usual =
                (is_digit | (byte == b'b') | (byte == b'o')) & (count < 64) & (longer != 0);
            if !is_usual || !pen.try_short_run(count.max(1) & !digit_mask, byte == b'o') {
                return true;
            }
            count = longer & digit_mask;
            false
        });
        (self.pen, self.count) = (pen, count);
        stop.unwrap_or(bytes.len())
    }

    fn read_character(
        &mut self,
        character: char,
        line: &Line<'_>,
        at: &str,
        builder: &mut Builder,
    ) -> Result<()> {
        if character.is_whitespace() {
            return Ok(());
        }
        let mut high_states = 0;
        match (self.prefix.take(), character) {
            (Some(prefix), 'A'..='X') => high_states = 24 * u64::from(prefix - b'p' + 1),
            (Some(_), _) => self.draw(true, builder)?,
            (None, _) => {}
        }
        match character {
            '0'..='9' => {
                let digit = u64::from(character) - u64::from('0');
                let count = self
                    .count
                    .checked_mul(10)
                    .and_then(|tens| tens.checked_add(digit));
                match count.filter(|&count| count <= MAX_COUNT) {
                    Some(count) => self.count = count,
                    None => self.lengthen_count(character, builder)?,
                }
                self.has_zero = self.count == 0;
                Ok(())
            }
            'b' | '.' => self.draw(false, builder),
            'o' | 'z' => self.draw(true, builder),
            'B' | 'O' if self.is_in_capitals => self.draw(character == 'O', builder),
            'A'..='X' if !self.is_in_capitals => {
                let state = high_states + u64::from(character) - u64::from('A') + 1;
                let is_alive = builder.is_alive(state, || line.place_of(at))?;
                self.draw(is_alive, builder)
            }
            'p'..='y' => {
                self.prefix = Some(character as u8);
                Ok(())
            }
            '$' => {
                let rows = self.take_count(1, builder)?;
                self.end_row(rows, builder)
            }
            '!' => {
                (self.has_ended, self.count, self.has_zero) = (true, 0, false);
                self.end_row(1, builder)
            }
            _ => Err(line.unexpected(at, "RLE")),
        }
    }

    fn draw(&mut self, is_alive: bool, builder: &mut Builder) -> Result<()> {
        if is_alive && self.count == LONG {
            return Err(limits::passed(MAX_LIVE_RUN, "live cells in one run"));
        }
        let length = self.take_count(0, builder)?;
        self.pen.run(&mut builder.canvas, length, is_alive)
    }

    fn end_row(&mut self, rows: u64, builder: &mut Builder) -> Result<()> {
        self.width = self.width.max(self.pen.column());
        self.pen.next_row(&mut builder.canvas, rows)?;
        builder.canvas.far.iter_mut().for_each(|far| far.end_row());
        Ok(())
    }

    fn lengthen_count(&mut self, digit: char, builder: &mut Builder) -> Result<()> {
        let refusal = Error::new(
            ErrorKind::LimitExceeded,
            "a run count passes the limit of 2^63",
        );
        let far = far::or_refuse(&mut builder.canvas.far, refusal)?;
        if self.count != LONG {
            self.long_count = std::mem::replace(&mut self.count, LONG).to_string();
        }
        self.long_count.push(digit);
        far.check_length(&self.long_count)
    }

    /// The count for the pen to move by along an axis. A long one moves the canvas instead.
    fn take_count(&mut self, axis: usize, builder: &mut Builder) -> Result<u64> {
        if self.count == LONG {
            self.count = 0;
            self.pen.lift(&mut builder.canvas)?;
            let mut far = builder.canvas.far.iter_mut();
            return far
                .try_for_each(|far| far.skip(axis, &self.long_count))
                .map(|()| 0);
        }
        if self.has_zero {
            let message = "the count before this is 0, which programs read in different ways";
            return Err(syntax(message));
        }
        Ok(std::mem::take(&mut self.count).max(1))
    }

    pub fn finish(&mut self, builder: &mut Builder) -> Result<()> {
        if self.has_ended {
            return Ok(());
        }
        let place = start_of_line(self.last_line);
        if self.prefix.is_some() {
            self.draw(true, builder)?;
        }
        if self.count > 0 || self.has_zero {
            let message = "the RLE ends with a count and no cell after it: was it cut short?";
            return Err(syntax(message).at(place));
        }
        builder.warn(WarningKind::MaybeTruncated, None, || {
            "the RLE has no final `!`, so it may have been cut short".to_owned()
        });
        self.end_row(1, builder)
    }
}
