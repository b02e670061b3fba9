//! What Auto costs against the better forced engine. It is counted in work, which is the same on
//! every machine.

use std::ops::ControlFlow;

use super::{formation, repeatable, universe};
use crate::work::progress::{Meter, Unit, Work};
use crate::{Engine, Pattern, Universe, patterns};

/// The work of so many calls of a length, or `None` if it would pass `most`.
fn work(life: &mut Universe, (calls, length): (u32, u128), most: Work) -> Option<Work> {
    let (mut total, mut reports) = (0, 0..most / life.tuning.report_interval + Work::from(calls));
    for _ in 0..calls {
        let mut observer = |_| match reports.next() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        };
        total += Meter::observe(Unit::Generations, &mut observer, |meter| {
            life.run(length, meter).ok().map(|()| meter.work)
        })?;
    }
    Some(total)
}

/// Asserts that Auto, starting from `first`, takes at most `times` the work of the better engine.
#[track_caller]
fn assert_regret(cells: &Pattern, first: Engine, calls: (u32, u128), times: f64) -> Universe {
    let start = |engine| {
        let mut life = repeatable(cells);
        life.set_engine(first).unwrap();
        life.set_engine(engine).unwrap();
        life
    };
    let mut life = start(Engine::Auto);
    let own = work(&mut life, calls, Work::MAX).unwrap();
    let forced = [Engine::Tiles, Engine::HashLife].map(|one| work(&mut start(one), calls, 2 * own));
    let best = forced.into_iter().flatten().min().unwrap();
    assert!(
        own as f64 <= times * best as f64,
        "{calls:?}: {own}, {forced:?}"
    );
    life
}

#[test]
fn chaos_pays_little_wherever_it_starts() {
    let soup = Pattern::soup(300, 300, 0.5, 1).unwrap();
    for calls in [(1, 3000), (300, 10)] {
        for (first, times) in [(Engine::Tiles, 1.1), (Engine::HashLife, 1.3)] {
            let life = assert_regret(&soup, first, calls, times);
            assert_eq!(life.active_engine(), Engine::Tiles);
        }
    }
}

#[test]
fn what_repeats_goes_to_hashlife_in_time() {
    for cells in [patterns::gosper_gun(), patterns::puffer_train()] {
        for length in [100_000, 1 << 30] {
            let life = assert_regret(&cells, Engine::Tiles, (1, length), 2.0);
            assert_eq!(life.active_engine(), Engine::HashLife);
        }
    }
}

#[test]
fn loops_of_any_length_stay_near_the_better_engine() {
    for cells in [patterns::gosper_gun(), patterns::puffer_train()] {
        for calls in [(2000, 1), (2000, 7), (400, 60), (200, 100), (100, 900)] {
            assert_regret(&cells, Engine::Tiles, calls, 3.0);
        }
    }
}

#[test]
fn a_fleet_ends_on_the_tiles_wherever_it_starts() {
    let rows = (0..40).map(|row| formation(&patterns::lwss(), 10).translated(7 * row, 20 * row));
    let fleet: Pattern = rows.flat_map(Result::unwrap).collect();
    for first in [Engine::Tiles, Engine::HashLife] {
        let mut life = repeatable(&fleet);
        life.set_engine(first).unwrap();
        life.set_engine(Engine::Auto).unwrap();
        (0..300).for_each(|_| life.advance(1000).unwrap());
        assert_eq!(
            (life.active_engine(), life.counts.ships_landed),
            (Engine::Tiles, 0)
        );
        assert_eq!(life.to_pattern().unwrap(), fleet.advanced(300_000).unwrap());
    }
}

#[test]
fn a_challenge_that_is_behind_collects_long_before_the_budget_is_full() {
    let soup = Pattern::soup(200, 200, 0.5, 1).unwrap();
    let [mut auto, mut forced] = [Engine::Auto, Engine::HashLife].map(|one| universe(&soup, one));
    for life in [&mut auto, &mut forced] {
        life.advance(1500).unwrap();
    }
    assert!(auto.counts.collections > 0, "{:?}", auto.counts);
    assert_eq!(forced.counts.collections, 0);
    assert_eq!(auto, forced);
}

#[test]
fn hashlife_takes_a_call_of_any_length_in_one_step() {
    let mut life = repeatable(&patterns::pulsar());
    life.set_engine(Engine::HashLife).unwrap();
    work(&mut life, (10, 999), Work::MAX).unwrap();
    assert_eq!(
        work(&mut life, (1, 999), Work::MAX),
        Some(crate::work::costs::STEP)
    );
    assert_eq!(life.to_pattern().unwrap(), patterns::pulsar());
}
