//! Lines of text as people save and paste them, tidied once for every format.

use std::io::Read;

use encoding_rs::WINDOWS_1252;
use memchr::memchr2;

use super::faults::{placed, start_of_line, syntax};
use super::markup;
use crate::error::{Error, Place, Result};
use crate::limits::{self, MAX_COMMENT_BYTES, MAX_LINE_BYTES, MAX_TEXT_BYTES};
use crate::work::progress::{Meter, Unit};

/// A line that is known to be text.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// The line without indentation, quote marks, code tags or fences.
    pub text: &'a str,
    pub whole: &'a str,
}

impl Line<'_> {
    /// The place of `part`, which must be a slice of this line.
    pub fn place_of(&self, part: &str) -> Place {
        let offset = part
            .as_ptr()
            .addr()
            .wrapping_sub(self.whole.as_ptr().addr());
        let before = self.whole.get(..offset).unwrap_or_default();
        Place::Text {
            line: self.number,
            column: before.chars().count() + 1,
        }
    }

    pub fn place(&self) -> Place {
        self.place_of(self.text)
    }

    /// The number of characters before the text.
    pub fn indentation(&self) -> usize {
        match self.place() {
            Place::Text { column, .. } | Place::Array { column, .. } => column - 1,
        }
    }

    /// A syntax error at `part`, which must be a slice of this line.
    pub fn fault(&self, part: &str, message: impl Into<String>) -> Error {
        syntax(message).at(self.place_of(part))
    }

    /// The error for the first character of `part`, which has no place in `what`.
    pub fn unexpected(&self, part: &str, what: &str) -> Error {
        let message = match part.chars().next().unwrap_or(' ') {
            '…' => format!("the ellipsis `…` has no place in {what}: was the text cut short?"),
            character if character.is_ascii() => format!("`{character}` has no place in {what}"),
            other => format!(
                "`{other}` (U+{:04X}) has no place in {what}",
                u32::from(other)
            ),
        };
        self.fault(part, message)
    }
}

/// A stream of lines. Until it is released, it keeps them all and can be rewound.
pub(super) struct Lines<'a, 'm> {
    meter: &'a mut Meter<'m>,
    source: Box<dyn Read + 'a>,
    is_drained: bool,
    bytes_read: u64,
    buffer: Vec<u8>,
    is_held: bool,
    now: Cursor,
    previous: Cursor,
    /// From this line on, the end of a code block is the end of the input.
    first_pattern_line: usize,
    /// The current line, if it was not plain ASCII.
    tidied: String,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines: usize,
    is_past_fence: bool,
}

impl<'a, 'm> Lines<'a, 'm> {
    pub fn new(source: Box<dyn Read + 'a>, meter: &'a mut Meter<'m>) -> Self {
        Self {
            meter,
            source,
            is_drained: false,
            bytes_read: 0,
            buffer: Vec::new(),
            is_held: true,
            now: Cursor::default(),
            previous: Cursor::default(),
            first_pattern_line: usize::MAX,
            tidied: String::new(),
        }
    }

    /// Whether looking further ahead would keep too much in memory.
    pub fn is_far_ahead(&self) -> bool {
        self.now.offset as u64 > 2 * MAX_COMMENT_BYTES
    }

    pub fn rewind(&mut self) {
        debug_assert!(self.is_held);
        self.now = Cursor::default();
    }

    pub fn release(&mut self) {
        self.is_held = false;
    }

    /// Makes the line that was just read the next one again.
    pub fn unread(&mut self) {
        self.now = self.previous;
    }

    pub fn begin_pattern_at(&mut self, line: usize) {
        self.first_pattern_line = line;
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let number = self.now.lines + 1;
        let at_line = |error| placed(error, start_of_line(number));
        let found = if self.now.is_past_fence {
            None
        } else {
            self.find_line().map_err(at_line)?
        };
        self.previous = self.now;
        let Some((length, ending)) = found else {
            return Ok(None);
        };
        let bytes = &self.buffer[self.now.offset..][..length];
        self.now.offset += length + ending;
        self.now.lines = number;
        let whole = match str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => text,
            _ => tidy(bytes, &mut self.tidied),
        };
        let (text, is_fence) = markup::strip(whole);
        self.now.is_past_fence = is_fence && number >= self.first_pattern_line;
        Ok(Some(Line {
            number,
            text,
            whole,
        }))
    }

    /// The lengths of the next line and of its ending, which are then both in the buffer.
    fn find_line(&mut self) -> Result<Option<(usize, usize)>> {
        let mut length = 0;
        loop {
            let rest = &self.buffer[self.now.offset..];
            length =
                memchr2(b'\n', b'\r', &rest[length..]).map_or(rest.len(), |more| length + more);
            if length as u64 > MAX_LINE_BYTES {
                return Err(limits::passed(MAX_LINE_BYTES, "bytes in a line"));
            }
            let ending = match rest[length..] {
                // CRLF that was converted a second time.
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                [] | [b'\r'] | [b'\r', b'\r'] if !self.is_drained => {
                    self.fill()?;
                    continue;
                }
                [] if length == 0 => return Ok(None),
                [] => 0,
                _ => 1,
            };
            return Ok(Some((length, ending)));
        }
    }

    fn fill(&mut self) -> Result<()> {
        if !self.is_held {
            self.buffer.drain(..self.now.offset);
            self.now.offset = 0;
        }
        const CHUNK: u64 = 1 << 16;
        let count = self
            .source
            .by_ref()
            .take(CHUNK)
            .read_to_end(&mut self.buffer)? as u64;
        self.is_drained = count < CHUNK;
        self.bytes_read += count;
        if self.bytes_read > MAX_TEXT_BYTES {
            return Err(limits::passed(MAX_TEXT_BYTES, "bytes in a file"));
        }
        self.meter.count(Unit::Bytes, || count.into());
        self.meter.report()
    }
}

/// Decodes UTF-8, takes any other byte as Windows does, and drops invisible characters.
fn tidy<'a>(bytes: &[u8], tidied: &'a mut String) -> &'a str {
    let is_invisible = |character| {
        matches!(
            character,
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
        )
    };
    tidied.clear();
    for chunk in bytes.utf8_chunks() {
        let (others, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
        let characters = chunk.valid().chars().chain(others.chars());
        tidied.extend(characters.filter(|&character| !is_invisible(character)));
    }
    tidied
}

pub(super) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
