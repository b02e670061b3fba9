//! Memoised visits. Circuitry does the same thing to every glider, so its windows come again and
//! again, and a lookup is several times quicker than the kernel.
//!
//! The cells of a tile are hash-consed into a *state*, and so is each *edge* of a state: the part
//! that one neighbour sees. A window is then nine numbers.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;

use super::grid::{BORDER, Cells, Grid, MISSING, SIDE};
use super::visit::{Visits, WakeSet};
use crate::arena::Arena;
use crate::error::Result;
use crate::hash::{Map, hash_words};
use crate::kernel::Kernel;
use crate::memory::{MakeRoom, refused};
use crate::patch::ones;

type State = u32;

/// The empty state, and the empty edge.
const EMPTY: u32 = 0;
/// Cells that have changed since they were last looked up.
const UNKNOWN: State = State::MAX;

/// In the order of a tile's links.
type Edges = [u32; 8];

/// Each in a table that may be half empty.
const STATE_BYTES: usize = size_of::<Cells>() + 2 * size_of::<Edges>() + 12;
const EDGE_BYTES: usize = 2 * 57;
const RESULT_BYTES: usize = 2 * 45;

/// The most that one visit adds: states for nine tiles, and for the copy that it overwrites.
const VISIT_BYTES: usize = 10 * (STATE_BYTES + 8 * EDGE_BYTES) + RESULT_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    edges: Edges,
    state: State,
    generations: u32,
}

impl Key {
    #[inline]
    fn hash(&self) -> u64 {
        let join = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let [a, b, c, d, e, f, g, h] = self.edges;
        hash_words(&[
            join(a, b),
            join(c, d),
            join(e, f),
            join(g, h),
            join(self.state, self.generations),
            0,
        ])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge([u64; 6]);

impl Hash for Edge {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(hash_words(&self.0));
    }
}

#[derive(Default)]
pub(super) struct Memo {
    /// The state of each tile in each copy.
    tiles: [Vec<State>; 2],
    cells: Arena<Cells>,
    edges: Vec<Edges>,
    states: HashTable<State>,
    edge_numbers: Map<Edge, u32>,
    results: HashTable<(Key, State)>,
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

/// The parts of a tile that its neighbours see, with eight cells in a byte.
fn edges_of(cells: &Cells) -> [Edge; 8] {
    let column = |x: u32| cells.map(|band| u64::from_le_bytes(band.map(|row| (row >> x) as u8)));
    let row = |band: [u64; 8]| {
        let spare = |i: usize| band[6 + i / 3] >> (BORDER + 16 * (i as u32 % 3)) << 48;
        std::array::from_fn(|i| band[i] >> BORDER | spare(i))
    };
    let corner = |corner: u64| [corner, 0, 0, 0, 0, 0];
    let (west, east) = (column(BORDER), column(SIDE as u32));
    [
        corner(west[0]),
        row(cells[0]),
        corner(east[0]),
        west,
        east,
        corner(west[5]),
        row(cells[5]),
        corner(east[5]),
    ]
    .map(Edge)
}

impl Memo {
    pub fn memory_used(&self) -> usize {
        self.edges.len() * STATE_BYTES
            + self.edge_numbers.len() * EDGE_BYTES
            + self.results.len() * RESULT_BYTES
    }

    /// Notes that one copy of a tile has changed behind the memo's back.
    #[inline]
    pub fn forget(&mut self, copy: usize, tile: u32) {
        if let Some(state) = self.tiles[copy].get_mut(tile as usize) {
            *state = UNKNOWN;
        }
    }

    /// Notes that all the tiles have changed, or their numbers.
    pub fn forget_tiles(&mut self) {
        self.tiles.iter_mut().for_each(Vec::clear);
    }

    /// Visits tiles until the memo would pass `most_bytes`, and adds each to `effort`.
    pub fn visit(
        &mut self,
        tiles: &[u32],
        generations: u32,
        (grid, wake_set): (&mut Grid, &mut WakeSet),
        (kernel, most_bytes): (&Kernel, usize),
        effort: &mut Effort,
    ) -> Result<()> {
        let (now, next) = (grid.present, 1 - grid.present);
        if self.tiles[0].len() < grid.numbers_used() {
            self.grow(grid.numbers_used())?;
        }
        for &tile in tiles {
            let links = grid.links[tile as usize];
            let known = self.key(tile, links, now, generations).and_then(|key| {
                let (_, state) = self.results.find(key.hash(), |(own, _)| *own == key)?;
                (self.tiles[next][tile as usize] != UNKNOWN).then_some(*state)
            });
            let Some(state) = known else {
                if self.memory_used() + VISIT_BYTES > most_bytes {
                    return Ok(());
                }
                self.visit_slowly(tile, generations, (grid, wake_set), kernel, effort)?;
                continue;
            };
            effort.hits += 1;
            self.store(tile, state, grid, wake_set);
        }
        Ok(())
    }

