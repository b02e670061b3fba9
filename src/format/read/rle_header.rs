//! The header of RLE: `x = 3, y = 3, rule = B3/S23`.

use super::builder::Builder;
use super::faults::{excerpt, syntax};
use super::lines::{Line, Lines, strip_prefix_in_any_case};
use super::rle_runs::is_symbol;
use super::tags::is_number;
use crate::error::{Place, Result};
use crate::format::WarningKind;
use crate::rule::{Rule, States};

/// No header is near this long, without the cells that may share its line.
const LONGEST: usize = 1000;

#[derive(Default)]
pub(super) struct Header {
    pub width: u64,
    pub height: u64,
    /// Its text and its place.
    pub rule: Option<(String, Place)>,
}

impl Header {
    /// The states that its rule allows, or `None` if that is no rule that is known.
    fn states(&self) -> Option<States> {
        let parsed = self
            .rule
            .as_ref()
            .map(|(text, _)| Rule::parse_with_states(text));
        parsed.map_or(Some(States::Two), |parsed| {
            parsed.ok().map(|(_, states)| states)
        })
    }
}

/// The header within a line, which prose may precede, and all that follows it.
pub(super) fn find(text: &str) -> Option<&str> {
    let starts = |text, key| value_of(text, key).is_some();
    if text.starts_with('!') || !text.contains('=') {
        return None;
    }
    if ["x", "y", "rule"].iter().any(|key| starts(text, key)) {
        return Some(text);
    }
    let is_filler = |c: char| c.is_whitespace() || c.is_ascii_digit() || c == ',';
    let candidates = text.match_indices(['x', 'X']).take(LONGEST);
    candidates.map(|(at, _)| &text[at..]).find(|text| {
        let after_width = value_of(text, "x").map(|value| value.trim_start_matches(is_filler));
        let after_height = after_width.and_then(|rest| value_of(rest, "y"));
        after_height
            .map(|value| value.trim_start_matches(is_filler))
            .is_some_and(|rest| rest.is_empty() || starts(rest, "rule"))
    })
}

/// What follows `key =`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let rest = strip_prefix_in_any_case(text, key)?.trim_start();
    rest.strip_prefix('=').map(str::trim_start)
}

/// A header that is still as it was written, and may go on in the lines below.
pub(super) struct Unparsed {
    text: String,
    place: Place,
    is_wrapped: bool,
}

enum Reading {
    Header,
    HeaderOrCells,
    Other,
}

