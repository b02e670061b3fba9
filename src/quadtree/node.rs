//! The names of squares, and how their records hash.

use std::sync::atomic::AtomicU32;

use super::interner::{Branch, Leaf, Record, Rows};

/// A square of level `k` has a side of 2^k cells. Leaves are 32×32.
pub(crate) const LEAF_LEVEL: u32 = 5;

/// A square of cells in a [`Store`](super::Store). Equal squares have equal ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Id(pub(super) u32);

/// Keeps four leaves apart from the four branches that have the same indices.
const LEAF_FLAG: u32 = 1 << 31;

impl Id {
    /// The empty square of every level.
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

/// The note of a branch whose result nobody has begun to work out.
pub(super) const UNKNOWN: u32 = u32::MAX;

/// The note of a branch whose result some thread has begun to work out.
pub(super) const BEGUN: u32 = u32::MAX - 1;

/// Fills the last two quarters of a branch that is no square, but only holds a result: that of
/// the square in its first quarter, for a step whose exponent is in its second.
pub(super) const SHORT_STEP: u32 = u32::MAX;

impl Record for Branch {
    type Key = [u32; 4];

    #[inline(always)]
    fn new(quarters: &[u32; 4]) -> Self {
        Self {
            quarters: *quarters,
            note: AtomicU32::new(UNKNOWN),
        }
    }

    #[inline(always)]
    fn key(&self) -> &[u32; 4] {
        &self.quarters
    }

    #[inline(always)]
    fn hash(&[a, b, c, d]: &[u32; 4]) -> u64 {
        mix(join(a, b) ^ SEEDS[0], join(c, d) ^ SEEDS[1]).wrapping_mul(SEEDS[2])
    }
}

impl Record for Leaf {
    type Key = Rows;

    #[inline(always)]
    fn new(rows: &Rows) -> Self {
        Self(*rows)
    }

    #[inline(always)]
    fn key(&self) -> &Rows {
        &self.0
    }

    #[inline(always)]
    fn hash(rows: &Rows) -> u64 {
        let mut sum: u64 = 0;
        for (i, &[a, b, c, d]) in rows.as_chunks().0.iter().enumerate() {
            sum ^= mix(join(a, b) ^ SEEDS[2 * i], join(c, d) ^ SEEDS[2 * i + 1]);
        }
        mix(sum, SEEDS[2])
    }
}

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
const fn mix(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}

/// Odd numbers with no pattern in their bits.
const SEEDS: [u64; 16] = {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut seeds = [GOLDEN_RATIO; 16];
    let mut i = 1;
    while i < 16 {
        seeds[i] = mix(seeds[i - 1], GOLDEN_RATIO) | 1;
        i += 1;
    }
    seeds
};
