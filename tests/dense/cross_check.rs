use lifeplane::dense::{Plane, cross_check, step_markers, step_two_bits};
use lifeplane::rule::Edges;
use lifeplane::{Board, Point};

use crate::blamed;

type Rows = Vec<Vec<i32>>;

fn blinker_on_the_top_edge() -> Rows {
    vec![vec![1, 1, 1], vec![0; 3], vec![0; 3], vec![0; 3]]
}

#[test]
fn right_code_agrees_with_the_cropped_plane_and_shows_the_border_on_the_whole_one() {
    let rows = blinker_on_the_top_edge();
    assert_eq!(
        cross_check(&rows, 9, Plane::Cropped, step_markers).unwrap(),
        None
    );
    let border = cross_check(&rows, 9, Plane::Unbounded, step_two_bits);
    assert_eq!(
        border.unwrap().unwrap().to_string(),
        "at generation 1, row -1, column 1 is dead in the array and alive on the plane"
    );
    let clear_of_the_edge = [[0_u8, 1, 0]; 3];
    let verdict = cross_check(&clear_of_the_edge, 9, Plane::Unbounded, step_markers);
    assert_eq!(verdict.unwrap(), None);
}

#[test]
fn code_that_wraps_around_is_caught() {
    let wraps = |rows: &mut Rows| {
        let mut board = Board::from_rows(rows)?;
        board.set_edges(Edges::Wrap);
        board.step()?;
        board.copy_to_rows(rows)
    };
    let verdict = cross_check(&blinker_on_the_top_edge(), 9, Plane::Cropped, wraps);
    let fault = verdict.unwrap().unwrap();
    assert_eq!((fault.generation, fault.cell), (1, Point::new(0, 0)));
    assert!(fault.alive_in_array);
}

#[test]
fn a_late_fault_is_dated_and_only_found_if_reached() {
    let first_fault = |generations| {
        let mut steps = 0;
        let block = vec![vec![1, 1], vec![1, 1]];
        let verdict = cross_check(&block, generations, Plane::Cropped, |rows| {
            steps += 1;
            rows[1][0] = i32::from(steps < 7);
        });
        verdict.unwrap().map(|fault| (fault.generation, fault.cell))
    };
    assert_eq!(first_fault(6), None);
    assert_eq!(first_fault(7), Some((7, Point::new(0, 1))));
}

#[test]
fn a_step_that_spoils_the_array_is_an_error() {
    let run = |step: fn(&mut Rows)| {
        cross_check(&blinker_on_the_top_edge(), 9, Plane::Cropped, step).unwrap_err()
    };
    let marker = run(|rows| rows[1][2] = 3);
    assert_eq!(
        marker.to_string(),
        "row 1, column 2: after step 1, a cell must be 0 or 1, not 3"
    );
    assert_eq!(blamed(marker), (1, 2));
    assert_eq!(
        run(|rows| rows.truncate(2)).to_string(),
        "after step 1, the array changed its size from 3×4 to 3×2"
    );
}
