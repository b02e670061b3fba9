//! The population and the bounds of the tiles, kept up to date in a time that follows the changes.
//!
//! Each is kept in a tree over the tile numbers, from the first time that it is asked for. There is
//! one for each copy, since a sleeping tile may differ between the two.

use std::sync::{Mutex, PoisonError};

use super::bits::Bits;
use super::slab::{Slab, patch, tile_area};
use crate::memory::{MakeRoom, filled};
use crate::plane::geometry::Rect;
use crate::plane::patch::Patch;

const FAN_OUT: usize = 16;

/// A scan is quicker than a tree if one tile in so many is awake, or if there are no more than these.
const BUSIEST: usize = 4;
const FEWEST_TILES: usize = 16;

trait Total: Copy + Default + PartialEq {
    fn of(tile: Patch<'_>) -> Self;

    fn join(self, other: Self) -> Self;
}

impl Total for u64 {
    fn of(tile: Patch<'_>) -> Self {
        tile.population()
    }

    fn join(self, other: Self) -> Self {
        self + other
    }
}

impl Total for Rect {
    fn of(tile: Patch<'_>) -> Self {
        tile.bounds().ok().flatten().unwrap_or_default()
    }

    fn join(self, other: Self) -> Self {
        self.union(other)
    }
}

#[derive(Default)]
struct Tree<T> {
    /// The first has a value for each tile, and the last only one. None at all until it is needed.
    levels: Vec<Vec<T>>,
    stale: Bits,
    scratch: Vec<u32>,
}

impl<T: Total> Tree<T> {
    #[inline]
    fn note(&mut self, tiles: &[u32]) {
        match (self.levels.first(), tiles.last()) {
            (Some(values), Some(&last)) if (last as usize) < values.len() => {
                tiles.iter().for_each(|&tile| self.stale.insert(tile));
            }
            (Some(_), Some(_)) => *self = Self::default(),
            _ => {}
        }
    }

    /// `None` if the system refuses the memory.
    fn total(&mut self, slab: &Slab) -> Option<T> {
        if self.levels.is_empty() {
            let (mut levels, mut len) = (Vec::new(), slab.capacity() * FAN_OUT);
            while len > 1 {
                len = len.div_ceil(FAN_OUT);
                levels.push(filled(T::default(), len).ok()?);
            }
            self.scratch.make_room(slab.capacity()).ok()?;
            self.stale.grow(slab.capacity()).ok()?;
            slab.tiles().for_each(|(tile, _)| self.stale.insert(tile));
            self.levels = levels;
        }
        let changed = &mut self.scratch;
        changed.clear();
        self.stale.drain(|tile| changed.push(tile));
        changed.retain(|&tile| {
            let value = slab
                .place(tile)
                .map(|place| T::of(patch(slab.now(tile), place)));
            let value = value.unwrap_or_default();
            std::mem::replace(&mut self.levels[0][tile as usize], value) != value
        });
        for level in 1..self.levels.len() {
            changed
                .iter_mut()
                .for_each(|place| *place /= FAN_OUT as u32);
            changed.dedup();
            for &place in changed.iter() {
                let below = self.levels[level - 1][place as usize * FAN_OUT..].iter();
                let total = below.take(FAN_OUT).copied().fold(T::default(), T::join);
                self.levels[level][place as usize] = total;
            }
        }
        Some(self.levels.last()?[0])
    }
}

#[derive(Default)]
pub(super) struct Totals(Mutex<[(Tree<u64>, Tree<Rect>); 2]>);

impl Totals {
    /// Notes that one copy of some tiles, listed in rising order, may have changed.
    #[inline]
    pub fn note(&mut self, copy: usize, tiles: &[u32]) {
        let (populations, bounds) =
            &mut self.0.get_mut().unwrap_or_else(PoisonError::into_inner)[copy];
        populations.note(tiles);
        bounds.note(tiles);
    }

    pub fn population(&self, slab: &Slab, awake: usize) -> u64 {
        let kept = || self.0.lock().ok()?[slab.present].0.total(slab);
        pays(slab, awake).then(kept).flatten().unwrap_or_else(|| {
            let tiles = slab.tiles();
            tiles
                .map(|(tile, place)| u64::of(patch(slab.now(tile), place)))
                .sum()
        })
    }

    /// Empty if there are no cells.
    pub fn bounds(&self, slab: &Slab, awake: usize) -> Rect {
        let kept = || self.0.lock().ok()?[slab.present].1.total(slab);
        pays(slab, awake).then(kept).flatten().unwrap_or_else(|| {
            slab.tiles().fold(Rect::default(), |bounds, (tile, place)| {
                match bounds.covers(tile_area(place)) {
                    true => bounds,
                    false => bounds.union(Rect::of(patch(slab.now(tile), place))),
                }
            })
        })
    }
}

fn pays(slab: &Slab, awake: usize) -> bool {
    slab.len() > FEWEST_TILES + BUSIEST * awake
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::budget::Budget;
    use crate::plane::geometry::Point;

    #[test]
    fn only_the_tiles_that_were_noted_are_read_again() {
        let (mut slab, mut totals) = (Slab::default(), Totals::default());
        for x in 0..300 {
            let tile = slab.create(Point::new(x, 0), Budget::UNLIMITED).unwrap();
            slab.cells[0][tile as usize][0][0] = 1 << 8;
        }
        let read = |totals: &Totals, slab: &Slab, awake| {
            (
                totals.population(slab, awake),
                totals.bounds(slab, awake).width(),
            )
        };
        assert_eq!(read(&totals, &slab, 0), (300, 299 * 48 + 1));
        slab.erase(1);
        slab.erase(300);
        totals.note(slab.present, &[300]);
        assert_eq!(read(&totals, &slab, 0), (299, 298 * 48 + 1));
        // With so many awake, all are read.
        assert_eq!(read(&totals, &slab, 300), (298, 297 * 48 + 1));
    }
}
