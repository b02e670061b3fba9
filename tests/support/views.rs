//! Every way to look at a universe, against the cells that it should hold.
//!
//! A universe has several *states* (a set, tiles, ships in flight, a tree, a finite grid, birth on 0)
//! and several *views*. A fault can hide in any pair that no test tries. So the properties and the
//! fuzzer all end in [`assert_looks_like`], and a view that is added here meets every state.
//!
//! This uses only the public API, so that the library's own tests, those in `tests/` and the fuzzer
//! can each include it.

use std::collections::HashMap;

use lifeplane::analysis::Finder;
use lifeplane::format::{Format, Loader};
use lifeplane::render::{Camera, TextStyle, Theme, Viewport, Zoom, text};
use lifeplane::{Engine, Pattern, Point, Rect, Symmetry, Universe, patterns};

/// The views that have an entry for each cell are tried on no more than this.
const LARGEST_SIDE: u64 = 400;

/// The views that are quick enough to follow every step of a test.
#[track_caller]
pub fn assert_holds(life: &Universe, expected: &Pattern) {
    assert_eq!(life.population(), expected.len() as u128, "{life:?}");
    assert_eq!(life.is_empty(), expected.is_empty(), "{life:?}");
    assert_eq!(life.bounds(), expected.bounds(), "{life:?}");
    assert_eq!(life.cells().count(), expected.len(), "{life:?}");
    assert!(life.to_pattern().unwrap() == *expected, "{life:?}");
    assert!(expected.iter().all(|cell| life.contains(cell)), "{life:?}");
}

/// Every view. The memory budget must leave room for a copy of the cells in any engine.
#[track_caller]
pub fn assert_looks_like(life: &Universe, expected: &Pattern) {
    assert_holds(life, expected);
    let mut cells: Vec<Point> = expected.iter().collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    // One corner is a live cell from the middle, so the sides of the area cut through the pattern.
    let Point { x, y } = cells.get(cells.len() / 2).copied().unwrap_or_default();
    let cut = Rect::new(x - 70, y, 71, 90);
    let whole = expected.bounds().filter(|&bounds| is_small(bounds));
    for area in [cut].into_iter().chain(whole) {
        windows(life, expected, area);
        densities(life, expected, area);
    }
    for area in [
        cut,
        cut.expanded(1 << 40),
        Rect::new(x, y - (1 << 40), 1, 1 << 41),
    ] {
        areas(life, expected, area);
    }
    frames(life, expected, Point { x, y });
    files(life, expected, &cells);
    comparisons(life, expected);
    edits(life, expected, cut);
    searches(life, expected);
}

fn is_small(area: Rect) -> bool {
    area.width().max(area.height()) <= LARGEST_SIDE
}

fn on(engine: Engine, cells: &Pattern) -> Universe {
    let mut life = Universe::from(cells);
    life.set_engine(engine).unwrap();
    life
}

#[track_caller]
fn windows(life: &Universe, expected: &Pattern, area: Rect) {
    let window = life.window(area).unwrap().to_pattern(area.top_left());
    assert!(window.unwrap() == expected.cropped(area), "{life:?}");
}

#[track_caller]
fn areas(life: &Universe, expected: &Pattern, area: Rect) {
    let inside = expected.cropped(area);
    let listed: Vec<Point> = life.cells_in(area).collect();
    assert_eq!(listed.len(), inside.len(), "{area} of {life:?}");
    assert!(Pattern::from_iter(listed) == inside, "{area} of {life:?}");
    assert_eq!(life.population_in(area), inside.len() as u128, "{life:?}");
}

#[track_caller]
fn frames(life: &Universe, expected: &Pattern, center: Point) {
    const WIDTH: usize = 24;
    const HEIGHT: usize = 17;
    for (zoom, side) in [(Zoom::In(1), 1), (Zoom::Out(3), 3), (Zoom::Out(32), 32)] {
        let camera = Camera::centered(center, WIDTH, HEIGHT, zoom).unwrap();
        let (mut counts, mut frame) = ([0.0; WIDTH * HEIGHT], [7; 4 * WIDTH * HEIGHT]);
        for (x, y) in expected.iter().filter_map(|cell| camera.pixel_at(cell)) {
            counts[y * WIDTH + x] += 1.0;
        }
        let colors = counts.map(|count| {
            let [red, green, blue] = Theme::Dark.color(count / (side * side) as f64, side);
            [red, green, blue, 255]
        });
        camera.draw(life, Theme::Dark, &mut frame).unwrap();
        assert!(frame == colors.as_flattened(), "{zoom:?} of {life:?}");
    }
}

#[track_caller]
fn densities(life: &Universe, expected: &Pattern, area: Rect) {
    for side in [1, 7, 64] {
        let view = Viewport::new(area, side).unwrap();
        let mut counts = vec![0.0; view.width() * view.height()];
        for (column, row) in expected.iter().filter_map(|cell| view.pixel_at(cell)) {
            counts[row * view.width() + column] += 1.0;
        }
        let shares: Vec<f64> = counts.iter().map(|n| n / (side * side) as f64).collect();
        view.read_densities(life, &mut counts).unwrap();
        assert!(counts == shares, "{side} cells a pixel of {life:?}");

        let drawn = text(life, view, TextStyle::Plain);
        let lit = drawn.lines().flat_map(str::chars).map(|mark| mark == 'O');
        assert!(lit.eq(shares.iter().map(|&share| share > 0.0)), "{life:?}");
    }
    #[cfg(feature = "images")]
    if area.area() < 10_000 {
        use lifeplane::render::{ImageFormat, Picture};
        let mut plain = on(Engine::Set, expected);
        *plain.metadata_mut() = life.metadata().clone();
        for format in [ImageFormat::Png, ImageFormat::Svg] {
            let [ours, theirs] = [life, &plain].map(|life| {
                let (picture, mut bytes) = (Picture::new(life).window(area), Vec::new());
                picture.zoom(Zoom::In(1)).write(&mut bytes, format).unwrap();
                bytes
            });
            assert!(ours == theirs, "{format} of {life:?}");
        }
    }
}

