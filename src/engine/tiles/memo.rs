//! Memoised visits. Circuitry does the same thing to every glider, so its windows come again and
//! again, and a lookup is several times quicker than the kernel.
//!
//! They come in the same order too. So each record names the one that followed it last time, which
//! is fetched a round ahead and tried before the hash table.

use hashbrown::HashTable;

use super::grid::{Cells, Grid};
use super::states::{self, State, States, widened};
use super::visit::{Visits, WakeSet};
use crate::arena::{Arena, prefetch_whole};
use crate::error::Result;
use crate::hash::{hash_words, join};
use crate::kernel::Kernel;
use crate::memory::{MakeRoom, refused};

/// Cells that have changed since they were last looked up.
const UNKNOWN: State = State::MAX;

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

#[derive(Clone, Copy)]
struct Tile {
    /// In each copy.
    states: [State; 2],
    /// The record of its last visit, and the one that is expected.
    last: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Memo {
    tiles: Vec<Tile>,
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

#[inline]
fn hash(key: &Key) -> u32 {
    let word = |i: usize| join(key[2 * i], key[2 * i + 1]);
    hash_words(&[word(0), word(1), word(2), word(3), word(4), 0]) as u32
}

/// The generations and their parity, as the end of a key.
fn key_word(generations: u32, kernel: &Kernel) -> u32 {
    2 * generations + u32::from(kernel.is_odd())
}

#[inline(always)]
fn has_key(record: &Record, key: &Key) -> bool {
    (record.iter().zip(key)).fold(0, |differences, (a, b)| differences | a ^ b) == 0
}

impl Memo {
    pub fn memory_used(&self) -> usize {
        self.states.memory_used() + self.table.len() * RECORD_BYTES
    }

    /// Notes that one copy of some tiles has changed behind the memo's back.
    #[inline]
    pub fn forget(&mut self, copy: usize, tiles: &[u32]) {
        for &tile in tiles {
            match self.tiles.get_mut(tile as usize) {
                Some(tile) => tile.states[copy] = UNKNOWN,
                // They are listed in rising order.
                None => break,
            }
        }
    }

    /// Notes that all the tiles have changed, or their numbers.
    pub fn forget_tiles(&mut self) {
        self.tiles.clear();
    }

    /// Visits tiles until the memo would pass `most_bytes`, and adds each to `effort`.
    #[inline]
    pub fn visit(
        &mut self,
        tiles: &[u32],
        generations: u32,
        (grid, wake_set): (&mut Grid, &mut WakeSet),
        (kernel, most_bytes): (&Kernel, usize),
        effort: &mut Effort,
    ) -> Result<()> {
        let (now, next) = (grid.present, 1 - grid.present);
        if self.tiles.len() < grid.numbers_used() {
            self.grow(grid.numbers_used())?;
        }
        let stride = key_word(generations, kernel);
        for &tile in tiles {
            let own = self.tiles[tile as usize];
            if let Some(key) = self.key(tile, &grid.links[tile as usize], now, stride)
                && own.states[next] != UNKNOWN
                && let Some(record) = self.find(&key, own.next)
            {
                effort.hits += 1;
                self.store(tile, record, grid, wake_set);
            } else if self.memory_used() + VISIT_BYTES <= most_bytes {
                self.visit_slowly(tile, generations, (grid, wake_set), kernel, effort)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The key of a tile's window, if the neighbours' states are known.
    #[inline(always)]
    fn key(&self, tile: u32, links: &[u32; 8], copy: usize, stride: u32) -> Option<Key> {
        let mut key = [stride; 10];
        for direction in 0..8 {
            let state = self.tiles[links[direction] as usize].states[copy & 1];
            key[direction] = self.states.edges.get(state as usize)?[7 - direction];
        }
        key[8] = self.tiles[tile as usize].states[copy & 1];
        Some(key)
    }

    #[inline(always)]
    fn find(&self, key: &Key, expected: u32) -> Option<u32> {
        let is_right = |&record: &u32| has_key(&self.records[record as usize], key);
        match is_right(&expected) {
            true => Some(expected),
            false => self.table.find(widened(hash(key)), is_right).copied(),
        }
    }

    /// Notes a tile's visit, gets ready for its next, and tells the result.
    #[inline(always)]
    fn follow(&mut self, tile: u32, number: u32) -> State {
        let (tile, record) = (
            &mut self.tiles[tile as usize],
            self.records[number as usize],
        );
        if tile.next != number {
            let last = &mut self.records[tile.last as usize];
            (last[NEXT], last[NEXT_RESULT]) = (number, record[RESULT]);
        }
        (tile.last, tile.next) = (number, record[NEXT]);
        prefetch_whole(&self.records, record[NEXT] as usize);
        self.states.prefetch(record[NEXT_RESULT]);
        record[RESULT]
    }

    /// Writes a result over a copy whose state is known, and wakes the tiles that see a change.
    #[inline(always)]
    fn store(&mut self, tile: u32, record: u32, grid: &mut Grid, wake_set: &mut WakeSet) {
        let (next, state) = (1 - grid.present, self.follow(tile, record));
        let old = std::mem::replace(&mut self.tiles[tile as usize].states[next], state);
        if old == state {
            return;
        }
        grid.cells[next][tile as usize] = self.states.cells[state as usize];
        wake_set.awake.insert(tile);
        let [old, new] = [old, state].map(|state| &self.states.edges[state as usize]);
        let changed = (0..8).fold(0, |all, i| all | u8::from(old[i] != new[i]) << i);
        wake_set.wake_sides(tile, &grid.links[tile as usize], changed);
    }

    /// Looks up the states that are not known, and runs the kernel if the window is a new one.
    #[inline(never)]
    fn visit_slowly(
        &mut self,
        tile: u32,
        generations: u32,
        (grid, wake_set): (&mut Grid, &mut WakeSet),
        kernel: &Kernel,
        effort: &mut Effort,
    ) -> Result<()> {
        let (now, next, links) = (grid.present, 1 - grid.present, grid.links[tile as usize]);
        for tile in links.into_iter().chain([tile]) {
            self.look_up(grid, now, tile, effort)?;
        }
        let key = (self.key(tile, &links, now, key_word(generations, kernel)))
            .expect("the states are known");
        if let Some(record) = self.find(&key, self.tiles[tile as usize].next) {
            self.look_up(grid, next, tile, effort)?;
            self.store(tile, record, grid, wake_set);
            effort.hits += 1;
            return Ok(());
        }
        let tiles = &[tile];
        wake_set.awake.expect_around(tiles, &grid.links);
        kernel.run((Visits::new(grid, tiles, generations), wake_set));
        self.forget(next, tiles);
        effort.misses += 1;
        self.look_up(grid, next, tile, effort)?;

        let (mut record, number) = (Record::default(), self.table.len() + 1);
        record[..RESULT].copy_from_slice(&key);
        (record[RESULT], record[HASH]) = (self.tiles[tile as usize].states[next], hash(&key));
        self.records.put(number, record)?;
        let rehash = |&number: &u32| widened(self.records[number as usize][HASH]);
        (self.table.try_reserve(1, rehash)).map_err(|_| refused(number * RECORD_BYTES))?;
        (self.table).insert_unique(widened(record[HASH]), number as u32, rehash);
        self.follow(tile, number as u32);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, tiles: usize) -> Result<()> {
        if self.records.is_empty() {
            self.states.state_of(&Cells::default(), None)?;
            self.records.put(0, Record::default())?;
        }
        let unknown = Tile {
            states: [UNKNOWN; 2],
            last: 0,
            next: 0,
        };
        self.tiles.make_room(tiles - self.tiles.len())?;
        self.tiles.resize(tiles, unknown);
        Ok(())
    }

    #[inline]
    fn look_up(&mut self, grid: &Grid, copy: usize, tile: u32, effort: &mut Effort) -> Result<()> {
        let states = &mut self.tiles[tile as usize].states;
        if states[copy] == UNKNOWN {
            effort.lookups += 1;
            let like = Some(states[1 - copy]).filter(|&state| state != UNKNOWN);
            states[copy] = (self.states).state_of(&grid.cells[copy][tile as usize], like)?;
        }
        Ok(())
    }
}
