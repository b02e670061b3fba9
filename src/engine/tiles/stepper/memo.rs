//! Memoised visits. Circuitry does the same thing to every glider, so its windows come again and
//! again, and a lookup is several times quicker than the kernel.
//!
//! Each copy of a tile is labelled with its [state](super::states). A *record* maps the states around
//! a tile to the one that its visit gave.
//!
//! Windows come in the same order too. So each record names the one that followed it last time, which
//! is fetched a round ahead and tried before the hash table.

use std::ops::Range;

use hashbrown::HashTable;

use super::states::{self, State, States, widened};
use super::visit::Visits;
use crate::engine::tiles::store::{Cells, Store, UNLABELLED};
use crate::error::Result;
use crate::kernel::Kernel;
use crate::memory::arena::{Arena, prefetch_whole};
use crate::memory::hash::{are_same, hash_words, join};
use crate::memory::{lengthen, make_room_in};
use crate::work::costs;
use crate::work::progress::Work;

/// The eight edges around a tile, its state, and the generations.
type Key = [u32; 10];

/// A key, and after it these. It fills a cache line. Record 0 has no generations, and so is never found.
type Record = [u32; 16];
const RESULT: usize = 10;
const NEXT: usize = 11;
const NEXT_RESULT: usize = 12;
const HASH: usize = 13;

/// With its entry in a table that may be half empty.
const RECORD_BYTES: usize = size_of::<Record>() + 12;

/// The most that one visit adds: states for nine tiles, and for the copy that it overwrites.
const VISIT_BYTES: usize = 10 * states::MOST_BYTES + RECORD_BYTES;

/// The record of a tile's last visit, and the one that is expected. Both are only hints.
#[derive(Clone, Copy, Default)]
struct Trail {
    last: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Memo {
    trails: Vec<Trail>,
    states: States,
    records: Arena<Record>,
    table: HashTable<u32>,
}

/// A copy starts without the memo, as HashLife's does.
impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What some visits took.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub hits: u64,
    pub misses: u64,
    /// Tiles whose cells were looked up.
    pub lookups: u64,
}

impl Effort {
    pub fn visits(self) -> usize {
        (self.hits + self.misses) as usize
    }

    /// The work, if a visit without the memo takes `visit`.
    pub fn work(self, visit: Work) -> Work {
        self.hits * costs::MEMO_HIT
            + self.misses * (visit + costs::MEMO_MISS)
            + self.lookups * costs::MEMO_LOOKUP
    }
}

#[inline]
fn hash(key: &Key) -> u32 {
    let word = |i: usize| join(key[2 * i], key[2 * i + 1]);
    hash_words(&[word(0), word(1), word(2), word(3), word(4), 0]) as u32
}

/// The generations and their parity, as the end of a key.
fn key_word(generations: u32, kernel: &Kernel) -> u32 {
    2 * generations + u32::from(kernel.is_odd())
}

impl Memo {
    pub fn memory_used(&self) -> usize {
        self.states.memory_used() + self.table.len() * RECORD_BYTES
    }

