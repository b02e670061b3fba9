//! What Auto chooses. It counts work and reads no clock, so on one thread this is repeatable.

use lifeplane::{Engine, Universe, patterns};

use crate::{advanced, large_soup, soup};

#[test]
fn it_takes_tiles_for_chaos_and_hashlife_for_a_gun() {
    assert_eq!(
        advanced(&soup(256), Engine::Auto, 1024).active_engine(),
        Engine::Tiles
    );
    assert_eq!(
        advanced(&patterns::gosper_gun(), Engine::Auto, 1 << 30).active_engine(),
        Engine::HashLife
    );
}

#[test]
fn it_sees_that_a_gun_repeats_even_in_a_short_run() {
    let gun = advanced(&patterns::gosper_gun(), Engine::Auto, 30 * 400);
    assert_eq!(
        (gun.active_engine(), gun.population()),
        (Engine::HashLife, 36 + 5 * 400)
    );
}

#[test]
fn it_goes_back_to_tiles_when_chaos_breaks_out() {
    let mut life = advanced(&patterns::pentadecathlon(), Engine::Auto, 1 << 30);
    assert_eq!(life.active_engine(), Engine::HashLife);
    life.set_threads(1);
    life.paste(&soup(512).translated(-1000, 0).unwrap())
        .unwrap();
    life.advance(2048).unwrap();
    assert_eq!(life.active_engine(), Engine::Tiles);
}

#[test]
fn it_learns_from_many_short_calls() {
    let mut gun = Universe::from(patterns::gosper_gun());
    (0..512).for_each(|_| gun.advance(1024).unwrap());
    assert_eq!(gun.active_engine(), Engine::HashLife);
    assert_eq!(
        gun,
        advanced(&patterns::gosper_gun(), Engine::HashLife, 512 * 1024)
    );

    let mut chaos = large_soup(512);
    chaos.set_engine(Engine::HashLife).unwrap();
    chaos.set_engine(Engine::Auto).unwrap();
    (0..100).for_each(|_| chaos.step().unwrap());
    assert_eq!(chaos.active_engine(), Engine::Tiles);
}

#[test]
fn a_gun_runs_on_in_a_budget_that_its_tiles_would_outgrow() {
    let mut life = Universe::from(patterns::gosper_gun());
    life.set_memory_budget(1 << 20);
    (0..400).for_each(|_| life.advance(300).unwrap());
    assert_eq!(life.population(), 36 + 5 * 4000);
}
