//! With the shipped thresholds, large work takes the paths that are meant for it.

use super::{backends, repeatable};
use crate::{Engine, ErrorKind, Pattern, patterns};

#[test]
fn auto_takes_the_tree_when_the_tiles_outgrow_the_budget() {
    // Each blinker is in the corner of a tile, and so needs three more as soon as it runs.
    let blinkers: Pattern = (0..3 * 200).map(|i| (i / 3 * 192 + i % 3, 0)).collect();
    let start = |engine| {
        let mut life = repeatable(&blinkers);
        life.set_engine(engine).unwrap();
        life.set_memory_budget(700 << 10);
        life
    };
    let error = start(Engine::Tiles).advance(2).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);

    let mut life = start(Engine::Auto);
    life.advance(2).unwrap();
    assert_eq!((life.counts.fallbacks, life.counts.challenges), (1, 0));
    assert_eq!(life.to_pattern().unwrap(), blinkers);
}

#[cfg(feature = "threads")]
#[test]
fn helpers_share_a_large_soup() {
    let soup = crate::Board::soup(1024, 1024, 0.5, 1).unwrap();
    for engine in [Engine::Tiles, Engine::HashLife] {
        let is_helped = |_| {
            let mut life = crate::Universe::new();
            life.paste_board(&soup, (0, 0)).unwrap();
            life.set_engine(engine).unwrap();
            life.threads = crate::work::threads::Threads::in_own_pool(2);
            // A slow back end makes the rounds large enough to share on any processor.
            life.set_backend(crate::Backend::Portable).unwrap();
            life.advance(128).unwrap();
            assert_eq!(life.population(), 95_243, "bgolly's");
            life.counts.helped > 0
        };
        // On a busy machine a helper may get no core in time.
        assert!((0..20).any(is_helped), "{engine}");
    }
}

#[test]
fn auto_finishes_in_any_budget_in_which_a_forced_engine_does() {
    let mut finishers = [0; 2];
    for (cells, generations) in [
        (patterns::puffer_train(), 6000),
        (patterns::gosper_gun(), 1 << 20),
        (Pattern::soup(150, 150, 0.4, 1).unwrap(), 300),
    ] {
        for budget in [40, 56, 80, 120, 200] {
            let run = |engine| {
                let mut life = repeatable(&cells);
                life.set_engine(engine).unwrap();
                life.set_memory_budget(budget << 10);
                life.advance(generations).ok().map(|()| life.population())
            };
            let forced = [Engine::Tiles, Engine::HashLife].map(run);
            if let [Some(population), None] | [None, Some(population)] = forced {
                finishers[usize::from(forced[0].is_none())] += 1;
                assert_eq!(run(Engine::Auto), Some(population), "{budget} KiB");
            }
        }
    }
    assert!(finishers[0] > 0 && finishers[1] > 0, "{finishers:?}");
}

#[test]
fn auto_gives_a_puffer_to_hashlife_and_leaves_a_soup_on_the_tiles() {
    let soup = Pattern::soup(256, 256, 0.5, 1).unwrap();
    for (cells, generations, engine, challenges) in [
        (patterns::puffer_train(), 100_000, Engine::HashLife, 1..4),
        (soup, 4096, Engine::Tiles, 0..2),
    ] {
        for backend in backends() {
            let mut life = repeatable(&cells);
            life.set_backend(backend).unwrap();
            life.advance(generations).unwrap();
            assert_eq!(life.active_engine(), engine, "{backend}");
            assert!(
                challenges.contains(&life.counts.challenges),
                "{:?}",
                life.counts
            );
        }
    }
}

#[test]
fn a_gun_runs_on_in_a_budget_that_its_tiles_have_outgrown() {
    let mut life = repeatable(&patterns::gosper_gun());
    life.set_engine(Engine::Tiles).unwrap();
    life.set_memory_budget(1 << 20);
    assert!(life.advance(120_000).unwrap_err().is_out_of_memory());
    life.set_engine(Engine::Auto).unwrap();
    life.advance(120_000 - life.generation()).unwrap();
    assert_eq!(life.counts.fallbacks, 1);
    assert_eq!(life.population(), 36 + 5 * 4000);
}

#[cfg(feature = "threads")]
#[test]
fn many_threads_do_not_crowd_a_table_with_few_leaves() {
    // Its branches are all different, and its leaves all alike.
    let blinkers: Pattern = (0..3 * 20_000)
        .map(|i| (i / 3 % 200 * (i / 600 + 1) * 64 + i % 3, i / 600 * 64))
        .collect();
    let mut life = super::universe(&blinkers, Engine::HashLife);
    life.threads = crate::work::threads::Threads::in_own_pool(8);
    life.advance(1 << 20).unwrap();
    assert!(life.counts.crowded > 0, "{:?}", life.counts);
    assert_eq!(life.to_pattern().unwrap(), blinkers);
}
