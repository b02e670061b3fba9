//! Telling the notations apart, and refusing by name the rules that are out of scope.

use std::str::FromStr;

use super::refusal::{malformed, two_states_only, unsupported};
use super::{Neighbours, Rule, counts, grid, map, names};
use crate::error::{Error, Result};

/// The cell states that a file under some rule may hold. The odd ones are alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum States {
    #[default]
    Two,
    /// LifeHistory and its kin, which mark cells and record where life has been.
    History,
    /// LifeSuper and its kin, which have more marks.
    Super,
}

impl States {
    pub fn highest(self) -> u64 {
        match self {
            Self::Two => 1,
            Self::History => 6,
            Self::Super => 25,
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Fails with [`Syntax`](crate::ErrorKind::Syntax) if the text is no rule, and with
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if it has more states, a longer range, birth on 0, or a twisted
    /// or half-infinite grid.
    fn from_str(text: &str) -> Result<Self> {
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
    let mut rule = parse_table(table)?;
    if rule.next_state(0) {
        return Err(unsupported(
            "birth on 0 neighbours (B0) would fill the infinite plane, and is not supported",
        ));
    }
    rule.grid = grid::parse(&suffix.to_ascii_lowercase())?;
    Ok((rule, states))
}

fn parse_table(text: &str) -> Result<Rule> {
    let lower = text.to_ascii_lowercase();
    if let Some(counts) = names::counts_of(&lower) {
        return counts::parse(counts);
    }
    match lower.as_bytes() {
        [] => Err(malformed("it is empty")),
        _ if lower.ends_with("investigator") => Err(unsupported(
            "Investigator rules have more than two states, and are not supported",
        )),
        [b'm', b'a', b'p', ..] => map::parse(&text[3..]),
        [b'r', b'0'..=b'9', ..] => parse_ranged(&lower[1..]),
        [b'w', b'0'..=b'9', ..] => Err(unsupported("one-dimensional rules are not supported")),
        [b'g', b'0'..=b'9', ..] => {
            let (states, counts) = split_number(&lower[1..]);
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
            "no two-state rule has this name; rule tables and rules with more than two states \
             are not supported",
        )),
    }
}

/// Parses what follows the `R` of Larger than Life, as in `R1,C0,M0,S2..3,B3..3,NM`.
fn parse_ranged(text: &str) -> Result<Rule> {
    let (range, fields) = split_number(text);
    if range != 1 {
        return Err(unsupported(format!(
            "it has range {range} (Larger than Life), and only range 1 is supported"
        )));
    }
    let (mut birth, mut survival, mut middle) = (0, 0, 0);
    let mut neighbours = Neighbours::Moore;
    let mut list = None;
    for field in fields.strip_prefix(',').unwrap_or("?").split(',') {
        let unknown = || malformed(format!("`{field}` is no field of Larger than Life"));
        let counts = match field.as_bytes() {
            [b'c', states @ ..] if states.iter().all(u8::is_ascii_digit) => {
                two_states_only(split_number(&field[1..]).0.max(2))?;
                ""
            }
            b"m0" | b"nm" => "",
            b"m1" => {
                middle = 1;
                ""
            }
            b"nn" => {
                neighbours = Neighbours::VonNeumann;
                ""
            }
            [b'n', ..] => return Err(unsupported("its neighbourhood is not supported")),
            [label @ (b'b' | b's'), ..] => {
                list = Some(*label);
                &field[1..]
            }
            _ => field,
        };
        if counts.is_empty() {
            continue;
        }
        let span = counts.split_once("..").or(counts.split_once('-'));
        let (low, high) = span.unwrap_or((counts, counts));
        let (Ok(low @ 0..=9), Ok(high @ 0..=9)) = (low.parse::<u16>(), high.parse::<u16>()) else {
            return Err(unknown());
        };
        let bits = (low..=high).fold(0, |bits, count| bits | 1 << count);
        match list.ok_or_else(unknown)? {
            b'b' => birth |= bits,
            _ => survival |= bits,
        }
    }
    // With M1 a live cell counts itself.
    Ok(Rule::from_counts(birth, survival >> middle, neighbours))
}

/// The number that the text starts with, and the rest.
fn split_number(text: &str) -> (u64, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text[..text.len() - rest.len()].bytes();
    let number = digits.fold(0_u64, |number, digit| {
        number
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    });
    (number, rest)
}
