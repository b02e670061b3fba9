//! Carried ships against HashLife and the hash set. These tests also check the fleet's invariant
//! before every round.

use std::ops::ControlFlow;

use super::twins::{Random, Twins};
use super::{TUNINGS, assert_holds, assert_looks_like, evolved, repeatable, universe};
use crate::engine::Counts;
use crate::render::Viewport;
use crate::{Engine, Pattern, Rect, Rule, Symmetry, patterns};

fn parsed(rle: &str) -> Pattern {
    rle.parse().unwrap()
}

/// The ship, turned so that it moves in the direction of (`x`, `y`).
fn heading(ship: &Pattern, x: i64, y: i64) -> Pattern {
    let mut turns = Symmetry::ALL
        .map(|turn| ship.transformed(turn).unwrap())
        .into_iter();
    let is_right = |ship: &Pattern| {
        let [from, to] = [ship, &evolved(ship, 140)].map(|ship| ship.bounds().unwrap().top_left());
        ((to.x - from.x).signum(), (to.y - from.y).signum()) == (x, y)
    };
    turns.find(is_right).unwrap()
}

fn at(cells: &Pattern, x: i64, y: i64) -> Pattern {
    cells.translated(x, y).unwrap()
}

/// Runs two things that may meet, and tells whether they did. `ships` of them must be carried first.
#[track_caller]
fn meet(a: &Pattern, b: &Pattern, ships: u64, [before, after]: [u128; 2]) -> bool {
    let mut twins = Twins::new(&(a | b), &Rule::LIFE);
    let counts = twins.advance(before);
    assert_eq!(counts.ships_lifted - counts.ships_landed, ships);
    twins.advance(after);
    let [a, b] = [a, b].map(|part| part.advanced(before + after).unwrap());
    twins.0[0].to_pattern().unwrap() != a | b
}

#[test]
fn two_ships_collide_or_miss_on_every_lane_at_every_timing() {
    let (glider, lwss) = (patterns::glider(), patterns::lwss());
    let (southeast, east) = (heading(&glider, 1, 1), heading(&lwss, 1, 0));
    // Each pair is near (0, 0) after 400 generations.
    let pairs = [
        (
            at(&southeast, -100, -100),
            at(&heading(&glider, -1, -1), 100, 100),
        ),
        (
            at(&southeast, -100, -100),
            at(&heading(&glider, -1, 1), 100, -100),
        ),
        (
            at(&southeast, -100, -100),
            at(&heading(&lwss, -1, 0), 200, 0),
        ),
        (at(&southeast, -100, -100), at(&east, -200, 0)),
        (
            at(&east, -200, 0),
            at(&heading(&patterns::hwss(), -1, 0), 200, 0),
        ),
        (
            at(&east, -200, 0),
            at(&heading(&patterns::mwss(), 0, 1), 0, -200),
        ),
        (
            at(&east, -200, 0),
            at(&heading(&patterns::loafer(), 1, 0), -57, 0),
        ),
    ];
    for (a, b) in pairs {
        let mut outcomes = [0; 2];
        for (lane, delay) in (-22..=22).flat_map(|lane| (0..4).map(move |delay| (lane, delay))) {
            let b = at(&evolved(&b, delay), 0, lane);
            outcomes[usize::from(meet(&a, &b, 2, [200, 301]))] += 1;
        }
        assert!(outcomes[0] > 10 && outcomes[1] > 10, "{outcomes:?}");
    }
}

#[test]
fn a_ship_hits_or_misses_what_stands_beside_its_lane() {
    let glider = heading(&patterns::glider(), 1, 1);
    for target in [
        patterns::block(),
        patterns::blinker(),
        patterns::pentadecathlon(),
    ] {
        let mut outcomes = [0; 2];
        // Zones and tiles have a corner at (96, 96).
        for (lane, along) in
            (-20..=20).flat_map(|lane| [80, 93, 96, 110].map(|along| (lane, along)))
        {
            let target = at(&target, along + lane, along);
            outcomes[usize::from(meet(&at(&glider, -150, -150), &target, 1, [203, 1000]))] += 1;
        }
        assert!(outcomes[0] > 10 && outcomes[1] > 10, "{outcomes:?}");
    }
}

