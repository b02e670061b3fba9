//! An array in brackets, as JSON, Python, NumPy, C or MATLAB write it: a matrix, or coordinates.
//!
//! A *row* is a pair of brackets with numbers in it, or a string of cells. The first list of rows
//! in the text is the pattern.

use super::array::{self, Array, Pairs};
use super::builder::{Builder, placed};
use super::lines::{Line, Lines, excerpt};
use super::marks;
use super::tokens::{Token, Tokens};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::format::WarningKind;

/// Looks for the first entry of the first row.
#[derive(Default)]
pub(super) struct Seeker {
    /// The brackets that have been opened since the last token of another kind.
    depth: usize,
    /// The line of the first of them, and whether it began that line.
    pub first_line: usize,
    began_line: bool,
    /// Whether the last was a parenthesis.
    is_tuple: bool,
    has_passed_numbers: bool,
    /// Whether the entry that was found is sure to start a list, and is no number in prose.
    pub is_sure: bool,
}

fn is_row_of_cells(text: &str) -> bool {
    text.chars().nth(1).is_some()
        && (text.bytes().all(|byte| byte == b'0' || byte == b'1')
            || text.chars().all(marks::is_cell))
}

/// A number, or a mark such as `"#"`.
#[inline]
fn value_of(token: Token, text: &str) -> Option<i128> {
    let mark = || {
        text.parse()
            .ok()
            .filter(|&c| token == Token::Quoted && marks::is_cell(c))
    };
    array::number(text).or_else(|| Some(marks::is_alive(mark()?).into()))
}

impl Seeker {
    /// The rest of the line from that entry on, if it is in this line.
    pub fn seek<'a>(&mut self, line: &Line<'a>) -> Option<&'a str> {
        let mut tokens = Tokens(line.text);
        loop {
            let rest = tokens.0;
            match tokens.next()? {
                (Token::Open, bracket) => {
                    if self.depth == 0 {
                        (self.first_line, self.began_line) =
                            (line.number, rest.len() == line.text.len());
                    }
                    (self.depth, self.is_tuple) = (self.depth + 1, bracket == "(");
                }
                (token, text) if self.depth > 0 && self.is_entry(token, text, rest) => {
                    self.is_sure = self.depth > 1 || !self.began_line || token == Token::Quoted;
                    return Some(rest);
                }
                (_, text) => {
                    self.has_passed_numbers |= array::number(text).is_some();
                    self.depth = 0;
                }
            }
        }
    }

    fn is_entry(&self, token: Token, text: &str, rest: &str) -> bool {
        // A row may start with a damaged entry, but prose has brackets too.
        let mut entries = Tokens(rest)
            .take_while(|(token, _)| matches!(token, Token::Word | Token::Quoted))
            .take(3);
        let is_number = |text| array::number(text).is_some();
        match token {
            Token::Key => self.depth > 1 && text == "x",
            Token::Quoted if is_row_of_cells(text) => true,
            Token::Word | Token::Quoted if self.depth > 1 => {
                entries.any(|(token, text)| value_of(token, text).is_some())
            }
            Token::Word if self.began_line => {
                Tokens(rest).all(|(token, text)| token != Token::Word || is_number(text))
            }
            // After a name, one pair of brackets is a matrix only if it has several lines or semicolons.
            Token::Word => {
                let mut ends = Tokens(rest)
                    .filter(|(token, _)| matches!(token, Token::Close | Token::Semicolon));
                entries.filter(|(_, text)| is_number(text)).count() > 1
                    && ends
                        .next()
                        .is_none_or(|(token, _)| token == Token::Semicolon)
            }
            _ => false,
        }
    }

    /// Whether a line can tell it anything. Most lines of other formats cannot.
    pub fn is_due(&self, text: &str) -> bool {
        self.depth > 0
            || text
                .bytes()
                .fold(false, |any, byte| any | matches!(byte, b'[' | b'(' | b'{'))
    }

    pub fn look_again(&mut self) {
        self.depth = 0;
    }
}

/// Whether a text is a list of nothing.
pub(super) fn is_empty(text: &str) -> bool {
    matches!(text, "[]" | "[[]]")
}

