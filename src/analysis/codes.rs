//! Catagolue's codes for what has no apgcode: objects that are too large, and linear growth.

use std::fmt::Write;

use md5::{Digest, Md5};

use super::orbit::Orbit;
use crate::geometry::Rect;
use crate::motion::Motion;

/// An object is oversized if its box, with a margin of one cell, is larger than this in every phase.
const MAX_AREA: u128 = 40_000;

/// Or if this many characters do not spell its cells.
const MAX_CHARACTERS: usize = 1280;

pub(super) fn is_oversized(orbit: &Orbit, apgcode: &str) -> bool {
    let is_large = |phase: &Vec<_>| {
        Rect::around(phase.iter().copied())
            .is_some_and(|bounds| bounds.expanded(1).area() > MAX_AREA)
    };
    // A short code has few columns and strips, which spares most objects the look at their phases.
    let cells = apgcode.split_once('_').unwrap_or_default().1;
    cells.len() > MAX_CHARACTERS || cells.len() > 32 && orbit.phases.iter().all(is_large)
}

pub(super) fn oversized(motion: Motion, population: u128) -> String {
    match (motion.is_stationary(), motion.period) {
        (true, 1) => format!("ov_s{population}"),
        (true, period) => format!("ov_p{period}"),
        (false, period) => format!("ov_q{period}"),
    }
}

/// The least stride, up to a third of the series, at which the populations keep gaining the same.
pub(super) fn steady_stride(populations: &[i128]) -> Option<usize> {
    (1..=populations.len() / 3).find(|&stride| {
        (populations.windows(2 * stride + 1))
            .all(|span| span[0] < span[stride] && span[0] + span[2 * stride] == 2 * span[stride])
    })
}

/// The `yl` code of the populations of consecutive generations.
pub(super) fn linear_growth(populations: &[i128]) -> Option<String> {
    let gains = |stride: usize, count: usize| {
        (0..count).map(move |index| populations[index + stride] - populations[index])
    };
    let period = steady_stride(populations)?;
    let long_gains: Vec<_> = gains(period, 2 * period).collect();
    let least = (1..=period).find(|&lag| long_gains[lag..] == long_gains[..2 * period - lag])?;
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        gains(least, period)
            .map(|gain| gain.pow(power))
            .sum::<i128>()
    });
    let mut code = format!("yl{period}_{least}_{sum}_");
    for byte in Md5::digest(format!("{squares}#{cubes}")) {
        write!(code, "{byte:02x}").ok()?;
    }
    Some(code)
}
