//! The boards that a step function is tried on. Small ones come first, as they explain a fault best.
//!
//! They hold about 60,000 cells together, so that a step in plain Python also takes under a second.

use super::{Rows, rows_from};
use crate::pattern::soup_words;

/// Every board of these heights and widths is tried. The middle of 3×3 meets every neighbourhood,
/// and its sides every way in which an edge or a corner cuts one.
const TINY: [(usize, usize); 13] = [
    (1, 1),
    (1, 2),
    (2, 1),
    (1, 3),
    (3, 1),
    (2, 2),
    (1, 4),
    (4, 1),
    (1, 5),
    (5, 1),
    (2, 3),
    (3, 2),
    (3, 3),
];

/// The longest side in the exercise.
const EXERCISE: usize = 25;

/// Just past the lengths at which a row packed into an integer, or an index in a byte, overflows.
const LONG: [usize; 4] = [34, 66, 130, 260];

/// Empty, sparse enough to have empty rows, lively, crowded and full.
const DENSITIES: &[f64] = &[0.0, 0.1, 0.35, 0.6, 1.0];

/// About this density gives the most births and survivals.
const LIVELY: &[f64] = &[0.35];

pub(super) fn all() -> impl Iterator<Item = Rows> {
    let tiny = TINY.into_iter().flat_map(|(height, width)| {
        let board =
            move |bits: u32| rows_from(height, width, |y, x| bits >> (y * width + x) & 1 == 1);
        (0..1 << (height * width)).map(board)
    });
    let random = (shapes().into_iter())
        .flat_map(|(shape, densities)| densities.iter().map(move |&density| (shape, density)))
        .zip(0..)
        .map(|((shape, density), seed)| soup(shape, density, seed));
    tiny.chain(random)
}

/// Heights and widths, each with the densities at which it is tried.
fn shapes() -> Vec<((usize, usize), &'static [f64])> {
    let mut shapes = Vec::new();
    let mut add = |short: usize, long: usize, densities| {
        shapes.push(((short, long), densities));
        shapes.extend((short != long).then_some(((long, short), densities)));
    };
    for long in 4..=7 {
        (1..=long).for_each(|short| add(short, long, DENSITIES));
    }
    for long in 8..EXERCISE {
        for short in [1, 3, long / 2 + 1, long] {
            add(short, long, LIVELY);
        }
    }
    for long in [EXERCISE, EXERCISE + 1] {
        for short in [1, 2, 10, long] {
            add(short, long, DENSITIES);
        }
    }
    for long in LONG {
        add(1, long, &[0.6, 1.0]);
        add(3, long, &[0.35, 1.0]);
    }
    for (short, long) in [(EXERCISE - 1, EXERCISE), (34, 40), (66, 66)] {
        add(short, long, LIVELY);
    }
    shapes.sort_by_key(|&((height, width), _)| height * width);
    shapes
}

fn soup((height, width): (usize, usize), density: f64, seed: u64) -> Rows {
    let words = soup_words(width as u64, height as u64, density, seed);
    let words: Vec<u64> = words
        .expect("the densities and areas are in range")
        .collect();
    rows_from(height, width, |y, x| {
        let index = y * width + x;
        words[index / 64] >> (index % 64) & 1 == 1
    })
}
