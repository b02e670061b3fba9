//! Runs the library where there is no clock and no thread.
//!
//! Nothing can be printed there, so the exit code is the number of the first check that fails.
//! The populations are bgolly's.

use std::process::ExitCode;

use lifeplane::{Board, Engine, Result, Universe, patterns};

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

fn main() -> ExitCode {
    let checks = [
        gun_reaches_a_far_generation,
        soup_runs_with_threads_asked_for,
    ];
    let failed = checks.iter().position(|check| !matches!(check(), Ok(true)));
    ExitCode::from(failed.map_or(0, |index| index as u8 + 1))
}
