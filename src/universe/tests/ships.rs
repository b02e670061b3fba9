//! Things that move: across tile corners, away from the tiles, and back into them.

use super::{ENGINES, TUNINGS, assert_holds, assert_looks_like, backends, evolved, universe};
use crate::engine::Counts;
use crate::{Engine, Pattern, Symmetry, patterns};

fn placed(cells: Pattern, symmetry: Symmetry, x: i64, y: i64) -> Pattern {
    cells
        .transformed(symmetry)
        .unwrap()
        .translated(x, y)
        .unwrap()
}

#[test]
fn a_glider_crosses_a_corner_at_every_offset() {
    let turns = [
        Symmetry::Identity,
        Symmetry::FlipX,
        Symmetry::FlipY,
        Symmetry::Rotate180,
    ];
    for (symmetry, backend) in turns
        .into_iter()
        .flat_map(|turn| backends().map(move |backend| (turn, backend)))
    {
        let glider = patterns::glider().transformed(symmetry).unwrap();
        let later = evolved(&glider, 43);
        // Both tiles and leaves have a corner at or beside each of these.
        for corner in [0, -96] {
            for (x, y) in (-12..12).flat_map(|x| (-12..12).map(move |y| (corner + x, corner + y))) {
                for engine in [Engine::Tiles, Engine::HashLife] {
                    let mut life = universe(&glider.translated(x, y).unwrap(), engine);
                    life.set_backend(backend).unwrap();
                    life.advance(43).unwrap();
                    assert!(
                        life.to_pattern().unwrap() == later.translated(x, y).unwrap(),
                        "{life:?}"
                    );
                }
            }
        }
    }
}

/// Runs in one call and in many, on every engine, and tells what the tiles did in one call.
///
/// A glider that escapes is added, and must be lifted. That shows that ships were looked for, so
/// one that stays on the tiles stays because it is in danger.
#[track_caller]
fn check(cells: &Pattern, generations: u128) -> Counts {
    let cells = cells | placed(patterns::glider(), Symmetry::Rotate180, -2000, -2000);
    let expected = evolved(&cells, generations);
    let mut counts = Counts::default();
    for (engine, tuning) in ENGINES.into_iter().flat_map(|e| TUNINGS.map(|t| (e, t))) {
        for calls in [8, 1] {
            let mut life = universe(&cells, engine);
            life.tuning = tuning;
            (0..calls).for_each(|_| life.advance(generations / calls).unwrap());
            assert_looks_like(&life, &expected);
            // The shipped search is too thrifty to find a lone glider beside chaos this soon.
            if engine == Engine::Tiles && calls == 1 && tuning.shortest_flight == 1 {
                counts = life.counts;
                assert!(counts.ships_lifted > 0);
            }
        }
    }
    counts
}

#[test]
fn ships_that_start_far_apart_still_meet() {
    let glider = patterns::glider();
    for lane in [-3, -2, 0, 3] {
        // Each with the ships that have to land: both gliders, or the one that hits the block.
        for (other, ships) in [
            (
                placed(glider.clone(), Symmetry::Rotate180, 700 + lane, 700),
                2,
            ),
            (placed(glider.clone(), Symmetry::FlipX, 700, lane), 2),
            (placed(glider.clone(), Symmetry::FlipY, lane, 700), 2),
            (
                placed(patterns::block(), Symmetry::Identity, 400 + lane, 400),
                1,
            ),
        ] {
            let apart = evolved(&glider, 2048) | evolved(&other, 2048);
            assert!(evolved(&(&glider | &other), 2048) != apart, "{other:?}");
            let counts = check(&(&glider | &other), 2048);
            assert!(counts.ships_landed >= ships, "{counts:?}");
        }
    }
}

#[test]
fn a_fast_ship_catches_a_glider_that_was_leaving() {
    let velocity = |ship: &Pattern| {
        evolved(ship, 4).bounds().unwrap().top_left().x - ship.bounds().unwrap().top_left().x
    };
    let mut eastbound = Symmetry::ALL
        .map(|symmetry| patterns::lwss().transformed(symmetry).unwrap())
        .into_iter();
    let ship = eastbound.find(|ship| velocity(ship) == 2).unwrap();
    for lane in 3..8 {
        let cells = patterns::glider() | ship.translated(-600, 600 + lane).unwrap();
        assert!(!evolved(&patterns::glider(), 3072).is_subset(&evolved(&cells, 3072)));
        let counts = check(&cells, 3072);
        assert!(counts.ships_landed >= 2, "{counts:?}");
    }
}

#[test]
fn a_lifted_ship_lands_when_the_tiles_catch_up() {
    // The puffer is twice as fast, and its debris soon lies beside the glider's path.
    let puffer = placed(patterns::puffer_train(), Symmetry::FlipY, 0, 0);
    let cells = puffer | placed(patterns::glider(), Symmetry::Identity, -200, 250);
    let counts = check(&cells, 1024);
    assert!(counts.ships_landed > 0, "{counts:?}");
}

#[test]
fn edits_and_new_rules_reach_a_ship_in_flight() {
    let start = patterns::glider() | placed(patterns::block(), Symmetry::Identity, -20, 0);
    let flown = evolved(&start, 4096);
    let tail = flown.iter().max().unwrap();
    let flying = || {
        let mut life = universe(&start, Engine::Tiles);
        life.advance(4096).unwrap();
        assert_holds(&life, &flown);
        assert_eq!((life.counts.ships_lifted, life.counts.ships_landed), (1, 0));
        life
    };

    let (mut life, mut expected) = (flying(), flown.clone());
    assert!(life.remove(tail).unwrap() && expected.remove(tail));
    life.advance(64).unwrap();
    assert_holds(&life, &evolved(&expected, 64));

    let mut life = flying();
    let obstacle = patterns::block()
        .translated(tail.x + 6, tail.y + 6)
        .unwrap();
    life.paste(&obstacle).unwrap();
    life.advance(64).unwrap();
    assert_holds(&life, &evolved(&(&flown | &obstacle), 64));

    let (mut life, mut expected) = (flying(), flown.clone());
    life.set_rule("B3/S12".parse().unwrap()).unwrap();
    life.advance(16).unwrap();
    (0..16).for_each(|_| expected.step_under(life.rule()).unwrap());
    assert_holds(&life, &expected);
}

#[test]
fn escaping_gliders_cost_nothing_however_far_they_go() {
    // The R-pentomino has settled by then, and repeats every four generations but for its gliders.
    let settled = evolved(&patterns::r_pentomino(), 1104);
    let ash = &settled & &evolved(&settled, 400);
    let [mut tiles, mut hashlife] =
        [Engine::Tiles, Engine::HashLife].map(|engine| universe(&settled, engine));
    tiles.advance((1 << 60) + 4).unwrap();
    hashlife.advance((1 << 60) + 4).unwrap();
    assert_eq!((tiles.population(), ash.len()), (116, 116 - 6 * 5));
    assert!(ash.iter().all(|cell| tiles.contains(cell)));
    assert_eq!(tiles, hashlife);
}
