//! One thread's access to a store: finding and adding squares, and noting their results.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::interner::{Branch, Leaf, Record, Rows, Writer};
use super::node::{BEGUN, Id, SHORT_STEP, UNKNOWN};
use super::store::Store;

/// Whatever adds a square gives `None` when the store is full.
pub(crate) struct Builder<'a> {
    branches: Writer<'a, Branch>,
    leaves: Writer<'a, Leaf>,
}

/// What is known of a square's result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Note {
    Unknown,
    /// Some thread has begun on it. It may since have given up.
    Begun,
    Known(Id),
}

impl Store {
    /// The only builder, or `None` if the store has no memory yet.
    pub fn sole_builder(&mut self) -> Option<Builder<'_>> {
        self.has_memory().then(|| Builder {
            branches: self.branches.sole_writer(),
            leaves: self.leaves.sole_writer(),
        })
    }

    /// One of several builders, or `None` if the store has no memory yet.
    pub fn builder(&self) -> Option<Builder<'_>> {
        self.has_memory().then(|| Builder {
            branches: self.branches.writer(),
            leaves: self.leaves.writer(),
        })
    }

    fn has_memory(&self) -> bool {
        self.branches.capacity() > 0 && self.leaves.capacity() > 0
    }
}

impl<'a> Builder<'a> {
    #[inline(always)]
    pub fn quarters(&self, square: Id) -> [Id; 4] {
        self.branches.interner.get(square.0).quarters.map(Id)
    }

    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &'a Rows {
        &self.leaves.interner.get(leaf.leaf_index()).0
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: [Id; 4]) -> Option<Id> {
        let key = quarters.map(|id| id.0);
        self.hashed_branch(&key, Branch::hash(&key))
    }

    /// Several branches at once, with their cache misses overlapped.
    #[inline(always)]
    pub fn branches<const N: usize>(&mut self, quarters: [[Id; 4]; N]) -> Option<[Id; N]> {
        let interner = self.branches.interner;
        let keys = quarters.map(|ids| ids.map(|id| id.0));
        let mut hashes = [0; N];
        for i in 0..N {
            hashes[i] = Branch::hash(&keys[i]);
            interner.prefetch_entry(hashes[i]);
        }
        for hash in hashes {
            interner.prefetch_match(hash);
        }
        let mut ids = [Id::EMPTY; N];
        for i in 0..N {
            ids[i] = self.hashed_branch(&keys[i], hashes[i])?;
        }
        Some(ids)
    }

    #[inline(always)]
    fn hashed_branch(&mut self, key: &[u32; 4], hash: u64) -> Option<Id> {
        if *key == [0; 4] {
            return Some(Id::EMPTY);
        }
        self.branches.intern(key, hash).map(Id)
    }

    #[inline(always)]
    pub fn leaf(&mut self, rows: &Rows) -> Option<Id> {
        self.hashed_leaf(rows, self.expect_leaf(rows))
    }

    /// Starts fetching what [`hashed_leaf`](Self::hashed_leaf) will need, and returns the hash.
    #[inline(always)]
    pub fn expect_leaf(&self, rows: &Rows) -> u64 {
        let hash = Leaf::hash(rows);
        self.leaves.interner.prefetch_entry(hash);
        hash
    }

    #[inline(always)]
    pub fn hashed_leaf(&mut self, rows: &Rows, hash: u64) -> Option<Id> {
        if rows.iter().fold(0, |all, row| all | row) == 0 {
            return Some(Id::EMPTY);
        }
        self.leaves.intern(rows, hash).map(Id::of_leaf)
    }

    /// The ids under which to note the results of squares after fewer generations than their
    /// size allows: 2^`exponent`. These ids are of no square.
    #[inline(never)]
    pub fn short_steps<const N: usize>(
        &mut self,
        squares: [Id; N],
        exponent: u32,
    ) -> Option<[Id; N]> {
        self.branches(squares.map(|square| match square {
            Id::EMPTY => [Id::EMPTY; 4],
            _ => [square, Id(exponent), Id(SHORT_STEP), Id(SHORT_STEP)],
        }))
    }

    #[inline(always)]
    pub fn note(&self, square: Id) -> Note {
        match self.branches.interner.get(square.0).note.load(Acquire) {
            UNKNOWN => Note::Unknown,
            BEGUN => Note::Begun,
            result => Note::Known(Id(result)),
        }
    }

    /// Tells other threads to try something else first. Should this overwrite a result that has
    /// just come in, the caller is about to find it again.
    #[inline(always)]
    pub fn note_begun(&self, square: Id) {
        self.branches
            .interner
            .get(square.0)
            .note
            .store(BEGUN, Relaxed);
    }

    #[inline(always)]
    pub fn note_result(&self, square: Id, result: Id) {
        self.branches
            .interner
            .get(square.0)
            .note
            .store(result.0, Release);
    }

    #[inline(always)]
    pub fn prefetch_branch(&self, square: Id) {
        self.branches.interner.prefetch_record(square.0);
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id) {
        let rows = self.rows(leaf);
        crate::arena::prefetch(rows, 0);
        crate::arena::prefetch(rows, 16);
    }
}
