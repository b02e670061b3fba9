//! Patterns of more cells than could ever be listed, edited in a few megabytes.

use lifeplane::analysis::{Finder, Limits};
use lifeplane::{Engine, ErrorKind, Pattern, Rect, Symmetry, Universe, patterns};

use crate::{fault, on};

const GLIDERS: u128 = 1 << 36;

/// The gun is back in its first phase, of 36 cells, and each glider has five.
fn stream() -> Universe {
    let mut gun = Universe::from(patterns::gosper_gun())
        .advanced(30 * GLIDERS)
        .unwrap();
    gun.set_memory_budget(16 << 20);
    assert_eq!(gun.population(), 36 + 5 * GLIDERS);
    gun
}

fn grid_of_blocks(side: u64) -> Universe {
    let mut square = Universe::new();
    square.fill(Rect::new(0, 0, side, side)).unwrap();
    square
        .metafied(&Universe::new(), &patterns::block().into(), (3, 3))
        .unwrap()
}

#[test]
fn a_stream_is_turned_moved_and_combined() {
    let gun = stream();
    let mirrored = gun
        .transformed(Symmetry::FlipX)
        .unwrap()
        .translated(-11, 3)
        .unwrap();
    let both = (&gun | &mirrored).unwrap();
    assert_eq!(both.population(), 2 * gun.population());
    assert!(gun.is_subset(&both) && !both.is_subset(&gun) && gun.is_disjoint(&mirrored));
    assert_eq!((&both - &gun).unwrap(), mirrored);
    assert_eq!(both.cropped(gun.bounds().unwrap()).unwrap(), gun);
    assert_eq!(mirrored.digest().unwrap(), gun.digest().unwrap());
    assert_eq!((gun.advanced(30).unwrap() ^ &gun).unwrap().population(), 5);
}

#[test]
fn tiles_take_in_a_huge_tree_only_under_auto() {
    let far = patterns::block().translated(-100, 0).unwrap();
    for (engine, outcome) in [
        (Engine::Auto, None),
        (Engine::Tiles, Some(ErrorKind::OutOfMemory)),
        (Engine::Set, Some(ErrorKind::LimitExceeded)),
    ] {
        let (mut life, gun) = (on(engine, &far), stream());
        assert_eq!(
            life.union_with(&gun).err().map(|error| error.kind()),
            outcome
        );
        let filled = life.fill(Rect::new(-(1 << 61), -(1 << 61), 1 << 60, (1 << 60) + 1));
        assert_eq!(filled.err().map(|error| error.kind()), outcome);
        let added = outcome.map_or(gun.population() + (1 << 120) + (1 << 60), |_| 0);
        assert_eq!(life.population(), 4 + added);
        // Taking away needs no listing.
        life.subtract(&gun).unwrap();
        life.erase(Rect::new(i64::MIN, i64::MIN, u64::MAX, 1 << 63))
            .unwrap();
        assert_eq!(life.to_pattern().unwrap(), far);
    }
}

#[test]
fn billions_of_gliders_are_counted_and_replaced() {
    let (mut gun, gliders) = (
        stream(),
        Finder::any_phase(patterns::glider(), Limits::default()).unwrap(),
    );
    assert_eq!(gliders.count_in(&gun).unwrap(), GLIDERS);
    assert_eq!(gliders.cells_in(&gun).unwrap().population(), 5 * GLIDERS);
    assert_eq!(fault(gliders.find_in(&gun)), ErrorKind::OutOfMemory);
    assert_eq!(
        gliders.replace_in(&mut gun, &Pattern::new()).unwrap(),
        GLIDERS
    );
    assert_eq!(gun.to_pattern().unwrap(), patterns::gosper_gun());
}

#[test]
fn a_large_target_is_found_at_every_place() {
    let (mut field, finder) = (
        grid_of_blocks(300),
        Finder::new(grid_of_blocks(30)).unwrap(),
    );
    assert_eq!(finder.find_in(&field).unwrap().len(), 271 * 271);
    assert_eq!(
        finder.count_in(&grid_of_blocks(1 << 30)).unwrap(),
        ((1 << 30) - 29_u128).pow(2)
    );
    assert_eq!(
        finder.replace_in(&mut field, &patterns::block()).unwrap(),
        100
    );
    assert_eq!(field.population(), 400);
}

#[test]
fn the_components_of_a_huge_pattern_come_one_at_a_time() {
    let field = grid_of_blocks(1 << 30);
    let blocks = field.components(1).take(10_000).map(Result::unwrap);
    assert_eq!(
        blocks
            .filter(|cells| cells.is_translation_of(&patterns::block()))
            .count(),
        10_000
    );
    let mut field = field.clone();
    field.set_memory_budget(1 << 20);
    let whole: Vec<_> = field.components(2).map(fault).collect();
    assert_eq!(whole, [ErrorKind::OutOfMemory]);
}

#[test]
fn tiles_of_a_power_of_two_only_rename_nodes() {
    // Chaos in a pitch of 256 is one tile in memory, and in a pitch of 257 a tile for every cell.
    let tile = Universe::from(Pattern::soup(256, 256, 0.5, 1).unwrap());
    let mut cells = Universe::from(Pattern::soup(64, 64, 0.5, 2).unwrap());
    cells.set_memory_budget(1 << 20);
    let metafied = |pitch| cells.metafied(&Universe::new(), &tile, (pitch, pitch));
    assert_eq!(
        metafied(256).unwrap().population(),
        cells.population() * tile.population()
    );
    assert_eq!(fault(metafied(257)), ErrorKind::OutOfMemory);
}

#[test]
fn a_rectangle_of_a_huge_pattern_is_counted_and_listed() {
    // Of every three columns and rows, the first two are alive.
    let blocks = grid_of_blocks(1 << 40);
    let area = Rect::new(1, 2, 3 << 38, (3 << 30) + 2);
    assert_eq!(blocks.population_in(area), (2 << 38) * ((2 << 30) + 1));
    let is_right = |cell: lifeplane::Point| area.contains(cell) && cell.x % 3 < 2 && cell.y % 3 < 2;
    assert_eq!(
        blocks
            .cells_in(area)
            .take(999)
            .filter(|&cell| is_right(cell))
            .count(),
        999
    );

    let alley = Rect::new(3002, i64::MIN, 1, u64::MAX);
    assert_eq!(
        (blocks.population_in(alley), blocks.cells_in(alley).next()),
        (0, None)
    );
    let everything = Rect::new(i64::MIN, i64::MIN, u64::MAX, u64::MAX);
    assert_eq!(blocks.population_in(everything), 4 << 80);
}
