//! The nodes of a tree, each held once, within a memory budget.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Id, Rows, UNKNOWN};
use super::table::{Branch, CLAIM, Leaf, Stored, Table};
use super::writer::NodeWriter;
use crate::error::Result;
use crate::memory::arena::Arena;
use crate::memory::budget::Budget;
use crate::work::progress::Meter;
use crate::work::threads::Team;

/// Ids have 32 bits, and a bucket needs some for the hash.
const MAX_NODES: usize = 1 << 30;

/// The capacities that the two arenas start with.
const FIRST_BRANCHES: usize = 1024;
const FIRST_LEAVES: usize = 128;

/// Each growth rebuilds the buckets, so an arena quadruples while the table is below this size
/// and a sixteenth of the budget. After that it doubles.
const CHEAP_BYTES: usize = 8 << 20;

pub(crate) struct NodeTable {
    pub(super) branches: Table<Branch>,
    pub(super) leaves: Table<Leaf>,
    /// Each branch's live cells once they have been counted, if they are few enough, and otherwise 0. So
    /// a count after a step visits only the new nodes. They lie apart, so that steps never touch them.
    pub(super) populations: Arena<AtomicU32>,
}

impl NodeTable {
    /// A table that holds only the empty node, and no memory.
    pub fn new() -> Self {
        Self {
            branches: Table::new(),
            leaves: Table::new(),
            populations: Arena::default(),
        }
    }

    /// The children of a node above leaf level: north-west, north-east, south-west, south-east.
    #[inline(always)]
    pub fn children(&self, node: Id) -> [Id; 4] {
        match node {
            Id::EMPTY => [Id::EMPTY; 4],
            _ => self.branches.key(node.0).map(Id),
        }
    }

    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &Rows {
        match leaf {
            Id::EMPTY => &[0; 32],
            _ => self.leaves.key(leaf.leaf_index()),
        }
    }

    /// The node with these four children, which are of one level.
    #[inline]
    pub fn branch(&mut self, children: [Id; 4], budget: Budget) -> Result<Id> {
        if children == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        match self.branches.intern(&children.map(|id| id.0)) {
            Some(index) => Ok(Id(index)),
            None => self.build(budget, |writer| writer.branch(children)),
        }
    }

    #[inline]
    pub fn leaf(&mut self, rows: &Rows, budget: Budget) -> Result<Id> {
        if rows.iter().fold(0, |all, row| all | row) == 0 {
            return Ok(Id::EMPTY);
        }
        match self.leaves.intern(rows) {
            Some(index) => Ok(Id::of_leaf(index)),
            None => self.build(budget, |writer| writer.leaf(rows)),
        }
    }

    /// Runs `make` again and again, growing the table, until it finds room.
    pub fn build<T>(
        &mut self,
        budget: Budget,
        mut make: impl FnMut(&mut NodeWriter<'_>) -> Option<T>,
    ) -> Result<T> {
        loop {
            self.rebuild(None, &mut Meter::silent())?;
            if let Some(made) = self.writer().as_mut().and_then(&mut make) {
                return Ok(made);
            }
            if !self.grow(1, budget)? {
                return Err(budget.exceeded());
            }
        }
    }

    /// The only writer, or `None` if the table has no memory yet.
    pub fn writer(&mut self) -> Option<NodeWriter<'_>> {
        self.has_memory().then(|| self.writers(1).next())?
    }

    /// Writers for so many threads, for which the table must [have room](Self::has_room_for).
    pub fn writers(&mut self, count: usize) -> impl Iterator<Item = NodeWriter<'_>> {
        let pairs = self.branches.writers(count).zip(self.leaves.writers(count));
        pairs.map(NodeWriter::new)
    }

    pub(super) fn has_memory(&self) -> bool {
        self.branches.capacity() > 0 && self.leaves.capacity() > 0
    }

    pub fn memory_used(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    /// Makes the table ready for writers after it has grown or been collected. If that is cancelled,
    /// the nodes can still be read, and a later call carries on.
    pub fn rebuild(&mut self, team: Option<&Team>, meter: &mut Meter<'_>) -> Result<()> {
        self.branches.rebuild(team, meter)?;
        self.leaves.rebuild(team, meter)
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
        let is_cheap = used < budget.share(16).bytes().min(CHEAP_BYTES);
        let factor = if is_cheap { 4 } else { 2 };
        let mut branches = Growth::wanted(&self.branches, FIRST_BRANCHES, factor, writers);
        let mut leaves = Growth::wanted(&self.leaves, FIRST_LEAVES, factor, writers);

        let affordable = budget.less(used).bytes() as f64 / (branches.bytes() + leaves.bytes());
        branches.scale(affordable.min(1.0));
        leaves.scale(affordable.min(1.0));
        if branches.extra + leaves.extra == 0 || !branches.is_roomy() || !leaves.is_roomy() {
            return Ok(false);
        }
        self.populations.grow(branches.capacity + branches.extra)?;
        self.branches.grow(branches.capacity + branches.extra)?;
        self.leaves.grow(leaves.capacity + leaves.extra)?;
        Ok(true)
    }

    /// Forgets every result, as a new rule requires.
    pub fn forget_results(&mut self) {
        for branch in self.branches.nodes().skip(1) {
            branch.result.store(UNKNOWN, Relaxed);
        }
    }
}

/// A plan to enlarge one arena by `extra` nodes.
struct Growth {
    len: usize,
    capacity: usize,
    node_bytes: usize,
    extra: usize,
}

impl Growth {
    /// An arena grows when it is seven eighths full, counting what other writers may have claimed.
    fn wanted<T: Stored>(table: &Table<T>, first: usize, factor: usize, writers: usize) -> Self {
        let (len, capacity) = (table.len(), table.capacity());
        let is_nearly_full = len + (writers - 1) * 2 * CLAIM > capacity / 8 * 7;
        let target = match capacity {
            0 => first,
            _ if is_nearly_full => capacity.saturating_mul(factor).min(MAX_NODES),
            _ => capacity,
        };
        Self {
            len,
            capacity,
            node_bytes: Table::<T>::NODE_BYTES,
            extra: target - capacity,
        }
    }

    fn bytes(&self) -> f64 {
        self.extra as f64 * self.node_bytes as f64
    }

    fn scale(&mut self, share: f64) {
        self.extra = (self.extra as f64 * share) as usize / CLAIM * CLAIM;
    }

    fn is_roomy(&self) -> bool {
        is_roomy(self.len, self.capacity + self.extra)
    }
}

/// Whether enough is free for work to go on before the next growth or collection.
pub(super) fn is_roomy(len: usize, capacity: usize) -> bool {
    len + capacity / 16 < capacity
}
