//! What a game does in each frame: draw, read the cells in view, and undo.

use criterion::Criterion;
use lifeplane::render::{Camera, Theme, Zoom};
use lifeplane::{Engine, Rect, Universe, patterns};

use crate::{soup, universe};

pub fn frames(criterion: &mut Criterion) {
    let (life, mut frame) = (
        universe(&soup(4096), Engine::Tiles),
        vec![0; 4 * 1920 * 1080],
    );
    let mut group = criterion.benchmark_group("frame");
    for zoom in [Zoom::In(8), Zoom::In(1), Zoom::Out(2), Zoom::Out(16)] {
        let camera = Camera::centered((2048, 2048), 1920, 1080, zoom).unwrap();
        group.bench_function(format!("{zoom:?}"), |bencher| {
            bencher.iter(|| camera.draw(&life, Theme::Dark, &mut frame).unwrap());
        });
    }
}

pub fn areas(criterion: &mut Criterion) {
    let gun = Universe::from(patterns::gosper_gun());
    let mut group = criterion.benchmark_group("area");
    for (name, life) in [
        ("soup", universe(&soup(4096), Engine::Tiles)),
        ("stream", gun.advanced(1 << 40).unwrap()),
    ] {
        group.bench_function(format!("cells-in-{name}"), |bencher| {
            bencher.iter(|| life.cells_in(Rect::new(999, 999, 240, 135)).count());
        });
        group.bench_function(format!("population-in-{name}"), |bencher| {
            bencher.iter(|| life.population_in(Rect::new(999, 999, 1 << 37, 1 << 36)));
        });
    }
}

pub fn undo(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("undo");
    for (engine, side, generations) in [(Engine::Tiles, 4096, 0), (Engine::HashLife, 64, 1024)] {
        let earlier = universe(&soup(side), engine);
        let mut life = earlier.clone();
        group.bench_function(format!("clone-{engine}"), |bencher| {
            bencher.iter(|| earlier.clone().advance(generations).unwrap());
        });
        group.bench_function(format!("clone-from-{engine}"), |bencher| {
            bencher.iter(|| {
                life.clone_from(&earlier);
                life.advance(generations).unwrap();
            });
        });
    }
}
