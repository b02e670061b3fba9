//! One round: decide its length, wake what it needs, and share the visits among threads.

use std::mem;
use std::sync::Mutex;

use super::Tiles;
use super::grid::{BORDER, DIRECTIONS, MISSING, live_sides, patch};
use super::visit::{Alarms, End, Visits};
use crate::budget::Budget;
use crate::engine::run::UNDER_TEST;
use crate::engine::{Run, Work};
use crate::error::{ErrorKind, Result};
use crate::geometry::Point;
use crate::kernel::Kernel;
use crate::patch::ones;
use crate::threads::Team;

/// A round is done in slabs of about this much work, so that it can be cancelled.
const SLAB: Work = if UNDER_TEST { 3_000 } else { 4_000_000 };

/// A slab must be this large to outweigh moving its tiles between the cores' caches.
const LEAST_SHARED: Work = if UNDER_TEST { 1_000 } else { 80_000 };

/// Threads take about this much work from a slab at a time.
const HELPING: Work = if UNDER_TEST { 200 } else { 6_000 };

/// Starting a thread costs about a quarter of this.
const WORK_BEFORE_THREADS: Work = if UNDER_TEST { 0 } else { 400_000 };

const ROUND_COST: Work = 40;

pub(super) fn visit_cost(kernel: &Kernel, generations: u32) -> Work {
    kernel.cost() * Work::from(generations) + 25
}

impl Tiles {
    /// Advances by one round, or by any number if no tile is awake.
    pub(super) fn round(&mut self, run: &mut Run<'_>) -> Result<()> {
        let length = self.prepare(run)?;
        self.list_awake(length);

        if self.visiting.is_empty() && self.lengths == [length; 2] {
            let rounds = (run.meter.remaining() / u128::from(length)).min(self.fleet.range());
            self.finish_rounds(rounds, length, run);
            return Ok(());
        }
        if let Err(error) = self
            .visit_all(length, run)
            .and_then(|()| self.check_range())
        {
            // The present is intact, but the other copy is part overwritten.
            self.lengths = [0; 2];
            return Err(error);
        }
        self.finish_rounds(1, length, run);
        Ok(())
    }