struct Reader {
    array: Array,
    /// The brackets that are open, and how many are within a row.
    depth: usize,
    row_depth: usize,
    row_line: usize,
    /// Whether the brackets in hand have held a whole row already.
    has_parts: bool,
    has_ended: bool,
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let (mut seeker, mut reader, mut last) = (Seeker::default(), None, 1);
    while let Some(line) = lines.next()? {
        last = line.number;
        let mut text = line.text;
        if reader.is_none() {
            let is_json_comment = line.text.starts_with("//");
            if is_json_comment || builder.skips(&line) || builder.take_comment(&line)? {
                continue;
            } else if is_empty(line.text) {
                return Array::new(None).finish(Pairs::Cells, builder);
            }
            let Some(rest) = seeker.seek(&line) else {
                continue;
            };
            if seeker.has_passed_numbers && !line.text[..line.text.len() - rest.len()].contains('=')
            {
                warn_of_text(&line, line.text, builder);
            }
            text = rest;
        }
        let reader = reader.get_or_insert_with(|| Reader {
            array: Array::new(builder.pairs),
            depth: seeker.depth,
            row_depth: seeker.depth,
            row_line: line.number,
            has_parts: false,
            has_ended: false,
        });
        reader
            .read_line(&line, text, builder)
            .map_err(|error| placed(error, &line))?;
    }
    let fault = |message| {
        Err(Error::new(ErrorKind::Syntax, message).at(Place::Text {
            line: last,
            column: 1,
        }))
    };
    match reader {
        None => fault("there is no list of rows, such as [[0, 1, 0], [1, 1, 0]]"),
        Some(reader) if !reader.has_ended && reader.depth > 0 => {
            fault("the list ends before its closing bracket: was it cut short?")
        }
        Some(reader) if seeker.is_tuple => reader.array.finish(Pairs::Coordinates, builder),
        Some(reader) => reader.array.finish(Pairs::Cells, builder),
    }
}

fn warn_of_text(line: &Line<'_>, text: &str, builder: &mut Builder) {
    builder.warn(WarningKind::TextIgnored, Some(line.place_of(text)), || {
        format!(
            "read only the first list of rows, and not all of `{}`",
            excerpt(text)
        )
    });
}

impl Reader {
    fn read_line(&mut self, line: &Line<'_>, text: &str, builder: &mut Builder) -> Result<()> {
        let (mut tokens, earlier) = (Tokens(text), self.array.column());
        while !self.has_ended
            && let Some((token, text)) = tokens.next()
        {
            if self.depth == 0 && !matches!(token, Token::Open | Token::Semicolon) {
                builder.prose(line);
                return Ok(());
            }
            self.read_token(token, text, line, builder)?;
        }
        // In a lone pair of brackets, the lines are the rows.
        if self.row_depth == 1 && self.array.column() > earlier + 1 {
            self.end_part(line, builder)?;
        }
        let is_setting = |text| text == "dtype" || text == "shape";
        let rest = tokens.0.trim_start_matches([',', ' ']);
        if let Some((token, text)) =
            tokens.find(|(token, _)| matches!(token, Token::Open | Token::Key))
            && !(token == Token::Key && is_setting(text))
        {
            warn_of_text(line, rest, builder);
        }
        Ok(())
    }

    #[inline]
    fn read_token(
        &mut self,
        token: Token,
        text: &str,
        line: &Line<'_>,
        builder: &mut Builder,
    ) -> Result<()> {
        let is_in_row = self.depth == self.row_depth;
        match token {
            Token::Word | Token::Quoted
                if is_in_row && !(token == Token::Quoted && is_row_of_cells(text)) =>
            {
                match value_of(token, text) {
                    Some(value) => self.array.push(value, || line.place_of(text), builder)?,
                    None => return Err(array::no_cell(text, line.place_of(text))),
                }
            }
            Token::Quoted if is_in_row => {
                self.array.meaning.get_or_insert(Pairs::Cells);
                for mark in text.chars() {
                    let is_alive = mark == '1' || marks::is_alive(mark);
                    self.array
                        .push(is_alive.into(), || line.place_of(text), builder)?;
                }
                self.end_part(line, builder)?;
            }
            Token::Key
                if is_in_row && ["x", "y"].get(self.array.column() as usize) == Some(&text) =>
            {
                self.array.meaning.get_or_insert(Pairs::Coordinates);
            }
            Token::Open if !is_in_row => {
                builder.data()?;
                (self.depth, self.row_line, self.has_parts) = (self.depth + 1, line.number, false);
            }
            Token::Semicolon if is_in_row => self.end_part(line, builder)?,
            Token::Semicolon => {}
            Token::Close => {
                if is_in_row && (self.array.column() > 0 || !self.has_parts) {
                    self.end_row(builder)?;
                }
                self.has_ended = !is_in_row || self.has_parts;
                self.depth -= 1;
            }
            _ if text.starts_with("...") => return Err(array::no_cell(text, line.place_of(text))),
            _ => {
                return Err(line.fault(
                    text,
                    format!("`{}` has no place in a list of rows", excerpt(text)),
                ));
            }
        }
        Ok(())
    }

    /// Ends one of several rows that share a pair of brackets.
    fn end_part(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<()> {
        (self.row_line, self.has_parts) = (line.number, true);
        self.end_row(builder)
    }

    fn end_row(&mut self, builder: &mut Builder) -> Result<()> {
        builder.has_data = true;
        self.array
            .end_row(builder)
            .map_err(|error| match (error.place(), error.kind()) {
                (None, ErrorKind::Syntax) => error.at(Place::Text {
                    line: self.row_line,
                    column: 1,
                }),
                _ => error,
            })
    }
}
