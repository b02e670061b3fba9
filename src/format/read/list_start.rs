//! Finding the list of cells among whatever else a JSON file or a piece of code holds.

use super::lines::Line;
use super::record::{Record, Role};
use super::tokens::{Token, Tokens, unescaped};
use super::{fields, marks, tags};
use crate::error::Result;

/// Whether a string is a whole row, such as `"0110"`, `".OO."` or `" OO "`.
pub(super) fn is_row_of_cells(text: &str) -> bool {
    let text = unescaped(text);
    text.chars().nth(1).is_some()
        && (text.bytes().all(|byte| byte == b'0' || byte == b'1')
            || text.chars().all(marks::is_cell)
            || text.chars().all(|c| c == ' ' || marks::is_alive(c)))
}

/// A mark such as `"#"` or `" "`.
pub(super) fn mark_of(token: Token, text: &str) -> Option<bool> {
    (token == Token::Quoted).then(|| marks::state_of(&unescaped(text)))?
}

/// The keys and values of an object, as they come.
#[derive(Default)]
pub(super) struct Object {
    pub record: Record,
    /// The last key, and whether its value is still to come.
    key: String,
    awaits_value: bool,
    has_position: bool,
}

impl Object {
    /// Takes a token that is not nested within the object.
    #[inline]
    pub fn take(&mut self, token: Token, text: &str) -> Result<()> {
        if token == Token::Key {
            text.clone_into(&mut self.key);
        }
        if !std::mem::replace(&mut self.awaits_value, token == Token::Key) || token == Token::Key {
            return Ok(());
        }
        let role = Role::of(&self.key);
        self.has_position |= matches!(role, Role::X | Role::Y);
        self.record.set(role, &self.key, text)
    }
}

pub(super) enum Found<'a> {
    /// The first entry of a row, which the tokens will give next, and the brackets just before it.
    Row { depth: usize },
    /// The end of an object with a position, and the fault in it if there was one.
    Object(Object, Result<()>),
    /// The value of a key that gives the rule.
    Rule(Token, &'a str),
}

/// Walks through tokens that are not, or not yet, known to be cells.
#[derive(Default)]
pub(super) struct Scanner {
    /// The brackets that are open, and the line of the outermost.
    pub nesting: usize,
    pub first_line: usize,
    /// The brackets that have been opened since the last token of another kind, whether the first
    /// of them began its line, and the last of them.
    depth: usize,
    began_line: bool,
    pub bracket: u8,
    /// Whether the last token could be the `Cell` of `[Cell(x=1, y=2)]`.
    follows_type: bool,
    /// The last token, if it was a key.
    key: Option<String>,
    /// The innermost object that may be a cell, its nesting, and its first fault.
    object: Option<(Object, usize, Result<()>)>,
    /// The role of the last string, and whether two in a row have named y and then x.
    last_role: Option<Role>,
    pub is_y_first: bool,
    pub has_passed_numbers: bool,
    /// Whether what was found is sure to start a list, and is no number in prose.
    pub is_sure: bool,
}

impl Scanner {
    /// Whether a line can tell it anything. Most lines of other formats cannot.
    pub fn is_due(&self, text: &str) -> bool {
        let is_bracket = |byte| matches!(byte, b'[' | b'(' | b'{');
        self.nesting > 0 || text.bytes().fold(false, |any, byte| any | is_bracket(byte))
    }

    /// Whether it is within an object whose x or y is no number, which calls for that error.
    pub fn has_fault(&self) -> bool {
        matches!(&self.object, Some((object, _, Err(_))) if object.has_position)
    }

