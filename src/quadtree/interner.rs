//! An arena that holds each key once, and that several threads may fill at the same time.
//!
//! Records never move. Growing and collecting need `&mut`, so a thread that finds the arena full
//! gives up, and its caller makes room and starts again.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::table::Table;
use crate::arena::{Arena, Zeroed, prefetch};
use crate::error::Result;
use crate::patch::ones;

/// What an [`Interner`] holds. The all-zero record is always there, with index 0.
pub(super) trait Record: Zeroed + Send + Sync {
    type Key: PartialEq;

    fn new(key: &Self::Key) -> Self;

    fn key(&self) -> &Self::Key;

    fn hash(key: &Self::Key) -> u64;
}

/// The rows of a 32×32 square. Bit `x` of row `y` is the cell (x, y).
pub(crate) type Rows = [u32; 32];

#[repr(C, align(64))]
pub(super) struct Leaf(pub Rows);

/// Four indices, and one more word that may change.
#[repr(C)]
pub(super) struct Branch {
    pub quarters: [u32; 4],
    pub note: AtomicU32,
}

// SAFETY: it is only integers.
unsafe impl Zeroed for Leaf {}
// SAFETY: it is only integers.
unsafe impl Zeroed for Branch {}

#[repr(transparent)]
struct Slot<R>(UnsafeCell<R>);

// SAFETY: it has the layout of `R`.
unsafe impl<R: Zeroed> Zeroed for Slot<R> {}
// SAFETY: a slot is written only by the one `Writer` that claimed it, and before the table entry
// that gives its index to any other thread.
unsafe impl<R: Record> Sync for Slot<R> {}

pub(super) struct Interner<R> {
    records: Arena<Slot<R>>,
    /// One bit for each record that is in use or claimed by a writer.
    taken: Arena<AtomicU64>,
    /// The words of `taken` before this one are full.
    first_free: AtomicUsize,
    table: Arena<AtomicU32>,
    /// The words of `taken` whose records are in `table`, while it is being rebuilt.
    rebuilt: Option<usize>,
    /// The entries of a new table whose pages are in memory.
    faulted_in: usize,
    index_mask: u32,
}

/// A writer claims up to this many free slots at a time: one word of `taken`.
pub(super) const CLAIM: usize = 64;

/// An interner up to this size is taken to be in the cache.
const CACHED_BYTES: usize = 1 << 20;

/// Keeps probe sequences short, since each one is a mispredicted branch.
const ENTRIES_PER_RECORD: usize = 2;

impl<R: Record> Interner<R> {
    /// What one more record costs. The last byte covers its bit in `taken` and its mark.
    pub const RECORD_BYTES: usize = size_of::<R>() + 4 * ENTRIES_PER_RECORD + 1;

    pub fn new() -> Self {
        Self {
            records: Arena::default(),
            taken: Arena::default(),
            first_free: AtomicUsize::new(0),
            table: Arena::default(),
            rebuilt: None,
            faulted_in: 0,
            index_mask: 0,
        }
    }

    pub fn capacity(&self) -> usize {
        self.records.len()
    }

    pub fn len(&self) -> usize {
        let counts = self
            .taken
            .iter()
            .map(|word| word.load(Relaxed).count_ones() as usize);
        counts.sum()
    }

    pub fn bytes(&self) -> usize {
        self.capacity() * Self::RECORD_BYTES
    }

    /// The record of an index that a writer returned, and that has not been collected since.
    #[inline(always)]
    pub fn get(&self, index: u32) -> &R {
        // SAFETY: writers change only free slots, and the quadtree keeps no index of one: `retain`
        // is given everything that it can still reach.
        unsafe { &*self.records[index as usize].0.get() }
    }

    #[inline(always)]
    pub fn prefetch_record(&self, index: u32) {
        prefetch(&self.records, index as usize);
    }

    /// Every record in use.
    pub fn records(&mut self) -> impl Iterator<Item = &R> {
        let this = &*self;
        (0..this.taken.len())
            .flat_map(move |word| this.indices_in(word).map(move |index| this.get(index)))
    }

    fn indices_in(&self, word: usize) -> impl Iterator<Item = u32> + use<R> {
        ones(self.taken[word].load(Relaxed)).map(move |bit| word as u32 * 64 + bit)
    }

    /// Grows to `capacity`, a multiple of 64 up to 2^30. The table must then be rebuilt.
    pub fn grow(&mut self, capacity: usize) -> Result<()> {
        if capacity > self.capacity() {
            self.drop_table();
            self.records.grow(capacity)?;
            self.taken.grow(capacity / 64)?;
            *self.taken[0].get_mut() |= 1;
        }
        Ok(())
    }

    /// Frees every record whose bit is clear. The table must then be rebuilt.
    pub fn retain(&mut self, marks: &[u64]) {
        for (taken, marks) in self.taken.iter_mut().zip(marks) {
            *taken.get_mut() = *marks;
        }
        *self.first_free.get_mut() = 0;
        self.drop_table();
    }

    fn drop_table(&mut self) {
        self.table = Arena::default();
        (self.rebuilt, self.faulted_in) = (Some(0), 0);
    }

