//! One thread's access to a store: finding and adding squares, and noting their results.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::interner::{Branch, Leaf, Record, Rows, Writer};
use super::node::{BEGUN, Id, SHORT_STEP, UNKNOWN};
use super::store::Store;

/// Whatever adds a square gives `None` when the store is full.
///
/// Squares can be had one at a time, or *requested* and later *collected* together, which overlaps
/// their cache misses.
pub(crate) struct Builder<'a> {
    branches: Writer<'a, Branch>,
    leaves: Writer<'a, Leaf>,
    /// Keys, with their hashes.
    requested_branches: Vec<([u32; 4], u64)>,
    requested_leaves: Vec<(Rows, u64)>,
}

impl Store {
    /// The only builder, or `None` if the store has no memory yet.
    pub fn sole_builder(&mut self) -> Option<Builder<'_>> {
        self.has_memory()
            .then(|| Builder::new(self.branches.sole_writer(), self.leaves.sole_writer()))
    }

    /// One of several builders, or `None` if the store has no memory yet.
    pub fn builder(&self) -> Option<Builder<'_>> {
        self.has_memory()
            .then(|| Builder::new(self.branches.writer(), self.leaves.writer()))
    }

    pub(super) fn has_memory(&self) -> bool {
        self.branches.capacity() > 0 && self.leaves.capacity() > 0
    }
}

impl<'a> Builder<'a> {
    fn new(branches: Writer<'a, Branch>, leaves: Writer<'a, Leaf>) -> Self {
        Self {
            branches,
            leaves,
            requested_branches: Vec::new(),
            requested_leaves: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn quarters(&self, square: Id) -> [Id; 4] {
        self.branches.interner.get(square.0).quarters.map(Id)
    }

    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &'a Rows {
        &self.leaves.interner.get(leaf.leaf_index()).0
    }

    pub fn branch(&mut self, quarters: [Id; 4]) -> Option<Id> {
        self.branches.intern(&quarters.map(|id| id.0)).map(Id)
    }

    pub fn leaf(&mut self, rows: &Rows) -> Option<Id> {
        self.leaves.intern(rows).map(Id::of_leaf)
    }

    #[inline(always)]
    pub fn request_branches<const N: usize>(&mut self, branches: [[Id; 4]; N]) {
        let table = self.branches.interner.table();
        self.requested_branches.extend(branches.map(|quarters| {
            let key = quarters.map(|id| id.0);
            let hash = Branch::hash(&key);
            table.prefetch(hash);
            (key, hash)
        }));
    }

    /// Requests the holder of a square's result after 2^`exponent` generations, fewer than its
    /// size allows. Its first quarter is the square.
    pub fn request_short_step(&mut self, square: Id, exponent: u32) {
        self.request_branches([match square {
            Id::EMPTY => [Id::EMPTY; 4],
            _ => [square, Id(exponent), Id(SHORT_STEP), Id(SHORT_STEP)],
        }]);
    }

    #[inline(always)]
    pub fn request_leaf(&mut self, fill: impl FnOnce(&mut Rows)) {
        self.requested_leaves.push(([0; 32], 0));
        if let Some((rows, hash)) = self.requested_leaves.last_mut() {
            fill(rows);
            *hash = Leaf::hash(rows);
            self.leaves.interner.table().prefetch(*hash);
        }
    }

    /// Pushes the branches that were requested, in order.
    pub fn collect_branches(&mut self, ids: &mut Vec<Id>) -> Option<()> {
        self.branches
            .intern_all(&mut self.requested_branches, ids, Id)
    }

    /// Pushes the leaves that were requested, in order.
    pub fn collect_leaves(&mut self, ids: &mut Vec<Id>) -> Option<()> {
        self.leaves
            .intern_all(&mut self.requested_leaves, ids, Id::of_leaf)
    }

    #[inline(always)]
    fn note(&self, holder: Id) -> &AtomicU32 {
        &self.branches.interner.get(holder.0).note
    }

    #[inline(always)]
    pub fn has_result(&self, holder: Id) -> bool {
        self.note(holder).load(Acquire) < BEGUN
    }

    /// The result of a holder that has one.
    #[inline(always)]
    pub fn result(&self, holder: Id) -> Id {
        Id(self.note(holder).load(Acquire))
    }

    /// Notes that work on a result has begun, and tells whether that was news.
    #[inline(always)]
    pub fn begin(&self, holder: Id) -> bool {
        let note = self.note(holder);
        if note.load(Relaxed) != UNKNOWN {
            return false;
        }
        if self.branches.is_alone() {
            note.store(BEGUN, Relaxed);
            return true;
        }
        note.compare_exchange(UNKNOWN, BEGUN, Relaxed, Relaxed)
            .is_ok()
    }

    #[inline(always)]
    pub fn note_result(&self, holder: Id, result: Id) {
        self.note(holder).store(result.0, Release);
    }

    #[inline(always)]
    pub fn prefetch_branch(&self, square: Id) {
        self.branches.interner.prefetch_record(square.0);
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id) {
        self.leaves.interner.prefetch_record(leaf.leaf_index());
    }
}
