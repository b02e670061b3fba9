//! Putting carried ships back on the tiles. [`ships`](crate::engine::ships) has the rules.

use super::Tiles;
use super::grid::{BORDER, SIDE, places_in};
use crate::budget::Budget;
use crate::engine::Run;
use crate::engine::ships::{Id, ROUND, Ship};
use crate::error::Result;
use crate::geometry::Rect;
use crate::patch::{Supply, try_each};
use crate::progress::Work;

/// Looking at one ship's surroundings.
const LOOK_COST: Work = 30;
const LANDING_COST: Work = 400;

impl Tiles {
    /// Lands ships until the invariant holds for the coming round.
    #[inline]
    pub(super) fn land_where_needed(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        // A ship that lands may endanger those around it, so they are looked at again.
        let mut changed = None;
        while changed != Some(Rect::default()) {
            while let Some(work) = self.fleet.attend_to_next() {
                run.meter.charge(work)?;
            }
            let (mut landed, mut next) = (Rect::default(), 0);
            run.meter.work += LOOK_COST * self.fleet.near().len() as Work;
            while let Some(&id) = self.fleet.near().get(next) {
                if self.may_fly_on(id, changed) {
                    next += 1;
                    continue;
                }
                self.search.count_flight(self.fleet.age(id), run.tuning);
                landed = landed.union(self.land(id, run.budget)?);
                run.counts.ships_landed += 1;
                run.meter.charge(LANDING_COST)?;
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

    /// `changed` covers every cell that has changed since the last look in this round, if there was one.
    #[inline]
    fn may_fly_on(&self, id: Id, changed: Option<Rect>) -> bool {
        let (catalogue, time) = (self.fleet.catalogue(), self.fleet.time());
        let ship = self.fleet.ship(id);
        let area = catalogue.surroundings(ship, time, ROUND);
        !self.fleet.is_due(id)
            && (changed.is_some_and(|changed| changed.intersection(area).is_none())
                || self.grid.is_dead(area)
                || catalogue.is_clear(ship, time, area, &mut self.grid.window_around(area)))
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
            self.memo.forget(self.grid.present, tile);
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