    /// Creates the tiles and lands the ships that the round needs, and returns its length.
    fn prepare(&mut self, run: &mut Run<'_>) -> Result<u32> {
        loop {
            self.note_edits();
            match self.create_neighbours(run) {
                Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                    self.free_empty();
                    self.create_neighbours(run)?;
                }
                outcome => outcome?,
            }
            // Near the end of the plane, any generation may be the last.
            let longest = if self.is_near_the_edge() { 1 } else { BORDER };
            let length = run.meter.remaining().min(longest.into()) as u32;

            let flying = self.fleet.len();
            self.land_endangered(length, run.budget)?;
            if self.fleet.len() == flying {
                self.review_if_due(length, run);
                return Ok(length);
            }
        }
    }

    fn is_near_the_edge(&self) -> bool {
        !self.extent.is_on_the_plane()
    }

    fn land_endangered(&mut self, length: u32, budget: Budget) -> Result<()> {
        if length != BORDER || self.lengths != [BORDER; 2] || self.fleet.range() == 0 {
            return self.land_all(budget);
        }
        let extent = self.extent;
        if self.fleet.has_checked(extent) {
            return Ok(());
        }
        self.land(|ship| !ship.is_leaving(extent), budget)?;
        self.fleet.mark_checked(extent);
        Ok(())
    }

    /// Wakes the edited tiles and their neighbours, and asks for any that are missing.
    fn note_edits(&mut self) {
        if !self.has_edits {
            return;
        }
        self.visiting.clear();
        self.edited.drain_into(&mut self.visiting);
        for &tile in &self.visiting {
            self.edited.insert(tile);
            self.alarms.awake.insert(tile);
            let mut missing = 0;
            for (direction, &neighbour) in self.grid.links[tile as usize].iter().enumerate() {
                self.alarms.awake.insert(neighbour);
                missing |= u8::from(neighbour == MISSING) << direction;
            }
            if missing != 0 {
                self.alarms
                    .lonely
                    .push((tile, missing & live_sides(self.grid.now(tile))));
            }
        }
    }

    fn create_neighbours(&mut self, run: &mut Run<'_>) -> Result<()> {
        const CREATION_COST: Work = 100;
        while let Some(&(tile, directions)) = self.alarms.lonely.last() {
            if let Some(Point { x, y }) = self.grid.place(tile) {
                for direction in ones(directions.into()) {
                    let (dx, dy) = DIRECTIONS[direction as usize];
                    self.tile_at(Point::new(x + dx, y + dy), run.budget)?;
                }
            }
            self.alarms.lonely.pop();
            run.meter.charge(CREATION_COST)?;
        }
        Ok(())
    }

    fn list_awake(&mut self, length: u32) {
        self.visiting.clear();
        self.alarms.awake.drain_into(&mut self.visiting);
        if self.lengths[1 - self.grid.present] != length {
            self.visiting.clear();
            self.visiting
                .extend(self.grid.tiles().map(|(tile, _)| tile));
        } else if self.visiting.first() == Some(&MISSING) {
            self.visiting.remove(0);
        }
        // An edited tile did not come from its past, so it cannot sleep next round either.
        if mem::take(&mut self.has_edits) {
            self.alarms.awake.take_from(&mut self.edited);
        }
    }

    fn visit_all(&mut self, generations: u32, run: &mut Run<'_>) -> Result<()> {
        let cost = visit_cost(run.kernel, generations);
        let [even, odd] = &mut self.grid.cells;
        let (now, next) = if self.grid.present == 0 {
            (even, odd)
        } else {
            (odd, even)
        };
        run.meter.charge(ROUND_COST)?;

        for tiles in self.visiting.chunks((SLAB / cost + 1) as usize) {
            let work = cost * tiles.len() as Work;
            self.total_work = self.total_work.saturating_add(work);
            let is_worth_sharing = work >= LEAST_SHARED && self.total_work > WORK_BEFORE_THREADS;
            let team = is_worth_sharing.then(|| run.helpers.team()).flatten();
            let team = team.filter(|team| UNDER_TEST || !team.is_resting());
            run.meter
                .charge(work / team.map_or(1, Team::size) as Work)?;

            let (kernel, links) = (run.kernel, &self.grid.links);
            let visits = Visits {
                tiles,
                generations,
                links,
                now,
                next,
                first: 0,
            };
            let Some(team) = team else {
                kernel.run((visits, &mut self.alarms));
                continue;
            };
            // This thread works from the front and the helpers from the back, so that with two
            // threads nearly every tile stays with the same one.
            let (left, count) = (&Mutex::new(visits), (HELPING / cost + 1) as usize);
            let work_from = move |end: End, alarms: &mut Alarms| {
                let take = || left.lock().ok()?.take(end, count);
                while let Some(visits) = take() {
                    kernel.run((visits, &mut *alarms));
                }
            };
            self.helpers_alarms
                .resize_with(team.size() - 1, Alarms::default);
            let jobs = self.helpers_alarms.iter_mut().map(|alarms| {
                alarms.awake.grow(links.len());
                move || work_from(End::Back, alarms)
            });
            team.join(jobs, || work_from(End::Front, &mut self.alarms));
            for alarms in &mut self.helpers_alarms {
                self.alarms.awake.take_from(&mut alarms.awake);
                self.alarms.lonely.append(&mut alarms.lonely);
            }
        }
        Ok(())
    }

    /// Fails if the visits brought a cell to life off the plane.
    fn check_range(&self) -> Result<()> {
        if self.is_near_the_edge() {
            for &tile in &self.visiting {
                let place = self.grid.place(tile).unwrap_or_default();
                patch(self.grid.before(tile), place).bounds()?;
            }
        }
        Ok(())
    }

    fn finish_rounds(&mut self, rounds: u128, length: u32, run: &mut Run<'_>) {
        self.lengths[1 - self.grid.present] = length;
        self.grid.present ^= (rounds % 2) as usize;
        self.fleet.fly(rounds);
        run.meter.completed(rounds * u128::from(length));
    }
}
