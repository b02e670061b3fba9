//! Carrying free spaceships beside the tiles. [`ships`](crate::engine::ships) has the rules.
//!
//! Before a round, [`lifting`] may take ships off the tiles, and [`landing`] puts back those that
//! could touch anything in it. Under a rule that alternates, none is lifted.

mod from_tree;
mod landing;
mod lifting;

use super::store::{SIDE, Store};
use crate::engine::ships::{Fleet, Trails, ZONE_SIDE};
use crate::engine::{Run, Tuning};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::work::progress::Work;
use lifting::Search;

const TILES_PER_ZONE: i64 = ZONE_SIDE / SIDE;
const _: () = assert!(TILES_PER_ZONE * SIDE == ZONE_SIDE);

#[derive(Clone, Default)]
pub(super) struct Carrier {
    fleet: Fleet,
    search: Search,
    /// Kept only while a run gathers its envelope.
    trails: Option<Trails>,
}

/// The column and row of the zone that holds a tile.
fn zone_of(place: Point) -> Point {
    let [x, y] = [place.x, place.y].map(|at| at.div_euclid(TILES_PER_ZONE));
    Point::new(x, y)
}

impl Carrier {
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    pub fn clear(&mut self) {
        self.fleet.clear();
    }

    pub fn begin_trails(&mut self) {
        self.trails = Some(Trails::new(&self.fleet));
    }

    /// The flights since [`begin_trails`](Self::begin_trails), those that go on included.
    pub fn take_trails(&mut self) -> Result<Trails> {
        let mut trails = self.trails.take().expect("the trails were begun");
        (self.fleet.ships_in(Rect::PLANE)).try_for_each(|id| trails.note(&self.fleet, id))?;
        Ok(trails)
    }

    /// Lands every ship and forgets its species, since under another rule it is none.
    pub fn forget_rule(&mut self, store: &mut Store, budget: Budget) -> Result<()> {
        self.land_in(Rect::PLANE, store, budget)?;
        self.fleet = Fleet::default();
        Ok(())
    }

    /// Lifts and lands ships for the coming round, and tells how many it has lifted.
    #[inline]
    pub fn prepare(
        &mut self,
        store: &mut Store,
        budget: Budget,
        run: &mut Run<'_, '_>,
    ) -> Result<usize> {
        self.note_new_tiles(store, budget)?;
        let flying = self.fleet.len();
        if !run.kernel.alternates() {
            self.lift_ships(store, budget, run)?;
        }
        let lifted = self.fleet.len() - flying;
        if self.fleet.len() > 0 {
            self.land_where_needed(store, budget, run)?;
        }
        Ok(lifted)
    }

    /// Moves the ships on, after rounds whose visits took `work`.
    #[inline]
    pub fn fly(&mut self, generations: u128, work: Work, tuning: &Tuning) {
        self.fleet.fly(generations);
        self.search.count_rounds(generations, work, tuning);
    }

    /// A new tile may lie in a ship's way, where its last check saw none.
    #[inline]
    fn note_new_tiles(&mut self, store: &mut Store, budget: Budget) -> Result<()> {
        if !store.has_new() {
            return Ok(());
        }
        self.fleet.forget_checks();
        self.mark_new_tiles(store, budget)
    }

    fn mark_new_tiles(&mut self, store: &mut Store, budget: Budget) -> Result<()> {
        let budget = budget.less(store.slab().memory_used());
        store.take_new(|tile, place| {
            self.search.forget(tile);
            match self.fleet.has_zones() {
                true => self.fleet.mark(zone_of(place), budget),
                false => Ok(()),
            }
        })
    }

    /// Forgets the tiles that have been freed.
    pub fn after_sweep(&mut self, store: &Store) {
        self.fleet.forget_checks();
        self.fleet.retain_zones(|zone| {
            let (x, y) = (zone.x * TILES_PER_ZONE, zone.y * TILES_PER_ZONE);
            let mut places = (0..TILES_PER_ZONE.pow(2))
                .map(|i| Point::new(x + i % TILES_PER_ZONE, y + i / TILES_PER_ZONE));
            places.any(|place| store.slab().find(place).is_some())
        });
    }
}