    /// Finishes the table, if it needs that. `poll` hears how many records each piece of the work
    /// took in; if it fails, a later call carries on from there.
    pub fn rebuild(&mut self, poll: &mut dyn FnMut(usize) -> Result<()>) -> Result<()> {
        while let Some(first) = self.rebuilt {
            self.table.grow(self.capacity() * ENTRIES_PER_RECORD)?;
            // Left to the first records, these page faults would all come between two polls.
            while self.faulted_in < self.table.len() {
                let end = self.table.len().min(self.faulted_in + (1 << 19));
                self.table.expect_use(self.faulted_in..end);
                poll((end - std::mem::replace(&mut self.faulted_in, end)) / 8)?;
            }
            self.index_mask = (self.capacity().next_power_of_two() - 1) as u32;
            let end = self.taken.len().min(first + 64);
            let count = (first..end).map(|word| self.enter(word)).sum();
            self.rebuilt = (end < self.taken.len()).then_some(end);
            poll(count)?;
        }
        Ok(())
    }

    /// Puts the records of one word of `taken` in the table, overlapping their cache misses.
    fn enter(&mut self, word: usize) -> usize {
        let table = self.table();
        let mut entries = [(0, 0); 64];
        let mut count = 0;
        for index in self.indices_in(word) {
            let hash = R::hash(self.get(index).key());
            table.prefetch(hash);
            entries[count] = (table.position(hash), table.tag(hash) | index);
            count += 1;
        }
        for &(mut position, entry) in &entries[..count] {
            while table.entries[position].load(Relaxed) != 0 {
                position = table.after(position);
            }
            table.entries[position].store(entry, Relaxed);
        }
        count
    }

    #[inline(always)]
    pub fn table(&self) -> Table<'_> {
        Table {
            entries: &self.table,
            index_mask: self.index_mask,
        }
    }

    /// A writer that has the interner to itself, and so needs no atomic exchange.
    pub fn sole_writer(&mut self) -> Writer<'_, R> {
        let mut writer = self.writer();
        writer.is_alone = true;
        writer
    }

    /// One of several writers.
    pub fn writer(&self) -> Writer<'_, R> {
        assert!(self.rebuilt.is_none(), "the table must be rebuilt first");
        Writer {
            interner: self,
            is_alone: false,
            word: 0,
            free: 0,
        }
    }
}

/// A thread's means to add records. It claims free slots up to 64 at a time.
pub(super) struct Writer<'a, R> {
    pub interner: &'a Interner<R>,
    is_alone: bool,
    word: usize,
    /// The slots of `word` that this writer has claimed and not used.
    free: u64,
}

impl<R: Record> Writer<'_, R> {
    pub fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// Drains keys with their hashes, whose entries have been prefetched, and pushes their ids.
    #[inline(always)]
    pub fn intern_all<T>(
        &mut self,
        keys: &mut Vec<(R::Key, u64)>,
        ids: &mut Vec<T>,
        id: fn(u32) -> T,
    ) -> Option<()> {
        let (table, records) = (self.interner.table(), &*self.interner.records);
        if self.interner.bytes() > CACHED_BYTES {
            keys.iter()
                .for_each(|(_, hash)| prefetch(records, table.likely_index(*hash) as usize));
        }
        let mut has_room = true;
        ids.extend(keys.iter().map(|(key, hash)| {
            let index = self.find_or_add(table, records, key, *hash);
            has_room &= index.is_some();
            id(index.unwrap_or(0))
        }));
        keys.clear();
        has_room.then_some(())
    }

    /// The index of a key, or `None` if it is new and there is no room.
    pub fn intern(&mut self, key: &R::Key) -> Option<u32> {
        self.find_or_add(
            self.interner.table(),
            &self.interner.records,
            key,
            R::hash(key),
        )
    }

    /// Takes the interner's table and records as arguments so that they stay in registers.
    #[inline(always)]
    fn find_or_add(
        &mut self,
        table: Table<'_>,
        records: &[Slot<R>],
        key: &R::Key,
        hash: u64,
    ) -> Option<u32> {
        // SAFETY: a slot whose index is in the table is not written again until it is collected.
        let holds_key = |index: u32| unsafe { &*records[index as usize].0.get() }.key() == key;
        let (mut position, tag) = (table.position(hash), table.tag(hash));
        loop {
            let place = &table.entries[position];
            let entry = place.load(Acquire);
            let index = entry ^ tag;
            if index <= table.index_mask && holds_key(index) {
                return Some(index);
            }
            if entry != 0 {
                position = table.after(position);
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
    fn fill_free_slot(&mut self, key: &R::Key) -> Option<u32> {
        if self.free == 0 {
            self.claim()?;
        }
        let index = self.word * 64 + self.free.trailing_zeros() as usize;
        // SAFETY: this writer alone has claimed the slot, and no index of it has been handed out.
        unsafe { self.interner.records[index].0.get().write(R::new(key)) };
        Some(index as u32)
    }

    #[cold]
    fn claim(&mut self) -> Option<()> {
        while self.free == 0 {
            self.word = self.interner.first_free.fetch_add(1, Relaxed);
            let Some(taken) = self.interner.taken.get(self.word) else {
                self.interner
                    .first_free
                    .fetch_min(self.interner.taken.len(), Relaxed);
                return None;
            };
            self.free = !taken.swap(!0, AcqRel);
        }
        Some(())
    }
}

impl<R> Drop for Writer<'_, R> {
    fn drop(&mut self) {
        if self.free != 0 {
            self.interner.taken[self.word].fetch_and(!self.free, Release);
            self.interner.first_free.fetch_min(self.word, Relaxed);
        }
    }
}
