//! Telling the notations apart, and refusing by name the rules that are out of scope.

use std::str::FromStr;

use super::refusal::{malformed, two_states_only, unsupported};
use super::{CENTRE, Notation, Rule, States, counts, file, grid, map, names, ranged};
use crate::error::{Error, Result};

impl FromStr for Rule {
    type Err = Error;

    /// Fails with [`Syntax`](crate::ErrorKind::Syntax) if the text is no rule, and with
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if it has more states or a longer range.
    fn from_str(text: &str) -> Result<Self> {
        if file::is_rule_file(text) {
            return file::parse_text(text);
        }
        Self::parse_with_states(text).map(|(rule, _)| rule)
    }
}

impl Rule {
    /// Parses a rule, and tells which states its spelling lets a file hold.
    pub(crate) fn parse_with_states(text: &str) -> Result<(Self, States)> {
        parse(text).map_err(|cause| {
            let text = text.trim();
            let shown: String = text.chars().take(120).collect();
            let more = if shown.len() < text.len() { "…" } else { "" };
            Error::new(cause.kind(), format!("rule `{shown}{more}`: {cause}"))
        })
    }
}

fn parse(text: &str) -> Result<(Rule, States)> {
    let text: String = text.split_whitespace().collect();
    let (table, suffix) = text.split_once(':').unwrap_or((&text, ""));
    let (table, states) = [("history", States::History), ("super", States::Super)]
        .into_iter()
        .find_map(|(ending, states)| {
            let (base, end) = table.split_at_checked(table.len().checked_sub(ending.len())?)?;
            end.eq_ignore_ascii_case(ending).then_some((base, states))
        })
        .unwrap_or((table, States::Two));
    let mut rule = parse_table(table, states)?;
    rule.grid = grid::parse(&suffix.to_ascii_lowercase())?;
    Ok((rule, states))
}

fn parse_table(text: &str, states: States) -> Result<Rule> {
    let lower = text.to_ascii_lowercase();
    if let Some(counts) = names::counts_of(&lower) {
        return counts::parse(counts);
    }
    match lower.as_bytes() {
        [] => Err(malformed("it is empty")),
        _ if lower.ends_with("investigator") => Err(unsupported(
            "Investigator rules have more than two states, and are not supported",
        )),
        [b'm', b'a', b'p', ..] => map::parse(&text[3..], states),
        [b'r', b'0'..=b'9', ..] => ranged::parse(&lower[1..]),
        [b'0'..=b'9', ..] if lower.split(',').count() == 5 => ranged::parse_evans(&lower),
        [b'w', b'0'..=b'9', ..] => parse_wolfram(&lower[1..]),
        [b'g', b'0'..=b'9', ..] => {
            let (states, counts) = ranged::split_number(&lower[1..]);
            two_states_only(states)?;
            counts::parse(counts)
        }
        [b'0'..=b'9' | b'/', ..]
        | [b'b' | b's']
        | [b'b' | b's', b'0'..=b'9' | b'/' | b'_', ..]
        | [b'b', b's']
        | [b'b', b's', b'0'..=b'9', ..]
        | [b's', b'b', b'0'..=b'9', ..] => counts::parse(&lower),
        _ => Err(unsupported(
            "no built-in rule has this name: it needs its rule table, and rules with more than two \
             states are not supported",
        )),
    }
}

/// Parses what follows the `W` of one of Stephen Wolfram's rules.
fn parse_wolfram(number: &str) -> Result<Rule> {
    match number.parse::<u8>() {
        Ok(number) if number % 2 == 0 => Ok(Rule::from_fn(Notation::Wolfram(number), |cells| {
            cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1
        })),
        Ok(_) => Err(unsupported(
            "an odd Wolfram rule would fill every row at once",
        )),
        Err(_) => Err(malformed(
            "a Wolfram rule is an even number from W0 to W254",
        )),
    }
}
