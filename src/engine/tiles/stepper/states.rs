//! Hash-consed tiles. The cells of a tile are numbered as a *state*, and so is each *edge* of a
//! state: the part that one neighbour sees. A window is then nine numbers.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;

use crate::engine::tiles::store::{Cells, Label, SIDE, live_sides};
use crate::engine::window::ROUND;
use crate::error::Result;
use crate::memory::arena::{Arena, prefetch_whole};
use crate::memory::hash::{Map, SEEDS, are_same, hash_words};
use crate::memory::{MakeRoom, make_room_in};

pub(super) type State = Label;

/// In the order of a tile's links. An empty one is 0.
pub(super) type Edges = [u32; 8];

/// Each with its entry in a table that may be half empty.
const STATE_BYTES: usize = size_of::<Cells>() + size_of::<Edges>() + 20;
const EDGE_BYTES: usize = 2 * 57;

/// The most that one new state takes.
pub(super) const MOST_BYTES: usize = STATE_BYTES + 8 * EDGE_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge([u64; 6]);

impl Hash for Edge {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(hash_words(&self.0));
    }
}

#[derive(Default)]
pub(super) struct States {
    pub cells: Arena<Cells>,
    pub edges: Arena<Edges>,
    /// Kept, so that the table grows without reading the cells.
    hashes: Vec<u32>,
    table: HashTable<State>,
    edge_numbers: Map<Edge, u32>,
}

/// A hash for a table, which uses both ends, from the half that was kept.
#[inline]
pub(super) fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(SEEDS[0])
}

/// The parts of a tile that its neighbours see, with eight cells in a byte.
fn edges_of(cells: &Cells) -> [Edge; 8] {
    let column = |x: u32| cells.map(|band| u64::from_le_bytes(band.map(|row| (row >> x) as u8)));
    let row = |band: [u64; 8]| {
        let spare = |i: usize| band[6 + i / 3] >> (ROUND + 16 * (i as u32 % 3)) << 48;
        std::array::from_fn(|i| band[i] >> ROUND | spare(i))
    };
    let corner = |corner: u64| [corner, 0, 0, 0, 0, 0];
    let (west, east) = (column(ROUND), column(SIDE as u32));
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

impl States {
    pub fn memory_used(&self) -> usize {
        self.hashes.len() * STATE_BYTES + self.edge_numbers.len() * EDGE_BYTES
    }

    #[inline]
    pub fn prefetch(&self, state: State) {
        prefetch_whole(&self.edges, state as usize);
        prefetch_whole(&self.cells, state as usize);
    }

    /// `like` is a state that may share edges with the cells, which spares looking those up.
    pub fn state_of(&mut self, cells: &Cells, like: Option<State>) -> Result<State> {
        let (hash, count) = (hash_words(cells.as_flattened()) as u32, self.hashes.len());
        let is_same = |&state: &State| {
            are_same(
                self.cells[state as usize].as_flattened(),
                cells.as_flattened(),
            )
        };
        if let Some(&state) = self.table.find(widened(hash), is_same) {
            return Ok(state);
        }
        self.hashes.make_room(1)?;
        self.edge_numbers.make_room(8)?;
        let (mut numbers, mut changed) = ([0; 8], u8::MAX);
        if let Some(like) = like.map(|state| state as usize) {
            let (mut changes, earlier) = (*cells, self.cells[like].as_flattened());
            (changes.as_flattened_mut().iter_mut().zip(earlier)).for_each(|(row, old)| *row ^= old);
            (numbers, changed) = (self.edges[like], live_sides(&changes));
        }
        if changed != 0 {
            for (side, edge) in edges_of(cells).into_iter().enumerate() {
                let next = self.edge_numbers.len() as u32 + 1;
                numbers[side] = match changed >> side & 1 {
                    0 => numbers[side],
                    _ if edge.0 == [0; 6] => 0,
                    _ => *self.edge_numbers.entry(edge).or_insert(next),
                };
            }
        }
        self.cells.put(count, *cells)?;
        self.edges.put(count, numbers)?;
        let rehash = |&state: &State| widened(self.hashes[state as usize]);
        make_room_in(&mut self.table, rehash)?;
        (self.table).insert_unique(widened(hash), count as State, rehash);
        self.hashes.push(hash);
        Ok(count as State)
    }
}
