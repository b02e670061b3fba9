//! Which tiles are visited. The universe's tests show only that enough of them are.

use super::Tiles;
use crate::engine::{Counts, Run, Simulator, Tuning};
use crate::kernel::{Backend, Kernel};
use crate::memory::budget::Budget;
use crate::pattern::{Pattern, patterns};
use crate::plane::patch::{Patch, Stroke};
use crate::rule::Rule;
use crate::work::progress::{Meter, Work};
use crate::work::threads::Threads;

fn add(tiles: &mut Tiles, cells: &Pattern, x: i64, y: i64) {
    let cells = cells.translated(x, y).unwrap();
    tiles
        .write(
            Stroke::Set,
            &|visit| cells.iter().try_for_each(|cell| visit(Patch::cell(cell))),
            Budget::UNLIMITED,
        )
        .unwrap();
}

fn advance(tiles: &mut Tiles, generations: u128) -> Counts {
    let mut counts = Counts::default();
    let mut run = Run {
        rule: &Rule::LIFE,
        kernel: &Kernel::new(&Rule::LIFE, Backend::detect()),
        budget: Budget::UNLIMITED,
        tuning: &Tuning::SHIPPED,
        threads: Threads::new(1),
        generation: 0,
        remaining: generations,
        meter: &mut Meter::silent(),
        counts: &mut counts,
        pause_at: Work::MAX,
    };
    tiles.advance(&mut run).unwrap();
    counts
}

#[test]
fn still_lifes_and_blinkers_sleep_at_any_pace() {
    let mut tiles = Tiles::default();
    add(&mut tiles, &patterns::blinker(), -1, -1);
    add(&mut tiles, &patterns::block(), 100, 47);
    for generations in [1, 8, 3] {
        (0..4).for_each(|_| _ = advance(&mut tiles, generations));
        assert_eq!(tiles.size().awake, 0, "{generations} at a time");
    }
}

#[test]
fn a_change_wakes_only_the_tiles_that_can_see_it() {
    for (x, y, awake) in [(17, 17, 1), (2, 17, 2), (17, 33, 2), (33, 2, 4)] {
        let mut tiles = Tiles::default();
        add(&mut tiles, &patterns::block(), 500, 500);
        add(&mut tiles, &patterns::pulsar(), x, y);
        advance(&mut tiles, 80);
        assert_eq!(tiles.size().awake, awake, "a pulsar at {x}, {y}");
    }
}

#[test]
fn an_escaping_glider_leaves_its_tiles_whatever_the_pace_was() {
    for short_calls in 0..120 {
        let mut tiles = Tiles::default();
        add(&mut tiles, &patterns::glider(), 0, 0);
        (0..short_calls).for_each(|_| _ = advance(&mut tiles, 4));
        advance(&mut tiles, 4000);
        assert_eq!((tiles.size().ships, tiles.size().awake), (1, 0));
        let shift = 1000 + short_calls;
        assert_eq!(
            tiles.bounds(),
            patterns::glider()
                .translated(shift, shift)
                .unwrap()
                .bounds()
        );
    }
}

#[test]
fn sleep_under_two_alternating_lengths_does_not_outlast_them() {
    let (mut tiles, mut expected) = (Tiles::default(), patterns::pentadecathlon());
    add(&mut tiles, &expected, 0, 0);
    // Each call is a round of 8 and a round of 7, which together make its period.
    (0..4).for_each(|_| _ = advance(&mut tiles, 15));
    assert_eq!(tiles.size().awake, 0);
    advance(&mut tiles, 16);
    expected.step().unwrap();
    assert_eq!(tiles.population(), expected.len() as u128);
    assert!(expected.iter().all(|cell| tiles.contains(cell)));
}

#[test]
fn the_memo_outlasts_the_cells() {
    let mut tiles = Tiles::default();
    add(&mut tiles, &patterns::pulsar(), 18, 18);
    assert!(advance(&mut tiles, 24_000).memo_misses > 0);
    tiles.drop_cells();
    assert_eq!(tiles.population(), 0);
    add(&mut tiles, &patterns::pulsar(), 18, 18);
    let counts = advance(&mut tiles, 240);
    assert!(
        counts.memo_hits >= 30 && counts.memo_misses == 0,
        "{counts:?}"
    );
    assert_eq!(tiles.population(), 48);
}
