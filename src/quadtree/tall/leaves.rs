//! Building a tall tree from cells in any order.

use num_bigint::BigInt;

use super::{Position, check_level, from_centre};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::memory::hash::Map;
use crate::plane::patch::Op;
use crate::quadtree::bits::Bits;
use crate::quadtree::{Id, LEAF_LEVEL, Quadtree, Rows};

/// So many leaves take a few megabytes.
const LEAVES_IN_A_BATCH: usize = 1 << 12;

/// Cells are gathered into whole leaves, so that a path from the root is copied once for a batch.
pub(crate) struct Leaves {
    batch: Map<Position, Rows>,
    tree: Quadtree,
    budget: Budget,
}

impl Leaves {
    pub fn new(budget: Budget) -> Self {
        let mut tree = Quadtree::new();
        tree.make_tall();
        Self::after(tree, budget)
    }

    /// Starts from the cells of a tall tree.
    pub fn after(tree: Quadtree, budget: Budget) -> Self {
        Self {
            batch: Map::default(),
            tree,
            budget,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.tree.root.id == Id::EMPTY
    }

    /// Adds the cells of a word whose bit 0 is at `start`.
    pub fn add_word(&mut self, start: &Position, word: u64) -> Result<()> {
        let [x, y] = &from_centre(start);
        let (first, row) = (x >> LEAF_LEVEL, y >> LEAF_LEVEL);
        let cells = u128::from(word) << x.below(LEAF_LEVEL);
        for i in 0..3 {
            let part = (cells >> (i << LEAF_LEVEL)) as u32;
            if part != 0 {
                let column: BigInt = &first + i;
                let above = column.level_around().max(row.level_around());
                check_level(above.saturating_add(LEAF_LEVEL))?;
                let rows = self.batch.entry([column, row.clone()]).or_insert([0; 32]);
                rows[y.below(LEAF_LEVEL)] |= part;
            }
        }
        match self.batch.len() {
            ..LEAVES_IN_A_BATCH => Ok(()),
            _ => self.flush(),
        }
    }

    fn flush(&mut self) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        self.tree.edit(self.budget, |editor, root| {
            let nodes =
                (batch.iter()).map(|(place, rows)| Ok((place.each_ref(), editor.leaf(rows)?)));
            let mut nodes = nodes.collect::<Result<Vec<_>>>()?;
            editor.with_nodes(root, Op::Or, LEAF_LEVEL, &mut nodes)
        })
    }

    pub fn finish(mut self) -> Result<Quadtree> {
        if !self.batch.is_empty() {
            self.flush()?;
        }
        Ok(self.tree)
    }
}
