//! The ids of nodes, and how nodes hash.

use crate::memory::hash::{SEEDS, join, mix};

/// A node of level `k` has a side of 2^k cells. Leaves are 32×32.
pub(crate) const LEAF_LEVEL: u32 = 5;

/// The rows of a leaf. Bit `x` of row `y` is the cell (x, y).
pub(crate) type Rows = [u32; 32];

/// A node of a [`NodeTable`](super::NodeTable). Equal nodes have equal ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Id(pub(super) u32);

/// Keeps four leaves apart from the four branches that have the same indices.
const LEAF_FLAG: u32 = 1 << 31;

impl Id {
    /// The empty node of every level.
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(super) fn of_leaf(index: u32) -> Self {
        Self(if index == 0 { 0 } else { index | LEAF_FLAG })
    }

    #[inline(always)]
    pub(super) fn is_leaf(self) -> bool {
        self.0 & LEAF_FLAG != 0
    }

    #[inline(always)]
    pub(super) fn leaf_index(self) -> u32 {
        self.0 & !LEAF_FLAG
    }
}

/// In place of a result that no thread has begun to compute.
pub(super) const UNKNOWN: u32 = u32::MAX;

/// In place of a result that some thread has begun to compute.
pub(super) const IN_PROGRESS: u32 = u32::MAX - 1;

/// Marks a branch that is only a memo key: `[node, kind[0], SHORT_STEP, kind[1]]` holds the
/// result of that node after a short step of that kind.
pub(super) const SHORT_STEP: u32 = u32::MAX;

#[inline(always)]
pub(super) fn hash_children(&[a, b, c, d]: &[u32; 4]) -> u64 {
    mix(join(a, b) ^ SEEDS[0], join(c, d) ^ SEEDS[1]).wrapping_mul(SEEDS[2])
}

#[inline(always)]
pub(super) fn hash_rows(rows: &Rows) -> u64 {
    let mut sum: u64 = 0;
    for (i, &[a, b, c, d]) in rows.as_chunks().0.iter().enumerate() {
        sum ^= mix(join(a, b) ^ SEEDS[2 * i], join(c, d) ^ SEEDS[2 * i + 1]);
    }
    mix(sum, SEEDS[2])
}
