//! A board to and from nested and flat arrays.

use super::Board;
use crate::dense::array::{Cell, check_rows, check_values, check_width, width_of};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::limits::{self, DEFAULT_MEMORY_BUDGET};

/// Multiplying by this moves bit 0 of byte i to bit 56 + i, and nothing else into that byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// So many cells of any type fit in the first cache.
const PIECE: usize = 2048;

/// The eight bits of each byte, lowest first.
static SPREAD: [[bool; 8]; 256] = {
    let (mut table, mut index) = ([[false; 8]; 256], 0);
    while index < 8 * 256 {
        table[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
        index += 1;
    }
    table
};

impl Board {
    /// The board, with dead edges, of a nested array indexed `[row][column]`.
    ///
    /// # Errors
    /// If the rows differ in length or a value is neither 0 nor 1, naming the row and the column,
    /// and as [`new`](Self::new).
    pub fn from_rows<T: Cell>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let mut board = Self::new(width_of(rows) as u64, rows.len() as u64)?;
        board.copy_from_rows(rows)?;
        Ok(board)
    }

    /// The board, with dead edges, of a flat array that holds one row after another.
    ///
    /// ```
    /// let board = lifeplane::Board::from_flat(3, 2, &[true, false, false, false, true, true])?;
    /// assert_eq!(board.to_string(), "O..\n.OO");
    /// assert_eq!(board.to_flat::<u8>()?, [1, 0, 0, 0, 1, 1]);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the length is not `width × height`, or a value is neither 0 nor 1, and as
    /// [`new`](Self::new).
    pub fn from_flat<T: Cell>(width: u64, height: u64, cells: &[T]) -> Result<Self> {
        check_length(cells.len(), width, height)?;
        let mut board = Self::new(width, height)?;
        // A new board may be left half filled, so each piece is packed while it is in the cache.
        for (start, piece) in (0..).step_by(PIECE).zip(cells.chunks(PIECE)) {
            check_values(piece, |index| board.place_of(start + index))?;
            board.pack(start as u64, piece);
        }
        Ok(board)
    }

    /// The cells as a nested array indexed `[row][column]`.
    ///
    /// # Errors
    /// If the array would take more than [`DEFAULT_MEMORY_BUDGET`]. A buffer of your own, given to
    /// [`copy_to_rows`](Self::copy_to_rows), has no such limit.
    pub fn to_rows<T: Cell>(&self) -> Result<Vec<Vec<T>>> {
        self.check_array_bytes::<T>(size_of::<Vec<T>>())?;
        let blank_row = |_| vec![T::from(false); self.width as usize];
        let mut rows: Vec<Vec<T>> = (0..self.height).map(blank_row).collect();
        self.copy_to_rows(&mut rows)?;
        Ok(rows)
    }

    /// The cells as a flat array that holds one row after another.
    ///
    /// # Errors
    /// As [`to_rows`](Self::to_rows).
    pub fn to_flat<T: Cell>(&self) -> Result<Vec<T>> {
        self.check_array_bytes::<T>(0)?;
        let mut cells = vec![T::from(false); self.rect().area() as usize];
        self.unpack(0, &mut cells);
        Ok(cells)
    }

    /// Overwrites the board with a nested array of its size, without allocating.
    ///
    /// # Errors
    /// If the size differs or a value is neither 0 nor 1. The board is then unchanged.
    pub fn copy_from_rows<T: Cell>(&mut self, rows: &[impl AsRef<[T]>]) -> Result<()> {
        self.check_shape(rows.iter().map(|row| row.as_ref().len()))?;
        check_rows(rows)?;
        self.clear();
        for (y, row) in (0..).zip(rows) {
            self.pack(y * self.width, row.as_ref());
        }
        Ok(())
    }

    /// Overwrites the board with a flat array of its area, without allocating.
    ///
    /// # Errors
    /// If the length differs or a value is neither 0 nor 1. The board is then unchanged.
    pub fn copy_from_flat<T: Cell>(&mut self, cells: &[T]) -> Result<()> {
        check_length(cells.len(), self.width, self.height)?;
        check_values(cells, |index| self.place_of(index))?;
        self.clear();
        self.pack(0, cells);
        Ok(())
    }

    /// Overwrites a nested array of the board's size, without allocating.
    ///
    /// # Errors
    /// If the size differs. The array is then untouched.
    pub fn copy_to_rows<T: Cell>(&self, rows: &mut [impl AsMut<[T]>]) -> Result<()> {
        self.check_shape(rows.iter_mut().map(|row| row.as_mut().len()))?;
        for (y, row) in (0..).zip(rows) {
            self.unpack(y * self.width, row.as_mut());
        }
        Ok(())
    }

    /// Overwrites a flat array of the board's area, without allocating.
    ///
    /// # Errors
    /// If the length differs. The array is then untouched.
    pub fn copy_to_flat<T: Cell>(&self, cells: &mut [T]) -> Result<()> {
        check_length(cells.len(), self.width, self.height)?;
        self.unpack(0, cells);
        Ok(())
    }

    fn place_of(&self, index: usize) -> Place {
        let width = self.width as usize;
        Place::Array {
            row: index / width,
            column: index % width,
        }
    }

    fn pack<T: Cell>(&mut self, start: u64, cells: &[T]) {
        let word = |chunk: &[T]| {
            let mut bytes = [0; 64];
            for (byte, &cell) in bytes.iter_mut().zip(chunk) {
                *byte = u8::from(cell == T::from(true));
            }
            let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
            (bytes.as_chunks().0.iter()).rfold(0, |word, eight| word << 8 | gather(eight))
        };
        // Chunks of a fixed length let the compiler unroll and vectorise.
        let (whole, rest) = cells.as_chunks::<64>();
        let words =
            (whole.iter().map(|chunk| word(chunk))).chain((!rest.is_empty()).then(|| word(rest)));
        (0..)
            .zip(words)
            .for_each(|(number, word)| self.bits.or(start + 64 * number, word));
    }

    fn unpack<T: Cell>(&self, start: u64, cells: &mut [T]) {
        let (whole, rest) = cells.as_chunks_mut::<64>();
        let end = start + 64 * whole.len() as u64;
        for (number, chunk) in (0..).zip(whole) {
            let bytes = self.bits.read(start + 64 * number).to_le_bytes();
            for (eight, byte) in chunk.as_chunks_mut().0.iter_mut().zip(bytes) {
                *eight = SPREAD[usize::from(byte)].map(T::from);
            }
        }
        for (index, cell) in (end..).zip(rest) {
            *cell = T::from(self.bits.read(index) & 1 == 1);
        }
    }

    /// Fails unless rows of these lengths have the board's size.
    fn check_shape(&self, lengths: impl ExactSizeIterator<Item = usize>) -> Result<()> {
        let (rows, height) = (lengths.len(), self.height);
        if rows as u64 != height {
            let message = format!("the array has a height of {rows}, but the board {height}");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let width = usize::try_from(self.width).unwrap_or(usize::MAX);
        (lengths.enumerate()).try_for_each(|(row, length)| check_width(row, length, width))
    }

    fn check_array_bytes<T>(&self, row_overhead: usize) -> Result<()> {
        let row = u128::from(self.width) * size_of::<T>() as u128 + row_overhead as u128;
        let limit = (DEFAULT_MEMORY_BUDGET as u64).min(isize::MAX as u64);
        limits::check(row * u128::from(self.height), limit, "bytes for an array")
    }
}

fn check_length(length: usize, width: u64, height: u64) -> Result<()> {
    let area = u128::from(width) * u128::from(height);
    if length as u128 == area {
        return Ok(());
    }
    let message = format!("the array has a length of {length}, but {width}×{height} needs {area}");
    Err(Error::new(ErrorKind::InvalidInput, message))
}
