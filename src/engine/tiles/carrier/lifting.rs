//! Searching the tiles that are awake for ships to lift.

use super::{Carrier, zone_of};
use crate::engine::credit::Credit;
use crate::engine::ships::Ship;
use crate::engine::tiles::store::{INSIDE, Slab, Store};
use crate::engine::window::{Cluster, ROUND, Window};
use crate::engine::{Run, Setup, Tuning};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::memory::lengthen;
use crate::work::costs;
use crate::work::progress::Work;

/// The credit that a lift earns for further search, and that a flight which did not pay takes back.
const REWARD: Work = 4_000;
const MOST_CREDIT: Work = 30_000;

/// Awake tiles come up for a search once in this many generations.
const TURN: u32 = 32;
const MOST_FAILURES: u8 = 128;

/// The pace of the search. It runs on a credit, so chaos hardly pays for it, and a field of gliders
/// is lifted in a round.
#[derive(Clone, Default)]
pub(super) struct Search {
    credit: Credit,
    /// The generations since the last turn.
    waited: u128,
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
    pub fn count_rounds(&mut self, generations: u128, work: Work, tuning: &Tuning) {
        self.waited = self.waited.saturating_add(generations);
        self.credit.earn(tuning.search_share.of(work));
    }

    pub fn count_flight(&mut self, generations: u128, tuning: &Tuning) {
        if generations < tuning.paying_flight {
            self.credit.spend(REWARD);
        }
    }

    /// Forgets the record of a tile's number, which has a new use.
    pub fn forget(&mut self, tile: u32) {
        if let Some(record) = self.records.get_mut(tile as usize) {
            *record = Record::default();
        }
    }
}

impl Carrier {
    /// Searches the tiles of the last round if it is time, as far as the credit goes.
    #[inline]
    pub(super) fn lift_ships(
        &mut self,
        store: &mut Store,
        budget: Budget,
        run: &mut Run<'_, '_>,
    ) -> Result<()> {
        let search = &mut self.search;
        if search.waited < TURN.min(run.tuning.shortest_flight).into() {
            return Ok(());
        }
        search.waited = 0;
        if !search.credit.allows(0) {
            return Ok(());
        }
        let numbers = store.slab().numbers_used();
        lengthen(&mut search.records, numbers, Record::default())?;
        let count = store.visiting().len();
        let first = store.visiting().partition_point(|&tile| tile < search.next);
        let setup = Setup {
            budget,
            ..run.setup()
        };
        for turn in (first..count).chain(0..first) {
            let tile = store.visiting()[turn];
            let record = &mut self.search.records[tile as usize];
            if record.turns_to_skip > 0 {
                record.turns_to_skip -= 1;
                continue;
            }
            let flying = self.fleet.len();
            let work = self.search_tile(tile, store, setup);
            let (lifted, search) = ((self.fleet.len() - flying) as u64, &mut self.search);
            let record = &mut search.records[tile as usize];
            record.failures = match lifted {
                0 => MOST_FAILURES.min(record.failures + 1),
                _ => record.failures / 4,
            };
            record.turns_to_skip = record.failures / 2;
            search.credit.earn(REWARD * lifted);
            search.credit.spend(work);
            search.next = tile + 1;
            run.counts.ships_lifted += lifted;
            run.meter.charge(work)?;
            if !search.credit.allows(0) {
                break;
            }
        }
        self.search.credit.cap(MOST_CREDIT);
        Ok(())
    }

    /// Lifts the ships that have a newborn cell in a tile, and tells the work.
    fn search_tile(&mut self, tile: u32, store: &mut Store, setup: Setup<'_>) -> Work {
        let (slab, mut work) = (store.slab(), costs::SEARCHED_TILE);
        let Some(place) = (slab.place(tile)).filter(|_| slab.now(tile) != slab.before(tile)) else {
            return work / 4;
        };
        let (mut window, before) = (slab.window_of(tile, place), *slab.before(tile));
        for (y, before) in (ROUND as usize..).zip(before.as_flattened()) {
            while let born @ 1.. = window.rows[y] & !before & INSIDE {
                let cluster = window.cluster((born.trailing_zeros(), y));
                work += costs::CLUSTER;
                if cluster.is_small() {
                    self.try_to_lift(&window, cluster, store, setup, &mut work);
                }
                window.erase(cluster);
            }
        }
        work
    }

    fn try_to_lift(
        &mut self,
        window: &Window,
        cluster: Cluster,
        store: &mut Store,
        setup: Setup<'_>,
        work: &mut Work,
    ) {
        let slab = store.slab();
        let ship = if cluster.is_cut() {
            *work += costs::WINDOW;
            let (window, cluster) = window.recentred(cluster, |area| slab.window_around(area));
            self.fleet.identify(&window, cluster, setup.kernel, work)
        } else {
            self.fleet.identify(window, cluster, setup.kernel, work)
        };
        let Some(ship) = ship else {
            return;
        };
        *work += costs::WINDOW;
        let (species, time) = (self.fleet.species(), self.fleet.time());
        let ahead = species.surroundings(ship, time, setup.tuning.shortest_flight);
        // The search's window is older than the lifts that it has led to, so this reads anew.
        let mut window = slab.window_around(species.surroundings(ship, time, ROUND));
        if window.take(self.fleet.cells(ship).0)
            && species.is_clear(ship, time, ahead, &mut window)
            && self.carry(ship, slab, setup)
        {
            *work += costs::LIFT;
            let (cells, bounds) = self.fleet.cells(ship);
            store.toggle(cells, bounds);
        }
    }

    /// Adds a ship to the fleet, if there is room and it has a flight before it.
    pub(super) fn carry(&mut self, ship: Ship, slab: &Slab, setup: Setup<'_>) -> bool {
        let (budget, is_first) = (
            setup.budget.less(slab.memory_used()),
            !self.fleet.has_zones(),
        );
        if is_first {
            let mut zones = slab.tiles().map(|(_, place)| zone_of(place));
            let marked = (self.fleet.admit(ship, budget))
                .and_then(|()| zones.try_for_each(|zone| self.fleet.mark(zone, budget)));
            if marked.is_err() {
                self.fleet.clear();
                return false;
            }
        }
        self.fleet.admit(ship, budget).is_ok()
            && self.fleet.lift(ship, setup.tuning.shortest_flight)
    }
}
