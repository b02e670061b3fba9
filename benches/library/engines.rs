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

/// What is at rest or in flight is to cost nothing: the times of each pair should be alike.
pub fn idle(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("idle");
    let mut time = |name: &str, cells: &Pattern, warm_up: u128, call: &dyn Fn(&mut Universe)| {
        let mut life = Universe::from(cells);
        life.set_engine(Engine::Tiles).unwrap();
        life.advance(warm_up).unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| call(&mut life)));
    };
    let blocks = |side: i64| -> Pattern {
        let corners = (0..side * side).map(|i| (i % side * 50, i / side * 50));
        corners
            .flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)])
            .collect()
    };
    for length in [96, 100] {
        time(
            &format!("90000-blocks/{length}"),
            &blocks(300),
            96,
            &|life| life.advance(length).unwrap(),
        );
    }
    for side in [10, 500] {
        let cells = blocks(side) | patterns::pulsar().translated(-80, -80).unwrap();
        time(
            &format!("pulsar/{}-blocks", side * side),
            &cells,
            96,
            &|life| life.advance(96).unwrap(),
        );
    }
    let ash = Pattern::soup(2048, 2048, 0.5, 1).unwrap();
    time("ash/step", &ash, 30_000, &|life| life.step().unwrap());
    time("ash/step-population-bounds", &ash, 30_000, &|life| {
        life.step().unwrap();
        std::hint::black_box((life.population(), life.bounds()));
    });
    for generation in [3000, 300_000] {
        let mut life = Universe::from(patterns::gosper_gun());
        life.set_engine(Engine::Tiles).unwrap();
        life.advance(generation).unwrap();
        let steps = |life: &mut Universe| (0..1200).for_each(|_| life.step().unwrap());
        group.bench_function(format!("1200-steps-of-a-gun/{generation}"), |bencher| {
            bencher.iter_batched_ref(|| life.clone(), steps, BatchSize::PerIteration);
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
