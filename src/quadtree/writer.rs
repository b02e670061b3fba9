//! One thread's access to a node table: finding and adding nodes, and memoising their results.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::node::{IN_PROGRESS, Id, Rows, SHORT_STEP, UNKNOWN};
use super::table::{Branch, Leaf, Stored, Writer};

/// Whatever adds a node gives `None` when the table is full.
///
/// Nodes can be had one at a time, or *requested* and later *fetched* together, which overlaps
/// their cache misses.
pub(crate) struct NodeWriter<'a> {
    branches: Writer<'a, Branch>,
    leaves: Writer<'a, Leaf>,
    /// Keys, with their hashes.
    requested_branches: Vec<([u32; 4], u64)>,
    requested_leaves: Vec<(Rows, u64)>,
}

impl<'a> NodeWriter<'a> {
    pub(super) fn new((branches, leaves): (Writer<'a, Branch>, Writer<'a, Leaf>)) -> Self {
        Self {
            branches,
            leaves,
            requested_branches: Vec::new(),
            requested_leaves: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn children(&self, node: Id) -> [Id; 4] {
        self.branches.key(node.0).map(Id)
    }

    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> Rows {
        self.leaves.key(leaf.leaf_index())
    }

    pub fn branch(&mut self, children: [Id; 4]) -> Option<Id> {
        self.branches.intern(&children.map(|id| id.0)).map(Id)
    }

    pub fn leaf(&mut self, rows: &Rows) -> Option<Id> {
        self.leaves.intern(rows).map(Id::of_leaf)
    }

    #[inline(always)]
    pub fn request_branches<const N: usize>(&mut self, branches: [[Id; 4]; N]) {
        self.requested_branches.extend(branches.map(|children| {
            let key = children.map(|id| id.0);
            let hash = Branch::hash(&key);
            self.branches.prefetch_bucket(hash);
            (key, hash)
        }));
    }

    /// Requests the memo key of a node's result after a step that is shorter than its size allows.
    /// Steps of one `kind` must do the same. The key's first child is the node.
    pub fn request_short_step(&mut self, node: Id, kind: [u32; 2]) {
        self.request_branches([match node {
            Id::EMPTY => [Id::EMPTY; 4],
            _ => [node, Id(kind[0]), Id(SHORT_STEP), Id(kind[1])],
        }]);
    }

    #[inline(always)]
    pub fn request_leaf(&mut self, fill: impl FnOnce(&mut Rows)) {
        self.requested_leaves.push(([0; 32], 0));
        if let Some((rows, hash)) = self.requested_leaves.last_mut() {
            fill(rows);
            *hash = Leaf::hash(rows);
            self.leaves.prefetch_bucket(*hash);
        }
    }

    /// Pushes the branches that were requested, in order.
    pub fn fetch_branches(&mut self, ids: &mut Vec<Id>) -> Option<()> {
        self.branches
            .intern_all(&mut self.requested_branches, ids, Id)
    }

    /// Pushes the leaves that were requested, in order.
    pub fn fetch_leaves(&mut self, ids: &mut Vec<Id>) -> Option<()> {
        self.leaves
            .intern_all(&mut self.requested_leaves, ids, Id::of_leaf)
    }

    #[inline(always)]
    fn memo(&self, key: Id) -> &AtomicU32 {
        &self.branches.get(key.0).result
    }

    #[inline(always)]
    pub fn has_result(&self, key: Id) -> bool {
        self.memo(key).load(Acquire) < IN_PROGRESS
    }

    /// The result of a key that has one.
    #[inline(always)]
    pub fn result(&self, key: Id) -> Id {
        Id(self.memo(key).load(Acquire))
    }

    /// Marks a result as in progress, unless it is so already or is known. Tells whether it did.
    #[inline(always)]
    pub fn begin(&self, key: Id) -> bool {
        let memo = self.memo(key);
        if memo.load(Relaxed) != UNKNOWN {
            return false;
        }
        if self.branches.is_alone() {
            memo.store(IN_PROGRESS, Relaxed);
            return true;
        }
        memo.compare_exchange(UNKNOWN, IN_PROGRESS, Relaxed, Relaxed)
            .is_ok()
    }

    #[inline(always)]
    pub fn set_result(&self, key: Id, result: Id) {
        self.memo(key).store(result.0, Release);
    }

    #[inline(always)]
    pub fn prefetch_branch(&self, node: Id) {
        self.branches.prefetch_node(node.0);
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id) {
        self.leaves.prefetch_node(leaf.leaf_index());
    }
}
