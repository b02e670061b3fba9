use lifeplane::{Board, ErrorKind, Pattern};

use crate::{blamed, check};

#[test]
fn rows_are_y_and_columns_are_x() {
    let board = Board::from_rows(&[[0, 1, 0], [0, 0, 1]]).unwrap();
    assert_eq!((board.width(), board.height()), (3, 2));
    let placed = board.to_pattern((10, -1)).unwrap();
    assert_eq!(placed, Pattern::from([(11, -1), (12, 0)]));
}

#[test]
fn nested_and_flat_arrays_hold_the_cells_of_the_board() {
    fn property(width: u8, height: u8, seed: u64) {
        let (width, height) = (u64::from(width), u64::from(height % 9) + 1);
        let board = Board::soup(width, height, 0.5, seed).unwrap();
        let cells = Pattern::soup(width, height, 0.5, seed).unwrap();
        let row = |y| (0..width as i64).map(|x| cells.contains((x, y))).collect();
        let rows: Vec<Vec<bool>> = (0..height as i64).map(row).collect();
        let flat: Vec<i64> = rows.concat().into_iter().map(i64::from).collect();

        assert_eq!(board.to_rows::<bool>().unwrap(), rows);
        assert_eq!(board.to_flat::<i64>().unwrap(), flat);
        assert_eq!(Board::from_rows(&rows).unwrap(), board);
        assert_eq!(Board::from_flat(width, height, &flat).unwrap(), board);

        let full = Board::soup(width, height, 1.0, 0).unwrap();
        let (mut nested, mut single) = (full.clone(), full.clone());
        nested.copy_from_rows(&rows).unwrap();
        single.copy_from_flat(&flat).unwrap();
        assert_eq!([&nested, &single], [&board; 2]);

        let mut reused = (full.to_rows().unwrap(), vec![7; flat.len()]);
        board.copy_to_rows(&mut reused.0).unwrap();
        board.copy_to_flat(&mut reused.1).unwrap();
        assert_eq!(reused, (rows, flat));
    }
    check(100, property as fn(_, _, _));
}

#[test]
fn a_bad_array_is_named_and_changes_nothing() {
    let start = Board::from_rows(&[[1, 0, 1], [0, 1, 1]]).unwrap();
    let mut board = start.clone();
    let errors = [
        board.copy_from_rows(&[[0, 0, 0], [0, 0, 256]]),
        board.copy_from_flat(&[0, 0, 0, 0, 0, -1]),
        board.copy_from_rows(&[vec![0; 3], vec![0; 2]]),
    ];
    assert_eq!(errors.map(|e| blamed(e.unwrap_err())), [(1, 2); 3]);
    assert!(board.copy_from_rows(&[[0; 3]]).is_err());
    assert!(board.copy_from_flat(&[0; 7]).is_err());
    assert_eq!(board, start);

    let mut ragged = [vec![9; 3], vec![9; 4]];
    assert_eq!(blamed(board.copy_to_rows(&mut ragged).unwrap_err()), (1, 3));
    assert_eq!(ragged.concat(), [9; 7]);
    assert!(board.copy_to_flat(&mut [0; 5]).is_err());
}

#[test]
fn sizes_are_checked_before_memory_is_taken() {
    let short = Board::from_flat(u64::MAX, u64::MAX, &[0]).unwrap_err();
    assert_eq!(short.kind(), ErrorKind::InvalidInput);
    let endless = Board::new(0, 1 << 32).unwrap().to_rows::<u8>().unwrap_err();
    assert_eq!(endless.kind(), ErrorKind::LimitExceeded);
}

#[test]
fn a_stray_value_deep_in_a_flat_array_is_placed() {
    let mut cells = vec![1_u8; 100 * 70];
    cells[100 * 61 + 3] = 7;
    let error = lifeplane::Board::from_flat(100, 70, &cells).unwrap_err();
    assert_eq!(
        error.place(),
        Some(lifeplane::Place::Array { row: 61, column: 3 })
    );
}