    /// The key of a tile's window, if every state in it is known.
    #[inline(always)]
    fn key(&self, tile: u32, links: [u32; 8], copy: usize, generations: u32) -> Option<Key> {
        let (states, mut edges) = (&self.tiles[copy], [EMPTY; 8]);
        for direction in 0..8 {
            let state = states[links[direction] as usize];
            edges[direction] = self.edges.get(state as usize)?[7 - direction];
        }
        let state = states[tile as usize];
        (state != UNKNOWN).then_some(Key {
            edges,
            state,
            generations,
        })
    }

    /// Writes a result over a copy whose state is known, and wakes the tiles that see a change.
    #[inline(always)]
    fn store(&mut self, tile: u32, state: State, grid: &mut Grid, wake_set: &mut WakeSet) {
        let next = 1 - grid.present;
        let old = std::mem::replace(&mut self.tiles[next][tile as usize], state);
        if old == state {
            return;
        }
        grid.cells[next][tile as usize] = self.cells[state as usize];
        wake_set.awake.insert(tile);
        let (old, new) = (&self.edges[old as usize], &self.edges[state as usize]);
        let changed = (0..8).fold(0, |all, i| all | u64::from(old[i] != new[i]) << i);
        let mut missing = 0;
        for direction in ones(changed) {
            match grid.links[tile as usize][direction as usize] {
                MISSING => missing |= 1 << direction,
                neighbour => wake_set.awake.insert(neighbour),
            }
        }
        if missing != 0 {
            wake_set.missing_neighbours.push((tile, missing));
        }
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
        let key = self
            .key(tile, links, now, generations)
            .expect("the states are known");
        if let Some(&(_, state)) = self.results.find(key.hash(), |(own, _)| *own == key) {
            self.look_up(grid, next, tile, effort)?;
            self.store(tile, state, grid, wake_set);
            effort.hits += 1;
            return Ok(());
        }
        let tiles = &[tile];
        wake_set.awake.expect_around(tiles, &grid.links);
        kernel.run((Visits::new(grid, tiles, generations), wake_set));
        self.forget(next, tile);
        effort.misses += 1;
        self.look_up(grid, next, tile, effort)?;
        let (result, rehash) = (
            (key, self.tiles[next][tile as usize]),
            |(key, _): &(Key, State)| key.hash(),
        );
        self.results
            .try_reserve(1, rehash)
            .map_err(|_| refused(self.results.len() * RESULT_BYTES))?;
        self.results.insert_unique(key.hash(), result, rehash);
        Ok(())
    }

    fn grow(&mut self, tiles: usize) -> Result<()> {
        if self.edges.is_empty() {
            self.state_of(&Cells::default())?;
        }
        for states in self.tiles.iter_mut().rev() {
            states.make_room(tiles.saturating_sub(states.len()))?;
            states.resize(tiles, UNKNOWN);
        }
        Ok(())
    }

    #[inline]
    fn look_up(&mut self, grid: &Grid, copy: usize, tile: u32, effort: &mut Effort) -> Result<()> {
        if self.tiles[copy][tile as usize] == UNKNOWN {
            effort.lookups += 1;
            self.tiles[copy][tile as usize] = self.state_of(&grid.cells[copy][tile as usize])?;
        }
        Ok(())
    }

    fn state_of(&mut self, cells: &Cells) -> Result<State> {
        let (hash, count) = (hash_words(cells.as_flattened()), self.edges.len());
        if let Some(&state) = self
            .states
            .find(hash, |&state| self.cells[state as usize] == *cells)
        {
            return Ok(state);
        }
        if count == self.cells.len() {
            self.cells.grow((2 * count).max(64))?;
        }
        self.edges.make_room(1)?;
        self.edge_numbers.make_room(8)?;
        let rehash = |&state: &State| hash_words(self.cells[state as usize].as_flattened());
        self.states
            .try_reserve(1, rehash)
            .map_err(|_| refused(count * STATE_BYTES))?;
        self.states.insert_unique(hash, count as State, rehash);
        self.cells[count] = *cells;
        self.edges.push(edges_of(cells).map(|edge| {
            let next = self.edge_numbers.len() as u32 + 1;
            match edge.0 == [0; 6] {
                true => EMPTY,
                false => *self.edge_numbers.entry(edge).or_insert(next),
            }
        }));
        Ok(count as State)
    }
}
