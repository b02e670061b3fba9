//! Edits at big positions.

use super::{Position, check_level, from_centre};
use crate::error::Result;
use crate::plane::patch::Op;
use crate::quadtree::bits::Bits;
use crate::quadtree::{Editor, Id, Node, Quadtree};

impl Editor<'_> {
    /// One of this table's roots, shifted.
    pub fn big_shifted(&mut self, root: Node, shift: &Position) -> Result<Node> {
        if root.id == Id::EMPTY {
            return Ok(Node::EMPTY_ROOT);
        }
        let offset = shift.each_ref().map(|by| -by);
        let level = offset[0].level_around().max(offset[1].level_around());
        // The longest shift that can succeed is from one end of the tallest root to the other.
        check_level(level - 1)?;
        // Under so tall a root, the shift is by no more than one of its children.
        let root = self.padded(root, level)?;
        self.cut_root(None, root, offset.each_ref(), Default::default())
    }

    /// The root of `root op area`, where the area runs from `first` up to but not including `end`.
    pub fn big_masked(&mut self, root: Node, op: Op, [first, end]: &[Position; 2]) -> Result<Node> {
        let ([left, top], [right, bottom]) = (from_centre(first), from_centre(end));
        if op.apply(0, 1) == 1 {
            let cells = [&left, &top, &(&right - 1), &(&bottom - 1)];
            cells
                .iter()
                .try_for_each(|at| check_level(at.level_around()))?;
        }
        self.mask_root(None, root, op, [&left, &top, &right, &bottom])
    }

    /// The root of those of another tree's cells that lie in such an area.
    pub fn big_cropped(&mut self, tree: &Quadtree, [first, end]: &[Position; 2]) -> Result<Node> {
        let ([left, top], [right, bottom]) = (from_centre(first), from_centre(end));
        let edges = [&left, &top, &right, &bottom];
        self.mask_root(Some(&tree.table), tree.root, Op::And, edges)
    }
}
