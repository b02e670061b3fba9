//! The tokens of a list in JSON, Python, NumPy, C or MATLAB.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Open,
    Close,
    Semicolon,
    /// A name before `:` or `=`.
    Key,
    Word,
    Quoted,
}

/// The tokens of a line, each with its text. Commas and comments are left out.
pub(super) struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let text = self
                .0
                .trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            let (token, own, rest) = match text.as_bytes() {
                [] | [b'#', ..] | [b'/', b'/', ..] => return None,
                [b'/', b'*', ..] => {
                    self.0 = text.split_once("*/").map_or("", |(_, rest)| rest);
                    continue;
                }
                [b'[' | b'(' | b'{', ..] => (Token::Open, &text[..1], &text[1..]),
                [b']' | b')' | b'}', ..] => (Token::Close, &text[..1], &text[1..]),
                [b';', ..] => (Token::Semicolon, &text[..1], &text[1..]),
                [b':' | b'=', ..] => (Token::Key, &text[..0], &text[1..]),
                [quote @ (b'"' | b'\''), later @ ..] if later.contains(quote) => {
                    let end = closing_quote(later, *quote)? + 1;
                    (Token::Quoted, &text[1..end], &text[end + 1..])
                }
                _ => {
                    let is_end = |c: char| c.is_whitespace() || "[](){},;:=".contains(c);
                    let (own, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
                    (Token::Word, own, rest)
                }
            };
            self.0 = rest;
            if matches!(token, Token::Word | Token::Quoted)
                && let Some(rest) = rest.trim_start().strip_prefix([':', '='])
            {
                self.0 = rest;
                return Some((Token::Key, own));
            }
            return Some((token, own));
        }
    }
}

/// The first quote that no backslash escapes, or else the last of all.
fn closing_quote(bytes: &[u8], quote: u8) -> Option<usize> {
    let mut is_escaped = false;
    let unescaped = bytes.iter().position(|&byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    unescaped.or_else(|| bytes.iter().rposition(|&byte| byte == quote))
}

/// What a quoted token says, if it has escapes such as `\u2588` or `\/`.
#[inline]
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    let json = text.contains('\\').then(|| format!("\"{text}\""));
    let string = json.and_then(|json| serde_json::from_str(&json).ok());
    string.map_or(Cow::Borrowed(text), Cow::Owned)
}
