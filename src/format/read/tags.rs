//! The small pieces that several formats share: `#` lines and numbers.

use std::num::IntErrorKind;

use super::faults::excerpt;
use super::lines::Line;
use crate::error::{Error, Result};
use crate::rule::Rule;

/// A line such as `#N Glider`.
pub(super) struct Tagged<'a> {
    /// The word after the `#`, in upper case.
    pub tag: String,
    /// What follows the tag and one space.
    pub value: &'a str,
    /// All that follows the `#`.
    pub text: &'a str,
}

pub(super) fn tagged(text: &str) -> Option<Tagged<'_>> {
    let text = text.strip_prefix('#')?;
    let end = text
        .find(|c: char| !c.is_ascii_alphabetic())
        .unwrap_or(text.len());
    // In `#rB36/S23`, the rule's first letters look like more of the tag.
    let is_rule = |rule: &str| {
        let is_counts = matches!(
            rule.as_bytes(),
            [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]
        );
        !rule.contains(char::is_whitespace) && (is_counts || rule.parse::<Rule>().is_ok())
    };
    let end = if end > 1 && text.strip_prefix(['r', 'R']).is_some_and(is_rule) {
        1
    } else {
        end
    };
    let (tag, value) = text.split_at(end);
    Some(Tagged {
        tag: tag.to_ascii_uppercase(),
        value: value.strip_prefix(char::is_whitespace).unwrap_or(value),
        text,
    })
}

/// The two whole numbers that make up the text, such as `3 -4` or `3,-4`, however long they are.
pub(super) fn split_pair(text: &str) -> Option<[&str; 2]> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut fields = text.split(is_separator).filter(|field| !field.is_empty());
    let pair = [fields.next()?, fields.next()?];
    (fields.next().is_none() && pair.iter().all(|field| split_sign(field).is_some()))
        .then_some(pair)
}

/// Whether a whole number is negative, and its digits. Word processors change minus signs.
pub(super) fn split_sign(number: &str) -> Option<(bool, &str)> {
    let (is_negative, digits) = match number.strip_prefix(['-', '−', '–']) {
        Some(digits) => (true, digits),
        None => (false, number.strip_prefix('+').unwrap_or(number)),
    };
    is_number(digits).then_some((is_negative, digits))
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A position such as `3 -4`. It may still lie a little off the plane.
pub(super) fn position(line: &Line<'_>, text: &str) -> Result<(i128, i128)> {
    let Some([x, y]) = split_pair(text) else {
        let message = format!(
            "`{}` is no position: it needs two whole numbers",
            excerpt(text)
        );
        return Err(line.fault(text, message));
    };
    Ok((coordinate(line, x)?, coordinate(line, y)?))
}

/// One of the two numbers that [`split_pair`] gives.
pub(super) fn coordinate(line: &Line<'_>, number: &str) -> Result<i128> {
    match split_sign(number).map(|(sign, digits)| (sign, digits.parse::<u64>())) {
        Some((true, Ok(size))) => Ok(-i128::from(size)),
        Some((false, Ok(size))) => Ok(i128::from(size)),
        _ => {
            let message = format!(
                "{} is beyond the coordinate limit of ±2^62",
                excerpt(number)
            );
            Err(Error::needs_big(message).at(line.place_of(number)))
        }
    }
}

pub(super) fn generation(line: &Line<'_>, text: &str) -> Result<u128> {
    let shown = excerpt(text);
    text.trim()
        .replace(',', "")
        .parse::<u128>()
        .map_err(|cause| match cause.kind() {
            IntErrorKind::PosOverflow => {
                let message = format!("generation {shown} passes the limit of 2^128 - 1");
                Error::needs_big(message).at(line.place_of(text))
            }
            _ => line.fault(
                text,
                format!("`{shown}` is no generation: it needs a whole number"),
            ),
        })
}
