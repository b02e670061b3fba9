use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use lifeplane::analysis::{Census, Limits, settle};
use lifeplane::{ErrorKind, Pattern, Rule};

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

/// The population and a weighted sum of the cells of lifelib's `hashsoup` of `demo0`, from its corner.
#[test]
fn symmetric_soups_are_those_of_lifelib() {
    for (name, population, sum) in [
        ("C2_1", 262, 54119912),
        ("C2_2", 262, 58510383),
        ("C2_4", 262, 59233681),
        ("C4_1", 512, 192140704),
        ("C4_4", 524, 224265453),
        ("D2_+1", 255, 22399764),
        ("D2_+2", 262, 24224673),
        ("D2_x", 121, 4092813),
        ("D4_+1", 498, 187386272),
        ("D4_+2", 510, 207416118),
        ("D4_+4", 524, 223383599),
        ("D4_x1", 512, 207947636),
        ("D4_x4", 524, 242575807),
        ("D8_1", 456, 167679992),
        ("D8_4", 484, 200943927),
        ("8x32", 131, 9783955),
        ("4x64", 131, 41730471),
        ("2x128", 131, 228871897),
        ("1x256", 131, 1672544766),
    ] {
        let mut census = Census::new("demo");
        census.set_symmetry(name).unwrap();
        let soup = census.soup(0).normalized().unwrap();
        let weights = soup
            .iter()
            .map(|cell| (cell.x + 1).pow(2) * (cell.y + 3) * (cell.x + 2 * cell.y + 1));
        assert_eq!(
            (soup.len(), weights.sum::<i64>()),
            (population, sum),
            "{name}"
        );
    }
    let error = Census::new("demo").set_symmetry("C3").unwrap_err();
    assert!(error.to_string().contains("D8_4"), "{error}");
}

fn symmetric(soups: Range<u64>) -> Census {
    let mut census = Census::new("demo");
    census.set_symmetry("D8_1").unwrap();
    census.search(soups).unwrap();
    census
}

#[test]
fn own_soups_are_counted_like_any_and_kept_apart() {
    let go_on = |_| ControlFlow::Continue(());
    for given in [demo(0..40, 1), symmetric(0..40)] {
        let mut own = Census::new("demo");
        own.search_own(0..40, |number| given.soup(number), go_on)
            .unwrap();
        assert!(own.objects().eq(given.objects()));
        assert_eq!(
            (own.symmetry(), own.longest_lived()),
            ("own", given.longest_lived())
        );
        assert!(
            own.merge(&given)
                .unwrap_err()
                .to_string()
                .contains("symmetries")
        );
        assert!(own.search(50..51).is_err() && own.set_symmetry("C1").is_err());
        assert!(
            given
                .clone()
                .search_own(50..51, |_| Pattern::new(), go_on)
                .is_err()
        );
    }
}

#[test]
fn an_oversized_object_has_catagolues_code() {
    // The longer barge has a box of 201 × 201.
    let barge = |length: u64| {
        (0..=length as i64)
            .flat_map(|at| [(at + 1, at), (at, at + 1)])
            .collect()
    };
    let mut census = Census::new("barges");
    for length in [20, 199] {
        census
            .search_own(length..length + 1, barge, |_| ControlFlow::Continue(()))
            .unwrap();
    }
    let codes: Vec<_> = census.objects().map(|(code, _)| code).collect();
    assert!(matches!(codes[..], ["ov_s400", short] if short.starts_with("xs42_")));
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
            let soups: &mut Vec<_> = samples.entry(object.apgcode().to_owned()).or_default();
            if soups.len() < 10 && !soups.contains(&number) {
                soups.push(number);
            }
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
        .inspect(|(code, tally)| assert_eq!(tally.sample, samples[*code][0]))
        .map(|(code, _)| (code.to_owned(), census.samples(code).to_vec()));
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
    for (code, _) in whole.objects() {
        assert_eq!(parts.samples(code), whole.samples(code));
    }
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
    let codes: Vec<_> = growing.objects().map(|(code, _)| code).collect();
    assert_eq!(codes, ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"]);
    assert_eq!(growing.growing().count, 1);

    // A replicator grows, and a bomber is a ship of period 48.
    let mut highlife =
        Census::with_rule("bench", "HighLife".parse().unwrap(), Census::DEFAULT_LIMITS).unwrap();
    highlife.search(103..104).unwrap();
    highlife.search(3917..3918).unwrap();
    assert_eq!(highlife.growing().samples, [103]);
    assert_eq!(highlife.get("xq48_07z8ca7zy1e531").unwrap().sample, 3917);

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

    /// It must never change, and must always load.
    const FORMAT_2: &str = include_str!("data/census-format-2.json");

    #[test]
    fn the_second_format_keeps_the_symmetry() {
        let mut census: Census = serde_json::from_str(FORMAT_2).unwrap();
        assert_eq!(serde_json::to_string(&census).unwrap(), FORMAT_2.trim_end());
        census.merge(&symmetric(20..30)).unwrap();
        assert_eq!(census, symmetric(0..30));
    }

    /// It must never change, and must always load.
    const FORMAT_3: &str = include_str!("data/census-format-3.json");

    #[test]
    fn the_third_format_keeps_the_samples() {
        assert_eq!(
            serde_json::to_string(&demo(0..20, 2)).unwrap(),
            FORMAT_3.trim_end()
        );
        let mut census: Census = serde_json::from_str(FORMAT_3).unwrap();
        census.merge(&demo(20..30, 1)).unwrap();
        let [read, searched] =
            [census, demo(0..30, 1)].map(|census| serde_json::to_string(&census));
        assert_eq!(read.unwrap(), searched.unwrap());
    }

    /// Postcard has no field names, and so cannot skip a field that a census lacks.
    #[test]
    fn a_binary_format_reads_no_further_than_its_census() {
        let early =
            [FORMAT_1, FORMAT_2].map(|saved| serde_json::from_str::<Census>(saved).unwrap());
        let both = (early, demo(0..3, 1), symmetric(0..3), 7_u8);
        let bytes = postcard::to_allocvec(&both).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok(both));
    }

    #[test]
    fn damage_is_named() {
        for (sound, damaged, cause) in [
            (r#""format":1"#, r#""format":2"#, "format 2"),
            (r#""format":1"#, r#""format":3"#, "format 3"),
            (r#""format":1"#, r#""format":4"#, "format 4"),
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