    /// Takes tokens of the line until it finds something.
    pub fn scan<'a>(&mut self, tokens: &mut Tokens<'a>, line: &Line<'a>) -> Option<Found<'a>> {
        loop {
            let rest = tokens.0;
            let (token, text) = tokens.next()?;
            let (key, depth) = (self.key.take(), std::mem::take(&mut self.depth));
            if depth > 0 && self.is_entry(token, text, rest, depth) {
                self.is_sure = depth > 1 || !self.began_line || token == Token::Quoted;
                (tokens.0, self.object) = (rest, None);
                return Some(Found::Row { depth });
            }
            if let Some((object, nesting, outcome)) = &mut self.object
                && *nesting == self.nesting
                && let fault @ Err(_) = object.take(token, text)
                && outcome.is_ok()
            {
                *outcome = fault;
            }
            let role = (token == Token::Quoted && key.is_none()).then(|| Role::of(text));
            self.is_y_first |= (self.last_role, role) == (Some(Role::Y), Some(Role::X));
            self.last_role = role;
            let is_type = token == Token::Word && depth > 0 && self.bracket == b'[';
            let follows_type = std::mem::replace(&mut self.follows_type, is_type);
            match token {
                Token::Open => {
                    if depth == 0 {
                        self.began_line = rest.len() == line.text.len();
                    }
                    self.depth = depth + 1;
                    // A list may also be an object with numbers for keys.
                    let is_numbered = key.as_deref().is_some_and(tags::is_number);
                    self.open(text, depth > 0 || follows_type || is_numbered, line);
                }
                Token::Close => {
                    let object = self.object.take_if(|object| object.1 == self.nesting);
                    self.nesting = self.nesting.saturating_sub(1);
                    self.is_sure = self.nesting > 0;
                    // Outside any list, an object with other keys describes something else.
                    if let Some((object, _, outcome)) = object
                        && object.has_position
                        && (self.is_sure || object.record.unknown.is_none())
                    {
                        return Some(Found::Object(object, outcome));
                    }
                }
                Token::Key => {
                    let is_quoted = rest.trim_start_matches([',', ' ']).starts_with(['"', '\'']);
                    self.object.take_if(|object| object.1 == 1 && !is_quoted);
                    self.key = Some(text.to_ascii_lowercase());
                }
                _ => self.has_passed_numbers |= fields::number(text).is_some(),
            }
            if let Some("rule" | "rules" | "rulestring" | "rule_string") = key.as_deref() {
                return Some(Found::Rule(token, text));
            }
        }
    }

    fn open(&mut self, bracket: &str, is_first_item: bool, line: &Line<'_>) {
        // Code has x and y in all sorts of brackets. They are a cell only at the start of a list, or
        // in JSON with an object on each line.
        let may_be_cell = match self.nesting {
            0 => bracket == "{" && self.began_line,
            _ => bracket != "[" && is_first_item,
        };
        if self.nesting == 0 {
            self.first_line = line.number;
        }
        (self.nesting, self.bracket) = (self.nesting + 1, bracket.as_bytes()[0]);
        if may_be_cell {
            self.object = Some((Object::default(), self.nesting, Ok(())));
        }
    }

    /// Whether a token just after `depth` opening brackets starts a row. `rest` starts with it.
    fn is_entry(&self, token: Token, text: &str, rest: &str, depth: usize) -> bool {
        // A row may start with a damaged entry, but prose has brackets too.
        let mut entries = Tokens(rest)
            .take_while(|(token, _)| matches!(token, Token::Word | Token::Quoted))
            .take(3);
        let is_number = |text| fields::number(text).is_some();
        match token {
            Token::Quoted if is_row_of_cells(text) => true,
            Token::Word | Token::Quoted if depth > 1 => {
                entries.any(|(token, text)| is_number(text) || mark_of(token, text).is_some())
            }
            Token::Word if self.began_line => {
                Tokens(rest).all(|(token, text)| token != Token::Word || is_number(text))
            }
            // After a name, one pair of brackets is a matrix only if it has several lines or semicolons.
            Token::Word => {
                let is_end = |token: &Token| matches!(token, Token::Close | Token::Semicolon);
                entries.filter(|(_, text)| is_number(text)).count() > 1
                    && Tokens(rest).map(|(token, _)| token).find(is_end) != Some(Token::Close)
            }
            _ => false,
        }
    }
}

/// Whether a text is a list of nothing.
pub(super) fn is_empty(text: &str) -> bool {
    matches!(text, "[]" | "[[]]")
}