    /// Visits some of the tiles that are listed until the memo would pass `most_bytes`, and adds each
    /// to `effort`.
    #[inline]
    pub fn visit(
        &mut self,
        store: &mut Store,
        listed: Range<usize>,
        generations: u32,
        kernel: &Kernel,
        most_bytes: usize,
        effort: &mut Effort,
    ) -> Result<()> {
        self.prepare(store)?;
        let word = key_word(generations, kernel);
        for place in listed {
            let tile = store.visiting()[place];
            if let Some(key) = self.key(store, tile, word)
                && store.labels(tile)[store.slab().other() & 1] != UNLABELLED
                && let Some(record) = self.find(&key, self.trails[tile as usize].next)
            {
                effort.hits += 1;
                self.write(store, tile, record);
            } else if self.memory_used() + VISIT_BYTES <= most_bytes {
                self.visit_slowly(store, place, generations, kernel, effort)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn prepare(&mut self, store: &mut Store) -> Result<()> {
        // The labels that an earlier memo has left mean nothing to a new one.
        store.prepare_labels(!self.records.is_empty())?;
        if self.records.is_empty() {
            self.states.state_of(&Cells::default(), None)?;
            self.records.put(0, Record::default())?;
        }
        let tiles = store.slab().numbers_used();
        lengthen(&mut self.trails, tiles, Trail::default())
    }

    /// The key of a tile's window, if the neighbours' states are known.
    #[inline(always)]
    fn key(&self, store: &Store, tile: u32, word: u32) -> Option<Key> {
        let (links, now) = (&store.slab().links[tile as usize], store.slab().present & 1);
        let mut key = [word; 10];
        for direction in 0..8 {
            let state = store.labels(links[direction])[now];
            key[direction] = self.states.edges.get(state as usize)?[7 - direction];
        }
        key[8] = store.labels(tile)[now];
        Some(key)
    }

    #[inline(always)]
    fn find(&self, key: &Key, expected: u32) -> Option<u32> {
        let is_right = |&record: &u32| are_same(&self.records[record as usize][..RESULT], key);
        match is_right(&expected) {
            true => Some(expected),
            false => self.table.find(widened(hash(key)), is_right).copied(),
        }
    }

    /// Notes a tile's visit, gets ready for its next, and tells the result.
    #[inline(always)]
    fn follow(&mut self, tile: u32, number: u32) -> State {
        let (trail, record) = (
            &mut self.trails[tile as usize],
            self.records[number as usize],
        );
        if trail.next != number {
            let last = &mut self.records[trail.last as usize];
            (last[NEXT], last[NEXT_RESULT]) = (number, record[RESULT]);
        }
        (trail.last, trail.next) = (number, record[NEXT]);
        prefetch_whole(&self.records, record[NEXT] as usize);
        self.states.prefetch(record[NEXT_RESULT]);
        record[RESULT]
    }

    /// Writes a record's result over a copy whose state is known.
    #[inline(always)]
    fn write(&mut self, store: &mut Store, tile: u32, record: u32) {
        let old = store.labels(tile)[store.slab().other() & 1];
        let state = self.follow(tile, record);
        if state != old {
            let [old, new] = [old, state].map(|state| &self.states.edges[state as usize]);
            let sides = (0..8).fold(0, |all, i| all | u8::from(old[i] != new[i]) << i);
            store.write_labelled(tile, &self.states.cells[state as usize], state, sides);
        }
    }

    /// Looks up the states that are not known, and runs the kernel if the window is a new one.
    #[inline(never)]
    fn visit_slowly(
        &mut self,
        store: &mut Store,
        place: usize,
        generations: u32,
        kernel: &Kernel,
        effort: &mut Effort,
    ) -> Result<()> {
        let (slab, tile) = (store.slab(), store.visiting()[place]);
        let (now, next) = (slab.present, slab.other());
        for tile in slab.links[tile as usize].into_iter().chain([tile]) {
            self.label(store, now, tile, effort)?;
        }
        let key = self.key(store, tile, key_word(generations, kernel));
        let key = key.expect("the states are known");
        if let Some(record) = self.find(&key, self.trails[tile as usize].next) {
            self.label(store, next, tile, effort)?;
            self.write(store, tile, record);
            effort.hits += 1;
            return Ok(());
        }
        let (batch, wake_set) = store.batch(place..place + 1);
        Visits::make(batch, generations, wake_set, kernel);
        effort.misses += 1;
        self.label(store, next, tile, effort)?;

        let (mut record, number) = (Record::default(), self.table.len() + 1);
        record[..RESULT].copy_from_slice(&key);
        (record[RESULT], record[HASH]) = (store.labels(tile)[next], hash(&key));
        self.records.put(number, record)?;
        let rehash = |&number: &u32| widened(self.records[number as usize][HASH]);
        make_room_in(&mut self.table, rehash)?;
        (self.table).insert_unique(widened(record[HASH]), number as u32, rehash);
        self.follow(tile, number as u32);
        Ok(())
    }

    /// Labels one copy of a tile with its state, unless it has a label.
    #[inline]
    fn label(
        &mut self,
        store: &mut Store,
        copy: usize,
        tile: u32,
        effort: &mut Effort,
    ) -> Result<()> {
        let labels = store.labels(tile);
        if labels[copy] == UNLABELLED {
            effort.lookups += 1;
            let like = Some(labels[1 - copy]).filter(|&state| state != UNLABELLED);
            let state = (self.states).state_of(&store.slab().cells[copy][tile as usize], like)?;
            store.set_label(copy, tile, state);
        }
        Ok(())
    }
}