/// Scatters ships, and runs them in calls of any length, with edits and cancellations between.
fn swarm(ships: &[Pattern], rule: &str, count: usize, calls: usize, seed: u64) -> Counts {
    let (rule, random): (Rule, _) = (rule.parse().unwrap(), &mut Random(seed));
    let ship = |random: &mut Random| {
        let ship = ships[random.below(ships.len())].advanced_under(random.below(12) as u128, &rule);
        let ship = ship
            .unwrap()
            .transformed(Symmetry::ALL[random.below(8)])
            .unwrap();
        at(&ship, random.around(300), random.around(300))
    };
    let cells = (0..count).fold(Pattern::new(), |cells, _| cells | ship(random));
    let mut twins = Twins::new(&cells, &rule);
    twins.0[0].tuning = TUNINGS[seed as usize % 2];
    for _ in 0..calls {
        match random.below(10) {
            0 => {
                let ship = ship(random);
                twins.apply(|life| life.paste(&ship).unwrap());
            }
            1 => {
                let cell = twins.0[1]
                    .cells()
                    .nth(random.below(5 * count))
                    .unwrap_or_default();
                twins.apply(|life| _ = life.remove(cell).unwrap());
            }
            2 => {
                let mut calls = 0..random.below(8);
                let observer = |_| {
                    calls
                        .next()
                        .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
                };
                let _ = twins.0[0].advance_with(60, observer);
                let generation = twins.0[0].generation();
                twins.apply(|life| life.advance(generation - life.generation()).unwrap());
            }
            3 => {
                twins.0[0].set_engine(Engine::HashLife).unwrap();
                twins.0[0].set_engine(Engine::Tiles).unwrap();
            }
            4..7 => _ = twins.advance(random.below(10) as u128),
            _ => _ = twins.advance(random.below(120) as u128),
        }
    }
    assert_looks_like(&twins.0[0], &twins.0[1].to_pattern().unwrap());
    twins.0[0].counts
}

#[test]
fn swarms_equal_hashlife() {
    let names = [
        "glider",
        "glider",
        "lwss",
        "mwss",
        "hwss",
        "loafer",
        "copperhead",
    ];
    let ships = names.map(|name| patterns::by_name(name).unwrap());
    let mut landings = 0;
    for seed in 0..16 {
        let counts = swarm(&ships, "B3/S23", 10 + 8 * seed as usize, 60, seed);
        assert!(counts.ships_lifted > 0, "{counts:?}");
        landings += counts.ships_landed;
    }
    assert!(landings > 200, "{landings}");
}

#[test]
fn the_ships_of_other_rules_fly_too() {
    let rules = [
        ("B36/S23", patterns::lwss(), 60),
        // In tlife the T-tetromino is a c/5 ship.
        ("B3/S2-i34q", parsed("3o$bo!"), 60),
        // The moon moves at the speed of light, and its collisions explode.
        ("B2/S", parsed("o2bo$b2o!"), 12),
    ];
    for (rule, ship, calls) in rules {
        let counts =
            [0, 2, 4, 6].map(|seed| swarm(std::slice::from_ref(&ship), rule, 40, calls, seed));
        assert!(
            counts.iter().all(|counts| counts.ships_lifted > 10),
            "{rule}: {counts:?}"
        );
        assert!(
            counts.iter().any(|counts| counts.ships_landed > 0),
            "{rule}: {counts:?}"
        );
    }
}

/// Gliders that head south-east to the origin, one every `period` generations.
fn stream(count: i64, period: i64) -> Pattern {
    let glider = heading(&patterns::glider(), 1, 1);
    let phases = [0, 1, 2, 3].map(|phase| evolved(&glider, phase));
    (0..count).fold(Pattern::new(), |cells, number| {
        let time = -number * period;
        let shift = time.div_euclid(4);
        cells | at(&phases[time.rem_euclid(4) as usize], shift, shift)
    })
}

/// An eater for a [`stream`], about so far down its lane.
fn eater(along: i64) -> Pattern {
    let glider = stream(1, 1);
    let turns = Symmetry::ALL.map(|turn| patterns::eater().transformed(turn).unwrap());
    let mut tries = turns
        .iter()
        .flat_map(|eater| (4..16).map(|x| at(eater, x, 10)));
    let eater = tries.find(|eater| evolved(&(eater | &glider), 60) == *eater);
    at(&eater.unwrap(), along, along)
}

#[test]
fn a_tight_stream_lands_one_by_one() {
    for (period, tuning) in [20, 23, 30, 46]
        .into_iter()
        .flat_map(|p| TUNINGS.map(|t| (p, t)))
    {
        let mut twins = Twins::new(&(stream(200, period) | eater(500)), &Rule::LIFE);
        twins.0[0].tuning = tuning;
        let counts = twins.advance(1600);
        assert_eq!(
            (counts.ships_lifted, counts.ships_landed),
            (200, 0),
            "p{period}"
        );
        let counts = twins.advance(400 + 100 * period as u128);
        assert!(
            (95..105).contains(&(counts.ships_lifted - counts.ships_landed)),
            "p{period}: {counts:?}"
        );
    }
}

#[test]
fn every_ship_of_a_stream_hears_of_what_is_put_in_its_way() {
    for (lane, along) in [
        (0, 300),
        (0, -700),
        (9, 300),
        (-9, -700),
        (40, 200),
        (100, 200),
    ] {
        let mut twins = Twins::new(&stream(60, 131), &Rule::LIFE);
        assert_eq!(twins.advance(200).ships_lifted, 60);
        let obstacle = at(&eater(along), lane, 0);
        twins.apply(|life| life.paste(&obstacle).unwrap());
        assert_eq!(twins.0[0].counts.ships_landed, 0);
        let counts = twins.advance(10_000);
        assert_eq!(counts.ships_landed > 0, lane.abs() < 40, "{lane}, {along}");
    }
}

