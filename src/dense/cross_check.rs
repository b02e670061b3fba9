//! Runs an array beside the hash-set reference, and finds where they part.

use std::fmt;

use super::Board;
use super::array::Cell;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::Point;

/// What [`cross_check`] compares an array with, and so the question that it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plane {
    /// The plane is cropped to the array after every step: "is this array code right?"
    Cropped,
    /// The plane is left whole: "when did the border first change the outcome?" With right code,
    /// the first difference is a cell born just outside the array.
    Unbounded,
}

/// The first cell on which an array and the plane disagree, from [`cross_check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Difference {
    /// The number of steps taken, from 1.
    pub generation: u128,
    /// The first differing cell in reading order: x is the column and y the row.
    pub cell: Point,
    /// Whether the cell is alive in the array. On the plane it is the opposite.
    pub alive_in_array: bool,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (generation, Point { x, y }) = (self.generation, self.cell);
        let (in_array, on_plane) = match self.alive_in_array {
            true => ("alive", "dead"),
            false => ("dead", "alive"),
        };
        write!(
            f,
            "at generation {generation}, row {y}, column {x} is {in_array} in the array and \
             {on_plane} on the plane"
        )
    }
}

/// What a step function may return to [`cross_check`] and [`check_step`](super::check_step): `()`
/// or this crate's `Result<()>`.
///
/// The trait is sealed.
pub trait StepResult: sealed::StepResult {}

impl StepResult for () {}
impl StepResult for Result<()> {}
#[doc(hidden)]
impl StepResult for sealed::Never {}

mod sealed {
    use crate::error::Result;

    pub trait StepResult {
        fn into_result(self) -> Result<()>;
    }

    impl StepResult for () {
        fn into_result(self) -> Result<()> {
            Ok(())
        }
    }

    impl StepResult for Result<()> {
        fn into_result(self) -> Result<()> {
            self
        }
    }

    /// The type `!`, which `|rows| todo!()` returns. Stable Rust names it only as a return type.
    pub type Never = <fn() -> ! as Function>::Output;

    pub trait Function {
        type Output;
    }

    impl<T> Function for fn() -> T {
        type Output = T;
    }

    impl StepResult for Never {
        fn into_result(self) -> Result<()> {
            self
        }
    }
}

/// Runs a copy of `array` under `step`, beside the same cells on the plane under Life, and gives
/// the first difference, or `None` if they agree for all the generations.
///
/// `step` is [`step_markers`](super::step_markers), [`step_two_bits`](super::step_two_bits), or
/// your own function. To have the boards chosen for you, use [`check_step`](super::check_step).
///
/// ```
/// use lifeplane::dense::{Plane, cross_check, step_markers};
///
/// let glider = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
/// assert_eq!(cross_check(&glider, 20, Plane::Cropped, step_markers)?, None);
///
/// let border = cross_check(&glider, 20, Plane::Unbounded, step_markers)?.unwrap();
/// assert_eq!((border.generation, border.cell), (3, (3, 2).into()));
///
/// fn lazy(_: &mut Vec<Vec<i32>>) {}
/// let fault = cross_check(&glider, 20, Plane::Cropped, lazy)?.unwrap();
/// assert_eq!(fault.generation, 1);
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// If the array is ragged or holds a value other than 0 or 1, at the start or after a step, if a
/// step changes its size, or if a step fails.
pub fn cross_check<A, R, T, S>(
    array: &A,
    generations: u128,
    plane: Plane,
    mut step: impl FnMut(&mut A) -> S,
) -> Result<Option<Difference>>
where
    A: AsRef<[R]> + Clone,
    R: AsRef<[T]>,
    T: Cell,
    S: StepResult,
{
    let start = Board::from_rows(array.as_ref())?;
    let area = start.rect();
    let mut array = array.clone();
    let mut reference = start.to_pattern((0, 0))?;
    for generation in 1..=generations {
        step(&mut array).into_result()?;
        let board = Board::from_rows(array.as_ref())
            .and_then(|board| same_size(board, &start))
            .map_err(|error| after_step(generation, &error))?;
        reference.step()?;
        if plane == Plane::Cropped {
            reference = reference.cropped(area);
        }
        if let Some(cell) = (board.to_pattern((0, 0))? ^ &reference).iter().min() {
            return Ok(Some(Difference {
                generation,
                cell,
                alive_in_array: board.contains(cell),
            }));
        }
    }
    Ok(None)
}

fn same_size(board: Board, start: &Board) -> Result<Board> {
    if board.rect() == start.rect() {
        return Ok(board);
    }
    let message = format!(
        "the array changed its size from {}×{} to {}×{}",
        start.width(),
        start.height(),
        board.width(),
        board.height()
    );
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// Tells that the step function, not the caller, left the array as `error` says.
fn after_step(generation: u128, error: &Error) -> Error {
    let text = error.to_string();
    let place = error.place().map(|place| format!("{place}: "));
    let cause = text.trim_start_matches(&place.unwrap_or_default());
    let dated = Error::new(error.kind(), format!("after step {generation}, {cause}"));
    error.place().into_iter().fold(dated, Error::at)
}
