//! Periods and speeds are the Life Lexicon's, and apgcodes are lifelib's.

use lifeplane::analysis::{Identity, Kind, Limits, identify};
use lifeplane::{ErrorKind, Pattern, Symmetry, Universe, patterns};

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
fn an_anisotropic_rule_tells_orientations_apart() {
    // Every cell survives. On the hexagonal grid only one diagonal joins neighbours.
    let code = |rule, cells| {
        identity(under(rule, pattern(cells)))
            .apgcode()
            .unwrap()
            .to_owned()
    };
    assert_eq!(code("B/S012345678", "o$bo!"), code("B/S012345678", "bo$o!"));
    assert_ne!(code("B6/S0123456H", "o$bo!"), code("B6/S0123456H", "bo$o!"));
    assert_eq!(code("B6/S0123456H", "2o!"), code("B6/S0123456H", "o$o!"));
}

#[test]
fn a_finite_grid_is_refused() {
    let error = identify(
        under("B3/S23:T20,20", patterns::glider()),
        Limits::default(),
    )
    .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains("finite grid"), "{error}");
}
