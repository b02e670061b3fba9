//! Rule ranges, and rules as sets of transitions.

use lifeplane::analysis::{Limits, check_period, identify};
use lifeplane::{Engine, ErrorKind, Pattern, Rect, Rule, Universe, patterns};

use crate::{check, pattern, under};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn range(life: impl Into<Universe>) -> lifeplane::Result<(Rule, Rule)> {
    identify(life, Limits::default())?.rule_range()
}

/// The cells of each generation by the hash-set reference, and whether the background is alive.
fn phases(start: &Universe, rule: Rule, generations: u64) -> Vec<(Pattern, [bool; 2])> {
    let mut life = start.clone();
    life.set_engine(Engine::Set).unwrap();
    life.set_rule(rule).unwrap();
    let background = [
        rule.next_state(0),
        rule.next_state(0) && rule.next_state(511),
    ];
    let next = |_| {
        life.step().unwrap();
        (life.to_pattern().unwrap(), background)
    };
    (0..generations).map(next).collect()
}

fn objects() -> Vec<Universe> {
    let across_squares = patterns::pulsar().translated(-7, 11).unwrap() | pattern("40b3o!");
    let mut odd = under("B026/S1", pattern("bo$o2$obo!"));
    odd.advance(101).unwrap();
    vec![
        patterns::glider().into(),
        patterns::block().into(),
        patterns::copperhead().into(),
        patterns::queen_bee_shuttle().into(),
        across_squares.into(),
        under("B3ai4q/S2aen3ajr4aw", pattern("3o$3o$b2o!")),
        under("B2/S", pattern("o$bo!")),
        under("B2/SV", pattern("o$bo!")),
        under("AntiLife", patterns::glider()),
        under("B0/S", pattern("3o$3o$3o!")),
        odd,
    ]
}

#[test]
fn the_gliders_range_is_the_published_one() {
    let (min, max) = range(patterns::glider()).unwrap();
    assert_eq!(min.to_string(), "B3aijn/S2ae3jnr");
    assert_eq!(max.to_string(), "B2ikn34-r5-n678/S0234-k5678");
    let far_apart = crate::beside(&patterns::glider(), &patterns::glider(), 1 << 40, 0);
    assert_eq!(range(far_apart).unwrap(), (min, max));
    let checked = check_period(patterns::glider(), 400).unwrap();
    assert_eq!(checked.rule_range().unwrap(), (min, max));
}

#[test]
fn an_object_runs_alike_between_its_rules_and_not_one_transition_outside() {
    fn property(seed: u64) {
        for start in objects() {
            let identity = identify(&start, Limits::default()).unwrap();
            let wait = identity.generation().unwrap() - start.generation();
            let (start, period) = (start.advanced(wait).unwrap(), identity.period().unwrap());
            let (min, max) = identity.rule_range().unwrap();
            assert!(min.is_subset(start.rule()) && start.rule().is_subset(&max));
            let expected = phases(&start, *start.rule(), period);
            let between = Rule::random_between(&min, &max, seed).unwrap();
            for inside in [min, between, max] {
                assert!(
                    phases(&start, inside, period) == expected,
                    "{inside} {start:?}"
                );
            }
            let fixed = (rule("B012345678/S012345678") - max) | min;
            let fixed = fixed.transitions().unwrap();
            for name in fixed.iter().skip(seed as usize % 4).step_by(4) {
                let one = rule(name);
                let outside = if one.is_subset(&min) {
                    between - one
                } else {
                    between | one
                };
                let differs = |time| phases(&start, outside, time)[..] != expected[..time as usize];
                assert!((1..=period).any(differs), "{outside} {start:?}");
            }
        }
    }
    check(8, property as fn(u64));
}

#[test]
fn what_has_no_range_is_refused_by_name() {
    for (width, height) in [(1 << 12, 1 << 12), (1 << 13, 1 << 8)] {
        let mut huge = under("B/S012345678", Pattern::new());
        huge.fill(Rect::new(0, 0, width, height)).unwrap();
        let error = check_period(huge, 1).unwrap().rule_range().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{error}");
    }
    for (life, cause) in [
        (patterns::gosper_gun().into(), "the kind is: gun"),
        (patterns::diehard().into(), "the kind is: dies"),
        (under("Life:T20,20", patterns::glider()), "finite grid"),
        (under("B/S0H", pattern("o!")), "not isotropic"),
        (under("MAPAAD//w", pattern("o!")), "not isotropic"),
    ] {
        let error = range(life).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_rule_is_the_union_of_its_transitions() {
    fn property(seed: u64) {
        let (none, all) = (rule("B/S"), rule("B012345678/S012345678"));
        assert_eq!(all.transitions().unwrap().len(), 102);
        let [a, b] = [seed, !seed].map(|seed| Rule::random_between(&none, &all, seed).unwrap());
        let names = a.transitions().unwrap();
        assert!((20..82).contains(&names.len()));
        assert_eq!(names.iter().fold(none, |sum, name| sum | rule(name)), a);
        let spelt = [a | b, a & b, a - b].map(|both| rule(&both.to_string()));
        for cells in 0..512 {
            let (own, theirs) = (a.next_state(cells), b.next_state(cells));
            let found = spelt.map(|both| both.next_state(cells));
            assert_eq!(found, [own || theirs, own && theirs, own && !theirs]);
        }
    }
    check(2, property as fn(u64));
    let mixed = rule("B2/S34H:T8") | rule("B3/S");
    assert_eq!(rule(&mixed.to_string()), mixed);
    assert!(mixed.grid().is_some() && mixed.transitions().is_err());
    let error = Rule::random_between(&rule("B36/S23"), &Rule::LIFE, 0).unwrap_err();
    assert!(error.to_string().contains("B6a"), "{error}");
}

/// The SHA-256 of eight zero bytes starts with 0xaf, whose bits 0 to 3, 5 and 7 are set.
#[test]
fn a_seed_draws_the_same_rule_in_every_release() {
    let drawn = Rule::random_between(&rule("B/S"), &rule("B012-n/S"), 0).unwrap();
    assert_eq!(drawn.to_string(), "B012aek/S");
}
