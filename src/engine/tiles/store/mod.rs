//! The tiles, and who is awake. Nothing outside this folder can write a cell.
//!
//! # How a tile sleeps
//!
//! Each tile has two copies of its cells. A round reads the *present* one and overwrites the *other*,
//! which holds the cells of a round ago, and then they change places. What a round writes depends
//! only on the tile's *window*: the tile and a border of eight cells from its neighbours. So where a
//! window is as it was two rounds ago, the copy about to be overwritten is right already, and the
//! tile *sleeps*. Two things keep this true:
//!
//! - A tile exists wherever its window holds a live cell in either copy.
//! - A tile is woken by whatever would make its next visit differ from its last but one: a change
//!   in its window, an edit, a new rule or, unless it is [at rest](rest), a round of another length.
//!
//! This file has the edits between rounds, and [`round`] the writes within one.

mod batch;
mod bits;
mod rest;
mod round;
mod slab;
mod summaries;
mod sweep;
mod totals;
mod traces;

pub(super) use batch::{Batch, End, WakeSet, gather};
pub(super) use rest::Period;
pub(super) use round::Step;
pub(super) use slab::{
    Cells, INSIDE, MISSING, SIDE, Slab, TILE_BYTES, is_empty, live_sides, patch, place_of,
    places_in, tile_area,
};
pub(super) use summaries::{Label, UNLABELLED};

use crate::engine::window::ROUND;
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Op, Patch, Stroke, Supply, ones, try_each};
use crate::work::costs;
use crate::work::progress::Meter;
use bits::Bits;
use rest::Rest;
use slab::DIRECTIONS;
use summaries::Summaries;

#[derive(Clone, Default)]
pub(super) struct Store {
    slab: Slab,
    /// No tile is created outside this, if there is one.
    area: Option<Rect>,
    /// The tiles that reach past the end of the plane.
    overhanging: Vec<u32>,
    summaries: Summaries,
    /// The tiles that have been created since [`take_new`](Self::take_new) was last called.
    new: Vec<u32>,

    /// The tiles of the round in hand, or of the last one, in rising order.
    visiting: Vec<u32>,
    /// What the next round has to do.
    wake_set: WakeSet,
    /// The tiles that the round after it has to visit too. A copy that was edited came from no
    /// window, so the round that overwrites it cannot be slept through.
    revisit: Bits,
    /// The tiles that were edited, and whose neighbours have not yet been woken.
    edited: Bits,
    /// What wrote each copy, unless no tile may sleep on it.
    steps: [Option<Step>; 2],
    rest: Rest,
    traces: Option<Vec<Cells>>,
}

impl Store {
    pub fn within(area: Rect) -> Self {
        Self {
            area: Some(area),
            ..Self::default()
        }
    }

    pub fn slab(&self) -> &Slab {
        &self.slab
    }

    pub fn population(&self) -> u64 {
        (self.summaries.totals).population(&self.slab, self.visiting.len())
    }

    /// Empty if there are no cells.
    pub fn bounds(&self) -> Rect {
        (self.summaries.totals).bounds(&self.slab, self.visiting.len())
    }

    /// Whether a change in its window has woken a tile. [`begin_round`](Self::begin_round) may add others.
    #[inline]
    pub fn is_awake(&self, tile: u32) -> bool {
        self.wake_set.awake.contains(tile)
    }

    /// Makes the next two rounds visit every tile.
    pub fn wake_all(&mut self) {
        self.steps = [None; 2];
    }

    /// Becomes a clone of `source`, and keeps the slab's memory.
    pub fn copy_from(&mut self, source: &Self) {
        self.slab.clone_from(&source.slab);
        *self = Self {
            slab: std::mem::take(&mut self.slab),
            overhanging: source.overhanging.clone(),
            summaries: Summaries::default(),
            new: source.new.clone(),
            visiting: source.visiting.clone(),
            wake_set: source.wake_set.clone(),
            revisit: source.revisit.clone(),
            edited: source.edited.clone(),
            rest: source.rest.clone(),
            traces: None,
            ..*source
        };
    }

    /// Frees every tile, and keeps the memory.
    pub fn clear(&mut self) {
        self.slab.clear();
        self.sets().for_each(Bits::clear);
        self.wake_set.missing_neighbours.clear();
        self.new.clear();
        self.visiting.clear();
        self.rest.restart();
        self.summaries.clear();
        self.overhanging.clear();
    }

    /// Every set of tiles. They all have the same length.
    fn sets(&mut self) -> impl Iterator<Item = &mut Bits> {
        let own = [
            &mut self.wake_set.awake,
            &mut self.revisit,
            &mut self.edited,
        ];
        own.into_iter().chain(self.rest.sets())
    }

    /// The tile at a column and row, created if need be.
    #[inline]
    pub fn tile_at(&mut self, place: Point, budget: Budget) -> Result<u32> {
        (self.slab.find(place)).map_or_else(|| self.create(place, budget), Ok)
    }

