//! Periods and speeds are the Life Lexicon's, and apgcodes are lifelib's.

use lifeplane::analysis::{Identity, Kind, Limits, Reason, identify};
use lifeplane::{Pattern, Symmetry, Universe, patterns};

use crate::{advanced, beside, pattern, under};

fn identity(pattern: impl Into<Universe>) -> Identity {
    identify(pattern, Limits::default()).unwrap()
}

#[test]
fn classics_keep_their_identity_in_every_phase_and_orientation() {
    use Kind::{Oscillator, Spaceship, StillLife};
    for (name, kind, period, speed, apgcode) in [
        ("block", StillLife, 1, None, "xs4_33"),
        ("eater", StillLife, 1, None, "xs7_178c"),
        ("blinker", Oscillator, 2, None, "xp2_7"),
        ("beacon", Oscillator, 2, None, "xp2_318c"),
        (
            "pulsar",
            Oscillator,
            3,
            None,
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        ),
        ("pentadecathlon", Oscillator, 15, None, "xp15_4r4z4r4"),
        ("glider", Spaceship, 4, Some("c/4 diagonal"), "xq4_153"),
        ("lwss", Spaceship, 4, Some("c/2 orthogonal"), "xq4_6frc"),
        (
            "loafer",
            Spaceship,
            7,
            Some("c/7 orthogonal"),
            "xq7_3nw17862z6952",
        ),
    ] {
        for (phase, symmetry) in (0..).zip(Symmetry::ALL) {
            let cells = advanced(&patterns::by_name(name).unwrap(), phase);
            let cells = cells
                .transformed(symmetry)
                .unwrap()
                .translated(-5, 43)
                .unwrap();
            let found = identity(&cells);
            assert_eq!(
                (found.kind(), found.period()),
                (kind, Some(period)),
                "{name}"
            );
            assert_eq!(
                (found.speed().as_deref(), found.apgcode()),
                (speed, Some(apgcode))
            );
            assert_eq!(found.generation(), Some(0));
            let (dx, dy) = found.displacement().unwrap();
            assert_eq!(advanced(&cells, period), cells.translated(dx, dy).unwrap());
        }
    }
}

#[test]
fn every_classic_that_repeats_has_its_name() {
    let mut named = 0;
    for name in patterns::names() {
        let cells = patterns::by_name(name).unwrap();
        let Some(period) = (1..=30).find(|&time| advanced(&cells, time).is_translation_of(&cells))
        else {
            continue;
        };
        let expected = match name {
            "eater" => "eater 1".to_owned(),
            "lwss" => "lightweight spaceship".to_owned(),
            "mwss" => "middleweight spaceship".to_owned(),
            "hwss" => "heavyweight spaceship".to_owned(),
            _ => name.replace('-', " "),
        };
        for phase in 0..period {
            assert_eq!(identity(advanced(&cells, phase)).name(), Some(&*expected));
        }
        named += 1;
    }
    assert!(named >= 18);
}

#[test]
fn a_predecessor_says_when_it_arrives() {
    let diehard = identity(patterns::diehard());
    assert_eq!(
        (diehard.kind(), diehard.generation()),
        (Kind::Dies, Some(130))
    );
    assert_eq!(identity(Pattern::new()).generation(), Some(0));
    let pre_block = identity(pattern("2o$o!"));
    assert_eq!(
        (pre_block.name(), pre_block.generation()),
        (Some("block"), Some(1))
    );
}

#[test]
fn separate_parts_repeat_together() {
    let far_apart = beside(
        &patterns::pulsar(),
        &patterns::blinker(),
        1 << 61,
        -(1 << 61),
    );
    let found = identity(far_apart);
    assert_eq!(
        (found.kind(), found.period(), found.apgcode()),
        (Kind::Oscillator, Some(6), None)
    );
    assert_eq!(identity(patterns::r_pentomino()).kind(), Kind::Unknown);
}

#[test]
fn guns_and_puffers_say_what_they_emit() {
    // Found by Robert Wainwright, and by Paul Callahan, whose ten cells become a switch engine.
    let blinker_puffer =
        pattern("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!");
    let block_layer = pattern("6bo$4bob2o$4bobo$4bo$2bo$obo!");
    for (cells, kind, period, speed, emits) in [
        (patterns::gosper_gun(), Kind::Gun, 30, None, ("xq4_153", 1)),
        (
            blinker_puffer,
            Kind::Puffer,
            8,
            Some("c/2 orthogonal"),
            ("xp2_7", 1),
        ),
        (
            block_layer,
            Kind::Puffer,
            288,
            Some("c/12 diagonal"),
            ("xs4_33", 8),
        ),
    ] {
        let found = identity(cells);
        assert_eq!((found.kind(), found.period()), (kind, Some(period)));
        assert_eq!(found.speed().as_deref(), speed);
        assert_eq!(found.emits().collect::<Vec<_>>(), [emits]);
    }
    assert_eq!(identity(patterns::simkin_gun()).period(), Some(120));
    assert_eq!(identity(patterns::puffer_train()).period(), Some(140));
}

