use lifeplane::dense::{step_markers, step_two_bits};
use lifeplane::{Board, Pattern, Result};

use crate::{blamed, check};

type Step = fn(&mut Vec<Vec<i32>>) -> Result<()>;

const BOTH: [Step; 2] = [step_markers, step_two_bits];

#[test]
fn both_equal_the_cropped_plane() {
    fn property(width: u8, height: u8, seed: u64) {
        let board = Board::soup((width % 14).into(), (height % 14).into(), 0.4, seed).unwrap();
        for step in BOTH {
            let mut rows = board.to_rows().unwrap();
            let mut plane: Pattern = board.cells().collect();
            for _ in 0..5 {
                step(&mut rows).unwrap();
                plane.step().unwrap();
                plane = plane.cropped(board.rect());
                let expected = plane.window(board.rect()).unwrap();
                assert_eq!(rows, expected.to_rows::<i32>().unwrap());
            }
        }
    }
    check(200, property as fn(_, _, _));
}

#[test]
fn the_thinnest_boards_work() {
    let column = |cells: [i32; 3]| cells.map(|cell| vec![cell]).to_vec();
    for step in BOTH {
        for (mut rows, expected) in [
            (vec![], vec![]),
            (vec![vec![], vec![]], vec![vec![], vec![]]),
            (vec![vec![1]], vec![vec![0]]),
            (vec![vec![1, 1, 1, 1]], vec![vec![0, 1, 1, 0]]),
            (column([1, 1, 1]), column([0, 1, 0])),
        ] {
            step(&mut rows).unwrap();
            assert_eq!(rows, expected);
        }
    }
}

#[test]
fn fixed_arrays_slices_and_bytes_work() {
    let mut fixed = [[0_u8, 1, 0]; 3];
    step_markers(&mut fixed).unwrap();
    assert_eq!(fixed, [[0; 3], [1; 3], [0; 3]]);
    step_two_bits(&mut fixed[..]).unwrap();
    assert_eq!(fixed, [[0, 1, 0]; 3]);

    let mut flat = [1_i8, 1, 1, 0];
    let mut rows: Vec<&mut [i8]> = flat.chunks_mut(2).collect();
    step_markers(&mut rows).unwrap();
    assert_eq!(flat, [1; 4]);
}

#[test]
fn a_bad_array_is_named_and_left_untouched() {
    for step in BOTH {
        for (last_row, column) in [
            (vec![1, 1], 2),
            (vec![1, 1, 1, 1], 3),
            (vec![], 0),
            (vec![0, 2, 0], 1),
            (vec![-1, 0, 0], 0),
            (vec![0, 0, 257], 2),
        ] {
            let start = vec![vec![1, 1, 1], vec![1, 0, 0], last_row];
            let mut rows = start.clone();
            assert_eq!(blamed(step(&mut rows).unwrap_err()), (2, column));
            assert_eq!(rows, start);
        }
    }
    assert_eq!(
        step_markers(&mut [[0, 7]]).unwrap_err().to_string(),
        "row 0, column 1: a cell must be 0 or 1, not 7"
    );
}
