//! Lanes and timing, against their definitions run on the hash-set reference.

use lifeplane::analysis::{Finder, Limits, Match, heading, identify};
use lifeplane::{Pattern, Point, Rule, Symmetry, Universe, patterns};

use crate::{beside, check, pattern};

/// The first elementary knightship. Adam P. Goucher and Tomas Rokicki, 2018.
const SIR_ROBIN: &str = "\
    4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b\
    2o$bo3bo$6b3o2b2o2bo$2b2o7bo4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2b\
    o$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobobo3bo$14b2obobo$11bo6b3o2$11bo\
    9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3bo2bo$11bo\
    4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o\
    6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2b\
    o$22b2o3bo$21bo$21b2obo$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$\
    16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3o$22b2o$21b3o5bo$\
    24b2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$\
    23b2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!";

/// Ships that fly diagonally, orthogonally by one cell and by two, and obliquely.
fn ships() -> Vec<Universe> {
    vec![
        patterns::glider().into(),
        patterns::lwss().into(),
        patterns::loafer().into(),
        pattern(SIR_ROBIN).into(),
    ]
}

fn only_match(target: &Universe, life: &Universe) -> Match {
    let found = Finder::any_phase(target, Limits::default())
        .unwrap()
        .find_in(life)
        .unwrap();
    assert_eq!(found.len(), 1);
    found[0]
}

/// Flies a ship that is still before its axis until well past it.
fn by_definition(mut cells: Pattern, rule: &Rule, (dx, dy): (i64, i64)) -> (i128, i128) {
    let divisor = (1..=dx.abs().max(dy.abs()))
        .rfind(|n| dx % n == 0 && dy % n == 0)
        .unwrap();
    let sign = if dy == 0 { -dx.signum() } else { dy.signum() };
    let across = |cell: Point| sign * (cell.x * dy - cell.y * dx) / divisor;
    let has_arrived = |cell: Point| match dx.abs() >= dy.abs() {
        true => cell.x * dx >= 0,
        false => cell.y * dy >= 0,
    };
    let (mut lane, mut generation) = (i64::MAX, 0);
    while !cells.iter().any(has_arrived) {
        lane = lane.min(cells.iter().map(across).min().unwrap());
        cells.step_under(rule).unwrap();
        generation += 1;
    }
    (lane.into(), generation)
}

#[test]
fn lane_and_timing_are_as_defined_at_any_generation_and_from_any_target() {
    fn property(turn: u8, other_turn: u8, phase: u8, aside: (i8, i8), later: u32) {
        let [turn, other_turn] = [turn, other_turn].map(|i| Symmetry::ALL[usize::from(i) % 8]);
        for ship in ships() {
            let mut life = ship
                .advanced(phase.into())
                .unwrap()
                .transformed(turn)
                .unwrap();
            let (dx, dy) = only_match(&ship, &life).displacement.unwrap();
            let [x, y] = [aside.0, aside.1].map(|by| i64::from(by % 8));
            life = life
                .normalized()
                .unwrap()
                .translated(x - 50 * dx, y - 50 * dy)
                .unwrap();
            life.set_generation(0);
            let (lane, timing) = by_definition(life.to_pattern().unwrap(), life.rule(), (dx, dy));
            let expected = (Some(lane), Some(timing));

            let found = Finder::new(&life)
                .unwrap()
                .find(&life.to_pattern().unwrap())[0];
            assert_eq!((found.lane, found.timing), expected);
            let target = ship.advanced(3).unwrap().transformed(other_turn).unwrap();
            for generations in [0, 1, later.into(), 1 << 61] {
                let found = only_match(&target, &life.advanced(generations).unwrap());
                assert_eq!((found.lane, found.timing), expected, "{life:?}");
            }
        }
    }
    check(16, property as fn(u8, u8, u8, (i8, i8), u32));
}

#[test]
fn a_stream_has_one_lane_and_timings_a_period_apart() {
    let gliders = Finder::any_phase(patterns::glider(), Limits::default()).unwrap();
    for (gun, period) in [(patterns::gosper_gun(), 30), (patterns::simkin_gun(), 120)] {
        for turn in Symmetry::ALL {
            let gun = Universe::from(gun.transformed(turn).unwrap());
            let found = gliders
                .find_in(&gun.advanced(10 * period + 7).unwrap())
                .unwrap();
            let mut timings: Vec<_> = found.iter().map(|ship| ship.timing.unwrap()).collect();
            timings.sort_unstable();
            assert!(found.len() >= 9 && found.iter().all(|ship| ship.lane == found[0].lane));
            assert!(
                timings
                    .windows(2)
                    .all(|pair| pair[1] - pair[0] == period as i128)
            );

            let identity = identify(gun, Limits::default()).unwrap();
            let shift = found[0].displacement.unwrap();
            assert_eq!(Vec::from_iter(identity.streams()), [("xq4_153", shift, 1)]);
        }
    }
}

#[test]
fn streams_are_told_apart_by_direction() {
    let gun = patterns::gosper_gun();
    let both = beside(
        &gun,
        &gun.transformed(Symmetry::Rotate180).unwrap(),
        -10,
        -10,
    );
    let identity = identify(both, Limits::default()).unwrap();
    let streams = identity
        .streams()
        .map(|(_, shift, count)| (heading(shift), count));
    assert_eq!(Vec::from_iter(streams), [("NW", 1), ("SE", 1)]);
    assert_eq!(Vec::from_iter(identity.emits()), [("xq4_153", 2)]);
}

#[test]
fn only_a_ship_has_a_lane_and_a_timing_never_wraps() {
    let block = Finder::new(patterns::block())
        .unwrap()
        .find(&patterns::block())[0];
    assert_eq!((block.lane, block.timing), (None, None));
    let mut late = Universe::from(patterns::glider());
    late.set_generation(u128::MAX);
    let found = only_match(&patterns::glider().into(), &late);
    assert_eq!((found.lane, found.timing), (Some(-2), None));
}
