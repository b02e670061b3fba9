//! Reading windows and writing their results, in vector registers and on any thread.

use super::bits::{Bits, insert_if};
use super::slab::{Cells, EAST_BORDER, INSIDE, MISSING, SIDE, Slab, WEST_BORDER};
use crate::error::Result;
use crate::kernel::Vector;
use crate::memory::MakeRoom;
use crate::plane::patch::ones;

/// What one thread's writes ask of the next round. Threads never share a cache line of it.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(in crate::engine::tiles) struct WakeSet {
    /// The tiles whose windows have changed.
    pub(super) awake: Bits,
    /// Tiles that changed beside missing neighbours, with a bit for each such direction.
    pub(super) missing_neighbours: Vec<(u32, u8)>,
}

impl WakeSet {
    /// Wakes the neighbours of a tile in some directions, and asks for those that are missing.
    #[inline(always)]
    pub(super) fn wake_sides(&mut self, tile: u32, links: &[u32; 8], directions: u8) {
        let mut missing = 0;
        for direction in ones(directions.into()) {
            match links[direction as usize] {
                MISSING => missing |= 1 << direction,
                neighbour => self.awake.insert(neighbour),
            }
        }
        if missing != 0 {
            self.missing_neighbours.push((tile, missing));
        }
    }

    /// Makes a helper thread's set ready for any part of a batch.
    pub fn make_room(&mut self, batch: &Batch<'_>) -> Result<()> {
        self.missing_neighbours.make_room(batch.tiles.len())?;
        self.awake.grow(batch.links.len())
    }

    /// Makes [`take_from`](Self::take_from) quick. That is serial, so each thread does this first.
    pub fn tighten(&mut self) {
        self.awake.tighten();
    }

    pub fn take_from(&mut self, helpers: &mut Self) {
        self.awake.take_from(&mut helpers.awake);
        (self.missing_neighbours).append(&mut helpers.missing_neighbours);
    }
}

/// Some tiles, listed in rising order, whose other copy is to be written.
pub(in crate::engine::tiles) struct Batch<'a> {
    pub tiles: &'a [u32],
    links: &'a [[u32; 8]],
    now: &'a [Cells],
    /// The cells of a round ago, which those of the next round replace, from tile `first` on.
    next: &'a mut [Cells],
    /// Their traces, if the store keeps any.
    traces: Option<&'a mut [Cells]>,
    first: usize,
}

#[derive(Clone, Copy)]
pub(in crate::engine::tiles) enum End {
    Front,
    Back,
}

impl<'a> Batch<'a> {
    pub(super) fn new(
        slab: &'a mut Slab,
        traces: Option<&'a mut [Cells]>,
        tiles: &'a [u32],
    ) -> Self {
        let [even, odd] = &mut slab.cells;
        let (now, next) = if slab.present == 0 {
            (even, odd)
        } else {
            (odd, even)
        };
        Self {
            tiles,
            links: &slab.links,
            now,
            next,
            traces,
            first: 0,
        }
    }

    /// Gives up `count` tiles, or as many as are left.
    pub fn take(&mut self, end: End, count: usize) -> Option<Self> {
        let count = count.min(self.tiles.len());
        let (front, back) = self.tiles.split_at(match end {
            End::Front => count,
            End::Back => self.tiles.len() - count,
        });
        let first = back
            .first()
            .map_or(self.first + self.next.len(), |&tile| tile as usize);
        let (front_next, next) = std::mem::take(&mut self.next).split_at_mut(first - self.first);
        let (front_traces, traces) = (self.traces.take())
            .map(|traces| traces.split_at_mut(front_next.len().min(traces.len())))
            .unzip();
        let front = Self {
            tiles: front,
            next: front_next,
            traces: front_traces,
            ..*self
        };
        let back = Self {
            tiles: back,
            next,
            traces,
            first,
            ..*self
        };
        let taken;
        (taken, *self) = match end {
            End::Front => (front, back),
            End::Back => (back, front),
        };
        (count > 0).then_some(taken)
    }

