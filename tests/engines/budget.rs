//! The memory budget.

use lifeplane::{Engine, ErrorKind, Pattern, Universe, patterns};

use crate::{ALL, advanced, soup, universe};

#[test]
fn a_glider_takes_no_more_memory_for_flying_on() {
    for (engine, calls) in [
        (Engine::Tiles, 1),
        (Engine::Tiles, 100_000),
        (Engine::Auto, 1),
    ] {
        let mut life = universe(&patterns::glider(), engine);
        let at_first = life.memory_used();
        (0..calls).for_each(|_| life.advance(1_000_000 / calls).unwrap());
        assert_eq!(
            life.to_pattern().unwrap(),
            patterns::glider().translated(250_000, 250_000).unwrap()
        );
        assert!(
            life.memory_used() <= at_first && at_first < 32 << 10,
            "{engine}, {calls} calls"
        );
    }
}

#[test]
fn hashlife_collects_to_stay_within_a_small_budget() {
    let budget = 300 << 10;
    let unbounded = advanced(&soup(256), Engine::HashLife, 8192);
    assert!(unbounded.memory_used() > 3 * budget);
    for threads in [1, 2] {
        let mut life = universe(&soup(256), Engine::HashLife);
        life.set_threads(threads);
        life.set_memory_budget(budget);
        life.advance(8192).unwrap();
        assert_eq!(life.population(), 2991);
        assert!(life.memory_used() <= budget);
    }
}

#[test]
fn an_explosion_stops_whole_at_the_budget_and_runs_on_with_more() {
    let seeds = |engine| {
        let mut life = universe(&soup(8), engine);
        life.set_rule("B2/S".parse().unwrap()).unwrap();
        life
    };
    for engine in ALL {
        let mut life = seeds(engine);
        life.set_memory_budget(256 << 10);
        let error = life.advance(1 << 40).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfMemory, "{engine}");
        let expected = format!(
            "generation {}: the cells do not fit in the memory budget of 256 KiB",
            life.generation()
        );
        assert!(error.to_string().contains(&expected), "{error}");
        assert!(
            life.generation() > 20 && life.memory_used() <= 256 << 10,
            "{life:?}"
        );

        life.set_memory_budget(64 << 20);
        life.advance(25).unwrap();
        let mut reference = seeds(if engine == Engine::Tiles {
            Engine::HashLife
        } else {
            Engine::Tiles
        });
        reference.advance(life.generation()).unwrap();
        assert_eq!(life, reference);
    }
}

#[test]
fn a_lowered_budget_is_met_or_refused() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut life = advanced(&soup(256), engine, 4096);
        life.paste(&soup(16).translated(1 << 20, 0).unwrap())
            .unwrap();
        let before = life.clone();
        life.set_memory_budget(1000);
        assert_eq!(life.step().unwrap_err().kind(), ErrorKind::OutOfMemory);
        assert_eq!(life, before);
        life.set_memory_budget(256 << 10);
        life.step().unwrap();
        assert!(life.memory_used() <= 256 << 10);
    }
}

#[test]
fn a_paste_that_does_not_fit_changes_nothing() {
    let scattered: Pattern = (0..5000).map(|i| (i * 1009, i * i)).collect();
    for engine in ALL {
        let mut life = universe(&patterns::glider(), engine);
        life.set_memory_budget(100 << 10);
        assert_eq!(
            life.paste(&scattered).unwrap_err().kind(),
            ErrorKind::OutOfMemory
        );
        life.advance(4).unwrap();
        assert_eq!(
            life.to_pattern().unwrap(),
            patterns::glider().translated(1, 1).unwrap(),
            "{engine}"
        );
    }
}

#[test]
fn a_tree_too_large_for_another_engine_is_refused_at_once() {
    let mut life = advanced(&patterns::gosper_gun(), Engine::HashLife, 1 << 50);
    assert_eq!(
        life.set_engine(Engine::Tiles).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
    assert_eq!(
        life.set_engine(Engine::Set).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
    assert_eq!(
        life.to_pattern().unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
    assert_eq!(life.cells().take(1000).count(), 1000);
    assert_eq!(
        (life.engine(), life.active_engine()),
        (Engine::HashLife, Engine::HashLife)
    );
    assert_eq!(Universe::new().memory_used(), 0);
}

#[test]
fn a_deep_tree_in_a_tiny_store_ends_one_way_or_the_other() {
    let start = patterns::glider()
        .translated(-(1 << 61), -(1 << 61))
        .unwrap();
    let mut successes = 0;
    for (kibibytes, threads) in (8..120).step_by(4).flat_map(|size| [(size, 1), (size, 3)]) {
        let mut life = universe(&start, Engine::HashLife);
        life.set_memory_budget(kibibytes << 10);
        life.set_threads(threads);
        match life.advance(512) {
            Ok(()) => successes += 1,
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfMemory),
        }
        let shift = life.generation() as i64 / 4;
        assert_eq!(
            life.to_pattern().unwrap(),
            start.translated(shift, shift).unwrap()
        );
    }
    assert!(successes > 0 && successes < 56, "{successes}");
}
