//! Limits and cancellation hold under every rule. Work is counted in calls of the observer, of which
//! there is one for each run and for each half millisecond's worth of operations, and in bytes.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::ControlFlow;

use lifeplane::analysis::{self, Census, Finder, Kind, Limits, Reason};
use lifeplane::{Engine, ErrorKind, Pattern, Rule, Symmetry, Universe};
use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::{beside, pattern, under};

struct Counting;

thread_local! {
    // Tests run side by side, each on its own thread.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Does `work`, which must keep to so many calls of its observer and so many MiB.
#[track_caller]
fn within<T>(
    (most_calls, most_mib): (u64, isize),
    work: impl FnOnce(&mut dyn FnMut() -> ControlFlow<()>) -> T,
) -> T {
    let (before, mut calls) = (HELD.get(), 0);
    PEAK.set(before);
    let mib = || (PEAK.get() - before) >> 20;
    let value = work(&mut || {
        calls += 1;
        match calls > most_calls || mib() > most_mib {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    assert!(
        calls <= most_calls && mib() <= most_mib,
        "{calls} calls, {} MiB",
        mib()
    );
    value
}

#[derive(Clone, Debug)]
struct Case {
    rule: Rule,
    engine: Engine,
    /// The side and the seed of a soup.
    soup: (u64, u64),
    limits: Limits,
}

impl Arbitrary for Case {
    /// Most of these rules explode, as by birth on 0, 1 or 2, and many have letters.
    fn arbitrary(chance: &mut Gen) -> Self {
        let mut counts = |odds: [u8; 9]| -> String {
            let chosen = (0..9).filter_map(|count| {
                let letters = match count {
                    2..=6 => *chance.choose(&["", "", "", "a", "-a", "ce", "-ik", "n"])?,
                    1 | 7 => *chance.choose(&["", "", "c", "e"])?,
                    _ => "",
                };
                (u8::arbitrary(chance) % 12 < odds[count]).then(|| format!("{count}{letters}"))
            });
            chosen.collect()
        };
        let (births, survivals) = (
            counts([2, 3, 5, 10, 3, 3, 3, 3, 3]),
            counts([3, 3, 8, 8, 3, 3, 3, 3, 3]),
        );
        let grid = chance.choose(&["", "", "", "", "", ":T3000,3000"]).unwrap();
        Self {
            rule: format!("B{births}/S{survivals}{grid}").parse().unwrap(),
            engine: *chance
                .choose(&[Engine::Auto, Engine::Auto, Engine::Tiles, Engine::HashLife])
                .unwrap(),
            soup: (*chance.choose(&[2, 4, 8]).unwrap(), u64::arbitrary(chance)),
            limits: Limits::AUTO
                .with_generations(*chance.choose(&[0, 3, 10, 100, 600]).unwrap())
                .with_period(*chance.choose(&[2, 60, 4096]).unwrap())
                .with_population(*chance.choose(&[30, 300, 2000]).unwrap()),
        }
    }
}

/// A search steps through its histories, the longest of 4,096 generations, and then a cluster's phases.
const SMALL_SEARCH: (u64, isize) = (30_000, 16);

fn keeps_to_its_limits(
    Case {
        rule,
        engine,
        soup,
        limits,
    }: Case,
) {
    let cells = Pattern::soup(soup.0, soup.0, 0.5, soup.1).unwrap();
    let mut life = Universe::from(&cells);
    life.set_rule(rule).unwrap();
    life.set_engine(engine).unwrap();
    life.set_threads(1);

    let found = within(SMALL_SEARCH, |observe| {
        analysis::identify_with(&life, limits, |_| observe())
    });
    let found = found.unwrap();
    assert!(found.generation().unwrap_or(0) <= limits.generations().into());
    if matches!(
        found.kind(),
        Kind::StillLife | Kind::Oscillator | Kind::Spaceship
    ) {
        within(SMALL_SEARCH, |observe| {
            analysis::statistics_with(&life, &found, |_| observe())
        })
        .unwrap();
    }

    let settled = within(SMALL_SEARCH, |observe| {
        analysis::settle_with(&life, limits, |_| observe())
    });
    let Ok(mut census) = Census::with_rule(soup.1.to_string(), rule, limits) else {
        return assert_eq!(settled.unwrap_err().kind(), ErrorKind::Unsupported);
    };
    if let Some(ash) = settled.unwrap().ash() {
        assert!(ash.generation() <= limits.generations().into());
        assert!(
            ash.objects()
                .iter()
                .all(|object| object.period() <= limits.period())
        );
    }
    census.set_threads(1);
    // A census passes on one report in 32.
    within((2 * SMALL_SEARCH.0 / 32, SMALL_SEARCH.1), |observe| {
        census.search_with(0..2, |_| observe())
    })
    .unwrap();
    // These take no observer, and may well refuse the pattern.
    let _ = within(SMALL_SEARCH, |_| {
        (
            Finder::new(&life),
            Finder::any_phase(&life, limits),
            life.rewound(1000),
        )
    });
}

#[test]
fn searches_keep_to_their_limits_under_random_rules() {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(10, 20))
        .tests(150)
        .quickcheck(keeps_to_its_limits as fn(Case));
}

#[test]
fn a_few_generations_cost_little_whatever_the_other_limits() {
    for rule in ["B1/S1", "B2/S", "B12345678/S012345678", "B1e2-a/S12"] {
        let (life, limits) = (
            under(rule, pattern("2o$o!")),
            Limits::AUTO.with_generations(3),
        );
        let found = within((5000, 16), |observe| {
            analysis::identify_with(&life, limits, |_| observe())
        });
        assert_eq!(found.unwrap().reason(), Some(Reason::Generations), "{rule}");
    }
}

/// After a long wait the looks are far apart, and the explosion falls between two.
#[test]
fn a_late_explosion_is_stopped_near_the_limit() {
    let moon = pattern("b2o$o2bo!");
    let [up, down] =
        [Symmetry::Identity, Symmetry::FlipY].map(|turn| moon.transformed(turn).unwrap());
    let mut life = under("B2/S", beside(&down, &up, 1, 1_000_000));
    life.set_threads(1);
    assert!(life.advanced(500_200).unwrap().population() > 1000);
    let limits = Limits::AUTO.with_population(100_000);
    let found = within(SMALL_SEARCH, |observe| {
        analysis::identify_with(&life, limits, |_| observe())
    });
    assert_eq!(found.unwrap().reason(), Some(Reason::Population));

    // Seen from the other side, it is an explosion that rewinding would have to run through.
    let mut apart = under("B2/S", beside(&up, &down, 1, 1000));
    apart.set_threads(1);
    assert!(apart.rewound(100).is_ok());
    let refusal = within((0, 64), |_| apart.rewound(1 << 20)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_census_drops_slow_soups_and_keeps_those_before_them() {
    // Soup 20 would run for ever, and those after it get done by another thread if there is one.
    let soup = |number: u64| match number {
        20 => Pattern::soup(100, 100, 0.4, 1).unwrap(),
        _ => pattern(&format!("{}o!", 1 + number % 4)),
    };
    let limits = Limits::AUTO
        .with_generations(u64::MAX)
        .with_population(u64::MAX);
    let blank = Census::with_rule("rows", "B37/S23".parse().unwrap(), limits).unwrap();
    let mut expected = blank.clone();
    expected
        .search_own(0..20, soup, |_| ControlFlow::Continue(()))
        .unwrap();
    for threads in [1, 3] {
        let (mut census, mut calls) = (blank.clone(), 0);
        census.set_threads(threads);
        let outcome = census.search_own(0..200, soup, |progress| {
            calls += u32::from(progress.done >= 16);
            match calls {
                ..50 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(census, expected);
    }
}

#[test]
fn a_limit_that_is_set_differs_from_the_default() {
    let auto = Limits::default();
    assert_eq!(auto, Limits::AUTO);
    assert_eq!(auto.with_options(None, None, None), auto);
    assert_eq!(
        auto.with_options(Some(1), Some(2), Some(3)),
        auto.with_generations(1).with_period(2).with_population(3)
    );
    let strict = [auto.with_period(4096), auto.with_population(1_000_000)];
    assert!(!strict.contains(&auto));
    // A census goes by the numbers alone, as its saved form does.
    let census = |limits| Census::with_rule("demo", Rule::LIFE, limits).unwrap();
    assert_eq!(census(strict[0]), census(auto));
}

#[cfg(feature = "serde")]
#[test]
fn limits_are_read_back_as_they_were() {
    let auto = Limits::AUTO;
    let json = serde_json::to_string(&auto).unwrap();
    assert_eq!(
        json,
        r#"{"generations":1000000,"period":4096,"population":1000000}"#
    );
    for limits in [
        auto,
        auto.with_period(4096),
        auto.with_population(1_000_000),
        auto.with_period(7),
    ] {
        let json = serde_json::to_string(&limits).unwrap();
        assert_eq!(serde_json::from_str::<Limits>(&json).unwrap(), limits);
        let numbers = (limits.generations(), limits.period(), limits.population());
        assert_eq!(
            postcard::to_allocvec(&limits),
            postcard::to_allocvec(&numbers)
        );
    }
    for limits in [auto, auto.with_period(7)] {
        assert_eq!(
            postcard::from_bytes(&postcard::to_allocvec(&limits).unwrap()),
            Ok(limits)
        );
    }
}
