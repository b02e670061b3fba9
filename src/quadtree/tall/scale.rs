//! A tree scaled down, with the same density everywhere.

use num_bigint::BigUint;

use super::read::Populations;
use crate::error::Result;
use crate::memory::hash::Map;
use crate::quadtree::{Editor, Id, LEAF_LEVEL, Node, NodeTable};

/// The level of the nodes in which only the density is kept.
const GRAIN_LEVEL: u32 = 12;

struct Scaling<'a> {
    source: &'a NodeTable,
    levels: u32,
    populations: Populations,
}

impl Editor<'_> {
    /// The root of the cells of another table's root at a scale of 1 to 2^`levels`, about its centre.
    ///
    /// Each node of [`GRAIN_LEVEL`] has the density of the square that it
    /// stands for, rounded up to a whole cell.
    pub fn scaled_down(&mut self, source: &NodeTable, root: Node, levels: u64) -> Result<Node> {
        // At any smaller scale, each child of the root still becomes one cell.
        let levels = levels.min(root.level.into()) as u32;
        let mut scaling = Scaling {
            source,
            levels,
            populations: Populations::default(),
        };
        let (children, level) = (source.children(root.id), root.level - 1);
        let id = self.with_memo(|editor, memo| {
            editor.branch_of(|editor, i| {
                let id = children[i];
                editor.scaled(&mut scaling, Node { id, level }, memo)
            })
        })?;
        // A child of a small root stands for the square that it lies in.
        let level = level.saturating_sub(levels).max(GRAIN_LEVEL) + 1;
        Ok(Node { id, level })
    }

    fn scaled(
        &mut self,
        scaling: &mut Scaling<'_>,
        node: Node,
        memo: &mut Map<Id, Id>,
    ) -> Result<Id> {
        if node.id == Id::EMPTY {
            return Ok(Id::EMPTY);
        }
        if let Some(&known) = memo.get(&node.id) {
            return Ok(known);
        }
        let scaled = if node.level <= scaling.levels + GRAIN_LEVEL {
            let mut cells = BigUint::ZERO;
            scaling.populations.add(scaling.source, node, &mut cells);
            let fewer = (cells - 1_u8) >> (2 * scaling.levels);
            let count = fewer.iter_u32_digits().next().unwrap_or(0) + 1;
            self.with_cells(count, GRAIN_LEVEL)?
        } else {
            let (children, level) = (scaling.source.children(node.id), node.level - 1);
            self.branch_of(|editor, i| {
                let id = children[i];
                editor.scaled(scaling, Node { id, level }, memo)
            })?
        };
        self.remember(memo, node.id, scaled)
    }

    /// A node that has so many live cells.
    fn with_cells(&mut self, count: u32, level: u32) -> Result<Id> {
        if count == 0 {
            return Ok(Id::EMPTY);
        }
        if level == LEAF_LEVEL {
            let length = |y: usize| count.saturating_sub(32 * y as u32).min(32);
            return self.leaf(&std::array::from_fn(|y| ((1_u64 << length(y)) - 1) as u32));
        }
        let quarter = 1 << (2 * (level - 1));
        let full = self.with_cells(count.min(quarter), level - 1)?;
        self.branch_of(|editor, i| match count.saturating_sub(i as u32 * quarter) {
            left if i == 0 || left >= quarter => Ok(full),
            left => editor.with_cells(left, level - 1),
        })
    }
}
