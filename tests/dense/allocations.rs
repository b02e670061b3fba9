//! What promises to allocate nothing, under an allocator that counts.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use lifeplane::dense::{step_markers, step_two_bits};
use lifeplane::render::{Camera, Theme, Zoom};
use lifeplane::{Board, Engine, Rect, Universe};

struct Counting;

thread_local! {
    // Tests run side by side, each on its own thread.
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.set(BYTES.get() + layout.size());
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bytes_allocated<T>(work: impl FnOnce() -> lifeplane::Result<T>) -> usize {
    let before = BYTES.get();
    black_box(work().unwrap());
    BYTES.get() - before
}

fn soup() -> Board {
    Board::soup(100, 70, 0.4, 3).unwrap()
}

#[test]
fn the_in_place_functions_allocate_nothing() {
    let mut rows: Vec<Vec<i32>> = soup().to_rows().unwrap();
    assert!(bytes_allocated(|| Ok(rows.clone())) >= 4 * 100 * 70);
    assert_eq!(bytes_allocated(|| step_markers(&mut rows)), 0);
    assert_eq!(bytes_allocated(|| step_two_bits(&mut rows)), 0);
}

#[test]
fn reused_buffers_allocate_nothing() {
    let (mut board, other) = (soup(), Board::soup(100, 70, 0.4, 4).unwrap());
    let (mut rows, mut flat) = (vec![[0_u8; 100]; 70], vec![false; 7000]);
    let bytes = bytes_allocated(|| {
        board.copy_to_rows(&mut rows)?;
        board.copy_from_rows(&rows)?;
        board.copy_to_flat(&mut flat)?;
        board.copy_from_flat(&flat)?;
        Ok(board.births_since(&other).count() + board.deaths_since(&other).count())
    });
    assert_eq!(bytes, 0);
}

#[test]
fn a_reused_window_or_frame_allocates_nothing_on_any_engine() {
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife, Engine::Auto] {
        let (mut life, mut view) = (Universe::new(), soup());
        life.set_engine(engine).unwrap();
        life.paste_board(&view, (-20, -20)).unwrap();
        life.advance(9).unwrap();
        for area in [Rect::new(3, 4, 10, 10), Rect::new(-50, -50, 70, 100)] {
            assert_eq!(bytes_allocated(|| life.window_into(area, &mut view)), 0);
            assert!(!view.is_empty());
        }
        for zoom in [Zoom::In(6), Zoom::Out(16)] {
            let (camera, mut frame) = (Camera::centered((0, 0), 9, 9, zoom), [0; 4 * 81]);
            let draw = || camera?.draw(&life, Theme::Dark, &mut frame);
            assert_eq!(bytes_allocated(draw), 0);
        }
    }
}

#[test]
fn a_board_takes_a_bit_a_cell_in_any_shape() {
    for (width, height) in [(1, 1 << 20), (1 << 20, 1), (1 << 10, 1 << 10)] {
        let bytes = bytes_allocated(|| Board::soup(width, height, 0.5, 1)?.step());
        assert!(bytes < 2 * (1 << 17) + 100, "{width}×{height}: {bytes}");
    }
}

#[test]
fn undo_copies_tiles_into_the_memory_that_is_there() {
    let earlier = Universe::from(Board::soup(300, 300, 0.4, 3).unwrap());
    let mut life = earlier.advanced(8).unwrap();
    let cloned = bytes_allocated(|| Ok(earlier.clone()));
    let undone = bytes_allocated(|| {
        life.clone_from(&earlier);
        Ok(())
    });
    assert!(
        undone < cloned / 5 && life == earlier,
        "{undone} of {cloned}"
    );
}
