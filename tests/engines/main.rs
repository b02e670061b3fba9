//! The engines through the public API, with their real thresholds.

mod auto;
mod budget;
mod cancellation;
mod far;
mod grids;
#[path = "../support/naive.rs"]
mod naive;
mod published;
#[path = "../support/views.rs"]
mod views;

use lifeplane::{Board, Engine, Pattern, Universe};

const FAST: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];
const ALL: [Engine; 4] = [Engine::Set, Engine::Tiles, Engine::HashLife, Engine::Auto];

fn universe(cells: &Pattern, engine: Engine) -> Universe {
    let mut life = Universe::from(cells);
    life.set_engine(engine).unwrap();
    life
}

fn advanced(cells: &Pattern, engine: Engine, generations: u128) -> Universe {
    let mut life = universe(cells, engine);
    life.advance(generations).unwrap();
    life
}

fn soup(side: u64) -> Pattern {
    Pattern::soup(side, side, 0.5, 1).unwrap()
}

fn large_soup(side: u64) -> Universe {
    let mut life = Universe::new();
    life.paste_board(&Board::soup(side, side, 0.5, 1).unwrap(), (0, 0))
        .unwrap();
    life
}
