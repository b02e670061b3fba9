//! Searching for ships to lift: among the tiles that are awake, and in a tree.

use std::ops::ControlFlow;

use super::Tiles;
use super::grid::{BORDER, INSIDE, patch, zone_of};
use crate::budget::Budget;
use crate::costs;
use crate::engine::ships::{Cluster, ROUND, Ship, Window};
use crate::engine::{Run, Setup, Tuning};
use crate::error::Result;
use crate::geometry::{BLOCK_ORIGIN, Point, Rect};
use crate::hash::Map;
use crate::kernel::Kernel;
use crate::patch::{Op, Patch, Stroke, try_each};
use crate::progress::{Meter, Unit, Work};
use crate::quadtree::{LEAF_LEVEL, Quadtree};

/// The credit that a lift earns for further search, and that a flight which did not pay takes back.
const REWARD: i64 = 3_000;
const MOST_CREDIT: i64 = 30_000;

/// A leaf with more live cells than this is not searched.
const MOST_CELLS_IN_A_LEAF: u64 = 100;

/// Awake tiles come up for a search once in this many generations.
const TURN: u32 = 32;
const MOST_FAILURES: u8 = 128;

/// The pace of the search. It may spend a small share of the tiles' work, and what its finds earn.
/// So chaos hardly pays for it, and a field of gliders is lifted in a round.
#[derive(Clone, Default)]
pub(super) struct Search {
    credit: i64,
    generations: u32,
    /// The next search starts at this tile.
    next: u32,
    records: Vec<Record>,
}

/// Ships leave circuitry at the same few places, so a tile sits out more turns the more often it has
/// been searched in vain.
#[derive(Clone, Copy, Default)]
struct Record {
    failures: u8,
    turns_to_skip: u8,
}

impl Search {
    #[inline]
    pub fn earn(&mut self, work: Work, tuning: &Tuning) {
        self.credit += (work >> tuning.search_share_exponent) as i64;
    }

    /// Forgets the record of a tile's number, which has a new use.
    pub fn forget(&mut self, tile: u32) {
        if let Some(record) = self.records.get_mut(tile as usize) {
            *record = Record::default();
        }
    }

    pub fn count_flight(&mut self, generations: u128, tuning: &Tuning) {
        if generations < tuning.paying_flight {
            self.credit -= REWARD;
        }
    }
}

impl Tiles {
    /// Searches the tiles of the last round if it is time, as far as the credit goes.
    #[inline]
    pub(super) fn lift_ships(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        self.search.generations += self.strides[self.grid.present].generations;
        if self.search.generations < TURN.min(run.tuning.shortest_flight) {
            return Ok(());
        }
        self.search.generations = 0;
        if self.search.credit <= 0 {
            return Ok(());
        }
        self.search
            .records
            .resize(self.grid.numbers_used(), Record::default());
        let count = self.visiting.len();
        let first = self
            .visiting
            .partition_point(|&tile| tile < self.search.next);
        let flying = self.fleet.len();
        for turn in first..first + count {
            let tile = self.visiting[if turn < count { turn } else { turn - count }];
            let record = &mut self.search.records[tile as usize];
            if record.turns_to_skip > 0 {
                record.turns_to_skip -= 1;
                continue;
            }
            let earlier = self.fleet.len();
            let work = self.search_tile(tile, run);
            let lifted = self.fleet.len() - earlier;
            let record = &mut self.search.records[tile as usize];
            record.failures = match lifted {
                0 => MOST_FAILURES.min(record.failures + 1),
                _ => record.failures / 4,
            };
            record.turns_to_skip = record.failures / 2;
            run.counts.ships_lifted += lifted as u64;
            self.search.credit += REWARD * lifted as i64 - work as i64;
            self.search.next = tile + 1;
            run.meter.charge(work)?;
            if self.search.credit <= 0 {
                break;
            }
        }
        self.search.credit = self.search.credit.min(MOST_CREDIT);
        self.count_lifts(self.fleet.len() - flying);
        Ok(())
    }

    /// Lifts the ships that have a changing cell in a tile, and tells the work.
    fn search_tile(&mut self, tile: u32, run: &Run<'_, '_>) -> Work {
        let mut work = costs::SEARCHED_TILE;
        let Some(place) = self
            .grid
            .place(tile)
            .filter(|_| self.grid.now(tile) != self.grid.before(tile))
        else {
            return work / 4;
        };
        let mut window = self.grid.window_of(tile, place);
        let before = *self.grid.before(tile);
        for (y, before) in (BORDER as usize..).zip(patch(&before, place).rows) {
            while let born @ 1.. = window.rows[y] & !before & INSIDE {
                let cluster = window.cluster((born.trailing_zeros(), y));
                work += costs::CLUSTER;
                if cluster.is_small() {
                    self.try_cluster(&window, cluster, run, &mut work);
                }
                window.erase(cluster);
            }
        }
        work
    }

