//! Rewinding ships that already touch. The past of each case is run by the hash-set reference.

use std::collections::BTreeSet;

use lifeplane::{Pattern, Symmetry, Universe, patterns};

use crate::{advanced, beside, pattern};

/// The last five generations in which two parts still run as if alone, if they meet.
fn approach(mut a: Pattern, mut b: Pattern) -> Option<Vec<Pattern>> {
    let mut states = vec![&a | &b];
    for _ in 0..60 {
        (a, b) = (advanced(&a, 1), advanced(&b, 1));
        if advanced(states.last()?, 1) != &a | &b {
            return Some(states.split_off(states.len().checked_sub(5)?));
        }
        states.push(&a | &b);
    }
    None
}

/// Rewinds the last generation before each collision of `ship`, in any phase and lane, with `other`.
/// Gives the collisions without regard to position and orientation.
fn rewind_collisions(
    ship: &Pattern,
    other: &Pattern,
    places: impl Iterator<Item = (i64, i64)>,
) -> BTreeSet<[u8; 32]> {
    let mut collisions = BTreeSet::new();
    for ((dx, dy), phase) in places.flat_map(|place| (0..4).map(move |phase| (place, phase))) {
        if let Some(states) = approach(advanced(ship, phase), other.translated(dx, dy).unwrap()) {
            assert_eq!(
                states[4].rewound(4).ok().as_ref(),
                Some(&states[0]),
                "\n{}",
                states[4]
            );
            collisions.insert(Universe::from(&states[4]).digest().unwrap());
        }
    }
    collisions
}

#[test]
fn all_71_collisions_of_two_gliders_go_back() {
    let glider = patterns::glider();
    let turned = |symmetry| glider.transformed(symmetry).unwrap();
    let lanes = |x: i64| (x - 14..=x + 14).flat_map(|x| [(x, 20), (x, 21)]);
    let head_on = rewind_collisions(&glider, &turned(Symmetry::Rotate180), lanes(20));
    let places = (-12..=12).flat_map(|dy| [(20, dy), (21, dy)]);
    let crossing = rewind_collisions(&glider, &turned(Symmetry::FlipX), places);
    assert_eq!(head_on.len() + crossing.len(), 71);
}

#[test]
fn any_ship_goes_back_from_what_it_touches() {
    let lwss = patterns::lwss();
    let oncoming = patterns::hwss().transformed(Symmetry::FlipX).unwrap();
    for other in [
        patterns::block(),
        patterns::blinker(),
        patterns::copperhead(),
        oncoming,
    ] {
        assert!(!rewind_collisions(&lwss, &other, (-12..6).map(|dy| (-18, dy))).is_empty());
    }
    // Two such pairs, and an oscillator whose parts do not repeat alone.
    let pair = pattern("o3b2o$b4o$2o3bo!");
    let all = beside(
        &beside(&pair, &pair, 100, 7),
        &patterns::queen_bee_shuttle(),
        0,
        200,
    );
    assert_eq!(advanced(&all.rewound(40).unwrap(), 40), all);
}
