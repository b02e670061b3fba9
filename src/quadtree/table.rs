//! A hash-consing table for one kind of node, which several threads may fill at the same time.
//!
//! Nodes never move. Growing and collecting need `&mut`, so a thread that finds the arena full
//! gives up, and its caller makes room and starts again.
//!
//! A [`Writer`] claims free slots, fills one, and then publishes its index in a bucket. Nodes are
//! made of atomics, so an index that was never published gives a wrong node and no data race. Plain
//! memory is quicker, so a node is used as that wherever no other thread can be writing it.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::buckets::Buckets;
use super::node::{Rows, UNKNOWN, hash_children, hash_rows};
use crate::error::Result;
use crate::memory::arena::{Arena, Zeroed, prefetch};
use crate::memory::hash::{are_same, join};
use crate::plane::patch::ones;
use crate::work::costs;
use crate::work::progress::{Meter, Work};
use crate::work::threads::{Team, in_parts};

/// A kind of node that a [`Table`] holds. The all-zero node is always there, with index 0.
///
/// # Safety
/// A node must begin with atomics that have the size of its key, and be at least as aligned. Any bytes
/// must be a key, and no safe method may write them.
pub(super) unsafe trait Stored: Zeroed + Send + Sync {
    type Key: Copy;

    /// What the owner of the table keeps beside each node.
    const BYTES_BESIDE: usize = 0;

    fn hash(key: &Self::Key) -> u64;

    fn is_same(a: &Self::Key, b: &Self::Key) -> bool;

    fn load(&self) -> Self::Key;

    /// # Safety
    /// The key must not be in use as plain memory.
    unsafe fn store(&self, key: &Self::Key);

    /// Makes what follows the key that of a new node.
    fn reset(&self) {}

    /// The key as plain memory.
    #[inline(always)]
    fn key_ptr(&self) -> *mut Self::Key {
        std::ptr::from_ref(self).cast_mut().cast()
    }
}

/// The ids of four children, and that of the memoised result.
#[repr(C)]
pub(super) struct Branch {
    children: [AtomicU32; 4],
    pub result: AtomicU32,
}

// SAFETY: it is only integers.
unsafe impl Zeroed for Branch {}

// SAFETY: `children` comes first, is private, and has the layout of four integers.
unsafe impl Stored for Branch {
    type Key = [u32; 4];

    /// Its population.
    const BYTES_BESIDE: usize = size_of::<AtomicU32>();

    #[inline(always)]
    fn hash(children: &[u32; 4]) -> u64 {
        hash_children(children)
    }

    #[inline(always)]
    fn is_same(&[a, b, c, d]: &[u32; 4], &[e, f, g, h]: &[u32; 4]) -> bool {
        are_same(&[join(a, b), join(c, d)], &[join(e, f), join(g, h)])
    }

    #[inline(always)]
    fn load(&self) -> [u32; 4] {
        self.children.each_ref().map(|child| child.load(Relaxed))
    }

    #[inline(always)]
    unsafe fn store(&self, children: &[u32; 4]) {
        (self.children.iter().zip(children)).for_each(|(own, &child)| own.store(child, Relaxed));
    }

    #[inline(always)]
    fn reset(&self) {
        self.result.store(UNKNOWN, Relaxed);
    }
}

/// Two rows in each word.
#[repr(C, align(64))]
pub(super) struct Leaf([AtomicU64; 16]);

// SAFETY: it is only integers.
unsafe impl Zeroed for Leaf {}

// SAFETY: its one field is private, and as large as its rows.
unsafe impl Stored for Leaf {
    type Key = Rows;

    #[inline(always)]
    fn hash(rows: &Rows) -> u64 {
        hash_rows(rows)
    }

    #[inline(always)]
    fn is_same(a: &Rows, b: &Rows) -> bool {
        are_same(a, b)
    }

    #[inline(always)]
    fn load(&self) -> Rows {
        let mut words = [0; 16];
        (words.iter_mut().zip(&self.0)).for_each(|(word, own)| *word = own.load(Relaxed));
        // SAFETY: both are 128 bytes of integers.
        unsafe { std::mem::transmute::<[u64; 16], Rows>(words) }
    }

