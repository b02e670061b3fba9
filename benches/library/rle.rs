//! Reading and writing RLE. Throughput is in bytes of text.

use criterion::{Criterion, Throughput};
use lifeplane::format::Format;
use lifeplane::{Engine, Universe};

use crate::{soup, universe};

pub fn rle(criterion: &mut Criterion) {
    let life = universe(&soup(1024), Engine::Auto);
    let write = || life.to_text(Format::Rle).unwrap();
    let text = write();
    let mut group = criterion.benchmark_group("rle");
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("write", |bencher| bencher.iter(write));
    group.bench_function("read", |bencher| {
        bencher.iter(|| text.parse::<Universe>().unwrap())
    });
}
