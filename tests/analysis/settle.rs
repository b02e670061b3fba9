use lifeplane::analysis::{Ash, Census, Fate, Kind, Limits, settle};
use lifeplane::{Engine, Pattern, Rect, Symmetry, Universe, patterns};

use crate::{advanced, beside, pattern};

fn ash(pattern: impl Into<Universe>) -> Ash {
    settle(pattern, Limits::default()).unwrap().ash().unwrap()
}

fn counts(cells: Pattern) -> Vec<(String, u64)> {
    ash(cells)
        .counts()
        .into_iter()
        .map(|(code, count)| (code.to_owned(), count))
        .collect()
}

#[test]
fn published_lifespans() {
    for (name, generation, population) in [
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("rabbits", 17331, 1744),
        ("diehard", 130, 0),
        ("thunderbird", 243, 46),
    ] {
        let ash = ash(patterns::by_name(name).unwrap());
        assert_eq!(
            (ash.generation(), ash.population()),
            (generation, population),
            "{name}"
        );
    }
    assert_eq!(ash(patterns::lidka()).generation(), 29055);
}

#[test]
fn the_r_pentomino_leaves_its_published_objects() {
    let ash = ash(patterns::r_pentomino());
    for (name, count) in [
        ("block", 8),
        ("glider", 6),
        ("beehive", 4),
        ("blinker", 4),
        ("boat", 1),
        ("loaf", 1),
        ("ship", 1),
    ] {
        assert_eq!(
            ash.objects()
                .iter()
                .filter(|object| object.name() == Some(name))
                .count(),
            count
        );
    }
    assert_eq!(ash.objects().len(), 25);
}

#[test]
fn every_engine_agrees_and_generations_carry_on() {
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
        let mut life = Universe::from(patterns::thunderbird());
        life.set_engine(engine).unwrap();
        life.advance(100).unwrap();
        assert_eq!(ash(life), ash(patterns::thunderbird()));
    }
}

#[test]
fn objects_are_split_as_catagolue_splits_them() {
    let of = |code: &str, count| vec![(code.to_owned(), count)];
    assert_eq!(counts(pattern("3o$bo!")), of("xp2_7", 4), "traffic light");
    assert_eq!(counts(pattern("2ob2o$2ob2o!")), of("xs4_33", 2), "bi-block");
    assert_eq!(
        counts(pattern("2o$o2bo$2b2o!")),
        of("xs6_39c", 1),
        "aircraft carrier"
    );
    assert_eq!(
        counts(pattern("o2bo$4o2$2o$2o!")),
        of("xs10_32qr", 1),
        "block on table"
    );
    assert_eq!(ash(patterns::pulsar()).objects().len(), 1);
    assert_eq!(ash(patterns::queen_bee_shuttle()).objects().len(), 1);

    // Gabriel Nivasch's still lifes, which do not split in two. The counts are lifelib's.
    assert_eq!(ash(pattern(TRIPLE_PSEUDO)).objects().len(), 5);
    assert_eq!(ash(pattern(QUAD_PSEUDO)).objects().len(), 4);
}

const TRIPLE_PSEUDO: &str = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
const QUAD_PSEUDO: &str = "8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!";

#[test]
fn objects_know_where_they_are() {
    let ash = ash(beside(
        &patterns::block(),
        &patterns::glider(),
        1 << 60,
        1 << 61,
    ));
    let places: Vec<_> = ash
        .objects()
        .iter()
        .map(|object| (object.bounds(), object.displacement()))
        .collect();
    assert_eq!(
        places,
        [
            (Rect::new(0, 0, 2, 2), (0, 0)),
            (Rect::new(1 << 60, 1 << 61, 3, 3), (1, 1))
        ]
    );
}

/// Checks by the hash-set reference that the objects run independently from the stated generation,
/// and did not from the one before.
#[test]
fn soups_settle_exactly_when_they_are_said_to() {
    let census = Census::new("exact");
    for soup in (0..12).map(|number| census.soup(number)) {
        let ash = ash(&soup);
        let predicted = |time: i64| -> Pattern {
            let cells = ash.objects().iter().flat_map(|object| {
                let (period, (dx, dy)) = (object.period() as i64, object.displacement());
                let cycles = time.div_euclid(period);
                let phase = advanced(object.pattern(), time.rem_euclid(period) as u64);
                phase.translated(cycles * dx, cycles * dy).unwrap()
            });
            cells.collect()
        };
        let mut actual = advanced(&soup, ash.generation() as u64 - 1);
        assert_ne!(actual, predicted(-1));
        for time in 0..100 {
            actual.step().unwrap();
            assert_eq!(actual, predicted(time));
        }
    }
}