    #[inline(always)]
    unsafe fn store(&self, rows: &Rows) {
        // SAFETY: as above.
        let words: [u64; 16] = unsafe { std::mem::transmute(*rows) };
        (self.0.iter().zip(words)).for_each(|(own, word)| own.store(word, Relaxed));
    }
}

pub(super) struct Table<T> {
    nodes: Arena<T>,
    /// One bit for each node that is in use or claimed by a writer.
    taken: Arena<AtomicU64>,
    /// The words of `taken` before this one are full.
    first_free: AtomicUsize,
    buckets: Arena<AtomicU32>,
    /// The words of `taken` whose nodes are in `buckets`, while those are being rebuilt.
    rebuilt: Option<usize>,
    /// The new buckets whose pages are in memory.
    faulted_in: usize,
    index_mask: u32,
}

/// A writer claims up to this many free slots at a time: one word of `taken`.
pub(super) const CLAIM: usize = 64;

/// A table up to this size is taken to be in the cache.
const CACHED_BYTES: usize = 1 << 20;

/// A rebuild works in pieces of these sizes for each thread, of about half a millisecond, so that it can be
/// cancelled.
const BUCKETS_FAULTED_AT_ONCE: usize = 1 << 19;
const WORDS_ENTERED_AT_ONCE: usize = 512;

/// Keeps probe sequences short, since each one is a mispredicted branch.
const BUCKETS_PER_NODE: usize = 2;

impl<T: Stored> Table<T> {
    /// What one more node costs. The last byte covers its bit in `taken` and its mark.
    pub const NODE_BYTES: usize = size_of::<T>() + T::BYTES_BESIDE + 4 * BUCKETS_PER_NODE + 1;

    pub fn new() -> Self {
        Self {
            nodes: Arena::default(),
            taken: Arena::default(),
            first_free: AtomicUsize::new(0),
            buckets: Arena::default(),
            rebuilt: None,
            faulted_in: 0,
            index_mask: 0,
        }
    }

    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub fn len(&self) -> usize {
        let counts = self
            .taken
            .iter()
            .map(|word| word.load(Relaxed).count_ones() as usize);
        counts.sum()
    }

    pub fn bytes(&self) -> usize {
        self.capacity() * Self::NODE_BYTES
    }

