//! Memory that the system refuses is an error, after which the cells are whole and can be saved.
//!
//! Each job runs again and again, under an allocator that refuses its first large allocation and all
//! later ones, then its second and all later ones, and so on. One that cannot fail aborts the test.
//! Large arenas are mapped and not allocated, so `cli/memory.rs` covers them.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io;

use lifeplane::format::Format;
use lifeplane::{Board, Engine, ErrorKind, Pattern, Rect, Result, Universe, patterns};

/// A writer's buffer is the largest thing that is allocated without asking.
const LARGE: usize = 129 << 10;

struct Refusing;

thread_local! {
    /// The large allocations that are still granted, and those that have been refused.
    static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
    static REFUSALS: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: every request goes unchanged to the system's allocator, or fails.
unsafe impl GlobalAlloc for Refusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= LARGE {
            let Some(grants) = GRANTS.get().checked_sub(1) else {
                REFUSALS.set(REFUSALS.get() + 1);
                return std::ptr::null_mut();
            };
            GRANTS.set(grants);
        }
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Refusing = Refusing;

/// Runs `job` on copies of `start` until it has met no refusal. `expected` has the right cells for
/// wherever it has stopped.
#[track_caller]
fn refuse_in_turn(
    start: &Universe,
    job: impl Fn(&mut Universe) -> Result<()>,
    expected: impl Fn(&Universe) -> Universe,
) {
    for grants in 0.. {
        let (mut life, mut text) = (start.clone(), Vec::with_capacity(16 << 20));
        life.set_threads(1);
        REFUSALS.set(0);
        GRANTS.set(grants);
        let outcome = job(&mut life);
        let refusals = REFUSALS.get();
        // What a rescue does, while memory is still short.
        let summary = (life.population(), life.bounds());
        let saved = life.write(&mut text, Format::Rle);
        GRANTS.set(usize::MAX);

        if let Err(error) = &outcome {
            assert_eq!(error.kind(), ErrorKind::OutOfMemory, "{error}");
        }
        saved.unwrap();
        let expected = expected(&life);
        assert_eq!(summary, (expected.population(), expected.bounds()));
        let saved: Universe = str::from_utf8(&text).unwrap().parse().unwrap();
        assert!(saved == expected, "after {grants} large allocations");
        if refusals == 0 {
            return assert!(outcome.is_ok() && grants > 0, "{outcome:?}");
        }
    }
}

fn on(engine: Engine, cells: impl Into<Universe>) -> Universe {
    let mut life = cells.into();
    life.set_engine(engine).unwrap();
    life
}

/// Copies of some cells, each a little askew so that a tree shares few nodes.
fn field(cells: &Pattern, side: i64, pitch: i64) -> Pattern {
    let places =
        (0..side * side).map(|i| (i % side * pitch + i * i % 13, i / side * pitch + i % 7));
    let copies = places.flat_map(|(x, y)| cells.translated(x, y).unwrap());
    copies.collect()
}

fn runs_or_stops_whole(start: &Universe, generations: u128) {
    let tiles = on(Engine::Tiles, start);
    let expected = |life: &Universe| tiles.advanced(life.generation()).unwrap();
    refuse_in_turn(start, |life| life.advance(generations), expected);
}

#[test]
fn tiles_that_spread() {
    runs_or_stops_whole(&on(Engine::Tiles, field(&patterns::pulsar(), 45, 96)), 40);
}

#[test]
fn ships_that_are_lifted() {
    let gliders = field(&patterns::glider(), 50, 40);
    runs_or_stops_whole(&on(Engine::Tiles, &gliders), 120);
    let tree = on(Engine::HashLife, &gliders);
    refuse_in_turn(
        &tree,
        |life| life.set_engine(Engine::Tiles),
        |_| tree.clone(),
    );
}

#[test]
fn ships_that_land_for_a_new_rule() {
    let carried = on(
        Engine::Tiles,
        on(Engine::HashLife, field(&patterns::glider(), 60, 96)),
    );
    let change = |life: &mut Universe| life.set_rule("B36/S23".parse()?);
    refuse_in_turn(&carried, change, |_| carried.clone());
}

#[test]
fn a_tree_that_is_run_read_and_saved() {
    let tree = on(Engine::HashLife, field(&patterns::blinker(), 70, 300));
    let job = |life: &mut Universe| {
        life.advance(1)?;
        assert!(*life != tree && !life.is_subset(&tree));
        life.write(io::sink(), Format::Macrocell).map(drop)
    };
    refuse_in_turn(&tree, job, |life| tree.advanced(life.generation()).unwrap());
}

#[test]
fn edits_and_changes_of_engine() {
    let soup = Universe::from(Board::soup(1500, 1500, 0.02, 1).unwrap());
    let far = soup.translated(5000, 0).unwrap();
    let both = (&soup | &far).unwrap();
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
        let job = |life: &mut Universe| {
            life.set_engine(engine)?;
            life.union_with(&far)?;
            life.cropped(Rect::new(9, 9, 6000, 1400))?
                .digest()
                .map(drop)
        };
        let expected = |life: &Universe| match life.population() == soup.population() {
            true => soup.clone(),
            false => both.clone(),
        };
        refuse_in_turn(&soup, job, expected);
    }
}

#[cfg(feature = "images")]
#[test]
fn a_picture() {
    use lifeplane::render::{ImageFormat, Picture};
    let life = Universe::from(Board::soup(600, 400, 0.01, 1).unwrap());
    let draw = |life: &mut Universe| Picture::new(life).write(io::sink(), ImageFormat::Svg);
    refuse_in_turn(&life, draw, |_| life.clone());
}
