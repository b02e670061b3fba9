//! Putting carried ships back on the tiles.
//!
//! Most ships are far from everything, and have an alarm. When it rings, the ship joins the list of
//! those that are *near*, and is judged before each round: it lands if its deadline has come, or if
//! its surroundings on the tiles are not clear. Once it is past the tiles, it gets a new alarm.
//!
//! Reading the surroundings in every round would cost as much as stepping the ship. So a [`Check`]
//! covers its way for up to twelve rounds, and if that is dead, it holds while those tiles sleep.

use super::Carrier;
use crate::engine::Run;
use crate::engine::ships::{Check, Id};
use crate::engine::tiles::store::{MISSING, SIDE, Slab, Store, place_of, places_in};
use crate::engine::window::ROUND;
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Supply, try_each};
use crate::work::costs;
use crate::work::progress::Work;

/// The generations that a check may last for, if the ship's surroundings then fit two tiles by two.
const CHECK_LENGTHS: [u128; 4] = [88, 40, 16, 0];

enum Verdict {
    Clear,
    NoLongerNear,
    MustLand,
}

#[inline]
fn is_any_awake(store: &Store, tiles: [u32; 4]) -> bool {
    (tiles.iter()).fold(false, |any, &tile| any | store.is_awake(tile))
}

impl Carrier {
    /// Lands ships until the invariant holds for the coming round.
    #[inline]
    pub(super) fn land_where_needed(
        &mut self,
        store: &mut Store,
        budget: Budget,
        run: &mut Run<'_, '_>,
    ) -> Result<()> {
        // A ship that lands may endanger those around it, so they are judged again until none lands.
        let mut changed = None;
        while changed != Some(Rect::default()) {
            self.note_new_tiles(store, budget)?;
            while self.fleet.attend_to_next()? {
                run.meter.charge(costs::ALARM)?;
            }
            let (mut landed, mut next) = (Rect::default(), 0);
            while let Some(near) = self.fleet.near().get(next) {
                let id = near.id;
                match self.judge(next, store, changed, &mut run.meter.work) {
                    Verdict::Clear => next += 1,
                    Verdict::NoLongerNear => {}
                    Verdict::MustLand => {
                        self.search.count_flight(self.fleet.age(id), run.tuning);
                        landed = landed.union(self.land(id, store, budget)?);
                        run.counts.ships_landed += 1;
                        run.meter.charge(costs::LANDING)?;
                    }
                }
            }
            changed = Some(landed);
        }
        // Brute force would take most of the time in a user's debug build.
        if cfg!(any(test, fuzzing)) {
            self.fleet.assert_invariant(|area, generations| {
                let mut window = store.slab().window_around(area);
                run.kernel.advance(&mut window.rows, generations);
                window
            });
        }
        Ok(())
    }

    /// Judges the coming round for the ship at an index in the list of those that are near.
    #[inline]
    fn judge(
        &mut self,
        index: usize,
        store: &Store,
        changed: Option<Rect>,
        work: &mut Work,
    ) -> Verdict {
        let (near, time) = (&self.fleet.near()[index], self.fleet.time());
        *work += costs::GLANCE;
        if near.check.until > time && near.check.is_dead && !is_any_awake(store, near.check.tiles) {
            return Verdict::Clear;
        }
        let (id, mut check) = (near.id, near.check);
        check.is_dead = false;
        if check.until <= time {
            let deadline = self.fleet.renewed_deadline(id);
            if deadline <= time {
                return Verdict::MustLand;
            }
            *work += 2 * costs::LOOK;
            check = self.check_ahead(id, store);
            check.until = check.until.min(deadline);
            if check.tiles == [MISSING; 4] && self.fleet.try_to_leave(index, work) {
                return Verdict::NoLongerNear;
            }
        }
        self.fleet.set_check(index, check);
        *work += costs::LOOK;
        match check.is_dead || self.is_clear(id, check, store.slab(), changed) {
            true => Verdict::Clear,
            false => Verdict::MustLand,
        }
    }

    /// Looks at the tiles that a ship will pass for a while, unless it is too large.
    fn check_ahead(&self, id: Id, store: &Store) -> Check {
        let (ship, time, slab) = (self.fleet.ship(id), self.fleet.time(), store.slab());
        let at = |time| self.fleet.species().surroundings(ship, time, ROUND);
        let now = at(time);
        let mut areas = (CHECK_LENGTHS.into_iter()).map(|wait| (wait, now.union(at(time + wait))));
        let fits = |(_, area): &(u128, Rect)| area.width().max(area.height()) <= SIDE as u64 + 1;
        let Some((wait, area)) = areas.find(fits) else {
            return Check::default();
        };
        let mut check = Check {
            first: place_of(area.top_left()),
            until: time + wait + 1,
            ..Check::default()
        };
        for place in places_in(area) {
            check.tiles[check.slot(place)] = slab.find(place).unwrap_or(MISSING);
        }
        let is_dead = |copy| slab.is_dead_in(copy, area, |place| check.tiles[check.slot(place)]);
        check.is_dead = !is_any_awake(store, check.tiles) && is_dead(0) && is_dead(1);
        check
    }

    /// `changed` covers every cell that has changed since the ship was last judged for this round, if
    /// it was.
    #[inline]
    fn is_clear(&self, id: Id, check: Check, slab: &Slab, changed: Option<Rect>) -> bool {
        let (species, time) = (self.fleet.species(), self.fleet.time());
        let ship = self.fleet.ship(id);
        let area = species.surroundings(ship, time, ROUND);
        let tile_at = |place: Point| match check.until > time {
            true => check.tiles[check.slot(place)],
            false => slab.find(place).unwrap_or(MISSING),
        };
        changed.is_some_and(|changed| changed.intersection(area).is_none())
            || slab.is_dead_in(slab.present, area, tile_at)
            || species.is_clear(ship, time, area, &mut slab.window_around(area))
    }

    /// Lands a ship, whole or not at all, and tells its box.
    fn land(&mut self, id: Id, store: &mut Store, budget: Budget) -> Result<Rect> {
        let ship = self.fleet.ship(id);
        for place in places_in(self.fleet.cells(ship).1.expanded(ROUND.into())) {
            store.tile_at(place, budget.less(self.fleet.memory_used()))?;
        }
        if let Some(trails) = &mut self.trails {
            trails.note(&self.fleet, id)?;
        }
        self.fleet.remove(id)?;
        let (cells, bounds) = self.fleet.cells(ship);
        store.toggle(cells, bounds);
        Ok(bounds)
    }

    /// Lands the ships that an edit may touch.
    pub fn land_under(
        &mut self,
        patches: &Supply<'_>,
        store: &mut Store,
        budget: Budget,
    ) -> Result<()> {
        if self.fleet.len() == 0 {
            return Ok(());
        }
        try_each(patches, |patch| match patch.bounds()? {
            Some(bounds) => self.land_in(bounds, store, budget),
            None => Ok(()),
        })
    }

    pub(super) fn land_in(&mut self, area: Rect, store: &mut Store, budget: Budget) -> Result<()> {
        let mut ships: Vec<Id> = Vec::new();
        for id in self.fleet.ships_in(area) {
            ships.make_room(1)?;
            ships.push(id);
        }
        (ships.into_iter()).try_for_each(|id| self.land(id, store, budget).map(drop))
    }
}
