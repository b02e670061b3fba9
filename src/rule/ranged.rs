//! The notations of Larger than Life, for range 1.

use super::refusal::{malformed, reversed_range, two_states_only, unsupported};
use super::{CENTRE, Neighbours, Rule};
use crate::error::Result;

const CORNERS: u16 = 0b101_000_101;

/// Parses what follows the `r` of `r1,c0,m0,s2..3,b3..3,nm`, `r1,c2,s2-3,b3` or `r1b3t3s3t4`.
pub(super) fn parse(text: &str) -> Result<Rule> {
    let (range, fields) = split_number(text);
    check_range(range)?;
    if fields.starts_with('b') && fields.contains('t') {
        return parse_evans(&text.replace(['b', 't', 's'], ","));
    }
    let (mut lists, mut list) = ([0; 2], None);
    let (mut neighbours, mut middle) = (Neighbours::Moore.mask(), 0);
    for field in fields.strip_prefix(',').unwrap_or("?").split(',') {
        let unknown = || malformed(format!("`{field}` is no field of Larger than Life"));
        match field.as_bytes() {
            [] => {}
            [b'c', states @ ..] if states.iter().all(u8::is_ascii_digit) => {
                two_states_only(split_number(&field[1..]).0.max(2))?;
            }
            b"m0" => middle = 0,
            b"m1" => middle = CENTRE,
            [b'n', ..] => neighbours = neighbourhood(&field[1..])?,
            _ => {
                let counts = field.strip_prefix(['b', 's']);
                if counts.is_some() {
                    list = Some(usize::from(field.starts_with('s')));
                }
                let counts = counts.unwrap_or(field);
                let span = counts.split_once("..").or(counts.split_once('-'));
                let (low, high) = span.unwrap_or((counts, counts));
                match (list, low.parse(), high.parse()) {
                    _ if counts.is_empty() => {}
                    (Some(list), Ok(low), Ok(high)) => lists[list] |= between(low, high)?,
                    _ => return Err(unknown()),
                }
            }
        }
    }
    counting(lists, neighbours | middle)
}

/// Parses Kellie Evans' five numbers: the range, and the limits of birth and of survival.
pub(super) fn parse_evans(text: &str) -> Result<Rule> {
    let numbers: Result<Vec<u32>, _> = text.split(',').map(str::parse).collect();
    let Ok(&[range, first, second, third, fourth]) = numbers.as_deref() else {
        return Err(malformed(
            "Larger than Life needs five whole numbers, as in 1,3,3,3,4",
        ));
    };
    check_range(range.into())?;
    counting([between(first, second)?, between(third, fourth)?], 511)
}

fn check_range(range: u64) -> Result<()> {
    match range {
        1 => Ok(()),
        _ => Err(unsupported(format!(
            "it has range {range} (Larger than Life), and only range 1 is supported"
        ))),
    }
}

/// Many shapes are the same at range 1.
fn neighbourhood(name: &str) -> Result<u16> {
    match name {
        "m" | "c" | "*" | "#" => Ok(Neighbours::Moore.mask()),
        "n" | "2" | "b" | "+" => Ok(Neighbours::VonNeumann.mask()),
        "h" | "a" => Ok(Neighbours::Hexagonal.mask()),
        "d" | "x" => Ok(CORNERS),
        _ => Err(unsupported(format!(
            "its neighbourhood, N{}, is not supported",
            name.chars().take(1).collect::<String>().to_uppercase()
        ))),
    }
}

/// A bit for each count of a range.
fn between(low: u32, high: u32) -> Result<u16> {
    match high {
        _ if low > high => Err(reversed_range(format_args!("{low}..{high}"))),
        ..=9 => Ok((2 << high) - (1 << low)),
        _ => Err(malformed(format!(
            "the count {high} is more than a neighbourhood has cells"
        ))),
    }
}

/// The rule with these birth and survival counts among the `counted` cells.
fn counting([birth, survival]: [u16; 2], counted: u16) -> Result<Rule> {
    let (highest, most) = ((birth | survival | 1).ilog2(), counted.count_ones());
    if highest > most {
        let message = format!("the count {highest} is more than the {most} cells that are counted");
        return Err(malformed(message));
    }
    Ok(Rule::from_table(|cells| {
        let counts = if cells & CENTRE == 0 { birth } else { survival };
        counts >> (cells & counted).count_ones() & 1 == 1
    }))
}

/// The number that the text starts with, and the rest.
pub(super) fn split_number(text: &str) -> (u64, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text[..text.len() - rest.len()].bytes();
    let number = digits.fold(0_u64, |number, digit| {
        number
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    });
    (number, rest)
}
