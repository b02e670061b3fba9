//! The nodes of a tree, each held once, within a memory budget.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{Id, UNKNOWN};
use super::table::{Branch, CLAIM, Leaf, Rows, Table};
use super::writer::NodeWriter;
use crate::budget::Budget;
use crate::error::Result;

/// Ids have 32 bits, and the table needs some for the hash.
const MAX_NODES: usize = 1 << 30;

const CHEAP_BYTES: usize = 8 << 20;

pub(crate) struct NodeTable {
    pub(super) branches: Table<Branch>,
    pub(super) leaves: Table<Leaf>,
}

impl NodeTable {
    /// A table that holds only the empty node, and no memory.
    pub fn new() -> Self {
        Self {
            branches: Table::new(),
            leaves: Table::new(),
        }
    }

    /// The children of a node above leaf level: north-west, north-east, south-west, south-east.
    #[inline(always)]
    pub fn children(&self, node: Id) -> [Id; 4] {
        match node {
            Id::EMPTY => [Id::EMPTY; 4],
            _ => self.branches.get(node.0).children.map(Id),
        }
    }

    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &Rows {
        match leaf {
            Id::EMPTY => &[0; 32],
            _ => &self.leaves.get(leaf.leaf_index()).0,
        }
    }

    /// The node with these four children, which are of one level.
    pub fn branch(&mut self, children: [Id; 4], budget: Budget) -> Result<Id> {
        self.build(budget, |writer| writer.branch(children))
    }

    pub fn leaf(&mut self, rows: &Rows, budget: Budget) -> Result<Id> {
        self.build(budget, |writer| writer.leaf(rows))
    }

    /// Runs `make` again and again, growing the table, until it finds room.
    pub fn build<T>(
        &mut self,
        budget: Budget,
        mut make: impl FnMut(&mut NodeWriter<'_>) -> Option<T>,
    ) -> Result<T> {
        loop {
            self.rebuild(&mut |_| Ok(()))?;
            if let Some(made) = self.sole_writer().as_mut().and_then(&mut make) {
                return Ok(made);
            }
            if !self.grow(1, budget)? {
                return Err(budget.exceeded());
            }
        }
    }

    pub fn memory_used(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    /// Makes the table ready for writers after it has grown or been collected. If `poll` fails,
    /// the nodes can still be read, and a later call carries on.
    pub fn rebuild(&mut self, poll: &mut dyn FnMut(usize) -> Result<()>) -> Result<()> {
        self.branches.rebuild(poll)?;
        self.leaves.rebuild(poll)
    }

    /// Whether each of so many writers could claim free slots in both arenas.
    pub fn has_room_for(&self, writers: usize) -> bool {
        let free = [
            self.branches.capacity() - self.branches.len(),
            self.leaves.capacity() - self.leaves.len(),
        ];
        free.into_iter().all(|free| free >= writers * CLAIM)
    }

    /// Enlarges whichever arenas are nearly full for so many writers, and tells whether that left
    /// fair room in both.
    pub fn grow(&mut self, writers: usize, budget: Budget) -> Result<bool> {
        let used = self.memory_used();
        // Each growth rebuilds a table, so take long strides while memory is cheap.
        let factor = if used < (budget.bytes() / 16).min(CHEAP_BYTES) {
            3
        } else {
            1
        };
        let sizes = [Table::<Branch>::NODE_BYTES, Table::<Leaf>::NODE_BYTES];
        let capacities = [self.branches.capacity(), self.leaves.capacity()];
        let lens = [self.branches.len(), self.leaves.len()];
        let mut extra = [0, 1].map(|i| match capacities[i] {
            0 => [1024, 128][i],
            capacity if lens[i] + (writers - 1) * 2 * CLAIM > capacity / 8 * 7 => {
                (capacity * factor).min(MAX_NODES - capacity)
            }
            _ => 0,
        });

        let wanted = extra[0] as f64 * sizes[0] as f64 + extra[1] as f64 * sizes[1] as f64;
        let share = (budget.less(used).bytes() as f64 / wanted).min(1.0);
        extra = extra.map(|nodes| (nodes as f64 * share) as usize / CLAIM * CLAIM);
        let [branches, leaves] = [0, 1].map(|i| capacities[i] + extra[i]);
        if !is_roomy(lens[0], branches) || !is_roomy(lens[1], leaves) || extra == [0, 0] {
            return Ok(false);
        }
        self.branches.grow(branches)?;
        self.leaves.grow(leaves)?;
        Ok(true)
    }

    /// Forgets every result, as a new rule requires.
    pub fn forget_results(&mut self) {
        for branch in self.branches.nodes().skip(1) {
            branch.result.store(UNKNOWN, Relaxed);
        }
    }
}

/// Whether enough is free for work to go on before the next growth or collection.
pub(super) fn is_roomy(len: usize, capacity: usize) -> bool {
    len + capacity / 16 < capacity
}
