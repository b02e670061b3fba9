//! The tokens of a list in JSON, Python, NumPy, C or MATLAB.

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
                    let (own, rest) = text[1..].split_once(char::from(*quote))?;
                    (Token::Quoted, own, rest)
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
