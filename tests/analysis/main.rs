//! Tests of `lifeplane::analysis` and its subcommands.

mod batch;
mod census;
#[cfg(feature = "cli")]
mod command;
mod find;
mod growth;
mod identify;
mod lanes;
mod limits;
mod observers;
mod periods;
mod rewind;
mod rule_range;
mod settle;
mod statistics;

use lifeplane::{Pattern, Universe};

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn under(rule: &str, cells: Pattern) -> Universe {
    let mut life = Universe::from(cells);
    life.set_rule(rule.parse().unwrap()).unwrap();
    life
}

fn check(tests: u64, property: impl quickcheck::Testable) {
    let random = quickcheck::Gen::from_size_and_seed(30, 25);
    (quickcheck::QuickCheck::new().rng(random).tests(tests)).quickcheck(property);
}

/// Steps by the hash-set reference.
fn advanced(cells: &Pattern, generations: u64) -> Pattern {
    let mut cells = cells.clone();
    (0..generations).for_each(|_| cells.step().unwrap());
    cells
}

/// `a`, and `b` moved by `dx`, `dy`.
fn beside(a: &Pattern, b: &Pattern, dx: i64, dy: i64) -> Pattern {
    a | &b.translated(dx, dy).unwrap()
}