    /// Makes a set ready for the tiles that [`write`](Self::write) will wake.
    #[inline]
    pub fn announce(&self, wake_set: &mut WakeSet) {
        wake_set.awake.expect_around(self.tiles, self.links);
    }

    #[inline(always)]
    pub fn window<V: Vector>(&self, tile: u32) -> [V; 8] {
        gather(self.now, tile, &self.links[tile as usize])
    }

    pub fn is_traced(&self) -> bool {
        self.traces.is_some()
    }

    /// Adds the middle of a window to the tile's trace.
    #[inline(always)]
    pub fn add_to_trace<V: Vector>(&mut self, tile: u32, window: &[V; 8]) {
        if let Some(traces) = &mut self.traces {
            let trace = &mut traces[tile as usize - self.first];
            for band in 0..6 {
                let seen = window[band + 1].and(V::splat(INSIDE));
                trace[band] = seen.or(V::load(&trace[band])).lanes();
            }
        }
    }

    /// Writes the middle of a window, and wakes the tiles that see a change.
    #[inline(always)]
    pub fn write<V: Vector>(&mut self, tile: u32, window: [V; 8], wake_set: &mut WakeSet) {
        let cells = &mut self.next[tile as usize - self.first];
        let mut changes = [V::splat(0); 6];
        let mut all = V::splat(0);
        for band in 0..6 {
            let new = window[band + 1].and(V::splat(INSIDE));
            changes[band] = new.xor(V::load(&cells[band]));
            all = all.or(changes[band]);
            cells[band] = new.lanes();
        }

        let (north, south) = (changes[0], changes[5]);
        let changed = [
            north.intersects(WEST_BORDER),
            north.intersects(INSIDE),
            north.intersects(EAST_BORDER),
            all.intersects(WEST_BORDER),
            all.intersects(EAST_BORDER),
            south.intersects(WEST_BORDER),
            south.intersects(INSIDE),
            south.intersects(EAST_BORDER),
        ];
        // Which sides change is as good as random, so this wakes them without a branch. A missing
        // neighbour shows afterwards, as the bit of the tile that stands for it.
        let (awake, links) = (wake_set.awake.words_mut(), &self.links[tile as usize]);
        insert_if(awake, tile, all.intersects(INSIDE));
        for direction in 0..8 {
            insert_if(awake, links[direction], changed[direction]);
        }
        if awake[0] & 1 << MISSING != 0 {
            awake[0] &= !(1 << MISSING);
            let mut missing = 0;
            for direction in 0..8 {
                missing |= u8::from(changed[direction] && links[direction] == MISSING) << direction;
            }
            wake_set.missing_neighbours.push((tile, missing));
        }
    }
}

/// A tile and the facing borders of its eight neighbours, as eight bands.
#[inline(always)]
pub(in crate::engine::tiles) fn gather<V: Vector>(
    now: &[Cells],
    tile: u32,
    links: &[u32; 8],
) -> [V; 8] {
    let row = |tiles: [u32; 3]| {
        [
            &now[tiles[0] as usize],
            &now[tiles[1] as usize],
            &now[tiles[2] as usize],
        ]
    };
    let mut window = [band(row([links[0], links[1], links[2]]), 5); 8];
    let level = row([links[3], tile, links[4]]);
    for i in 0..6 {
        window[i + 1] = band(level, i);
    }
    window[7] = band(row([links[5], links[6], links[7]]), 0);
    window
}

#[inline(always)]
fn band<V: Vector>([west, middle, east]: [&Cells; 3], band: usize) -> V {
    let west = V::load(&west[band]).shift_down(SIDE as u32);
    let east = V::load(&east[band]).shift_up(SIDE as u32);
    west.or(east).or(V::load(&middle[band]))
}
