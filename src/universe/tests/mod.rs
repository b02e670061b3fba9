//! Every engine and back end against the hash set.
//!
//! These are unit tests so that they can shrink the engines' thresholds, and see which paths
//! were taken.

mod flight;
mod paths;
mod replay;
mod ships;
mod sleep;
mod twins;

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

#[track_caller]
fn assert_holds(life: &Universe, expected: &Pattern) {
    assert_eq!(life.population(), expected.len() as u128, "{life:?}");
    assert_eq!(life.bounds(), expected.bounds(), "{life:?}");
    assert_eq!(life.cells().count(), expected.len(), "{life:?}");
    assert!(life.to_pattern().unwrap() == *expected, "{life:?}");
    assert!(expected.iter().all(|cell| life.contains(cell)), "{life:?}");
    if let Some(bounds) = expected.bounds().filter(|bounds| bounds.area() < 1 << 24) {
        let window = life.window(bounds).unwrap();
        assert!(
            window.to_pattern(bounds.top_left()).unwrap() == *expected,
            "{life:?}"
        );
    }
}