#[test]
fn a_glider_heading_for_a_far_block_has_not_settled() {
    let aimed = |distance| beside(&patterns::glider(), &patterns::block(), distance, distance);
    let near = ash(aimed(10));
    assert!(near.generation() > 0);
    assert_eq!(
        settle(aimed(10 + (1 << 40)), Limits::default()).unwrap(),
        Fate::Unknown
    );

    let patient = Limits::default().with_generations(u64::MAX);
    let far = settle(aimed(10 + (1 << 40)), patient)
        .unwrap()
        .ash()
        .unwrap();
    assert_eq!(far.generation(), near.generation() + (4 << 40));
    assert_eq!(far.counts(), near.counts());
    assert_eq!(ash(aimed(-(1 << 40))).generation(), 0);
}

#[test]
fn a_fast_ship_behind_a_slow_one_has_not_settled() {
    let heading_left = |ship: Pattern| {
        let turned = Symmetry::ALL.map(|symmetry| ship.transformed(symmetry).unwrap());
        let moves_left = |ship: &Pattern| {
            advanced(ship, 28).bounds().unwrap().top_left().x < ship.bounds().unwrap().top_left().x
        };
        turned
            .into_iter()
            .find(moves_left)
            .unwrap()
            .normalized()
            .unwrap()
    };
    let (slow, fast) = (
        heading_left(patterns::loafer()),
        heading_left(patterns::lwss()),
    );
    // The gap closes by 5 cells in 14 generations.
    assert!(ash(beside(&slow, &fast, 5000, 2)).generation() > 13_900);
    assert_eq!(ash(beside(&slow, &fast, -5000, 2)).generation(), 0);
    assert_eq!(ash(beside(&slow, &fast, 5000, 20)).generation(), 0);
}

/// Some near misses leave both objects as they were, and still count as meetings.
#[test]
fn a_passing_spark_delays_settling() {
    let (mut sparks, mut misses) = (0, 0);
    let ship = pattern("3bo$bo3bo$o$o4bo$5o!");
    for (phase, lane) in (0..4).flat_map(|phase| (-9..=9).map(move |lane| (phase, lane))) {
        let oncoming = advanced(&ship, phase).transformed(Symmetry::FlipX).unwrap();
        let mut parts = [ship.clone(), oncoming.translated(-20, lane).unwrap()];
        let start = &parts[0] | &parts[1];
        let (mut actual, mut expected) = (start.clone(), 0);
        for generation in 1..=120 {
            parts
                .iter_mut()
                .chain([&mut actual])
                .for_each(|cells| cells.step().unwrap());
            if actual != &parts[0] | &parts[1] {
                expected = generation + 1;
            }
        }
        if expected <= 120 {
            assert_eq!(ash(start).generation(), expected);
            *(if expected > 0 {
                &mut sparks
            } else {
                &mut misses
            }) += 1;
        }
    }
    assert!(sparks > 0 && misses > 0, "{sparks} sparks, {misses} misses");
}

#[test]
fn a_gun_grows() {
    let fate = settle(patterns::gosper_gun(), Limits::default()).unwrap();
    assert!(matches!(fate, Fate::Grows(gun) if gun.kind() == Kind::Gun));
}

#[cfg(feature = "serde")]
#[test]
fn fates_survive_json() {
    for cells in [patterns::thunderbird(), patterns::gosper_gun()] {
        let fate = settle(cells, Limits::default()).unwrap();
        let json = serde_json::to_string(&fate).unwrap();
        assert_eq!(serde_json::from_str::<Fate>(&json).unwrap(), fate);
    }
}

/// Fleets of over 32 ships are searched by lanes. Only one pair of all these can meet.
#[test]
fn one_collision_is_found_among_fleets() {
    let glider = patterns::glider();
    let oncoming = glider.transformed(Symmetry::Rotate180).unwrap();
    for (other, dx, dy) in [(&oncoming, 3000, 3000), (&patterns::block(), 2000, 2001)] {
        let pair = beside(&glider, other, dx, dy);
        let mut fleets = pair.clone();
        for lane in (-40..40_i64).filter(|&lane| lane != 0) {
            fleets = beside(&fleets, &glider, 60 * lane + 20 * lane.signum(), 0);
            fleets = beside(&fleets, other, dx + 60 * lane + 50 * lane.signum(), dy);
        }
        let (alone, among) = (ash(pair), ash(fleets));
        assert!(alone.generation() > 5000);
        assert_eq!(among.generation(), alone.generation());
        assert_eq!(among.objects().len(), alone.objects().len() + 2 * 79);
    }
}
