//! Criterion benchmarks of the library: `cargo bench --bench library -- [FILTER]`.

mod dense;
mod engines;
mod game;
mod rle;
mod set;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use lifeplane::{Board, Engine, Universe};

fn soup(side: u64) -> Board {
    Board::soup(side, side, 0.5, 1).unwrap()
}

/// A universe on one thread, so that figures compare between machines.
fn universe(cells: &Board, engine: Engine) -> Universe {
    let mut life = Universe::new();
    life.set_threads(1);
    life.set_engine(engine).unwrap();
    life.paste_board(cells, (0, 0)).unwrap();
    life
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = set::step, set::algebra, dense::arrays, dense::board, dense::windows,
        engines::backends, engines::tiles, engines::idle, engines::hashlife, rle::rle,
        game::frames, game::areas, game::undo
}
criterion_main!(benches);