#[test]
fn a_gun_is_no_gun_while_something_is_in_its_way() {
    let limits = Limits::default().with_generations(10_000);
    let gun = patterns::gosper_gun();
    let kind = |other: &Pattern, dx, dy| {
        identify(beside(&gun, other, dx, dy), limits)
            .unwrap()
            .kind()
    };
    let oncoming = patterns::glider().transformed(Symmetry::Rotate180).unwrap();
    assert_eq!(kind(&patterns::block(), 100_014, 100_000), Kind::Unknown);
    assert_eq!(kind(&oncoming, 100_014, 100_000), Kind::Unknown);
    assert_eq!(kind(&oncoming, -100, -100), Kind::Gun);
    assert_eq!(kind(&patterns::block(), -100, 0), Kind::Gun);
}

#[test]
fn limits_give_unknown() {
    let limits = Limits::default().with_generations(2000);
    let kind = |cells: Pattern, limits| identify(cells, limits).unwrap().kind();
    assert_eq!(
        kind(patterns::pentadecathlon(), limits.with_period(14)),
        Kind::Unknown
    );
    assert_eq!(
        kind(patterns::pentadecathlon(), limits.with_period(15)),
        Kind::Oscillator
    );
    assert_eq!(
        kind(patterns::diehard(), limits.with_generations(129)),
        Kind::Unknown
    );
    assert_eq!(
        kind(patterns::diehard(), limits.with_generations(130)),
        Kind::Dies
    );
    assert_eq!(
        kind(patterns::queen_bee_shuttle(), limits.with_generations(0)),
        Kind::Oscillator
    );
    assert_eq!(
        kind(patterns::block(), limits.with_population(3)),
        Kind::Unknown
    );
    let seeds = under("B2/S", patterns::acorn());
    assert_eq!(
        identify(seeds, limits.with_population(5000))
            .unwrap()
            .kind(),
        Kind::Unknown
    );
}

#[test]
fn other_rules_have_other_objects() {
    let moon = identity(under("B2/S", pattern("b2o$o2bo!")));
    assert_eq!(moon.speed().as_deref(), Some("c orthogonal"));
    assert_eq!((moon.apgcode(), moon.name()), (Some("xq1_69"), None));
}

#[test]
fn a_rule_decides_which_orientations_are_alike() {
    let code = |rule, cells| {
        identity(under(rule, pattern(cells)))
            .apgcode()
            .unwrap()
            .to_owned()
    };
    // Every cell survives. On the hexagonal grid only one diagonal joins neighbours.
    assert_eq!(code("B/S012345678", "o$bo!"), code("B/S012345678", "bo$o!"));
    assert_ne!(code("B6/S0123456H", "o$bo!"), code("B6/S0123456H", "bo$o!"));
    for pair in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(code("B2/S34H", pair), "xp2_3");
    }
}

#[test]
fn the_shortest_code_is_found_in_every_orientation() {
    let frozen = |cells: &Pattern| identity(under("B/S012345678", cells.clone()));
    for seed in 0..40 {
        // Gaps of every length, at the ends of strips too. Spelling checks the counted length.
        let cells = Pattern::soup(30 + 5 * seed, 12, 0.02, seed).unwrap();
        let code = frozen(&cells).apgcode().unwrap().to_owned();
        let mut turned = Symmetry::ALL
            .into_iter()
            .map(|symmetry| cells.transformed(symmetry).unwrap());
        assert!(
            turned
                .clone()
                .all(|cells| frozen(&cells).apgcode() == Some(&code))
        );
        assert!(turned.any(|cells| cells.is_translation_of(&pattern(&code))));
    }
}

#[test]
fn unknown_says_why() {
    let limits = Limits::default();
    for (cells, limits, reason, generation) in [
        (
            patterns::acorn(),
            limits.with_generations(1000),
            Reason::Generations,
            None,
        ),
        (
            patterns::acorn(),
            limits.with_population(100),
            Reason::Population,
            None,
        ),
        (
            patterns::pulsar(),
            limits.with_population(40),
            Reason::Population,
            None,
        ),
        (
            patterns::pentadecathlon(),
            limits.with_period(14),
            Reason::Period,
            None,
        ),
        (
            patterns::gosper_gun(),
            limits.with_period(29),
            Reason::Period,
            None,
        ),
        (
            patterns::r_pentomino(),
            limits.with_period(3),
            Reason::Period,
            None,
        ),
        (patterns::r_pentomino(), limits, Reason::Settles, Some(1103)),
    ] {
        let found = identify(cells, limits).unwrap();
        assert_eq!(
            (found.kind(), found.reason()),
            (Kind::Unknown, Some(reason))
        );
        assert_eq!((found.generation(), found.growth()), (generation, None));
    }
    assert_eq!(limits.with_period(1 << 40).period(), 1 << 40);
}

#[test]
fn every_name_that_is_given_is_a_pattern() {
    let names = "block, tub, boat, beehive, ship, barge, aircraft carrier, snake, loaf, long boat, \
        eater 1, long snake, pond, mango, long ship, long barge, shillelagh, tub with tail, canoe, \
        integral sign, hat, boat-tie, ship-tie, half bakery, big S, paperclip, bi-pond, blinker, toad, \
        beacon, clock, pulsar, figure-8, pentadecathlon, queen bee shuttle, glider, \
        lightweight spaceship, middleweight spaceship, heavyweight spaceship, loafer, copperhead";
    for name in names.split(", ") {
        let cells = patterns::by_name(name).expect(name);
        assert_eq!(cells, cells.normalized().unwrap());
        assert_eq!(identity(cells).name(), Some(name));
    }
    assert_eq!(patterns::by_name("Eater1"), Some(patterns::eater()));
}
