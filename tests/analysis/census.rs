use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use lifeplane::analysis::{Census, Limits, settle};
use lifeplane::{ErrorKind, Rule};

use crate::pattern;

fn demo(soups: Range<u64>, threads: usize) -> Census {
    let mut census = Census::new("demo");
    census.set_threads(threads);
    census.search(soups).unwrap();
    census
}

#[test]
fn soups_are_those_of_lifelib() {
    let demo0 = "3bob2obob3o$b3ob4obob3o$3o2bo2bo5bo$5obob3ob3o$2bo4b3ob2o2bo$2obo2b2ob4obo$\
        obo2bo5b2ob2o$b2obo4bo3b2o$b2o2bobob2o3bo$o4bob2o2b5o$o4bo2b3obo$bo2bo2bo3b3o$\
        o2b2ob2ob2o4bo$ob3o3b3o2b2o$2b6o2b2ob3o$bob2ob2obo2bob2o!";
    assert_eq!(Census::new("demo").soup(0), pattern(demo0));
}

/// The table was counted by lifelib 2.5.6.
#[test]
fn two_thousand_soups_leave_what_lifelib_counts() {
    let rows = include_str!("data/census-demo-2000.tsv").lines().skip(1);
    let rows = rows.map(|line| line.split_once('\t').unwrap());
    let expected: BTreeMap<_, u64> = rows
        .map(|(code, count)| (code, count.parse().unwrap()))
        .collect();
    let census = demo(0..2000, 0);
    let found: BTreeMap<_, _> = census
        .objects()
        .map(|(code, tally)| (code, tally.count))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn samples_and_lifespans_agree_with_settling_each_soup() {
    let census = demo(0..100, 1);
    let (mut samples, mut lifespans) = (BTreeMap::new(), Vec::new());
    for number in 0..100 {
        let ash = settle(census.soup(number), Limits::default())
            .unwrap()
            .ash()
            .unwrap();
        lifespans.push((Reverse(ash.generation() as u64), number));
        for object in ash.objects() {
            samples.entry(object.apgcode().to_owned()).or_insert(number);
        }
    }
    lifespans.sort_unstable();
    let longest = census
        .longest_lived()
        .iter()
        .map(|life| (Reverse(life.generations), life.soup));
    assert_eq!(longest.collect::<Vec<_>>(), lifespans[..10]);
    let found = census
        .objects()
        .map(|(code, tally)| (code.to_owned(), tally.sample));
    assert_eq!(found.collect::<BTreeMap<_, _>>(), samples);
}

#[test]
fn threads_and_merging_change_nothing() {
    let whole = demo(0..150, 1);
    assert_eq!(demo(0..150, 3), whole);
    let mut parts = demo(101..150, 2);
    parts.merge(&demo(0..7, 1)).unwrap();
    assert_eq!(parts.searched(), [0..7, 101..150]);
    parts.search(7..101).unwrap();
    assert_eq!(parts, whole);
}

#[test]
fn only_other_soups_of_the_same_series_merge() {
    let mut census = demo(0..5, 1);
    let highlife =
        Census::with_rule("demo", "B36/S23".parse().unwrap(), Census::DEFAULT_LIMITS).unwrap();
    let hasty =
        Census::with_rule("demo", Rule::LIFE, Limits::default().with_generations(9)).unwrap();
    for (other, cause) in [
        (demo(4..6, 1), "soup 4"),
        (Census::new("other"), "seeds"),
        (highlife, "rules"),
        (hasty, "limits"),
    ] {
        let error = census.merge(&other).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(
        census.search(3..9).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert_eq!(census, demo(0..5, 1));
}

#[test]
fn a_cancelled_search_keeps_its_soups_and_can_go_on() {
    let mut census = demo(0..0, 2);
    let error = census
        .search_with(0..u64::MAX, |_| ControlFlow::Break(()))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    let done = census.soups();
    assert!(done > 0);
    census.search(done..done + 5).unwrap();
    assert_eq!(census, demo(0..done + 5, 1));
}

#[test]
fn soups_that_never_settle_are_counted_apart() {
    let growing = demo(17_823..17_824, 1);
    assert_eq!((growing.growing().count, growing.objects().len()), (1, 0));

    let limits = Census::DEFAULT_LIMITS.with_population(1000);
    let mut exploding = Census::with_rule("demo", "B2/S".parse().unwrap(), limits).unwrap();
    exploding.search(u64::MAX - 12..u64::MAX).unwrap();
    assert_eq!(exploding.unsettled().count, 12);
    assert_eq!(
        exploding.unsettled().samples,
        Vec::from_iter(u64::MAX - 12..u64::MAX - 2)
    );
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;

    /// Written by release 0.1.0. It must never change, and must always load.
    const FORMAT_1: &str = include_str!("data/census-format-1.json");

    #[test]
    fn the_first_format_still_merges() {
        let mut census: Census = serde_json::from_str(FORMAT_1).unwrap();
        census.merge(&demo(20..30, 1)).unwrap();
        assert_eq!(census, demo(0..30, 1));
    }

    #[test]
    fn damage_is_named() {
        for (sound, damaged, cause) in [
            (r#""format":1"#, r#""format":2"#, "format 2"),
            (r#""soups":20"#, r#""soups":21"#, "add up"),
            (r#"["0","20"]"#, r#"["0","x"]"#, "`x`"),
            (r#""demo0""#, r#""demo77""#, "`demo77`"),
            (r#""xs4_33""#, r#""\u001b[2J""#, "not an apgcode"),
        ] {
            let error =
                serde_json::from_str::<Census>(&FORMAT_1.replace(sound, damaged)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