impl Unparsed {
    /// Splits `text`, a header within the line, from the cells that share that line.
    pub fn split<'a>(line: &Line<'_>, text: &'a str) -> (Self, &'a str) {
        let is_start_of_cells = |&(at, space): &(usize, &str)| {
            let word = text[at + space.len()..]
                .split(char::is_whitespace)
                .next()
                .unwrap_or_default();
            let is_runs = word.contains(['b', 'o'])
                && word.bytes().all(|byte| b"0123456789bo".contains(&byte));
            let is_value = text[..at].trim_end().ends_with('=');
            !word.contains('=') && !is_value && (word.contains(['$', '!']) || is_runs)
        };
        let mut spaces = text.match_indices(char::is_whitespace).take(LONGEST);
        let end = spaces
            .find(is_start_of_cells)
            .map_or(text.len(), |(at, _)| at);
        let header = Self {
            text: text[..end].to_owned(),
            place: line.place_of(text),
            is_wrapped: false,
        };
        (header, text[end..].trim_start())
    }

    /// Parses the header, with the following lines if a hard wrap has split it. If another
    /// header comes before any cells, this one was prose.
    pub fn parse_wrapped(
        mut self,
        lines: &mut Lines<'_, '_>,
        builder: &mut Builder,
    ) -> Result<Option<Header>> {
        while self.text.len() < LONGEST
            && let Some(line) = lines.next()?
        {
            if value_of(line.text, "x").is_some() {
                let earlier = self.parse().ok().filter(|header| header.states().is_some());
                lines.unread();
                return Ok(earlier);
            }
            match self.reading_of(line.text) {
                Reading::Header => {}
                Reading::Other => {
                    lines.unread();
                    break;
                }
                Reading::HeaderOrCells => {
                    builder.warn(WarningKind::Ambiguous, Some(line.place()), || {
                        format!(
                            "took `{}` for the wrapped end of the rule, and not for cells",
                            excerpt(line.text)
                        )
                    })
                }
            }
            if self.text.ends_with(|c: char| c.is_ascii_digit())
                && ["y", "rule"]
                    .iter()
                    .any(|key| value_of(line.text, key).is_some())
            {
                self.text.push(' ');
            }
            self.text.push_str(line.text);
            self.is_wrapped |= !line.text.is_empty();
        }
        self.parse().map(Some)
    }

    /// What the next line is.
    fn reading_of(&self, next: &str) -> Reading {
        if next.starts_with('#') || next.contains(['$', '!']) {
            return Reading::Other;
        }
        let is_open = !next.is_empty() && !next.contains('=');
        let Some(Ok(header)) = is_open.then(|| self.parse()) else {
            return Reading::Header;
        };
        let Some(states) = header.states() else {
            return self.reading_after_unknown_rule(next);
        };
        let is_cells = next
            .chars()
            .all(|c| is_symbol(c, states) || c == 'B' || c == 'O');
        // Counts and these two of Hensel's letters are also symbols of RLE.
        let fits_rule = next.chars().all(|c| matches!(c, '0'..='9' | 'y' | 'z'));
        match (is_cells, fits_rule, header.rule) {
            (_, true, None) if next == "y" || is_number(next) => Reading::Header,
            (_, true, Some(_)) => Reading::HeaderOrCells,
            (false, ..) if !is_words(next) => Reading::Header,
            _ => Reading::Other,
        }
    }

    /// The rule may be cut short, or else be one that is refused or has a table.
    fn reading_after_unknown_rule(&self, next: &str) -> Reading {
        let joined = Self {
            text: self.text.clone() + next,
            ..*self
        };
        let is_cells = next
            .chars()
            .all(|c| is_symbol(c, States::Super) || matches!(c, 'p'..='y'));
        // A rule that is wrapped twice is still unknown with its second line.
        let may_go_on =
            self.is_wrapped || self.text.contains("MAP") || !(is_cells || is_words(next));
        match may_go_on || joined.parse().is_ok_and(|header| header.states().is_some()) {
            true => Reading::Header,
            false => Reading::Other,
        }
    }

    pub fn parse(&self) -> Result<Header> {
        let place_of = |part: &str| {
            let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
            let (Place::Text { line, column } | Place::Array { row: line, column }) = self.place;
            Place::Text {
                line,
                column: column + self.text[..offset].chars().count(),
            }
        };
        let fault = |part: &str, message: String| syntax(message).at(place_of(part));
        let mut header = Header::default();
        let mut rest = &self.text[..];
        while !rest.is_empty() {
            let Some((key, value)) = split_key(rest) else {
                let message = format!("`{}` has no place in an RLE header", excerpt(rest));
                return Err(fault(rest, message));
            };
            let (value, later) = split_value(value);
            match key.to_ascii_lowercase().as_str() {
                "x" | "y" if !is_number(value.trim_start_matches('-')) => {
                    let message =
                        format!("`{key} =` needs a whole number, not `{}`", excerpt(value));
                    return Err(fault(value, message));
                }
                "x" => header.width = value.parse().unwrap_or(u64::MAX),
                "y" => header.height = value.parse().unwrap_or(u64::MAX),
                "rule" | "rules" | "r" => {
                    let rule = value
                        .split(['(', '#'])
                        .next()
                        .unwrap_or(value)
                        .trim()
                        .trim_matches('"');
                    header.rule = Some((rule.to_owned(), place_of(value)));
                }
                // It may be the rule, misspelt.
                _ if header.rule.is_none() && value.contains('/') => {
                    return Err(fault(
                        rest,
                        format!("`{key}` has no place in an RLE header: is it `rule`?"),
                    ));
                }
                _ => {}
            }
            rest = later;
        }
        Ok(header)
    }
}

fn is_words(text: &str) -> bool {
    text.split_whitespace()
        .filter(|word| word.len() > 2)
        .nth(1)
        .is_some()
}

/// The key and what follows it, if the text starts with `key =`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let key = &text[..text.len() - rest.len()];
    let value = rest.trim_start().strip_prefix(['=', ':'])?;
    (!key.is_empty()).then_some((key, value.trim_start()))
}

/// A value, and the keys after it. The commas inside a rule belong to it.
fn split_value(text: &str) -> (&str, &str) {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut starts = text
        .match_indices(is_separator)
        .take(LONGEST)
        .map(|(at, separator)| at + separator.len());
    let next_key = starts.find(|&at| {
        split_key(&text[at..]).is_some_and(|(key, _)| {
            value_of(&text[at..], key).is_some() || key.eq_ignore_ascii_case("rule")
        })
    });
    let (value, later) = text.split_at(next_key.unwrap_or(text.len()));
    (value.trim_end_matches(is_separator), later)
}
