//! Every engine and back end against the hash set.
//!
//! These are unit tests so that they can shrink the engines' thresholds, and see which paths
//! were taken.

mod auto;
mod envelope;
#[path = "../../../tests/support/views.rs"]
mod every_view;
mod flight;
#[path = "../../../tests/support/naive.rs"]
mod naive;
mod paths;
mod replay;
mod ships;
mod sleep;
mod twins;
mod undo;
mod views;

use every_view::{assert_holds, assert_looks_like};

use crate::engine::Tuning;
use crate::{Backend, Engine, Pattern, Universe};

const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];

const TUNINGS: [&Tuning; 2] = [&Tuning::SMALL, &Tuning::SHIPPED];

fn backends() -> impl Iterator<Item = Backend> {
    Backend::ALL
        .iter()
        .copied()
        .filter(|backend| backend.is_supported())
}

/// The engines choose their paths by the work that they count, which depends on the back end and on
/// whether a helper was idle. This one counts the same on every machine.
fn repeatable(cells: &Pattern) -> Universe {
    let mut life = Universe::from(cells);
    life.set_backend(Backend::Portable).unwrap();
    life.set_threads(1);
    life
}

fn universe(cells: &Pattern, engine: Engine) -> Universe {
    let mut life = repeatable(cells);
    life.set_engine(engine).unwrap();
    life.tuning = &Tuning::SMALL;
    life
}

fn evolved(cells: &Pattern, generations: u128) -> Pattern {
    let mut cells = cells.clone();
    (0..generations).for_each(|_| cells.step().unwrap());
    cells
}

/// Copies of a ship that fly abreast, so close that their patches overlap.
fn formation(ship: &Pattern, count: i64) -> Pattern {
    let pitch = ship.bounds().unwrap().width() as i64 + 7;
    (0..count).fold(Pattern::new(), |cells, i| {
        cells | ship.translated(pitch * i, i % 3).unwrap()
    })
}
