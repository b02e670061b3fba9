//! Shifting, turning and mirroring a tree, in one pass.

use super::bits::Bits;
use super::block::{Block, places_reading};
use super::editor::{Editor, Place, Source, child_at, place_of_child};
use super::{Id, LEAF_LEVEL, Node, Quadtree};
use crate::error::Result;
use crate::memory::hash::Map;
use crate::plane::geometry::{BLOCK_ORIGIN, Symmetry};
use crate::plane::patch::{Op, turn_square};

/// Each new node is the square that the source has at an offset, turned about its own middle.
struct Cut<'a, P> {
    source: Source<'a>,
    offset: [P; 2],
    symmetry: Symmetry,
    /// For each child of a turned square, the child that it was before.
    origins: [usize; 4],
}

/// Where the node at `place` goes when the plane is turned about the tree's centre.
fn turned(place: Place, symmetry: Symmetry) -> Place {
    // Doubled, the middles of the nodes are the odd numbers, which lie evenly about 0.
    symmetry.map(place.map(|at| 2 * at + 1)).map(|at| at >> 1)
}

impl Editor<'_> {
    /// The root of another tree's cells, turned about the cell (0, 0) and then shifted.
    pub fn moved(&mut self, tree: &Quadtree, symmetry: Symmetry, shift: [i128; 2]) -> Result<Node> {
        // Nodes turn about the tree's centre, which is a corner between cells. That takes the cell
        // (0, 0) to `image`, so the shift has to start from there.
        let centre = BLOCK_ORIGIN.wide();
        let image = turned(centre.map(|at| -at), symmetry);
        let back = [0, 1].map(|axis| image[axis] + centre[axis] - shift[axis]);
        let offset = symmetry.inverse().map(back);
        self.cut_root(Some(&tree.table), tree.root, offset, symmetry)
    }

    /// One of this table's roots, shifted.
    pub(super) fn shifted(&mut self, root: Node, shift: [i128; 2]) -> Result<Node> {
        self.cut_root(None, root, shift.map(|by| -by), Symmetry::Identity)
    }

    pub(super) fn cut_root(
        &mut self,
        source: Source<'_>,
        root: Node,
        offset: [impl Bits; 2],
        symmetry: Symmetry,
    ) -> Result<Node> {
        let origin = |i| {
            let place = turned(place_of_child(i).map(|at| at - 1), symmetry.inverse());
            child_at(place.map(|at| at + 1))
        };
        let cut = Cut {
            source,
            offset,
            symmetry,
            origins: [0, 1, 2, 3].map(origin),
        };
        let (level, mut nodes) = (root.level - 1, Vec::new());
        self.with_memo(|editor, memo| {
            for place in places_reading(root, offset) {
                let block = editor.read(source).top_block(root, place, offset);
                let id = editor.cut(&cut, block, level, memo)?;
                nodes.extend((id != Id::EMPTY).then(|| (turned(place, symmetry), id)));
            }
            Result::<()>::Ok(())
        })?;
        self.with_nodes(Node::EMPTY_ROOT, Op::Or, level, &mut nodes)
    }

    fn cut(
        &mut self,
        cut: &Cut<'_, impl Bits>,
        mut block: Block,
        level: u32,
        memo: &mut Map<Block, Id>,
    ) -> Result<Id> {
        // Nodes that the square does not reach would only make equal blocks look different.
        let is_aligned = cut.offset.map(|at| at.is_aligned(level));
        if is_aligned[0] {
            (block.0[1], block.0[3]) = (Id::EMPTY, Id::EMPTY);
        }
        if is_aligned[1] {
            (block.0[2], block.0[3]) = (Id::EMPTY, Id::EMPTY);
        }
        let is_unchanged = cut.source.is_none() && cut.symmetry == Symmetry::Identity;
        if block == Block::EMPTY || (is_unchanged && is_aligned == [true; 2]) {
            return Ok(block.0[0]);
        }
        if let Some(&id) = memo.get(&block) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            self.cut_leaf(cut, block)?
        } else {
            let inner = self.read(cut.source).inner_blocks(block, level, cut.offset);
            self.branch_of(|editor, i| editor.cut(cut, inner[cut.origins[i]], level - 1, memo))?
        };
        self.remember(memo, block, id)
    }

    // Its rows would otherwise take room on the stack at every level of the recursion.
    #[inline(never)]
    fn cut_leaf(&mut self, cut: &Cut<'_, impl Bits>, block: Block) -> Result<Id> {
        let [x, y] = cut.offset.map(|at| at.below(LEAF_LEVEL));
        let window = self.read(cut.source).window(block);
        let mut rows: [u64; 32] = std::array::from_fn(|i| window[y + i] >> x & 0xFFFF_FFFF);
        turn_square(&mut rows, cut.symmetry);
        self.leaf(&rows.map(|row| row as u32))
    }
}
