//! Tall trees: those that may reach past the plane of ±2^62.
//!
//! Nodes know their levels and no coordinates, so a tall tree is stepped, combined, compared and
//! saved by the same code as any other. Only what takes or gives a position needs big integers.
//! The methods of [`Quadtree`] that give an `i64` or a `u128` are not for tall trees.

mod edit;
mod leaves;
mod read;
mod scale;

pub(crate) use leaves::Leaves;

use num_bigint::BigInt;

use super::{Node, NodeTable, PLANE_LEVEL, Quadtree};
use crate::error::Result;
use crate::limits::{self, MAX_BIG_BITS};
use crate::memory::budget::Budget;
use crate::plane::geometry::BLOCK_ORIGIN;

/// An x and a y.
pub(crate) type Position = [BigInt; 2];

/// The level of the tallest root.
const TALLEST: u32 = MAX_BIG_BITS + 1;

pub(super) fn check_level(level: u32) -> Result<()> {
    match level {
        ..=TALLEST => Ok(()),
        _ => Err(limits::too_far()),
    }
}

fn from_centre([x, y]: &Position) -> Position {
    [x - BLOCK_ORIGIN.x, y - BLOCK_ORIGIN.y]
}

impl Quadtree {
    /// As [`with_root`](Self::with_root), for a tall tree.
    pub fn tall_with_root(table: NodeTable, root: Node, budget: Budget) -> Result<Self> {
        Self::rooted(table, root, budget, true)
    }

    /// The tall tree whose root `make` builds in a new table.
    pub fn build_tall(
        budget: Budget,
        make: impl FnOnce(&mut super::Editor<'_>) -> Result<Node>,
    ) -> Result<Self> {
        Self::built(budget, true, make)
    }

    pub fn make_tall(&mut self) {
        self.is_tall = true;
    }

    /// Makes it an ordinary tree if all its cells lie on the plane, and tells whether they do.
    pub fn make_ordinary(&mut self) -> bool {
        self.is_tall = self.root.level > PLANE_LEVEL || self.check_on_plane(self.root).is_err();
        !self.is_tall
    }
}
