//! Cells that fit always get in, and an edit that does not fit changes nothing.

use lifeplane::analysis::Finder;
use lifeplane::format::{Format, Loader};
use lifeplane::{Board, Engine, ErrorKind, Pattern, Rect, Result, Symmetry, Universe, patterns};

use crate::{ENGINES, on};

/// Cells that take little memory as a tree, and megabytes on tiles.
fn far_blocks() -> Pattern {
    let corners = (0..5000).map(|i| (i % 70 * 128, i / 70 * 128));
    corners
        .flat_map(|(x, y)| patterns::block().translated(x, y).unwrap())
        .collect()
}

#[test]
fn a_soup_is_pasted_into_a_tree_that_has_run() {
    let soup = Pattern::soup(1000, 1000, 0.3, 1).unwrap();
    for budget in [64 << 20, 1 << 20] {
        let mut life = on(Engine::HashLife, &patterns::gosper_gun());
        life.set_memory_budget(budget);
        life.advance(1 << 20).unwrap();
        let expected = life.to_pattern().unwrap() | &soup;
        life.paste(&soup).unwrap();
        assert!(life.memory_used() <= budget && life.to_pattern().unwrap() == expected);
    }
}

#[test]
fn what_fits_in_a_tree_is_loaded_from_any_format() {
    let (blocks, budget) = (Universe::from(far_blocks()), 256 << 10);
    for format in [
        Format::Rle,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ] {
        let text = blocks.to_text(format).unwrap();
        let loaded = Loader::new().memory_budget(budget).read(text.as_bytes());
        let loaded = loaded.unwrap().universe;
        assert!(
            loaded == blocks && loaded.memory_used() <= budget,
            "{format}"
        );
    }
}

#[test]
fn chaos_is_loaded_from_a_macrocell_file_in_the_memory_of_its_tree() {
    let soup = Universe::from(Board::soup(1024, 1024, 0.5, 1).unwrap());
    let text = soup.to_text(Format::Macrocell).unwrap();
    let loaded = Loader::new().memory_budget(256 << 10).read(text.as_bytes());
    assert_eq!(loaded.unwrap().universe, soup);
}

#[test]
fn auto_finds_the_engine_in_which_cells_fit() {
    type Way = fn(&Pattern, usize) -> Result<Universe>;
    fn limited(mut life: Universe, budget: usize) -> Universe {
        life.set_memory_budget(budget);
        life
    }
    let ways: [Way; 6] = [
        |cells, budget| {
            let mut life = limited(Universe::new(), budget);
            life.paste(cells).map(|()| life)
        },
        |cells, budget| {
            let mut life = limited(Universe::new(), budget);
            cells
                .iter()
                .try_for_each(|cell| life.insert(cell).map(drop))
                .map(|()| life)
        },
        |cells, budget| limited(Universe::new(), budget) | Universe::from(cells),
        |cells, budget| limited(cells.into(), budget).translated(0, 0),
        |cells, budget| limited(cells.into(), budget).advanced(1),
        |cells, budget| {
            let mut life = limited(on(Engine::Set, cells), budget);
            life.set_engine(Engine::Auto).map(|()| life)
        },
    ];
    let (cells, budget) = (far_blocks(), 256 << 10);
    for (number, way) in ways.into_iter().enumerate() {
        let life = way(&cells, budget).unwrap();
        assert!(
            life.memory_used() <= budget && life.to_pattern().unwrap() == cells,
            "{number}"
        );
    }
}

#[test]
fn in_any_budget_an_edit_is_done_whole_or_not_at_all() {
    type Edit = fn(&mut Universe, &Universe) -> Result<()>;
    let edits: [Edit; 8] = [
        Universe::union_with,
        Universe::xor_with,
        Universe::intersect_with,
        Universe::subtract,
        |life, _| life.fill(Rect::new(-9, 5, 300, 70)),
        |life, _| life.erase(Rect::new(-9, 5, 300, 70)),
        |life, _| {
            life.transformed(Symmetry::Rotate90)
                .map(|turned| *life = turned)
        },
        |life, _| {
            Finder::new(Pattern::from([(0, 0)]))?
                .replace_in(life, &patterns::tub())
                .map(drop)
        },
    ];
    let cells = Pattern::soup(200, 200, 0.02, 1).unwrap();
    let other = Universe::from(Pattern::soup(600, 100, 0.02, 2).unwrap());
    for (engine, edit) in ENGINES
        .into_iter()
        .flat_map(|engine| edits.map(|edit| (engine, edit)))
    {
        let mut expected = on(Engine::Set, &cells);
        edit(&mut expected, &other).unwrap();
        let outcomes = [1, 4, 8, 16, 32, 64, 128, 4096].map(|kib| {
            let mut life = on(engine, &cells);
            let held = life.memory_used();
            life.set_memory_budget(kib << 10);
            let outcome = edit(&mut life, &other).map_err(|error| error.kind());
            match outcome {
                Ok(()) => assert_eq!(life, expected),
                Err(kind) => {
                    assert!(kind == ErrorKind::OutOfMemory && life == Universe::from(&cells))
                }
            }
            assert!(
                life.memory_used() <= held.max(kib << 10),
                "{life:?} in {kib} KiB"
            );
            outcome.is_ok()
        });
        assert!(outcomes[7]);
    }
}
