//! Tests a step function on boards of its own choosing, and reports a small one that it gets wrong.

mod boards;
mod counterexample;
mod panics;
mod shrink;

pub use counterexample::Counterexample;

use super::StepResult;
use crate::pattern::Pattern;

/// An array as the exercise has it. Those that are tried are rectangles of at least one cell.
type Rows = Vec<Vec<i32>>;

/// Tests your own function for one generation of Life in an array, and finds a small board that it
/// gets wrong, if there is one.
///
/// `step` is given an array of 0 and 1, indexed `[row][column]`, and must change it to the next
/// generation. Cells outside the array count as dead. This is LeetCode's problem 289.
///
/// ```
/// use lifeplane::dense::{check_step, step_markers};
///
/// /// Overwrites each cell at once, so later cells count neighbours that have already changed.
/// fn hasty(rows: &mut Vec<Vec<i32>>) {
///     for y in 0..rows.len() {
///         for x in 0..rows[y].len() {
///             let near = rows.iter().take(y + 2).skip(y.saturating_sub(1));
///             let block: i32 = near.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1))).sum();
///             rows[y][x] = i32::from(block == 3 || (block == 4 && rows[y][x] == 1));
///         }
///     }
/// }
///
/// assert!(check_step(step_markers).is_ok());
///
/// let wrong = check_step(hasty).unwrap_err();
/// println!("{wrong}");
/// assert_eq!(wrong.board, [[1, 1, 1]]);
/// ```
///
/// That prints:
///
/// ```text
/// on a board of 1 row and 3 columns, row 0, column 1 should be 1 but is 0
///
/// board   expected   actual
/// 1 1 1   0 1 0      0 0 0
///
/// board = [[1, 1, 1]]
/// ```
///
/// It tries every board up to 3×3, single rows and columns, and empty, full and random boards of
/// many shapes, up to 66×66 and 260 cells long. They are the same in every call, and each has at
/// least one cell. The expected results come from [`Pattern::step`]. To try a board of your own, or
/// another type of array, use [`cross_check`](super::cross_check).
///
/// # Errors
/// If `step` leaves a wrong cell or a value other than 0 and 1, changes the array's size, returns
/// an error or panics. The board is first made as small and as empty as it can be while `step`
/// still fails on it.
///
/// A panic in `step` is caught, and its message and place go into the [`Counterexample`] instead of
/// to the terminal. For that, the first call wraps the process's
/// [panic hook](std::panic::set_hook), which goes on receiving every other panic. Where panics
/// abort, as on WebAssembly, they cannot be caught. A `step` that never returns is not stopped.
#[doc(alias("check", "verify", "test_solution", "game_of_life", "leetcode"))]
pub fn check_step<S: StepResult>(
    mut step: impl FnMut(&mut Vec<Vec<i32>>) -> S,
) -> Result<(), Counterexample> {
    let mut attempt = |board: Rows| {
        let mut actual = board.clone();
        let outcome = panics::catch(|| step(&mut actual).into_result()).and_then(|returned| {
            returned.map_err(|error| format!("the step failed: {error}"))?;
            Ok(actual)
        });
        let expected = next_generation(&board);
        Counterexample::unless_right(board, expected, outcome)
    };
    match boards::all().find_map(&mut attempt) {
        Some(found) => Err(shrink::shrink(found, &mut attempt)),
        None => Ok(()),
    }
}

/// The next generation on the plane, cropped to the board.
fn next_generation(board: &Rows) -> Rows {
    let live = live_cells(board).into_iter();
    let mut plane: Pattern = live.map(|(y, x)| (x as i64, y as i64)).collect();
    plane
        .step()
        .expect("the board is far from the end of the plane");
    rows_from(board.len(), board[0].len(), |y, x| {
        plane.contains((x as i64, y as i64))
    })
}

/// The row and the column of each live cell.
fn live_cells(board: &Rows) -> Vec<(usize, usize)> {
    let places = (0..board.len()).flat_map(|y| (0..board[y].len()).map(move |x| (y, x)));
    places.filter(|&(y, x)| board[y][x] == 1).collect()
}

fn rows_from(height: usize, width: usize, is_alive: impl Fn(usize, usize) -> bool) -> Rows {
    let row = |y| (0..width).map(|x| i32::from(is_alive(y, x))).collect();
    (0..height).map(row).collect()
}
