//! Each classic does what it is famous for. The figures are those of the Life Lexicon.

use lifeplane::{Pattern, Point, Universe, patterns};

use crate::properties::after;

fn classic(name: &str) -> Pattern {
    patterns::by_name(name).unwrap()
}

#[test]
fn every_name_gives_a_pattern_at_the_origin() {
    assert!(patterns::names().len() >= 20);
    for name in patterns::names() {
        assert_eq!(classic(name).bounds().unwrap().top_left(), Point::new(0, 0));
    }
    assert_eq!(classic("R-Pentomino"), patterns::r_pentomino());
    assert_eq!(patterns::by_name("gosper"), None);
}

#[test]
fn still_lifes_oscillators_and_ships_have_their_periods() {
    for (name, population, period, dx, dy) in [
        ("block", 4, 1, 0, 0),
        ("beehive", 6, 1, 0, 0),
        ("loaf", 7, 1, 0, 0),
        ("boat", 5, 1, 0, 0),
        ("tub", 4, 1, 0, 0),
        ("eater", 7, 1, 0, 0),
        ("blinker", 3, 2, 0, 0),
        ("toad", 6, 2, 0, 0),
        ("beacon", 6, 2, 0, 0),
        ("pulsar", 48, 3, 0, 0),
        ("pentadecathlon", 12, 15, 0, 0),
        ("queen-bee-shuttle", 23, 30, 0, 0),
        ("glider", 5, 4, 1, 1),
        ("lwss", 9, 4, -2, 0),
        ("mwss", 11, 4, -2, 0),
        ("hwss", 13, 4, -2, 0),
        ("loafer", 20, 7, -1, 0),
        ("copperhead", 30, 10, 0, -1),
    ] {
        let start = classic(name);
        let returns = |&time: &u32| after(start.clone(), time).is_translation_of(&start);
        assert_eq!(start.len(), population, "{name}");
        assert_eq!((1..=period).find(returns), Some(period), "{name}");
        let moved = start.translated(dx, dy).unwrap();
        assert_eq!(after(start, period), moved, "{name}");
    }
}

#[test]
fn guns_add_a_glider_each_period() {
    for (gun, period) in [(patterns::gosper_gun(), 30), (patterns::simkin_gun(), 120)] {
        let later = after(gun.clone(), 3 * period);
        assert!(gun.is_subset(&later));
        assert_eq!((gun.len(), later.len()), (36, 36 + 3 * 5));
    }
}

#[test]
fn the_eater_swallows_the_stream_of_the_gun() {
    let eater = patterns::eater().translated(40, 26).unwrap();
    let running = after(patterns::gosper_gun() | eater, 120);
    assert_eq!(after(running.clone(), 30), running);
}

#[test]
fn the_puffer_train_moves_up_at_half_the_speed_of_light() {
    let later = after(patterns::puffer_train(), 200);
    assert_eq!(later.bounds().unwrap().top_left().y, -100);
    assert!(later.len() > 100);
}

#[test]
fn small_methuselahs_end_as_published() {
    assert_eq!(after(patterns::r_pentomino(), 1103).len(), 116);
    assert!(!after(patterns::diehard(), 129).is_empty());
    assert!(after(patterns::diehard(), 130).is_empty());
    // Three blocks, two gliders and a ship.
    assert_eq!(after(patterns::b_heptomino(), 148).len(), 3 * 4 + 2 * 5 + 6);
    for (name, lifespan) in [("pi-heptomino", 173), ("thunderbird", 243)] {
        let is_settled = |time| after(classic(name), time) == after(classic(name), time + 2);
        assert!(!is_settled(lifespan - 1) && is_settled(lifespan), "{name}");
    }
}

#[test]
fn long_methuselahs_end_as_published() {
    for (name, generation, population) in [
        ("acorn", 5206, 633),
        ("rabbits", 17_331, 1744),
        ("lidka", 29_055, 1625),
    ] {
        let mut life = Universe::from(classic(name));
        life.advance(generation).unwrap();
        assert_eq!(life.population(), population, "{name}");
    }
}
