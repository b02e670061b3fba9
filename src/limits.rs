//! The limits on input, each set above anything real. Later releases may raise them.
//!
//! Input past one is refused before the memory is taken, by a message that names it.

use crate::error::{Error, ErrorKind, Result};

/// Cells stay within this distance of the origin, in x and in y: 2^62.
pub const MAX_COORDINATE: i64 = 1 << 62;

/// The memory that a [`Universe`](crate::Universe) may use unless told otherwise: 2 GiB.
pub const DEFAULT_MEMORY_BUDGET: usize = 1 << 31;

/// The most cells that are expanded into a [`Pattern`](crate::Pattern): 2^26.
pub const MAX_PATTERN_CELLS: u64 = 1 << 26;

/// The largest area of a [`Board`](crate::Board), a window or a finite grid: 2^32 cells.
pub const MAX_BOARD_CELLS: u64 = 1 << 32;

/// Refuses `amount` if it passes `limit`. `what` completes "too many ...".
pub(crate) fn check(amount: u128, limit: u64, what: &str) -> Result<()> {
    if amount <= u128::from(limit) {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::LimitExceeded,
        format!("too many {what}: {amount} passes the limit of {limit}"),
    ))
}
