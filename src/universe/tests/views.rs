//! Every view, of the states that random scripts seldom reach.

use super::{assert_looks_like, evolved, formation, repeatable};
use crate::analysis::{Limits, identify, settle};
use crate::engine::{Scattered, Storage};
use crate::{Engine, Pattern, Rect, Universe, patterns};

fn scattered(cells: &Pattern, seed: u64) -> Universe {
    Universe::new().with_cells(Storage::Scattered(Scattered::new(cells.clone(), seed)))
}

#[test]
fn patches_may_overlap_and_come_in_any_order() {
    for seed in 0..24 {
        let soup = Pattern::soup(20 + 9 * seed, 70, 0.02 * (1 + seed % 5 * 9) as f64, seed);
        let cells = soup.unwrap().translated(-90, -30).unwrap() | formation(&patterns::lwss(), 5);
        assert_looks_like(&scattered(&cells, seed), &cells);
    }
    assert_looks_like(&scattered(&Pattern::new(), 0), &Pattern::new());
}

#[test]
fn the_dead_cells_of_a_patch_may_lie_off_the_plane() {
    let plane = Rect::PLANE;
    for (seed, corner) in (0..8).zip([plane.top_left(), plane.bottom_right()].repeat(4)) {
        let [x, y] = [corner.x, corner.y].map(|at| at.min(plane.bottom_right().x - 39));
        let cells = Pattern::soup(40, 40, 0.5, seed).unwrap().translated(x, y);
        let cells = cells.unwrap();
        assert_looks_like(&scattered(&cells, seed), &cells);
    }
}

#[test]
fn analysis_does_not_depend_on_the_patches() {
    let fleet = formation(&patterns::lwss(), 6);
    for cells in [patterns::pulsar(), patterns::r_pentomino(), fleet] {
        let (plain, scattered) = (Universe::from(&cells), scattered(&cells, 1));
        let [theirs, ours] = [plain, scattered].map(|life| {
            let limits = Limits::default();
            (
                identify(&life, limits).unwrap(),
                settle(&life, limits).unwrap(),
            )
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn ships_that_fly_abreast_are_saved_where_they_are() {
    let ship: Pattern = "bo2bo$o$o3bo$4o!".parse().unwrap();
    let row = (0..16).fold(Pattern::new(), |row, i| {
        row | ship.translated(12 * i, 0).unwrap()
    });
    let mut life = repeatable(&row);
    life.set_engine(Engine::HashLife).unwrap();
    life.set_engine(Engine::Tiles).unwrap();
    for generation in 0..48 {
        assert_looks_like(&life, &evolved(&row, generation));
        life.step().unwrap();
    }
    let Storage::Tiles(tiles) = &life.cells else {
        panic!("{life:?}");
    };
    assert_eq!(tiles.size().ships, 16);
}
