//! `settle_all` gives just what one call for each pattern does.

use std::ops::ControlFlow::{Break, Continue};

use lifeplane::analysis::{Census, Limits, settle_all, settle_or_identify};
use lifeplane::{ErrorKind, Pattern, Universe, patterns};

use crate::{beside, under};

#[track_caller]
fn assert_agrees(batch: &[Universe], limits: Limits) {
    let together = settle_all(batch, limits, 3, |_| Continue(())).unwrap();
    assert_eq!(together.len(), batch.len());
    for (pattern, answer) in batch.iter().zip(together) {
        let alone = settle_or_identify(pattern, limits, |_| Continue(())).unwrap();
        assert_eq!(answer, alone, "{pattern:?}");
    }
}

#[test]
fn soups_under_several_rules_and_limits() {
    let census = Census::new("batch");
    let soup = |number: u64| {
        let rule = ["Life", "HighLife", "B2-a/S12", "AntiLife"][number as usize / 20 % 4];
        let mut life = under(
            rule,
            census
                .soup(number)
                .translated(-77 * number as i64, 5)
                .unwrap(),
        );
        life.set_generation(number.into());
        life
    };
    let soups: Vec<_> = (0..100).map(soup).collect();
    let limits = Limits::AUTO.with_generations(20_000);
    assert_agrees(&soups, limits);
    for tight in [
        limits.with_generations(500),
        limits.with_population(200),
        limits.with_period(2),
    ] {
        assert_agrees(&soups[..20], tight);
    }
}

#[test]
fn collisions_classics_and_odd_cases() {
    let glider = patterns::glider();
    let mut batch = vec![
        Pattern::new(),
        beside(&glider, &patterns::block(), 5000, 5000),
        patterns::r_pentomino()
            .translated((1 << 62) - 1000, 0)
            .unwrap(),
    ];
    for other in [
        patterns::eater(),
        patterns::pentadecathlon(),
        patterns::lwss(),
    ] {
        batch.extend((0..24).map(|x| beside(&glider, &other, 20 + x, 28)));
    }
    batch.extend(patterns::names().filter_map(patterns::by_name));
    let batch: Vec<_> = batch.into_iter().map(Universe::from).collect();
    assert_agrees(
        &batch,
        Limits::AUTO
            .with_generations(1 << 17)
            .with_population(20_000),
    );
    let far = beside(&glider, &patterns::pentadecathlon(), 1 << 40, 1 << 40);
    assert_agrees(&[far.into()], Limits::AUTO.with_generations(1 << 50));
    assert_agrees(&[], Limits::AUTO);
}

#[test]
fn progress_counts_patterns_and_an_error_names_one() {
    let mut batch = vec![Universe::from(patterns::r_pentomino()); 20];
    let mut last = None;
    let observer = |now: lifeplane::Progress| {
        last = Some((now.done, now.total));
        Continue(())
    };
    settle_all(&batch, Limits::AUTO, 1, observer).unwrap();
    assert_eq!(last, Some((20, 20)));

    let error = settle_all(&batch, Limits::AUTO, 1, |_| Break(())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    for (rule, cause) in [("Life:T20,20", "finite grid"), ("B0/S", "background")] {
        batch[7] = under(rule, patterns::glider());
        let error = settle_all(&batch, Limits::AUTO, 0, |_| Continue(()))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("pattern 7: ") && error.contains(cause),
            "{error}"
        );
    }
}
