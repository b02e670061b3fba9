//! Runs the library where there is no clock and no thread.
//!
//! Nothing can be printed there, so the exit code is the number of the first check that fails.
//! The populations are bgolly's.

use std::process::ExitCode;

use lifeplane::{Backend, Board, Engine, Result, Universe, patterns};

fn gun_reaches_a_far_generation() -> Result<bool> {
    let mut life = Universe::from(patterns::gosper_gun());
    life.advance(1 << 40)?;
    Ok(life.engine() == Engine::Auto && life.population() == 183_251_938_004)
}

/// This is large enough to be shared among threads where there are any.
fn soup_runs_with_threads_asked_for() -> Result<bool> {
    let mut life = Universe::new();
    life.paste_board(&Board::soup(1024, 1024, 0.5, 1)?, (0, 0))?;
    life.set_threads(4);
    life.advance(8192)?;
    Ok(life.population() == 35_351)
}

fn the_vectors_are_used_where_they_are_enabled() -> Result<bool> {
    Ok((Backend::detect() == Backend::Simd128) == cfg!(target_feature = "simd128"))
}

/// The rules take each circuit, alone and in turns.
fn every_circuit_agrees_with_the_hash_set() -> Result<bool> {
    let rules = [
        "B3/S23",
        "B36/S125",
        "B03/S23",
        "B3-j4c/S2-i34q",
        "B2/S34H",
        "B02a3/S1e23",
    ];
    for (seed, rule) in (0..).zip(rules) {
        let mut start = Universe::new();
        start.set_rule(rule.parse()?)?;
        start.paste_board(&Board::soup(100, 100, 0.4, seed)?, (-50, -50))?;
        let run = |engine| {
            let mut life = start.clone();
            life.set_engine(engine)?;
            life.advanced(75)
        };
        let expected = run(Engine::Set)?;
        if run(Engine::Tiles)? != expected || run(Engine::HashLife)? != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

fn main() -> ExitCode {
    let checks = [
        gun_reaches_a_far_generation,
        soup_runs_with_threads_asked_for,
        the_vectors_are_used_where_they_are_enabled,
        every_circuit_agrees_with_the_hash_set,
    ];
    let failed = checks.iter().position(|check| !matches!(check(), Ok(true)));
    ExitCode::from(failed.map_or(0, |index| index as u8 + 1))
}