#[test]
fn streams_cross_and_pass_each_other() {
    let first = at(&stream(20, 120), -100, -100);
    for turn in [Symmetry::Rotate180, Symmetry::FlipX] {
        let mut outcomes = [0; 2];
        for lane in -24..=24 {
            let second = at(&first.transformed(turn).unwrap(), 0, lane);
            outcomes[usize::from(meet(&first, &second, 40, [200, 2900]))] += 1;
        }
        assert!(outcomes[0] > 5 && outcomes[1] > 5, "{outcomes:?}");
    }
}

#[test]
fn debris_grows_into_a_lane() {
    let ships = at(&stream(40, 90), 100, 100);
    let sources = [
        patterns::r_pentomino(),
        patterns::acorn(),
        patterns::puffer_train(),
    ];
    let turned = sources
        .iter()
        .flat_map(|cells| Symmetry::ALL.map(|turn| cells.transformed(turn).unwrap()));
    let hits = turned.filter(|source| {
        let mut twins = Twins::new(&(&ships | at(source, 150, 0)), &Rule::LIFE);
        assert!(twins.advance(64).ships_lifted > 30);
        twins.advance(1500).ships_landed > 0
    });
    assert!(hits.count() > 4);
}

#[test]
fn single_steps_of_a_gun_leave_its_stream_in_flight() {
    let mut life = repeatable(&patterns::gosper_gun());
    life.set_engine(Engine::Tiles).unwrap();
    (0..3000).for_each(|_| life.step().unwrap());
    assert!(
        life.counts.ships_lifted > 85 && life.counts.ships_landed == 0,
        "{:?}",
        life.counts
    );
    assert_looks_like(&life, &evolved(&patterns::gosper_gun(), 3000));
}

#[test]
fn pictures_and_windows_count_carried_ships_exactly() {
    let lwss = heading(&patterns::lwss(), -1, 0);
    let row = (0..100).fold(Pattern::new(), |row, i| {
        row | at(&evolved(&lwss, i as u128 % 3), -17 * i, 90)
    });
    let mut life = universe(&(stream(300, 30) | row), Engine::Tiles);
    for generations in [200, 1, 1, 1] {
        life.advance(generations).unwrap();
        let set = universe(&life.to_pattern().unwrap(), Engine::Set);
        assert_eq!(
            (life.population(), life.bounds()),
            (set.population(), set.bounds())
        );
        for (area, side) in [
            (Rect::new(-2500, -2500, 3000, 3000), 300),
            (Rect::new(-1001, -999, 700, 1200), 77),
        ] {
            let view = Viewport::new(area, side).unwrap();
            let [ours, theirs] = [&life, &set].map(|life| {
                let mut densities = vec![0.0; view.width() * view.height()];
                view.read_densities(life, &mut densities).unwrap();
                densities
            });
            assert_eq!(ours, theirs);
            assert!(life.window(area).unwrap() == set.window(area).unwrap());
        }
    }
    assert_eq!(
        (life.counts.ships_lifted, life.counts.ships_landed),
        (400, 0)
    );
}

#[test]
fn ships_come_from_a_tree_without_tiles_and_keep_to_the_budget() {
    let cells = stream(2000, 401);
    let mut life = universe(&cells, Engine::HashLife);
    // A tile for each glider would take twice as much.
    life.set_memory_budget(1 << 20);
    life.set_engine(Engine::Tiles).unwrap();
    life.advance(1 << 40).unwrap();
    assert!(life.memory_used() <= 1 << 20);
    life.set_engine(Engine::HashLife).unwrap();
    assert_holds(&life, &at(&cells, 1 << 38, 1 << 38));

    life.set_memory_budget(1 << 19);
    assert!(
        life.set_engine(Engine::Tiles)
            .unwrap_err()
            .is_out_of_memory()
    );
}

#[test]
fn circuitry_is_memoised_and_chaos_is_not() {
    let counts = |cells: &Pattern, generations| {
        let mut twins = Twins::new(cells, &Rule::LIFE);
        twins.0[0].tuning = TUNINGS[1];
        twins.0[0].set_backend(crate::Backend::Portable).unwrap();
        let counts = twins.advance(generations);
        assert_looks_like(&twins.0[0], &twins.0[1].to_pattern().unwrap());
        counts
    };
    let gun = counts(&patterns::gosper_gun(), 20_000);
    assert!(
        gun.memo_hits > 5_000 && gun.memo_hits > 10 * gun.memo_misses,
        "{gun:?}"
    );
    let soup = counts(&Pattern::soup(96, 96, 0.5, 1).unwrap(), 400);
    assert!(soup.memo_misses < 200, "{soup:?}");
}
