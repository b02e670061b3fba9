//! Boards, windows, and Life in the caller's own arrays.

mod allocations;
mod arrays;
mod board;
mod check_step;
mod cross_check;
mod in_place;
mod stepping;
mod windows;

use lifeplane::{Error, ErrorKind, Place};
use quickcheck::{Gen, QuickCheck, Testable};

fn check(cases: u64, property: impl Testable) {
    let seeded = QuickCheck::new().rng(Gen::from_size_and_seed(100, 2));
    seeded.tests(cases).quickcheck(property);
}

/// The row and the column that an error about an array names.
fn blamed(error: Error) -> (usize, usize) {
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    match error.place() {
        Some(Place::Array { row, column }) => (row, column),
        _ => panic!("no row and column in: {error}"),
    }
}