    /// The node in a slot. That of a free slot is stale, or zero.
    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        &self.nodes[index as usize]
    }

    #[inline(always)]
    pub fn key(&self, index: u32) -> &T::Key {
        // SAFETY: only `intern` and writers store to nodes. They borrow the table mutably, so none
        // runs while a caller has `&self`, and writers do not call this.
        unsafe { &*self.get(index).key_ptr() }
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        prefetch(&self.nodes, index as usize);
    }

    /// Every node in use.
    pub fn nodes(&mut self) -> impl Iterator<Item = &T> {
        let this = &*self;
        (0..this.taken.len())
            .flat_map(move |word| this.indices_in(word).map(move |index| this.get(index)))
    }

    fn indices_in(&self, word: usize) -> impl Iterator<Item = u32> + use<T> {
        ones(self.taken[word].load(Relaxed)).map(move |bit| word as u32 * 64 + bit)
    }

    /// Grows to `capacity`, a multiple of 64 up to 2^30. The buckets must then be rebuilt.
    pub fn grow(&mut self, capacity: usize) -> Result<()> {
        if capacity > self.capacity() {
            self.drop_buckets();
            self.nodes.grow(capacity)?;
            self.taken.grow(capacity / 64)?;
            *self.taken[0].get_mut() |= 1;
        }
        Ok(())
    }

    /// Frees every node whose bit is clear. The buckets must then be rebuilt.
    pub fn retain(&mut self, marks: &[u64]) {
        for (taken, marks) in self.taken.iter_mut().zip(marks) {
            *taken.get_mut() = *marks;
        }
        *self.first_free.get_mut() = 0;
        self.drop_buckets();
    }

    fn drop_buckets(&mut self) {
        self.buckets = Arena::default();
        (self.rebuilt, self.faulted_in) = (Some(0), 0);
    }

    /// Finishes the buckets, if they need that. If that is cancelled, a later call carries on from there.
    pub fn rebuild(&mut self, team: Option<&Team>, meter: &mut Meter<'_>) -> Result<()> {
        while let Some(first) = self.rebuilt {
            self.buckets.grow(self.capacity() * BUCKETS_PER_NODE)?;
            let team = team.filter(|_| self.bytes() > CACHED_BYTES);
            let threads = team.map_or(1, Team::size);
            // Left to the first nodes, these page faults would all come between two reports.
            while self.faulted_in < self.buckets.len() {
                let end =
                    (self.buckets.len()).min(self.faulted_in + threads * BUCKETS_FAULTED_AT_ONCE);
                let pages = std::mem::replace(&mut self.faulted_in, end)..end;
                in_parts(pages.clone(), team, |part| self.buckets.expect_use(part));
                meter.charge((pages.len() / threads) as Work)?;
            }
            self.index_mask = (self.capacity().next_power_of_two() - 1) as u32;
            let words = first
                ..self
                    .taken
                    .len()
                    .min(first + threads * WORDS_ENTERED_AT_ONCE);
            in_parts(words.clone(), team, |part| {
                part.for_each(|word| self.enter(word, threads == 1))
            });
            self.rebuilt = (words.end < self.taken.len()).then_some(words.end);
            let count: u32 = (self.taken[words].iter())
                .map(|word| word.load(Relaxed).count_ones())
                .sum();
            meter.charge(costs::UPKEEP * Work::from(count) / threads as Work)?;
        }
        Ok(())
    }

    /// Puts the nodes of one word of `taken` in the buckets, overlapping their cache misses.
    fn enter(&self, word: usize, is_alone: bool) {
        let buckets = self.buckets();
        let mut entries = [(0, 0); 64];
        let mut count = 0;
        for index in self.indices_in(word) {
            let hash = T::hash(self.key(index));
            buckets.prefetch(hash);
            entries[count] = (buckets.position(hash), buckets.tag(hash) | index);
            count += 1;
        }
        for &(position, entry) in &entries[..count] {
            buckets.insert(position, entry, is_alone);
        }
    }

    #[inline(always)]
    fn buckets(&self) -> Buckets<'_> {
        Buckets {
            entries: &self.buckets,
            index_mask: self.index_mask,
        }
    }

    /// The index of a key, without the cost of making a writer. `None` if the table must first
    /// grow or be rebuilt.
    #[inline]
    pub fn intern(&mut self, key: &T::Key) -> Option<u32> {
        if self.rebuilt.is_some() || self.capacity() == 0 {
            return None;
        }
        let (buckets, hash) = (self.buckets(), T::hash(key));
        let (mut position, tag) = (buckets.position(hash), buckets.tag(hash));
        while let entry @ 1.. = buckets.entries[position].load(Relaxed) {
            let index = entry ^ tag;
            if index <= buckets.index_mask && T::is_same(self.key(index), key) {
                return Some(index);
            }
            position = buckets.after(position);
        }
        let word = self.first_free.get_mut();
        while *self.taken.get_mut(*word)?.get_mut() == !0 {
            *word += 1;
        }
        let taken = self.taken[*word].get_mut();
        let index = *word * 64 + taken.trailing_ones() as usize;
        *taken |= *taken + 1;
        // SAFETY: the table is borrowed mutably.
        unsafe { self.nodes[index].key_ptr().write(*key) };
        self.nodes[index].reset();
        *self.buckets[position].get_mut() = tag | index as u32;
        Some(index as u32)
    }

    /// Makes writers for `count` threads. One that is alone needs no atomic exchange.
    pub fn writers(&mut self, count: usize) -> impl Iterator<Item = Writer<'_, T>> {
        assert!(self.rebuilt.is_none(), "the buckets must be rebuilt first");
        let table = &*self;
        (0..count).map(move |_| Writer {
            table,
            is_alone: count == 1,
            word: 0,
            free: 0,
        })
    }
}

/// A thread's means to add nodes. It claims free slots up to 64 at a time.
pub(super) struct Writer<'a, T> {
    table: &'a Table<T>,
    is_alone: bool,
    word: usize,
    /// The slots of `word` that this writer has claimed and not used.
    free: u64,
}

