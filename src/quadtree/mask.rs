//! Combining a tree with a rectangle: crop, erase and fill.

use super::editor::{Editor, Source, level_around, place_of_child};
use super::{Id, LEAF_LEVEL, Node, Quadtree};
use crate::error::Result;
use crate::memory::hash::Map;
use crate::plane::geometry::{BLOCK_ORIGIN, Rect};
use crate::plane::patch::Op;

struct Mask<'a> {
    source: Source<'a>,
    op: Op,
    /// The first cell, and the place just past the last, from the tree's centre.
    corners: [[i128; 2]; 2],
}

/// A node, its level, and a bit for each edge of the rectangle that cuts it. An edge cuts all the
/// nodes of one level at the same position, so that is all that the result depends on.
type Key = (Id, u32, u32);

impl<'a> Mask<'a> {
    fn new(source: Source<'a>, op: Op, area: Rect) -> Self {
        let (first, centre) = (area.top_left().wide(), BLOCK_ORIGIN.wide());
        let corner = |size: [u64; 2]| [0, 1].map(|i| first[i] + i128::from(size[i]) - centre[i]);
        Self {
            source,
            op,
            corners: [[0, 0], [area.width(), area.height()]].map(corner),
        }
    }
}

impl Editor<'_> {
    /// The root of `root op area`.
    pub fn masked(&mut self, mut root: Node, op: Op, area: Rect) -> Result<Node> {
        let mask = Mask::new(None, op, area);
        if op.apply(0, 1) == 1 {
            let levels = mask
                .corners
                .as_flattened()
                .iter()
                .map(|&at| level_around(at));
            root = self.padded(root, levels.max().unwrap_or(0))?;
        }
        self.mask_root(&mask, root)
    }

    /// The root of those of another tree's cells that lie in `area`.
    pub fn cropped(&mut self, tree: &Quadtree, area: Rect) -> Result<Node> {
        self.mask_root(&Mask::new(Some(&tree.table), Op::And, area), tree.root)
    }

    fn mask_root(&mut self, mask: &Mask<'_>, root: Node) -> Result<Node> {
        let corner = [-1 << (root.level - 1); 2];
        let id = self.with_memo(|editor, memo| editor.mask(mask, root, corner, memo))?;
        Ok(Node { id, ..root })
    }

    fn mask(
        &mut self,
        mask: &Mask<'_>,
        Node { id, level }: Node,
        corner: [i128; 2],
        memo: &mut Map<Key, Id>,
    ) -> Result<Id> {
        let side = 1 << level;
        let [[left, top], [right, bottom]] =
            (mask.corners).map(|at| [0, 1].map(|i| (at[i] - corner[i]).clamp(0, side)));
        let cuts = [left > 0, top > 0, right < side, bottom < side];
        let edges = cuts.iter().fold(0, |bits, &cut| 2 * bits + u32::from(cut));
        let is_outside = left == right || top == bottom;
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
            let mut rows = *self.read(mask.source).rows(id);
            for (y, row) in (0..).zip(&mut rows) {
                let is_inside = (top..bottom).contains(&y);
                let inside = u64::from(is_inside) * ((1 << right) - (1 << left));
                *row = mask.op.apply((*row).into(), inside) as u32;
            }
            self.leaf(&rows)?
        } else {
            let (children, level) = (self.read(mask.source).children(id), level - 1);
            self.branch_of(|editor, i| {
                let corner = [0, 1].map(|axis| corner[axis] + (place_of_child(i)[axis] << level));
                let id = children[i];
                editor.mask(mask, Node { id, level }, corner, memo)
            })?
        };
        self.remember(memo, (id, level, edges), masked)
    }
}
