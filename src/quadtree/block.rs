//! Reading a tree at an offset. Whatever the offset, a square of side 2^k lies within a 2×2 *block*
//! of nodes of level k, and at the same position in it as every other square of its level.

use std::hash::{Hash, Hasher};

use super::bits::Bits;
use super::editor::{Place, child_at, place_of_child};
use super::{Id, Node, NodeTable};

/// Four nodes of one level, in the order of children.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block(pub [Id; 4]);

impl Hash for Block {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|id| id.hash(state));
    }
}

impl Block {
    pub const EMPTY: Self = Self([Id::EMPTY; 4]);
}

/// The places of the squares, of the level of the root's children, that may see a live cell when
/// they read at `offset`.
pub(super) fn places_reading(root: Node, offset: [impl Bits; 2]) -> impl Iterator<Item = Place> {
    let [x, y] = offset.map(|at| at.above(root.level - 1));
    (0..9).map(move |i| [i % 3 - 2 - x, i / 3 - 2 - y])
}

impl NodeTable {
    /// The block, of the root's children, that the square at `place` reads at `offset`.
    pub(super) fn top_block(&self, root: Node, place: Place, offset: [impl Bits; 2]) -> Block {
        let children = self.children(root.id);
        Block([0, 1, 2, 3].map(|i| {
            let skipped = offset.map(|at| at.above(root.level - 1));
            match [0, 1].map(|axis| place[axis] + skipped[axis] + place_of_child(i)[axis]) {
                [x @ (-1 | 0), y @ (-1 | 0)] => children[child_at([x + 1, y + 1])],
                _ => Id::EMPTY,
            }
        }))
    }

    /// The blocks that the four children of a square of `level` read, given the square's own.
    #[inline]
    pub(super) fn inner_blocks(
        &self,
        block: Block,
        level: u32,
        offset: [impl Bits; 2],
    ) -> [Block; 4] {
        let [nw, ne, sw, se] = block.0.map(|id| self.children(id));
        let grid = [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ];
        let [left, top] = offset.map(|at| at.bit(level - 1));
        [0, 1, 2, 3].map(|i| {
            let (x, y) = (left + i % 2, top + i / 2);
            let (north, south) = (grid[y], grid[y + 1]);
            Block([north[x], north[x + 1], south[x], south[x + 1]])
        })
    }

    /// The 64×64 cells of a block of leaves.
    #[inline]
    pub(super) fn window(&self, block: Block) -> [u64; 64] {
        let mut window = [0; 64];
        for (half, pair) in window.chunks_exact_mut(32).zip(block.0.chunks_exact(2)) {
            let (west, east) = (self.rows(pair[0]), self.rows(pair[1]));
            for y in 0..32 {
                half[y] = u64::from(west[y]) | u64::from(east[y]) << 32;
            }
        }
        window
    }
}
