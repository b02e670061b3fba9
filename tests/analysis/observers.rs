//! Following and cancelling a search.

use std::ops::ControlFlow;

use lifeplane::analysis::{self, Census, Finder, Limits};
use lifeplane::{ErrorKind, Universe, patterns};

#[test]
fn progress_counts_from_the_callers_generation_and_never_goes_back() {
    let mut life = Universe::from(patterns::r_pentomino());
    life.set_generation(500);
    let mut seen = Vec::new();
    let fate = analysis::settle_with(&life, Limits::default(), |progress| {
        assert_eq!(progress.generation, 500 + progress.done);
        assert_eq!(progress.total, 1_000_000);
        seen.push(progress.done);
        ControlFlow::Continue(())
    });
    assert_eq!(fate.unwrap().ash().unwrap().generation(), 500 + 1103);
    assert!(seen.is_sorted() && seen.last() >= Some(&1103));
}

#[test]
fn a_break_at_any_call_cancels_the_search() {
    for pattern in [patterns::diehard(), patterns::gosper_gun()] {
        let break_at = |last: usize| {
            let mut calls = 0;
            let outcome = analysis::identify_with(&pattern, Limits::default(), |_| {
                calls += 1;
                match calls == last {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
            (outcome.err().map(|error| error.kind()), calls)
        };
        let (error, calls) = break_at(usize::MAX);
        assert!(error.is_none() && calls > 3);
        for last in (1..=calls).rev().step_by(calls.div_ceil(20)) {
            assert_eq!(break_at(last), (Some(ErrorKind::Cancelled), last));
        }
    }
}

#[test]
fn a_census_reports_the_soups_of_this_call() {
    let mut census = Census::new("demo");
    census.set_threads(1);
    let mut last = None;
    let outcome = census.search_with(100..112, |progress| {
        last = Some((progress.done, progress.total));
        ControlFlow::Continue(())
    });
    outcome.unwrap();
    assert_eq!(last, Some((12, 12)));
}

#[test]
fn finding_and_rewinding_can_be_cancelled_and_change_nothing() {
    let start = Universe::from(patterns::glider());
    let gliders = Finder::any_phase(&start, Limits::default()).unwrap();
    let (mut life, stop) = (start.clone(), |_| ControlFlow::Break(()));
    for error in [
        gliders.find_in_with(&life, stop).err(),
        gliders.count_in_with(&life, stop).err(),
        gliders.cells_in_with(&life, stop).err(),
        (gliders.replace_in_with(&mut life, &patterns::block(), stop)).err(),
        life.rewound_with(8, stop).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Cancelled));
    }
    assert_eq!(life, start);
}