impl<T: Stored> Writer<'_, T> {
    pub fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// The node of an index that a writer has returned, and no collection has freed since.
    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        let is_taken =
            || self.table.taken[index as usize / 64].load(Relaxed) >> (index % 64) & 1 == 1;
        debug_assert!(is_taken(), "node {index} has been collected");
        self.table.get(index)
    }

    #[inline(always)]
    pub fn key(&self, index: u32) -> T::Key {
        match self.is_alone {
            // SAFETY: the only writer is reading, and so not writing.
            true => unsafe { *self.get(index).key_ptr() },
            false => self.get(index).load(),
        }
    }

    #[inline(always)]
    pub fn prefetch_node(&self, index: u32) {
        self.table.prefetch(index);
    }

    #[inline(always)]
    pub fn prefetch_bucket(&self, hash: u64) {
        self.table.buckets().prefetch(hash);
    }

    /// Drains keys with their hashes, whose entries have been prefetched, and pushes their ids.
    #[inline(always)]
    pub fn intern_all<I>(
        &mut self,
        keys: &mut Vec<(T::Key, u64)>,
        ids: &mut Vec<I>,
        id: fn(u32) -> I,
    ) -> Option<()> {
        let (buckets, nodes) = (self.table.buckets(), &*self.table.nodes);
        if self.table.bytes() > CACHED_BYTES {
            keys.iter()
                .for_each(|(_, hash)| prefetch(nodes, buckets.likely_index(*hash) as usize));
        }
        let mut has_room = true;
        ids.extend(keys.iter().map(|(key, hash)| {
            let index = self.find_or_add(buckets, nodes, key, *hash);
            has_room &= index.is_some();
            id(index.unwrap_or(0))
        }));
        keys.clear();
        has_room.then_some(())
    }

    /// The index of a key, or `None` if it is new and there is no room.
    pub fn intern(&mut self, key: &T::Key) -> Option<u32> {
        self.find_or_add(self.table.buckets(), &self.table.nodes, key, T::hash(key))
    }

    /// Takes the buckets and the nodes as arguments so that they stay in registers.
    #[inline(always)]
    fn find_or_add(
        &mut self,
        buckets: Buckets<'_>,
        nodes: &[T],
        key: &T::Key,
        hash: u64,
    ) -> Option<u32> {
        // SAFETY: a slot whose index is in a bucket is not written again until it is collected.
        let holds_key = |index: u32| T::is_same(unsafe { &*nodes[index as usize].key_ptr() }, key);
        let (mut position, tag) = (buckets.position(hash), buckets.tag(hash));
        loop {
            let place = &buckets.entries[position];
            let entry = place.load(Acquire);
            let index = entry ^ tag;
            if index <= buckets.index_mask && holds_key(index) {
                return Some(index);
            }
            if entry != 0 {
                position = buckets.after(position);
                continue;
            }
            let index = self.fill_free_slot(key)?;
            if self.is_alone {
                place.store(tag | index, Release);
            } else if place
                .compare_exchange(0, tag | index, Release, Relaxed)
                .is_err()
            {
                // Another thread was quicker, perhaps with this very key.
                continue;
            }
            self.free &= self.free - 1;
            return Some(index);
        }
    }

    #[inline(always)]
    fn fill_free_slot(&mut self, key: &T::Key) -> Option<u32> {
        if self.free == 0 {
            self.claim()?;
        }
        let index = self.word * 64 + self.free.trailing_zeros() as usize;
        let node = &self.table.nodes[index];
        // SAFETY: the slot is in no bucket, so no other writer reads it as plain memory. If this one
        // is alone, none reads it at all.
        unsafe {
            match self.is_alone {
                true => node.key_ptr().write(*key),
                false => node.store(key),
            }
        }
        node.reset();
        Some(index as u32)
    }

    #[cold]
    fn claim(&mut self) -> Option<()> {
        while self.free == 0 {
            self.word = self.table.first_free.fetch_add(1, Relaxed);
            let Some(taken) = self.table.taken.get(self.word) else {
                self.table
                    .first_free
                    .fetch_min(self.table.taken.len(), Relaxed);
                return None;
            };
            self.free = !taken.swap(!0, AcqRel);
        }
        Some(())
    }
}

impl<T> Drop for Writer<'_, T> {
    fn drop(&mut self) {
        if self.free != 0 {
            self.table.taken[self.word].fetch_and(!self.free, Release);
            self.table.first_free.fetch_min(self.word, Relaxed);
        }
    }
}
