//! Catagolue's codes for objects that are too large for an apgcode.

use super::orbit::Orbit;
use crate::plane::geometry::Rect;
use crate::plane::motion::Motion;

/// An object is oversized if its box, with a margin of one cell, is larger than this in every phase.
const MAX_AREA: u128 = 40_000;

/// Or if this many characters do not spell its cells.
const MAX_CHARACTERS: usize = 1280;

pub(crate) fn is_oversized(orbit: &Orbit, apgcode: &str) -> bool {
    let is_large = |phase: &Vec<_>| {
        Rect::around(phase.iter().copied())
            .is_some_and(|bounds| bounds.expanded(1).area() > MAX_AREA)
    };
    // A short code has few columns and strips, which spares most objects the look at their phases.
    let cells = apgcode.split_once('_').unwrap_or_default().1;
    cells.len() > MAX_CHARACTERS || cells.len() > 32 && orbit.phases.iter().all(is_large)
}

pub(crate) fn code(motion: Motion, population: u128) -> String {
    match (motion.is_stationary(), motion.period) {
        (true, 1) => format!("ov_s{population}"),
        (true, period) => format!("ov_p{period}"),
        (false, period) => format!("ov_q{period}"),
    }
}
