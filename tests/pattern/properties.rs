//! Seeded property checks, and the patterns that they draw.

use lifeplane::Pattern;
use quickcheck::{Gen, QuickCheck, Testable};

pub fn check(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(80, 1))
        .quickcheck(property);
}

/// Folds arbitrary pairs into a box about the origin, small enough for the cells to interact.
pub fn crowded(cells: &[(i8, i8)]) -> Pattern {
    let fold = |coordinate: i8| i64::from(coordinate % 6);
    cells.iter().map(|&(x, y)| (fold(x), fold(y))).collect()
}

pub fn after(mut pattern: Pattern, generations: u32) -> Pattern {
    for _ in 0..generations {
        pattern.step().unwrap();
    }
    pattern
}
