//! `clone_from` gives a clone, whatever was there, and keeps what can serve.

use super::{assert_holds, universe};
use crate::work::progress::{Meter, Work};
use crate::{Engine, Pattern, Universe, patterns};

fn work_of(life: &mut Universe, generations: u128) -> Work {
    let mut meter = Meter::silent();
    life.run(generations, &mut meter).unwrap();
    meter.work
}

#[test]
fn any_universe_becomes_a_copy_of_any_other() {
    let mut states = Vec::new();
    for (seed, rule) in (0..).zip(["B3/S23", "B36/S23", "B3/S23:T150,150", "B03/S23"]) {
        for engine in [Engine::Set, Engine::Tiles, Engine::HashLife, Engine::Auto] {
            let soup = Pattern::soup(5 + 4 * states.len() as u64, 9, 0.4, seed).unwrap();
            let mut life = universe(&soup, engine);
            life.set_rule(rule.parse().unwrap()).unwrap();
            life.advance(20 + states.len() as u128).unwrap();
            states.push(life);
        }
    }
    for source in &states {
        let mut reference = source.clone();
        reference.set_engine(Engine::Set).unwrap();
        let expected = reference.advanced(19).unwrap().to_pattern().unwrap();
        for earlier in states.iter().filter(|life| life.engine() != Engine::Set) {
            let mut life = earlier.advanced(19).unwrap();
            life.clone_from(source);
            let settings = |life: &Universe| (*life.rule(), life.generation(), life.engine());
            assert_eq!(settings(&life), settings(source));
            life.advance(19).unwrap();
            assert_holds(&life, &expected);
        }
    }
}

#[test]
fn a_run_that_is_undone_is_found_in_the_cache() {
    for engine in [Engine::HashLife, Engine::Auto] {
        let mut life = super::repeatable(&patterns::r_pentomino());
        life.set_engine(engine).unwrap();
        let earlier = life.clone();
        let first = work_of(&mut life, 1 << 40);
        life.clone_from(&earlier);
        let second = work_of(&mut life, 1 << 40);
        assert_eq!(life.population(), 116);
        assert!(second < first / 2, "{engine}: {second} after {first}");
    }
}

#[test]
fn the_tiles_keep_their_memo() {
    let oscillator = patterns::pentadecathlon();
    let mut life = universe(&oscillator, Engine::Tiles);
    let earlier = life.clone();
    life.advance(2400).unwrap();
    assert!(life.counts.memo_misses > 0);
    life.clone_from(&earlier);
    life.advance(2400).unwrap();
    assert!(life.counts.memo_hits > 0 && life.counts.memo_misses == 0);
    assert_holds(&life, &oscillator);
}

#[test]
fn a_tree_that_is_copied_into_keeps_no_garbage_and_meets_the_new_budget() {
    let soup = |seed| {
        universe(
            &Pattern::soup(128, 128, 0.5, seed).unwrap(),
            Engine::HashLife,
        )
    };
    let mut life = soup(0);
    let held = life.memory_used();
    (1..60).for_each(|seed| life.clone_from(&soup(seed)));
    assert_eq!((life.memory_used(), &life), (held, &soup(59)));

    life.advance(256).unwrap();
    let mut small = soup(0);
    small.set_memory_budget(2 * held);
    assert!(life.memory_used() > 2 * held);
    life.clone_from(&small);
    assert!(life.memory_used() <= 2 * held);
}
