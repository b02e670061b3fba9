use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use lifeplane::{Pattern, Point, patterns};

use crate::properties::{after, check, crowded};

fn ordered(pattern: &Pattern) -> BTreeSet<Point> {
    pattern.iter().collect()
}

#[test]
fn operators_equal_those_of_a_standard_set() {
    fn property(a: Vec<(i8, i8)>, b: Vec<(i8, i8)>) {
        let (a, b) = (crowded(&a), crowded(&b));
        macro_rules! compare {
            ($op:tt, $assign:tt) => {
                let expected = &ordered(&a) $op &ordered(&b);
                let (mut by_reference, mut by_value) = (a.clone(), a.clone());
                by_reference $assign &b;
                by_value $assign b.clone();
                let mixed = [a.clone() $op &b, &a $op b.clone(), a.clone() $op b.clone()];
                for result in mixed.into_iter().chain([&a $op &b, by_reference, by_value]) {
                    assert_eq!(ordered(&result), expected);
                }
            };
        }
        compare!(|, |=);
        compare!(&, &=);
        compare!(^, ^=);
        compare!(-, -=);
        assert_eq!(a.is_subset(&b), ordered(&a).is_subset(&ordered(&b)));
        assert_eq!(a.is_disjoint(&b), ordered(&a).is_disjoint(&ordered(&b)));
    }
    check(property as fn(_, _));
}

#[test]
fn edits_report_what_they_changed() {
    let mut pattern = patterns::blinker();
    assert!(pattern.insert((5, 5)) && !pattern.insert((5, 5)));
    assert!(pattern.remove((0, 0)) && !pattern.remove((0, 0)));
    pattern.retain(|cell| cell.x != 1);
    assert_eq!(pattern, Pattern::from([(2, 0), (5, 5)]));
    pattern.clear();
    assert_eq!((pattern.len(), pattern.bounds()), (0, None));
}

#[test]
fn a_blinker_has_two_births_and_two_deaths() {
    let (before, now) = (patterns::blinker(), after(patterns::blinker(), 1));
    let births: Pattern = now.births_since(&before).collect();
    let deaths: Pattern = now.deaths_since(&before).collect();
    assert_eq!(births, Pattern::from([(1, -1), (1, 1)]));
    assert_eq!(deaths, Pattern::from([(0, 0), (2, 0)]));
}

#[test]
fn the_hash_follows_the_cells_and_not_their_history() {
    let hasher = RandomState::new();
    let gun = patterns::gosper_gun();
    let mut carved = &gun | Pattern::soup(100, 100, 0.5, 1).unwrap();
    carved.retain(|cell| gun.contains(cell));
    assert_eq!(hasher.hash_one(&carved), hasher.hash_one(&gun));

    let classics = patterns::names().filter_map(patterns::by_name);
    let hashes: BTreeSet<u64> = classics.map(|classic| hasher.hash_one(classic)).collect();
    assert_eq!(hashes.len(), patterns::names().len());
}

#[cfg(feature = "serde")]
#[test]
fn serde_lists_the_cells_in_reading_order() {
    let pattern = Pattern::from([(0, 1), (i64::MAX, 0), (-3, 0)]);
    let json = r#"[{"x":-3,"y":0},{"x":9223372036854775807,"y":0},{"x":0,"y":1}]"#;
    assert_eq!(serde_json::to_string(&pattern).unwrap(), json);
    assert_eq!(serde_json::from_str::<Pattern>(json).unwrap(), pattern);
}