#[track_caller]
fn files(life: &Universe, expected: &Pattern, in_reading_order: &[Point]) {
    let saved = |format| {
        let mut bytes = Vec::new();
        life.write(&mut bytes, format).unwrap();
        let loaded = Loader::new().format(format).read(&bytes[..]);
        loaded.unwrap().universe
    };
    let history = (!life.rule().next_state(0)).then_some(Format::History);
    for format in [Format::Rle, Format::Macrocell, Format::Life105]
        .into_iter()
        .chain(history)
    {
        let copy = saved(format);
        assert!(
            copy.to_pattern().unwrap() == *expected,
            "{format}: {life:?}"
        );
        assert_eq!(copy.rule(), life.rule(), "{format}");
        assert!(format == Format::Life105 || copy.generation() == life.generation());
    }
    let lines = in_reading_order
        .iter()
        .map(|Point { x, y }| format!("{x} {y}"));
    let list = life.to_text(Format::Life106).unwrap();
    assert!(list.lines().skip(1).eq(lines), "{life:?}");

    let placeless = match expected.bounds() {
        Some(bounds) if is_small(bounds) => &[
            Format::PlainRle,
            Format::Plaintext,
            Format::Csv,
            Format::Json,
            Format::Npy,
        ][..],
        _ => &[],
    };
    for &format in placeless {
        let copy = saved(format).to_pattern().unwrap();
        assert!(copy.is_translation_of(expected), "{format}: {life:?}");
    }
}

#[track_caller]
fn comparisons(life: &Universe, expected: &Pattern) {
    let mut fewer = expected.clone();
    let has_fewer = expected.iter().max().is_some_and(|cell| fewer.remove(cell));
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
        let (same, fewer) = (on(engine, expected), on(engine, &fewer));
        assert!(*life == same, "{engine}: {life:?}");
        assert!(same == *life, "{engine}: {life:?}");
        assert!(fewer.is_subset(life), "{engine}: {life:?}");
        assert_eq!(life.is_subset(&fewer), !has_fewer, "{engine}: {life:?}");
        assert_eq!(life.is_disjoint(&same), expected.is_empty(), "{life:?}");
    }
    let digest = on(Engine::Set, expected).digest().ok();
    assert_eq!(life.digest().ok(), digest, "{life:?}");
}

/// The universe as the input of each kind of edit.
#[track_caller]
fn edits(life: &Universe, expected: &Pattern, area: Rect) {
    let cells = |life: lifeplane::Result<Universe>| life.unwrap().to_pattern().unwrap();
    let inside = expected.cropped(area);
    assert!(cells(life.cropped(area)) == inside, "{life:?}");
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
        let part = on(engine, &inside);
        assert!(cells(&part | life) == *expected, "{engine}: {life:?}");
        assert!(cells(&part ^ life) == expected - &inside, "{life:?}");
        assert!(cells(&part & life) == inside, "{engine}: {life:?}");
        assert!(cells(life - &part) == expected - &inside, "{life:?}");

        let mut copy = life.clone();
        copy.set_engine(engine).unwrap();
        assert!(cells(Ok(copy)) == *expected, "{engine}: {life:?}");

        let mut reused = part;
        reused.clone_from(life);
        assert!(cells(Ok(reused)) == *expected, "{engine}: {life:?}");
    }
    // A finite grid may refuse the results of these.
    if life.rule().grid().is_none() {
        let turned = expected.transformed(Symmetry::Rotate90).unwrap();
        assert!(
            cells(life.transformed(Symmetry::Rotate90)) == turned,
            "{life:?}"
        );
        if let Ok(moved) = expected.translated(-37, 5) {
            assert!(cells(life.translated(-37, 5)) == moved, "{life:?}");
        }
        let dot = Universe::from(Pattern::from([(0, 0)]));
        let same = life.metafied(&Universe::new(), &dot, (1, 1));
        assert!(cells(same) == *expected, "{life:?}");
    }
}

#[track_caller]
fn searches(life: &Universe, expected: &Pattern) {
    let mut component_of = HashMap::new();
    for (number, component) in life.components(1).enumerate() {
        for cell in component.unwrap() {
            assert!(component_of.insert(cell, number).is_none(), "{life:?}");
        }
    }
    assert_eq!(component_of.len(), expected.len(), "{life:?}");
    for Point { x, y } in expected {
        let near = [(1, 0), (-1, 1), (0, 1), (1, 1)].map(|(dx, dy)| Point::new(x + dx, y + dy));
        let mut numbers = near.iter().filter_map(|cell| component_of.get(cell));
        let own = &component_of[&Point::new(x, y)];
        assert!(numbers.all(|number| number == own), "{life:?}");
    }
    let finder = Finder::new(patterns::lwss()).unwrap();
    let found = finder.find_in(life).unwrap();
    assert_eq!(found, finder.find(expected), "{life:?}");
}
