//! The hash-set pattern.

use criterion::{BatchSize, Criterion, Throughput};
use lifeplane::{Pattern, Symmetry};

/// The same number of cells in three layouts, which a good hash makes cost the same.
pub fn step(criterion: &mut Criterion) {
    let blinkers = |columns: i64, pitch: i64| -> Pattern {
        let corners = (0..4096).map(|i| (i % columns * pitch, i / columns * pitch));
        corners
            .flat_map(|(x, y)| [(x, y), (x + 1, y), (x + 2, y)])
            .collect()
    };
    let mut group = criterion.benchmark_group("set/step");
    for (name, start) in [
        ("square", blinkers(64, 8)),
        ("tall", blinkers(1, 8)),
        ("far-apart", blinkers(64, 1 << 32)),
    ] {
        group.throughput(Throughput::Elements(start.len() as u64));
        group.bench_function(name, |bencher| {
            let step = |cells: &mut Pattern| cells.step().unwrap();
            bencher.iter_batched_ref(|| start.clone(), step, BatchSize::LargeInput);
        });
    }
}

pub fn algebra(criterion: &mut Criterion) {
    let [a, b] = [1, 2].map(|seed| Pattern::soup(128, 128, 0.5, seed).unwrap());
    let mut group = criterion.benchmark_group("set");
    group.throughput(Throughput::Elements(a.len() as u64));
    group.bench_function("union", |bencher| bencher.iter(|| &a | &b));
    group.bench_function("rotate", |bencher| {
        bencher.iter(|| a.transformed(Symmetry::Rotate90).unwrap());
    });
}
