//! Bounded grids: the bit-packed [`Board`], and Life in the caller's own arrays.

/// A bounded grid, one bit a cell.
#[derive(Clone, Debug)]
pub struct Board;
