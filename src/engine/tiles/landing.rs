//! Putting carried ships back on the tiles. [`ships`](crate::engine::ships) has the rules.

use super::Tiles;
use super::grid::{BORDER, MISSING, SIDE, place_of, places_in};
use crate::budget::Budget;
use crate::costs;
use crate::engine::Run;
use crate::engine::ships::{Id, ROUND, Ship, Sight};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::patch::{Supply, try_each};
use crate::progress::Work;

/// The generations that a sight may last for, if the ship's surroundings then fit two tiles by two.
const SIGHT_LENGTHS: [u128; 4] = [88, 40, 16, 0];

enum Outlook {
    Clear,
    NoLongerNear,
    MustLand,
}

impl Tiles {
    /// Lands ships until the invariant holds for the coming round.
    #[inline]
    pub(super) fn land_where_needed(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        // A ship that lands may endanger those around it, so they are looked at again.
        let mut changed = None;
        while changed != Some(Rect::default()) {
            while self.fleet.attend_to_next() {
                run.meter.charge(costs::ALARM)?;
            }
            if !std::mem::replace(&mut self.sights_hold, true) {
                self.fleet.forget_sights();
            }
            let (mut landed, mut next) = (Rect::default(), 0);
            while let Some(near) = self.fleet.near().get(next) {
                let id = near.id;
                match self.look_at(next, changed, &mut run.meter.work) {
                    Outlook::Clear => next += 1,
                    Outlook::NoLongerNear => {}
                    Outlook::MustLand => {
                        self.search.count_flight(self.fleet.age(id), run.tuning);
                        landed = landed.union(self.land(id, run.budget)?);
                        run.counts.ships_landed += 1;
                        run.meter.charge(costs::LANDING)?;
                    }
                }
            }
            changed = Some(landed);
        }
        if cfg!(debug_assertions) {
            self.fleet.check(|area, generations| {
                let mut window = self.grid.window_around(area);
                run.kernel.advance(&mut window.rows, generations);
                window
            });
        }
        Ok(())
    }

    /// Judges the coming round for the ship at a place in the list of those that are near.
    #[inline]
    fn look_at(&mut self, place: usize, changed: Option<Rect>, work: &mut Work) -> Outlook {
        let (near, time) = (&self.fleet.near()[place], self.fleet.time());
        *work += costs::GLANCE;
        if near.sight.until > time && near.sight.is_dead && !self.is_any_awake(near.sight.tiles) {
            let area =
                || (self.fleet.catalogue()).surroundings(self.fleet.ship(near.id), time, ROUND);
            // A landing that has created tiles brings another pass, with new sights.
            debug_assert!(!self.sights_hold || self.grid.is_dead(area()));
            return Outlook::Clear;
        }
        let (id, mut sight) = (near.id, near.sight);
        sight.is_dead = false;
        if sight.until <= time {
            let deadline = self.fleet.checked_deadline(id);
            if deadline <= time {
                return Outlook::MustLand;
            }
            *work += 2 * costs::LOOK;
            sight = self.sight_of(id);
            sight.until = sight.until.min(deadline);
            if sight.tiles == [MISSING; 4] && self.fleet.try_to_leave(place, work) {
                return Outlook::NoLongerNear;
            }
        }
        self.fleet.set_sight(place, sight);
        *work += costs::LOOK;
        match sight.is_dead || self.is_clear(id, sight, changed) {
            true => Outlook::Clear,
            false => Outlook::MustLand,
        }
    }

    /// A tile that has changed in either copy is awake in the next round.
    #[inline]
    fn is_any_awake(&self, tiles: [u32; 4]) -> bool {
        (tiles.iter()).fold(false, |any, &tile| any | self.wake_set.awake.contains(tile))
    }

    /// The tiles that a ship will pass for a while, unless it is too large.
    fn sight_of(&self, id: Id) -> Sight {
        let (ship, time) = (self.fleet.ship(id), self.fleet.time());
        let at = |time| self.fleet.catalogue().surroundings(ship, time, ROUND);
        let now = at(time);
        let mut areas = (SIGHT_LENGTHS.into_iter()).map(|wait| (wait, now.union(at(time + wait))));
        let fits = |(_, area): &(u128, Rect)| area.width().max(area.height()) <= SIDE as u64 + 1;
        let Some((wait, area)) = areas.find(fits) else {
            return Sight::default();
        };
        let mut sight = Sight {
            first: place_of(area.top_left()),
            until: time + wait + 1,
            ..Sight::default()
        };
        for place in places_in(area) {
            sight.tiles[sight.slot(place)] = self.grid.find(place).unwrap_or(MISSING);
        }
        let is_dead = |copy| {
            self.grid
                .is_dead_in(copy, area, |place| sight.tiles[sight.slot(place)])
        };
        sight.is_dead = !self.is_any_awake(sight.tiles) && is_dead(0) && is_dead(1);
        sight
    }

    /// `changed` covers every cell that has changed since the last look in this round, if there was one.
    #[inline]
    fn is_clear(&self, id: Id, sight: Sight, changed: Option<Rect>) -> bool {
        let (catalogue, time) = (self.fleet.catalogue(), self.fleet.time());
        let ship = self.fleet.ship(id);
        let area = catalogue.surroundings(ship, time, ROUND);
        let tile_at = |place: Point| match sight.until > time {
            true => sight.tiles[sight.slot(place)],
            false => self.grid.find(place).unwrap_or(MISSING),
        };
        changed.is_some_and(|changed| changed.intersection(area).is_none())
            || self.grid.is_dead_in(self.grid.present, area, tile_at)
            || catalogue.is_clear(ship, time, area, &mut self.grid.window_around(area))
    }

    /// Lands a ship, whole or not at all, and tells its box.
    fn land(&mut self, id: Id, budget: Budget) -> Result<Rect> {
        let ship = self.fleet.ship(id);
        let bounds = self.fleet.cells(ship).1;
        for place in places_in(bounds.expanded(BORDER.into())) {
            self.tile_at(place, budget)?;
        }
        self.toggle(ship);
        self.fleet.remove(id);
        Ok(bounds)
    }

    /// Writes a ship on tiles that exist, or rubs it out, and wakes only those that see it.
    pub(super) fn toggle(&mut self, ship: Ship) {
        let (patch, bounds) = self.fleet.cells(ship);
        for piece in patch.pieces(SIDE) {
            let tile = self.grid.find(piece.square).expect("the tile exists");
            let rows = self.grid.rows_mut(tile);
            piece.rows().for_each(|(y, row)| rows[y] ^= row << BORDER);
            self.rewritten.insert(tile);
            self.memo.forget(self.grid.present, &[tile]);
            self.totals.note(self.grid.present, &[tile]);
        }
        self.has_rewrites = true;
        for tile in places_in(bounds.expanded(BORDER.into())).filter_map(|at| self.grid.find(at)) {
            self.wake_set.awake.insert(tile);
        }
    }

    /// Lands the ships that an edit may touch.
    pub(super) fn land_under(&mut self, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        if self.fleet.len() == 0 {
            return Ok(());
        }
        try_each(patches, |patch| match patch.bounds()? {
            Some(bounds) => self.land_in(bounds, budget),
            None => Ok(()),
        })
    }

    pub(super) fn land_in(&mut self, area: Rect, budget: Budget) -> Result<()> {
        let ships: Vec<Id> = self.fleet.ships_in(area).collect();
        ships
            .into_iter()
            .try_for_each(|id| self.land(id, budget).map(drop))
    }
}
