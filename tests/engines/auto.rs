//! What Auto chooses. It counts work and reads no clock, so on one thread this is repeatable.

use lifeplane::{Backend, Engine, Pattern, Universe, patterns};

use crate::{advanced, soup};

/// The cells on one thread, for each back end that this processor has: their costs differ.
fn on_each_back_end(cells: Pattern) -> impl Iterator<Item = Universe> {
    Backend::ALL.iter().filter_map(move |&backend| {
        let mut life = Universe::from(&cells);
        life.set_threads(1);
        life.set_backend(backend).ok().map(|()| life)
    })
}

#[track_caller]
fn assert_on(life: &Universe, engine: Engine) {
    assert_eq!(life.active_engine(), engine, "{}", life.backend());
}

#[test]
fn it_takes_tiles_for_chaos_and_hashlife_for_a_gun() {
    for life in on_each_back_end(soup(256)) {
        assert_on(&life.advanced(1024).unwrap(), Engine::Tiles);
    }
    for gun in on_each_back_end(patterns::gosper_gun()) {
        assert_on(&gun.advanced(1 << 30).unwrap(), Engine::HashLife);
    }
}

#[test]
fn it_sees_that_a_gun_repeats_even_in_a_short_run() {
    for mut gun in on_each_back_end(patterns::gosper_gun()) {
        gun.advance(30 * 400).unwrap();
        assert_on(&gun, Engine::HashLife);
        assert_eq!(gun.population(), 36 + 5 * 400);
    }
}

#[test]
fn it_goes_back_to_tiles_when_chaos_breaks_out() {
    for mut life in on_each_back_end(patterns::pentadecathlon()) {
        life.advance(1 << 30).unwrap();
        assert_on(&life, Engine::HashLife);
        life.paste(&soup(512).translated(-1000, 0).unwrap())
            .unwrap();
        life.advance(2048).unwrap();
        assert_on(&life, Engine::Tiles);
    }
}

#[test]
fn it_learns_from_many_short_calls() {
    let expected = advanced(&patterns::gosper_gun(), Engine::HashLife, 512 * 1024);
    for mut gun in on_each_back_end(patterns::gosper_gun()) {
        (0..512).for_each(|_| gun.advance(1024).unwrap());
        assert_on(&gun, Engine::HashLife);
        assert_eq!(gun, expected);
    }
    for mut chaos in on_each_back_end(soup(512)) {
        chaos.set_engine(Engine::HashLife).unwrap();
        chaos.set_engine(Engine::Auto).unwrap();
        (0..100).for_each(|_| chaos.step().unwrap());
        assert_on(&chaos, Engine::Tiles);
    }
}
