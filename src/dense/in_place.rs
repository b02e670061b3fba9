//! One generation of Life in the caller's own array, with no second array.
//!
//! Cells change at once, so each must keep its present state readable until its neighbours have
//! been decided. Both encodings store that state and the next one in the same element.

use super::array::{IntegerCell, check_rows};
use crate::error::Result;

/// Advances an array of 0 and 1 by one generation of Life in place, by marking the cells that
/// change. Cells outside the array are dead.
///
/// The first pass writes 2 for "was alive, dies" and 3 for "was dead, is born". The second takes
/// every value modulo 2. Nothing is allocated.
///
/// ```
/// let mut grid = vec![vec![1, 1], vec![1, 0]];
/// lifeplane::dense::step_markers(&mut grid)?;
/// assert_eq!(grid, [[1, 1], [1, 1]]);
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// If the rows differ in length or a value is neither 0 nor 1. The error names the row and the
/// column, and the array is untouched.
pub fn step_markers<A, R, T>(array: &mut A) -> Result<()>
where
    A: AsMut<[R]> + ?Sized,
    R: AsRef<[T]> + AsMut<[T]>,
    T: IntegerCell,
{
    step::<Markers, R, T>(array.as_mut())
}

/// Advances an array of 0 and 1 by one generation of Life in place, by using two bits of each
/// element. Cells outside the array are dead.
///
/// The first pass keeps the present state in bit 0 and writes the next in bit 1. The second shifts
/// every value right. Nothing is allocated.
///
/// ```
/// let mut grid = [[0_u8, 0, 0], [1, 1, 1], [0, 0, 0]];
/// lifeplane::dense::step_two_bits(&mut grid)?;
/// assert_eq!(grid, [[0, 1, 0]; 3]);
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Errors
/// As [`step_markers`].
pub fn step_two_bits<A, R, T>(array: &mut A) -> Result<()>
where
    A: AsMut<[R]> + ?Sized,
    R: AsRef<[T]> + AsMut<[T]>,
    T: IntegerCell,
{
    step::<TwoBits, R, T>(array.as_mut())
}

/// A way to hold two states in one value. A cell that is still 0 or 1 must read as that.
trait Encoding {
    fn encode(present: bool, next: bool) -> u8;
    fn present(value: u8) -> bool;
    fn next(value: u8) -> u8;
}

struct Markers;

impl Markers {
    const DIES: u8 = 2;
    const IS_BORN: u8 = 3;
}

impl Encoding for Markers {
    fn encode(present: bool, next: bool) -> u8 {
        match (present, next) {
            (true, false) => Self::DIES,
            (false, true) => Self::IS_BORN,
            _ => present.into(),
        }
    }

    fn present(value: u8) -> bool {
        value == 1 || value == Self::DIES
    }

    fn next(value: u8) -> u8 {
        value % 2
    }
}

struct TwoBits;

impl Encoding for TwoBits {
    fn encode(present: bool, next: bool) -> u8 {
        u8::from(present) | u8::from(next) << 1
    }

    fn present(value: u8) -> bool {
        value & 1 == 1
    }

    fn next(value: u8) -> u8 {
        value >> 1
    }
}

fn step<E: Encoding, R: AsRef<[T]> + AsMut<[T]>, T: IntegerCell>(rows: &mut [R]) -> Result<()> {
    check_rows(rows)?;
    let mut above: &[T] = &[];
    let mut rest = &mut *rows;
    while let [row, later @ ..] = rest {
        let below = later.first().map_or(&[][..], R::as_ref);
        encode_row::<E, T>(above, row.as_mut(), below);
        (above, rest) = (R::as_ref(row), later);
    }
    for cell in rows.iter_mut().flat_map(R::as_mut) {
        *cell = T::from_state(E::next(cell.state()));
    }
    Ok(())
}

/// Decides the cells of `row`. A row outside the array is an empty slice.
fn encode_row<E: Encoding, T: IntegerCell>(above: &[T], row: &mut [T], below: &[T]) {
    let alive = |cells: &[T], x: usize| cells.get(x).is_some_and(|cell| E::present(cell.state()));
    let column = |row: &[T], x: usize| {
        u8::from(alive(above, x)) + u8::from(alive(row, x)) + u8::from(alive(below, x))
    };
    let (mut left, mut middle) = (0, column(row, 0));
    for x in 0..row.len() {
        let right = column(row, x + 1);
        let present = alive(row, x);
        let neighbours = left + middle + right - u8::from(present);
        let next = (neighbours == 3) | (present & (neighbours == 2));
        row[x] = T::from_state(E::encode(present, next));
        (left, middle) = (middle, right);
    }
}