    fn try_cluster(
        &mut self,
        window: &Window,
        cluster: Cluster,
        run: &Run<'_, '_>,
        work: &mut Work,
    ) {
        let ship = if cluster.is_cut() {
            *work += costs::WINDOW;
            let (window, cluster) = window.recentred(cluster, |area| self.grid.window_around(area));
            self.identify(&window, cluster, run.kernel, work)
        } else {
            self.identify(window, cluster, run.kernel, work)
        };
        let Some(ship) = ship else {
            return;
        };
        *work += costs::WINDOW;
        let (catalogue, time) = (self.fleet.catalogue(), self.fleet.time());
        let (flight, cells) = (run.tuning.shortest_flight, self.fleet.cells(ship).0);
        let ahead = catalogue.surroundings(ship, time, flight);
        let mut window = self
            .grid
            .window_around(catalogue.surroundings(ship, time, ROUND));
        // The search's window is older than the lifts that it has led to.
        if window.take(cells)
            && catalogue.is_clear(ship, time, ahead, &mut window)
            && self.carry(ship, flight, run.budget)
        {
            *work += costs::LIFT;
            self.toggle(ship);
        }
    }

    fn identify(
        &mut self,
        window: &Window,
        cluster: Cluster,
        kernel: &Kernel,
        work: &mut Work,
    ) -> Option<Ship> {
        let (time, catalogue) = (self.fleet.time(), self.fleet.catalogue_mut());
        catalogue.recognise(window, cluster, time).or_else(|| {
            let is_new = cluster.is_small() && catalogue.learn(window, cluster, kernel, work);
            is_new.then(|| catalogue.recognise(window, cluster, time))?
        })
    }

    /// Adds a ship to the fleet, if there is room and it has a flight before it.
    fn carry(&mut self, ship: Ship, shortest_flight: u32, budget: Budget) -> bool {
        let (budget, is_first) = (
            budget.less(self.grid.memory_used()),
            !self.fleet.is_in_use(),
        );
        let is_admitted = self.fleet.admit(ship, budget);
        if is_first {
            let mut zones = self.grid.tiles().map(|(_, place)| zone_of(place));
            if !(is_admitted && zones.all(|zone| self.fleet.mark(zone, budget).is_ok())) {
                self.fleet.clear();
                return false;
            }
        }
        is_admitted && self.fleet.lift(ship, shortest_flight)
    }

    /// The cells of a tree. Its free ships are carried from the start, and never take a tile.
    pub fn from_tree(tree: &Quadtree, setup: Setup<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        let Setup {
            kernel,
            tuning,
            budget,
        } = setup;
        let mut tiles = Self::default();
        // The cells that ships have taken from leaves which are still to come.
        let mut taken: Map<Point, [u64; 32]> = Map::default();
        try_each(&|visit| tree.for_each_patch(Rect::PLANE, visit), |leaf| {
            let area = Rect::new(leaf.x, leaf.y, 32, 32);
            let (mut rest, mut work) = (Window::around(area), costs::CONVERSION);
            rest.combine(Op::Or, leaf);
            if let Some(rows) = taken.remove(&area.top_left()) {
                rest.combine(
                    Op::Minus,
                    Patch {
                        rows: &rows,
                        ..leaf
                    },
                );
            }
            let population = leaf.population();
            while population <= MOST_CELLS_IN_A_LEAF
                && !kernel.alternates()
                && let Some(ship) = tiles.first_ship(&rest, area, tree, kernel, &mut work)
                && tiles.carry(ship, tuning.shortest_flight, budget)
            {
                work += costs::LIFT;
                let cells = tiles.fleet.cells(ship).0;
                rest.combine(Op::Minus, cells);
                for piece in (Patch {
                    y: cells.y - BLOCK_ORIGIN.y,
                    ..cells
                })
                .pieces(1 << LEAF_LEVEL)
                {
                    let (x, y) = (piece.square.x << LEAF_LEVEL, piece.square.y << LEAF_LEVEL);
                    let corner = Point::new(x, y + BLOCK_ORIGIN.y);
                    if corner != area.top_left() {
                        let rows = taken.entry(corner).or_insert([0; 32]);
                        piece.rows().for_each(|(y, row)| rows[y] |= row);
                    }
                }
            }
            if rest.rows != [0; 64] {
                tiles.write_on_tiles(Stroke::Set, &|visit| visit(rest.patch()), budget)?;
            }
            meter.count(Unit::Cells, || population.into());
            meter.charge(work)
        })?;
        Ok(tiles)
    }

    /// The ship that has the first cell of what is left of a leaf, unless part of it is on the tiles.
    fn first_ship(
        &mut self,
        rest: &Window,
        leaf: Rect,
        tree: &Quadtree,
        kernel: &Kernel,
        work: &mut Work,
    ) -> Option<Ship> {
        let cluster = rest.cluster(rest.first_in(leaf)?);
        let near = rest.bounds_of(cluster).expanded(2);
        *work += costs::CLUSTER;
        if leaf.intersection(near) == Some(near) {
            return self.identify(rest, cluster, kernel, work);
        }
        *work += 2 * costs::WINDOW;
        let (window, cluster) = rest.recentred(cluster, |area| {
            let mut window = Window::around(area);
            let _ = tree.for_each_patch(area.expanded(BORDER.into()), &mut |patch| {
                window.combine(Op::Or, patch);
                ControlFlow::Continue(())
            });
            window
        });
        let ship = self.identify(&window, cluster, kernel, work)?;
        self.grid.is_dead(window.bounds_of(cluster)).then_some(ship)
    }
}
