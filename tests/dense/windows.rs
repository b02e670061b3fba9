use lifeplane::limits::MAX_COORDINATE;
use lifeplane::{Board, Engine, ErrorKind, Pattern, Rect, Universe};

use crate::check;

fn on_each_engine() -> impl Iterator<Item = Universe> {
    [Engine::Set, Engine::Tiles, Engine::HashLife]
        .into_iter()
        .map(|engine| {
            let mut life = Universe::new();
            life.set_engine(engine).unwrap();
            life
        })
}

#[test]
fn boards_go_in_and_come_out_at_any_offset() {
    fn property(place: (i64, i64), view: (i8, i8, u8, u8), seed: u64) {
        let (x, y) = (place.0 / 4, place.1 / 4);
        let board = Board::soup(seed % 150, seed % 71, 0.3, seed).unwrap();
        let cells = Pattern::soup(seed % 150, seed % 71, 0.3, seed).unwrap();
        let cells = cells.translated(x, y).unwrap();
        let corner = (x + i64::from(view.0), y + i64::from(view.1 / 2));
        let area = Rect::new(corner.0, corner.1, view.2.into(), view.3.into());
        let expected = cells.window(area).unwrap();
        assert_eq!(expected.to_pattern(corner).unwrap(), cells.cropped(area));
        for mut life in on_each_engine() {
            life.paste_board(&board, (x, y)).unwrap();
            assert_eq!(life.to_pattern().unwrap(), cells);
            let mut reused = board.clone();
            life.window_into(area, &mut reused).unwrap();
            assert_eq!(reused, expected);
        }
    }
    check(60, property as fn(_, _, _));
}

#[test]
fn the_ends_of_the_plane_hold() {
    let full = Board::soup(70, 70, 1.0, 0).unwrap();
    let last_fit = MAX_COORDINATE - 69;
    for mut life in on_each_engine() {
        for corner in [(last_fit + 1, 0), (0, last_fit + 1), (i64::MAX, i64::MIN)] {
            let error = life.paste_board(&full, corner).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::OutOfRange);
            assert!(life.is_empty() && full.to_pattern(corner).is_err());
        }
        for corner in [-MAX_COORDINATE, last_fit] {
            life.paste_board(&full, (corner, corner)).unwrap();
            let around = life.window(Rect::new(corner - 9, corner - 9, 99, 99));
            assert_eq!(around.unwrap().bounds(), Some(Rect::new(9, 9, 70, 70)));
        }
        for corner in [i64::MIN, i64::MAX] {
            assert!(
                life.window(Rect::new(corner, corner, 9, 9))
                    .unwrap()
                    .is_empty()
            );
        }
    }
}

#[test]
fn an_oversized_window_is_refused_and_the_board_kept() {
    let mut board = Board::soup(5, 5, 1.0, 0).unwrap();
    let outcome = Universe::new().window_into(Rect::new(0, 0, 1 << 40, 1), &mut board);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::LimitExceeded);
    assert_eq!(board.population(), 25);
}

#[test]
fn a_board_that_overhangs_a_finite_grid_changes_nothing() {
    let mut life = Universe::new();
    life.set_rule("B3/S23:P100,100".parse().unwrap()).unwrap();
    let full = Board::soup(100, 100, 1.0, 0).unwrap();
    let error = life.paste_board(&full, (-50, -49)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfRange);
    assert!(life.is_empty());
    life.paste_board(&full, (-50, -50)).unwrap();
    assert_eq!(life.window(Rect::new(-50, -50, 100, 100)).unwrap(), full);
}