    fn create(&mut self, place: Point, budget: Budget) -> Result<u32> {
        self.new.make_room(self.slab.len() + 1)?;
        let numbers = self.slab.numbers_used() + 2;
        self.sets().try_for_each(|set| set.grow(numbers))?;
        let tile = self.slab.create(place, budget)?;
        self.new.push(tile);
        self.wake_set.awake.insert(tile);
        // A round that was cancelled may have asked for it, on behalf of the round after.
        if !self.revisit.is_empty() {
            self.revisit.insert(tile);
        }
        if !tile_area(place).is_on_the_plane() {
            self.overhanging.push(tile);
        }
        Ok(tile)
    }

    #[inline]
    pub fn has_new(&self) -> bool {
        !self.new.is_empty()
    }

    /// Hands over each new tile with its column and row. One that fails is handed over again.
    #[inline]
    pub fn take_new(&mut self, mut take: impl FnMut(u32, Point) -> Result<()>) -> Result<()> {
        while let Some(&tile) = self.new.last() {
            (self.slab.place(tile)).map_or(Ok(()), |place| take(tile, place))?;
            self.new.pop();
        }
        Ok(())
    }

    /// Makes every tile count as new.
    pub fn renew(&mut self) {
        self.new.clear();
        self.new.extend(self.slab.tiles().map(|(tile, _)| tile));
    }

    /// The one way to the present cells of a tile.
    #[inline]
    fn rows_mut(&mut self, tile: u32) -> &mut [u64] {
        self.summaries.forget(self.slab.present, &[tile]);
        self.slab.cells[self.slab.present][tile as usize].as_flattened_mut()
    }

    /// Sets or toggles the patches' cells: all of them or none.
    pub fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        // Only creating a tile can fail, so that comes first. If there were none, one pass will do,
        // as clearing undoes it.
        let was_empty = self.slab.len() == 0;
        if !was_empty {
            try_each(patches, |patch| {
                (patch.pieces(SIDE))
                    .try_for_each(|piece| self.tile_at(piece.square, budget).map(drop))
            })?;
        }
        let outcome = try_each(patches, |patch| {
            for piece in patch.pieces(SIDE) {
                let tile = self.tile_at(piece.square, budget)?;
                self.edited.insert(tile);
                let rows = self.rows_mut(tile);
                for (y, row) in piece.rows() {
                    rows[y] = Op::from(stroke).apply(rows[y], row << ROUND);
                }
            }
            Ok(())
        });
        if outcome.is_err() && was_empty {
            self.clear();
        }
        outcome
    }

    /// Toggles a few cells, whose box is `bounds`, and at once wakes just the tiles that see them.
    /// All of those must exist, unless the cells die.
    pub fn toggle(&mut self, cells: Patch<'_>, bounds: Rect) {
        for piece in cells.pieces(SIDE) {
            let tile = self.slab.find(piece.square).expect("the tile exists");
            self.revisit.insert(tile);
            let rows = self.rows_mut(tile);
            piece.rows().for_each(|(y, row)| rows[y] ^= row << ROUND);
        }
        for tile in places_in(bounds.expanded(ROUND.into())).filter_map(|at| self.slab.find(at)) {
            self.wake_set.awake.insert(tile);
        }
    }

    /// Wakes the edited tiles and their neighbours, and asks for any that are missing.
    #[inline]
    fn wake_edited(&mut self) -> Result<()> {
        if !self.edited.is_empty() {
            (self.wake_set.missing_neighbours).make_room(self.slab.len())?;
            self.edited.drain(|tile| {
                let links = &self.slab.links[tile as usize];
                self.revisit.insert(tile);
                self.wake_set.awake.insert(tile);
                // A cell that has died may have been seen from any side.
                let has_tile =
                    |direction: usize| u8::from(links[direction] != MISSING) << direction;
                let sides = match (0..8).map(has_tile).sum() {
                    u8::MAX => u8::MAX,
                    sides => sides | live_sides(self.slab.now(tile)),
                };
                self.wake_set.wake_sides(tile, links, sides);
            });
        }
        Ok(())
    }

    /// Creates the tiles whose windows have got a live cell, by an edit or in the last round.
    #[inline]
    pub fn create_neighbours(&mut self, budget: Budget, meter: &mut Meter<'_>) -> Result<()> {
        self.wake_edited()?;
        while let Some(&(tile, directions)) = self.wake_set.missing_neighbours.last() {
            if let Some(Point { x, y }) = self.slab.place(tile) {
                for direction in ones(directions.into()) {
                    let (dx, dy) = DIRECTIONS[direction as usize];
                    let place = Point::new(x + dx, y + dy);
                    let meets = |area: Rect| area.intersection(tile_area(place)).is_some();
                    if self.area.is_none_or(meets) {
                        self.tile_at(place, budget)?;
                    }
                }
            }
            self.wake_set.missing_neighbours.pop();
            meter.charge(costs::NEW_TILE)?;
        }
        Ok(())
    }
}
