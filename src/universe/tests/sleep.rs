//! What is at rest is not visited, whatever the lengths of the calls, and is still right.

use std::ops::ControlFlow;

use super::TUNINGS;
use super::twins::{Random, Twins};
use crate::{Pattern, Rule, Symmetry, Universe, patterns};

/// `side` by `side` objects, at every offset from the tiles.
fn field(names: &[&str], side: usize) -> Pattern {
    (0..side * side).fold(Pattern::new(), |cells, i| {
        let object = patterns::by_name(names[i % names.len()]).unwrap();
        let [x, y] = [i % side, i / side].map(|place| 53 * place as i64);
        cells | object.translated(x, y).unwrap()
    })
}

fn visits(twins: &mut Twins, generations: u128) -> u64 {
    let earlier = twins.0[0].counts.visits;
    twins.advance(generations).visits - earlier
}

/// Advances until the observer has been called so often.
fn cancel(life: &mut Universe, generations: u128, calls: usize) {
    let mut calls = 0..calls;
    let _ = life.advance_with(generations, |_| {
        calls
            .next()
            .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    });
}

#[test]
fn still_lifes_sleep_through_any_length_and_blinkers_through_any_even_one() {
    let mut blocks = Twins::new(&field(&["block", "beehive"], 12), &Rule::LIFE);
    let mut blinkers = Twins::new(&field(&["blinker", "toad", "beacon"], 12), &Rule::LIFE);
    for twins in [&mut blocks, &mut blinkers] {
        assert!(visits(twins, 96) > 2 * 144);
        assert_eq!([100, 2, 6, 96].map(|length| visits(twins, length)), [0; 4]);
    }
    assert_eq!(
        [1, 101, 7].map(|length| visits(&mut blocks, length)),
        [0; 3]
    );
    assert!(visits(&mut blinkers, 101) >= 144);
}

#[test]
fn a_cancelled_call_wakes_nothing() {
    let pulsar = patterns::pulsar().translated(-80, -80).unwrap();
    let mut twins = Twins::new(&(field(&["block"], 20) | pulsar), &Rule::LIFE);
    twins.advance(96);
    for calls in 0..4 {
        cancel(&mut twins.0[0], 1 << 30, calls);
        let generation = twins.0[0].generation();
        twins.apply(|life| life.advance(generation - life.generation()).unwrap());
        assert_eq!(visits(&mut twins, 80), 10);
    }
}

#[test]
fn a_field_is_right_through_changes_of_length_edits_and_cancellations() {
    let quiet = [
        "block", "blinker", "beehive", "beacon", "toad", "block", "block",
    ];
    let names = [&quiet[..], &quiet, &quiet, &["pentadecathlon", "pulsar"]].concat();
    for seed in 0..6 {
        let random = &mut Random(seed);
        let mut twins = Twins::new(&field(&names[..21 + seed as usize % 3], 14), &Rule::LIFE);
        twins.0[0].tuning = TUNINGS[seed as usize % 2];
        for _ in 0..150 {
            match random.below(12) {
                0 => {
                    let glider = patterns::glider().transformed(Symmetry::ALL[random.below(8)]);
                    let glider = glider
                        .unwrap()
                        .translated(370 + random.around(400), 370 + random.around(400));
                    twins.apply(|life| life.paste(glider.as_ref().unwrap()).unwrap());
                }
                1..4 => {
                    cancel(
                        &mut twins.0[0],
                        1 + random.below(40) as u128,
                        random.below(6),
                    );
                    let generation = twins.0[0].generation();
                    twins.apply(|life| life.advance(generation - life.generation()).unwrap());
                }
                4..8 => _ = twins.advance(random.below(9) as u128),
                _ => _ = twins.advance(2 * random.below(40) as u128),
            }
        }
    }
}
