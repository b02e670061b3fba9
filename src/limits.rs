//! The limits on input, each set above anything real. Later releases may raise them.
//!
//! Input past one is refused before the memory is taken, by a message that names it.

use crate::error::{Error, ErrorKind, Result};

/// Cells stay within this distance of the origin, in x and in y: 2^62.
pub const MAX_COORDINATE: i64 = 1 << 62;

/// The generation of a `BigUniverse`, and the distance of its cells from the origin in x and in y,
/// may be any number below 2 to this power: 2^1100.
pub const MAX_BIG_BITS: u32 = 1100;

/// The stack on which HashLife can step the tallest tree, even in a build without optimisation.
#[cfg(any(feature = "big", feature = "threads"))]
pub(crate) const DEEP_STACK_BYTES: usize = 4608 * MAX_BIG_BITS as usize;

/// The memory that a [`Universe`](crate::Universe) may use unless told otherwise: 2 GiB.
pub const DEFAULT_MEMORY_BUDGET: usize = 1 << 31;

/// The most cells that are expanded into a [`Pattern`](crate::Pattern): 2^26.
pub const MAX_PATTERN_CELLS: u64 = 1 << 26;

/// The largest area of a [`Board`](crate::Board) or a window: 2^32 cells.
pub const MAX_BOARD_CELLS: u64 = 1 << 32;

/// The most rows or columns in a rule's [finite grid](crate::rule::Grid): 2^32.
pub const MAX_GRID_SIDE: u64 = 1 << 32;

/// The most text that is read from or written to one file: 1 GiB.
pub const MAX_TEXT_BYTES: u64 = 1 << 30;

/// The most text that a gzip file may hold: 256 MiB.
pub const MAX_GZIP_BYTES: u64 = 1 << 28;

/// The longest line of a file: 64 MiB.
pub const MAX_LINE_BYTES: u64 = 1 << 26;

/// The most comments that a file may hold: 4 MiB. Its pattern must start within twice as much.
pub const MAX_COMMENT_BYTES: u64 = 1 << 22;

/// The longest rule table or tree, with all that stands before it in its file: 4 MiB.
pub const MAX_RULE_FILE_BYTES: u64 = 1 << 22;

/// The most live cells in a file of any format but macrocell: 2^28.
pub const MAX_TEXT_CELLS: u64 = 1 << 28;

/// The longest run of live cells that one count may give: 2^24. Longer runs are written in parts.
pub const MAX_LIVE_RUN: u64 = 1 << 24;

/// The highest level of a macrocell node: 1,108. That holds a `BigUniverse` with room to spare,
/// and level 64 holds a [`Universe`](crate::Universe).
pub const MAX_MACROCELL_LEVEL: u32 = MAX_BIG_BITS + 8;

/// The most live cells, summed over its phases, of a pattern that is saved as an apgcode: 2^19.
/// Its width and height, summed likewise, have sixteen times this limit.
pub const MAX_APGCODE_CELLS: u64 = 1 << 19;

/// The most pixels in a picture or a [`Viewport`](crate::render::Viewport): 2^25, which holds 8K video.
pub const MAX_PICTURE_PIXELS: u64 = 1 << 25;

/// The most pixels along one side of a picture or a viewport: 65,535, as in a GIF.
pub const MAX_PICTURE_SIDE: u64 = u16::MAX as u64;

/// The most frames in an animation: 10,000.
pub const MAX_ANIMATION_FRAMES: u64 = 10_000;

/// The most pixels in all the frames of an animation together: 2^32.
pub const MAX_ANIMATION_PIXELS: u64 = 1 << 32;

/// The most samples that are recorded for a plot: 2^22.
pub const MAX_PLOT_SAMPLES: u64 = 1 << 22;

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

/// The error for a cell past [`MAX_BIG_BITS`].
#[cfg(feature = "big")]
pub(crate) fn too_far() -> Error {
    let message = format!("a cell would lie beyond the coordinate limit of ±2^{MAX_BIG_BITS}");
    Error::new(ErrorKind::OutOfRange, message)
}

/// The error for a generation past [`MAX_BIG_BITS`].
#[cfg(feature = "big")]
pub(crate) fn too_late() -> Error {
    let message = format!("the generation would pass the limit of 2^{MAX_BIG_BITS} − 1");
    Error::new(ErrorKind::OutOfRange, message)
}

/// The error for input that passes `limit` by an amount that is not known.
pub(crate) fn passed(limit: u64, what: &str) -> Error {
    let message = format!("too many {what}: the limit is {limit}");
    Error::new(ErrorKind::LimitExceeded, message)
}
