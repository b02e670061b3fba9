//! Envelopes against the union of every generation of the hash set.

use std::ops::ControlFlow;

use super::{TUNINGS, assert_looks_like, backends, formation, universe};
use crate::{Board, Engine, ErrorKind, Pattern, Rect, Symmetry, Universe, patterns};

/// The envelope, and the last generation.
fn stepped(start: &Universe, generations: u128) -> (Pattern, Pattern) {
    let mut life = start.clone();
    life.set_engine(Engine::Set).unwrap();
    let mut envelope = life.to_pattern().unwrap();
    for _ in 0..generations {
        life.step().unwrap();
        envelope.extend(life.cells());
    }
    (envelope, life.to_pattern().unwrap())
}

fn traced(life: &mut Universe, generations: u128) -> Universe {
    (life.advance_with_envelope(generations, |_| ControlFlow::Continue(()))).unwrap()
}

#[track_caller]
fn assert_traces(life: &mut Universe, generations: u128) {
    let (envelope, last) = stepped(life, generations);
    assert!(
        traced(life, generations).to_pattern().unwrap() == envelope,
        "{life:?}"
    );
    assert!(life.to_pattern().unwrap() == last, "{life:?}");
}

fn soup(rule: &str, side: u64, seed: u64) -> Universe {
    let mut life = universe(&Pattern::new(), Engine::Auto);
    life.set_rule(rule.parse().unwrap()).unwrap();
    let corner = -(side as i64 / 2);
    let board = Board::soup(side, side, 0.4, seed).unwrap();
    life.paste_board(&board, (corner, corner)).unwrap();
    life
}

#[test]
fn the_methuselahs_have_their_known_envelopes() {
    for (cells, generations, population) in [
        (patterns::r_pentomino(), 1103, 8403),
        (patterns::acorn(), 5206, 57_659),
    ] {
        let envelope = Universe::from(cells).envelope(generations).unwrap();
        assert_eq!(
            (envelope.population(), envelope.generation()),
            (population, generations)
        );
    }
}

#[test]
fn every_circuit_traces_on_every_back_end() {
    for (seed, rule) in (0..).zip(["B3/S23", "B36/S23", "B2-a/S12", "B2/S", "B0123478/S34678"]) {
        for (backend, generations) in backends().flat_map(|it| [(it, 1), (it, 8), (it, 29)]) {
            let mut life = soup(rule, 40, seed);
            life.set_backend(backend).unwrap();
            assert_traces(&mut life, generations);
        }
    }
}

#[test]
fn an_envelope_looks_right_in_every_view_and_the_engine_stays() {
    for engine in [Engine::Auto, Engine::Set, Engine::Tiles, Engine::HashLife] {
        for generations in [0, 75] {
            let mut life = universe(&patterns::gosper_gun(), engine);
            let expected = stepped(&life, generations).0;
            assert_looks_like(&traced(&mut life, generations), &expected);
            assert!(engine == Engine::Auto || life.active_engine() == engine);
        }
    }
}

#[test]
fn tiles_that_were_asleep_before_the_run_are_traced() {
    let mut life = soup("B3/S23", 100, 1);
    life.advance(2000).unwrap();
    for generations in [1, 2, 7, 16, 50] {
        assert_traces(&mut life, generations);
    }
}

#[test]
fn carried_ships_leave_their_trails() {
    let eaten = patterns::glider().translated(-150, -150).unwrap() | patterns::block();
    let cases = [
        patterns::gosper_gun(),
        formation(&patterns::lwss(), 3),
        eaten,
    ];
    let (mut lifted, mut landed) = (0, 0);
    for (cells, tuning) in cases.iter().flat_map(|cells| TUNINGS.map(|it| (cells, it))) {
        for symmetry in [Symmetry::Identity, Symmetry::Rotate90, Symmetry::Rotate180] {
            let cells = cells.transformed(symmetry).unwrap();
            let mut life = universe(&cells.translated(-1 << 50, 777).unwrap(), Engine::Tiles);
            life.tuning = tuning;
            // The second run starts with ships in flight, whose earlier way does not count.
            assert_traces(&mut life, 301);
            assert_traces(&mut life, 450);
            lifted += life.counts.ships_lifted;
            landed += life.counts.ships_landed;
        }
    }
    assert!(lifted > 50 && landed >= 3, "{lifted} {landed}");
}

#[test]
fn a_stream_is_traced_without_visiting_it() {
    let mut life = universe(&patterns::gosper_gun(), Engine::Tiles);
    let envelope = traced(&mut life, 40_000);
    assert!(life.counts.visits < 20 * 40_000 / 8, "{:?}", life.counts);
    // Behind the first glider, the trail is the same all along.
    let near = stepped(&Universe::from(patterns::gosper_gun()), 600).0;
    let row = |y| envelope.population_in(Rect::new(0, y, 20_000, 1));
    let width = near.iter().filter(|cell| cell.y == 100).count() as u128;
    assert_eq!([row(100), row(9000)], [width; 2]);
}

#[test]
fn finite_grids_are_traced_across_their_edges() {
    for grid in [
        "P70,50", "T70,50", "T20,20", "K70*,50", "C60,60", "T70+3,50",
    ] {
        for generations in [1, 13, 120] {
            assert_traces(&mut soup(&format!("B3/S23:{grid}"), 20, 2), generations);
        }
        let mut life = soup(&format!("B3/S23:{grid}"), 0, 0);
        life.paste(&patterns::glider()).unwrap();
        assert_traces(&mut life, 700);
    }
}

#[test]
fn a_glider_on_a_torus_is_traced_for_ever_at_once() {
    let mut life = soup("B3/S23:T100,100", 0, 0);
    life.paste(&patterns::glider()).unwrap();
    let expected = stepped(&life, 400).0;
    assert!(life.envelope(1 << 60).unwrap().to_pattern().unwrap() == expected);
}

#[cfg(feature = "threads")]
#[test]
fn helper_threads_trace_their_tiles() {
    let mut life = soup("B3/S23", 200, 3);
    life.set_threads(2);
    let expected = stepped(&life, 16).0;
    let has_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    let was_helped = (0..2000).any(|_| {
        let mut life = life.clone();
        assert!(traced(&mut life, 16).to_pattern().unwrap() == expected);
        life.counts.helped > 0 || !has_cores
    });
    assert!(was_helped);
}

#[test]
fn a_run_that_fails_leaves_the_universe_whole() {
    let start = soup("B3/S23", 100, 4);
    let mut life = start.clone();
    let error = life.advance_with_envelope(1 << 30, |_| ControlFlow::Break(()));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(life.to_pattern().unwrap() == stepped(&start, life.generation()).1);
    assert_traces(&mut life, 20);

    let mut life = Universe::from(patterns::glider());
    life.set_memory_budget(1 << 20);
    assert_eq!(
        life.envelope(1 << 40).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );

    life.set_rule("B03/S23".parse().unwrap()).unwrap();
    assert_eq!(life.envelope(2).unwrap_err().kind(), ErrorKind::Unsupported);
}
