//! What an array of cells may be made of, and the check that it is one.

use std::fmt::Debug;

use crate::error::{Error, ErrorKind, Place, Result};

/// An element of an array of cells: `bool`, or any integer type holding 0 or 1.
///
/// The trait is sealed.
pub trait Cell: Copy + PartialEq + Debug + From<bool> + sealed::Cell {}

/// A [`Cell`] with the room that stepping in place needs: any integer type.
///
/// The trait is sealed.
pub trait IntegerCell: Cell + sealed::IntegerCell {}

mod sealed {
    pub trait Cell {}

    /// States are 0 to 3, which every integer type holds.
    pub trait IntegerCell {
        fn from_state(state: u8) -> Self;
        fn state(self) -> u8;
    }
}

impl sealed::Cell for bool {}
impl Cell for bool {}

macro_rules! integer_cells {
    ($($integer:ty)+) => {$(
        impl sealed::Cell for $integer {}
        impl Cell for $integer {}
        impl IntegerCell for $integer {}

        impl sealed::IntegerCell for $integer {
            #[inline]
            fn from_state(state: u8) -> Self {
                state as Self
            }

            #[inline]
            fn state(self) -> u8 {
                self as u8
            }
        }
    )+};
}

integer_cells!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The width of an array, if it is a rectangle of 0 and 1.
pub(super) fn check_rows<T: Cell>(rows: &[impl AsRef<[T]>]) -> Result<usize> {
    let width = width_of(rows);
    for (row, cells) in rows.iter().enumerate() {
        check_width(row, cells.as_ref().len(), width)?;
        check_values(cells.as_ref(), |column| Place::Array { row, column })?;
    }
    Ok(width)
}

/// The length of the first row, which the others must share.
pub(super) fn width_of<T>(rows: &[impl AsRef<[T]>]) -> usize {
    rows.first().map_or(0, |row| row.as_ref().len())
}

/// Fails at the first column that the row lacks or has too many.
pub(super) fn check_width(row: usize, length: usize, width: usize) -> Result<()> {
    if length == width {
        return Ok(());
    }
    let message = format!("the row has a length of {length}, but every row needs {width}");
    let column = length.min(width);
    Err(Error::new(ErrorKind::InvalidInput, message).at(Place::Array { row, column }))
}

/// Fails at the first value that is neither 0 nor 1. `place` names an index of `cells`.
pub(super) fn check_values<T: Cell>(cells: &[T], place: impl Fn(usize) -> Place) -> Result<()> {
    let is_stray = |&cell: &T| cell != T::from(false) && cell != T::from(true);
    // A loop that cannot stop early is vectorised.
    let has_stray = cells.iter().fold(false, |any, cell| any | is_stray(cell));
    match has_stray.then(|| cells.iter().position(is_stray)).flatten() {
        None => Ok(()),
        Some(index) => {
            let message = format!("a cell must be 0 or 1, not {:?}", cells[index]);
            Err(Error::new(ErrorKind::InvalidInput, message).at(place(index)))
        }
    }
}
