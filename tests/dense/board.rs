use lifeplane::{Board, ErrorKind, Pattern, Point};

use crate::check;

#[test]
fn edits_stay_on_the_board() {
    let mut board = Board::new(3, 2).unwrap();
    assert!(board.is_empty());
    assert!(board.insert((0, 1)).unwrap() && !board.insert((0, 1)).unwrap());
    for outside in [(3, 0), (-1, 1), (0, 2), (i64::MIN, i64::MAX)] {
        assert_eq!(
            board.insert(outside).unwrap_err().kind(),
            ErrorKind::OutOfRange
        );
        assert!(!board.contains(outside) && !board.remove(outside));
    }
    assert_eq!(board.to_string(), "...\nO..");
    assert!(board.remove((0, 1)) && !board.remove((0, 1)));
    assert_eq!(board, Board::new(3, 2).unwrap());
}

#[test]
fn queries_equal_those_of_the_set() {
    fn property(sizes: (u8, u8, u8, u8), seed: u64) {
        let pair = |width: u8, height: u8, density| {
            let (width, height) = (width.into(), (height % 16).into());
            let board = Board::soup(width, height, density, seed).unwrap();
            (board, Pattern::soup(width, height, density, seed).unwrap())
        };
        let (now, now_set) = pair(sizes.0, sizes.1, 0.02);
        let (earlier, earlier_set) = pair(sizes.2, sizes.3, 0.6);
        let sorted = |cells: &Pattern| {
            let mut cells: Vec<Point> = cells.iter().collect();
            cells.sort();
            cells
        };
        assert_eq!(now.population(), now_set.len() as u64);
        assert_eq!(now.bounds(), now_set.bounds());
        assert!(now.cells().eq(sorted(&now_set)));
        assert!(
            now.births_since(&earlier)
                .eq(sorted(&(&now_set - &earlier_set)))
        );
        assert!(
            now.deaths_since(&earlier)
                .eq(sorted(&(earlier_set - now_set)))
        );
    }
    check(100, property as fn(_, _));
}

#[test]
fn oversized_boards_are_refused() {
    for (width, height) in [(65_537, 65_536), (u64::MAX, u64::MAX), (0, u64::MAX)] {
        let error = Board::new(width, height).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert!(error.to_string().contains("4294967296"), "{error}");
    }
}
