//! Arrays, boards and windows. Throughput is in cells of area, times generations.

use criterion::{BatchSize, Criterion, Throughput};
use lifeplane::dense::{check_step, step_markers, step_two_bits};
use lifeplane::rule::Edges;
use lifeplane::{Board, Engine, Result, Rule};

use crate::{soup, universe};

pub fn arrays(criterion: &mut Criterion) {
    type Step = fn(&mut Vec<Vec<i32>>) -> Result<()>;
    let mut board = soup(256);
    let mut rows: Vec<Vec<i32>> = board.to_rows().unwrap();
    let mut group = criterion.benchmark_group("arrays");
    group.throughput(Throughput::Elements(256 * 256));
    for (name, step) in [
        ("markers", step_markers as Step),
        ("two-bits", step_two_bits),
    ] {
        group.bench_function(name, |bencher| {
            let step = |rows: &mut _| step(rows).unwrap();
            bencher.iter_batched_ref(|| rows.clone(), step, BatchSize::LargeInput);
        });
    }
    group.bench_function("to-board", |bencher| {
        bencher.iter(|| board.copy_from_rows(&rows).unwrap());
    });
    group.bench_function("from-board", |bencher| {
        bencher.iter(|| board.copy_to_rows(&mut rows).unwrap());
    });
    group.finish();
    criterion.bench_function("check-step", |bencher| {
        bencher.iter(|| check_step(step_markers).unwrap());
    });
}

pub fn board(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("board");
    for edges in [Edges::Dead, Edges::Wrap] {
        let mut start = soup(1024);
        start.set_edges(edges);
        for generations in [1, 64] {
            group.throughput(Throughput::Elements(1024 * 1024 * generations));
            group.bench_function(format!("{edges:?}/{generations}"), |bencher| {
                let run =
                    |board: &mut Board| board.advance(&Rule::LIFE, generations.into()).unwrap();
                bencher.iter_batched_ref(|| start.clone(), run, BatchSize::LargeInput);
            });
        }
    }
}

pub fn windows(criterion: &mut Criterion) {
    let cells = soup(1024);
    let mut group = criterion.benchmark_group("window");
    group.throughput(Throughput::Elements(1024 * 1024));
    for engine in [Engine::Tiles, Engine::HashLife] {
        group.bench_function(format!("into-{engine}"), |bencher| {
            bencher.iter(|| universe(&cells, engine));
        });
        let (life, mut view) = (universe(&cells, engine), Board::default());
        group.bench_function(format!("from-{engine}"), |bencher| {
            bencher.iter(|| life.window_into(cells.rect(), &mut view).unwrap());
        });
    }
}
