//! Questions about the carried ships. They are answered from kinds and tracks, and visit a ship only
//! to hand over its cells.

use std::ops::{ControlFlow, Range};

use super::fleet::Fleet;
use super::lanes::{Direction, Id, Track};
use super::species_table::{Ship, ZONE};
use crate::engine::Tally;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Visitor};

impl Fleet {
    pub(super) fn ships(&self) -> impl Iterator<Item = Ship> + Send + Sync {
        self.index
            .ships
            .iter()
            .copied()
            .filter(|ship| ship.kind != ZONE)
    }

    /// The present cells of a ship, and their box.
    pub fn cells(&self, ship: Ship) -> (Patch<'_>, Rect) {
        self.species().cells(ship, self.clock)
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch<'_>> + Send + Sync {
        self.ships().map(|ship| self.cells(ship).0)
    }

    /// The ships that have a cell in `area`, and perhaps some near it.
    pub fn ships_in(&self, area: Rect) -> impl Iterator<Item = Id> {
        let index = &self.index;
        (index.moving()).flat_map(move |velocity| index.ships_in(velocity, area, self.clock))
    }

    pub fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.ships_in(area)
            .try_for_each(|id| visit(self.cells(self.ship(id)).0))
    }

    pub fn contains(&self, cell: Point) -> bool {
        (self.ships_in(Rect::from_corners(cell, cell)))
            .flat_map(|id| self.cells(self.ship(id)).0.cells())
            .any(|own| own == cell)
    }

    pub fn population(&self) -> u128 {
        let kinds = (0..)
            .zip(&self.index.counts)
            .filter(|&(kind, &count)| kind != ZONE && count > 0);
        let cells = kinds.map(|(kind, &count)| {
            let rows = self.species().shape(kind, self.clock).0;
            u128::from(count) * u128::from(Patch { x: 0, y: 0, rows }.population())
        });
        cells.sum()
    }

    /// The box of the ships' cells, which is empty if there are none.
    pub fn bounds(&self) -> Rect {
        let mut bounds = Rect::default();
        for group in self
            .index
            .moving()
            .map(|velocity| &self.index.groups[velocity])
        {
            let axes = [Direction::ROWS, Direction::COLUMNS];
            for lanes in group
                .lanes
                .iter()
                .filter(|lanes| axes.contains(&lanes.direction))
            {
                // The ships of one of these tracks reach equally far across it. A ship on a lane
                // further in than a hull is wide cannot be the outermost.
                let mut add = |tracks: &mut dyn Iterator<Item = (i128, &Track)>| {
                    let mut outermost = None;
                    for (lane, track) in tracks {
                        if lane.abs_diff(*outermost.get_or_insert(lane)) > group.largest.into() {
                            break;
                        }
                        bounds = bounds.union(self.cells(self.ship(track[0])).1);
                    }
                };
                add(&mut lanes.tracks());
                add(&mut lanes.tracks().rev());
            }
        }
        bounds
    }

    pub fn tally(&self, area: Rect, tally: &mut dyn Tally) {
        for velocity in self.index.moving() {
            for (track, run) in self.index.runs_in(velocity, area, self.clock) {
                self.tally_run(track, run, tally);
            }
        }
    }

    /// Halves a run of ships until each part lies under one pixel.
    fn tally_run(&self, track: &Track, run: Range<usize>, tally: &mut dyn Tally) {
        let cells = |place: usize| self.cells(self.ship(track[place]));
        if run.len() < 4 {
            return run.for_each(|place| tally.add_patch(cells(place).0));
        }
        let (patch, first) = cells(run.start);
        if tally.is_within_a_pixel(first.union(cells(run.end - 1).1)) {
            let count = run.len() as u128 * u128::from(patch.population());
            return tally.add_block(first.top_left().wide(), 0, count);
        }
        let middle = run.start.midpoint(run.end);
        self.tally_run(track, run.start..middle, tally);
        self.tally_run(track, middle..run.end, tally);
    }
}
