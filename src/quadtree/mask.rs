//! Combining a tree with a rectangle: crop, erase and fill.

use super::bits::Bits;
use super::editor::{Editor, Source, place_of_child};
use super::{Id, LEAF_LEVEL, Node, Quadtree};
use crate::error::Result;
use crate::memory::hash::Map;
use crate::plane::geometry::{BLOCK_ORIGIN, Rect};
use crate::plane::patch::Op;

/// The left, top, right and bottom of a rectangle, from the tree's centre. The last two lie just
/// past its cells.
pub(super) type Edges<P> = [P; 4];

struct Mask<'a, P> {
    source: Source<'a>,
    op: Op,
    edges: Edges<P>,
}

/// A node, its level, and a bit for each edge of the rectangle that cuts it. An edge cuts all the
/// nodes of one level at the same position, so that is all that the result depends on.
type Key = (Id, u32, u32);

/// For each edge, the half of a node that it lies in: 0 or 1, or −1 before the node and 2 past it.
type Halves = [i8; 4];

fn edges_of(area: Rect) -> Edges<i128> {
    let (first, centre) = (area.top_left().wide(), BLOCK_ORIGIN.wide());
    let lengths = [0, 0, area.width(), area.height()];
    [0, 1, 2, 3].map(|i| first[i % 2] + i128::from(lengths[i]) - centre[i % 2])
}

impl Editor<'_> {
    /// The root of `root op area`.
    pub fn masked(&mut self, root: Node, op: Op, area: Rect) -> Result<Node> {
        self.mask_root(None, root, op, edges_of(area))
    }

    /// The root of those of another tree's cells that lie in `area`.
    pub fn cropped(&mut self, tree: &Quadtree, area: Rect) -> Result<Node> {
        self.mask_root(Some(&tree.table), tree.root, Op::And, edges_of(area))
    }

    /// Only `And` may read another table.
    pub(super) fn mask_root<P: Bits>(
        &mut self,
        source: Source<'_>,
        mut root: Node,
        op: Op,
        edges: Edges<P>,
    ) -> Result<Node> {
        if op.apply(0, 1) == 1 {
            root = self.padded(
                root,
                edges.map(P::level_around).into_iter().fold(0, u32::max),
            )?;
        }
        let halves = edges.map(|edge| edge.above(root.level - 1).clamp(-2, 1) as i8 + 1);
        let mask = Mask { source, op, edges };
        let id = self.with_memo(|editor, memo| editor.mask(&mask, root, halves, memo))?;
        Ok(Node { id, ..root })
    }

    fn mask<P: Bits>(
        &mut self,
        mask: &Mask<'_, P>,
        Node { id, level }: Node,
        halves: Halves,
        memo: &mut Map<Key, Id>,
    ) -> Result<Id> {
        let is_before =
            |i: usize| halves[i] < 0 || (halves[i] == 0 && mask.edges[i].is_aligned(level - 1));
        let is_past = |i: usize| halves[i] > 1;
        let cuts = [!is_before(0), !is_before(1), !is_past(2), !is_past(3)];
        let edges = cuts.iter().fold(0, |bits, &cut| 2 * bits + u32::from(cut));
        let is_outside = is_past(0) || is_past(1) || is_before(2) || is_before(3);
        let id = match (mask.op, edges) {
            (Op::And, _) if is_outside => return Ok(Id::EMPTY),
            _ if is_outside => return Ok(id),
            (Op::And | Op::Minus, _) if id == Id::EMPTY => return Ok(id),
            (Op::And, 0) if mask.source.is_none() => return Ok(id),
            (Op::Minus, 0) => return Ok(Id::EMPTY),
            // The result is the full node, whatever was there.
            (Op::Or, 0) => Id::EMPTY,
            _ => id,
        };
        if let Some(&known) = memo.get(&(id, level, edges)) {
            return Ok(known);
        }
        let masked = if level == LEAF_LEVEL {
            self.mask_leaf(mask, id, halves)?
        } else {
            let (children, level) = (self.read(mask.source).children(id), level - 1);
            let bits = mask.edges.map(|edge| edge.bit(level - 1) as i8);
            self.branch_of(|editor, i| {
                let from_child = |edge: usize| halves[edge] - place_of_child(i)[edge % 2] as i8;
                let halves = [0, 1, 2, 3].map(|e| (2 * from_child(e) + bits[e]).clamp(-1, 2));
                let id = children[i];
                editor.mask(mask, Node { id, level }, halves, memo)
            })?
        };
        self.remember(memo, (id, level, edges), masked)
    }

    // Its rows would otherwise take room on the stack at every level of the recursion.
    #[inline(never)]
    fn mask_leaf<P: Bits>(&mut self, mask: &Mask<'_, P>, id: Id, halves: Halves) -> Result<Id> {
        const HALF: u32 = LEAF_LEVEL - 1;
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|i| {
            let at = (i32::from(halves[i]) << HALF) + mask.edges[i].below(HALF) as i32;
            at.clamp(0, 1 << LEAF_LEVEL)
        });
        let mut rows = *self.read(mask.source).rows(id);
        for (y, row) in (0..).zip(&mut rows) {
            let is_inside = (top..bottom).contains(&y);
            let inside = u64::from(is_inside) * ((1 << right) - (1 << left));
            *row = mask.op.apply((*row).into(), inside) as u32;
        }
        self.leaf(&rows)
    }
}
