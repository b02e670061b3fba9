//! The open-addressed index that finds a table's nodes by their hashes.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::memory::arena::prefetch;

/// An entry is 0 if free, or else an index with a *tag* of hash bits above it. The tag spares
/// nearly all reads of the wrong node.
#[derive(Clone, Copy)]
pub(super) struct Buckets<'a> {
    pub entries: &'a [AtomicU32],
    /// The bits of an entry that are the index: at most the low 30.
    pub index_mask: u32,
}

impl Buckets<'_> {
    /// Where the search for a hash starts. The table need not be a power of two long.
    #[inline(always)]
    pub fn position(self, hash: u64) -> usize {
        (((hash >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn after(self, position: usize) -> usize {
        if position + 1 == self.entries.len() {
            0
        } else {
            position + 1
        }
    }

    /// Puts an entry in the first free bucket from `position` on.
    #[inline(always)]
    pub fn insert(self, mut position: usize, entry: u32, is_alone: bool) {
        loop {
            let place = &self.entries[position];
            match place.load(Relaxed) {
                0 if is_alone => return place.store(entry, Relaxed),
                0 if place.compare_exchange(0, entry, Relaxed, Relaxed).is_ok() => return,
                _ => position = self.after(position),
            }
        }
    }

    /// Its top bit is always set, so it never matches a free entry.
    #[inline(always)]
    pub fn tag(self, hash: u64) -> u32 {
        hash as u32 & !self.index_mask | 1 << 31
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch(self.entries, self.position(hash));
    }

    /// The index that a key with this hash most likely has, or 0. Two probes find nearly all, and
    /// need no branch.
    #[inline(always)]
    pub fn likely_index(self, hash: u64) -> u32 {
        let probe = |position: usize| self.entries[position].load(Relaxed) ^ self.tag(hash);
        let position = self.position(hash);
        let index = probe(position).min(probe(self.after(position)));
        select_unpredictable(index <= self.index_mask, index, 0)
    }
}
