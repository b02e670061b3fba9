//! The kernel's back ends, and the two fast engines that are built on it.

use criterion::{BatchSize, Bencher, Criterion, Throughput};
use lifeplane::{Backend, Board, Engine, Pattern, Universe, patterns};

use crate::{soup, universe};

/// A young soup keeps every tile awake, so nearly all the time is the kernel's.
pub fn backends(criterion: &mut Criterion) {
    const SIDE: u64 = 480;
    const GENERATIONS: u64 = 64;
    let mut group = criterion.benchmark_group("backends");
    group.throughput(Throughput::Elements(SIDE * SIDE * GENERATIONS));
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        for (name, rule) in [
            ("life", "B3/S23"),
            ("totalistic", "B36/S23"),
            ("hensel", "B3-n4w/S234c"),
        ] {
            let mut life = universe(&soup(SIDE), Engine::Tiles);
            life.set_backend(backend).unwrap();
            life.set_rule(rule.parse().unwrap()).unwrap();
            let advance = |life: &mut Universe| life.advance(GENERATIONS.into()).unwrap();
            group.bench_function(format!("{backend}/{name}"), |bencher| {
                bencher.iter_batched_ref(|| life.clone(), advance, BatchSize::PerIteration);
            });
        }
    }
}

pub fn tiles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tiles");
    for (name, cells, length, calls) in [
        ("young-soup", soup(1024), 128, 1),
        ("young-soup-by-steps", soup(1024), 1, 128),
        ("settling-soup", soup(256), 8192, 1),
        ("acorn", tight(&patterns::acorn()), 5206, 1),
    ] {
        group.bench_function(name, |bencher| {
            run(bencher, &cells, Engine::Tiles, length, calls)
        });
    }
}

pub fn hashlife(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hashlife");
    for (name, cells, length) in [
        ("gun", tight(&patterns::gosper_gun()), 1 << 40),
        ("puffer", tight(&patterns::puffer_train()), 1 << 30),
        ("soup", soup(256), 1024),
    ] {
        group.bench_function(name, |bencher| {
            run(bencher, &cells, Engine::HashLife, length, 1)
        });
    }
}

/// Times `calls` advances of `length`, each time from a new universe that remembers nothing.
fn run(bencher: &mut Bencher<'_>, cells: &Board, engine: Engine, length: u128, calls: u32) {
    let advance = |life: &mut Universe| (0..calls).for_each(|_| life.advance(length).unwrap());
    bencher.iter_batched_ref(|| universe(cells, engine), advance, BatchSize::PerIteration);
}

fn tight(pattern: &Pattern) -> Board {
    pattern.window(pattern.bounds().unwrap()).unwrap()
}
