//! One round: decide its length, wake what it needs, and share the visits among threads.

use std::mem;
use std::ops::Range;
use std::sync::Mutex;

use super::Tiles;
use super::grid::{BORDER, DIRECTIONS, MISSING, live_sides, patch};
use super::memo::{Effort, Memo};
use super::visit::{End, Visits, WakeSet};
use crate::engine::Run;
use crate::engine::ships::Fleet;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::kernel::Kernel;
use crate::patch::ones;
use crate::progress::Work;
use crate::threads::Team;

const ROUND_COST: Work = 40;

pub(super) fn visit_cost(kernel: &Kernel, generations: u32) -> Work {
    /// Gathering the window, and comparing and storing the result.
    const OVERHEAD: Work = 25;
    kernel.cost() * Work::from(generations) + OVERHEAD
}

impl Tiles {
    /// Advances by one round, or by any number if no tile is awake.
    pub(super) fn round(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let length = self.prepare(run)?;
        self.list_awake(length);

        if self.visiting.is_empty() && self.lengths == [length; 2] {
            let rounds =
                (run.meter.remaining() / u128::from(length)).min(self.fleet.quiet_rounds(length));
            self.finish_rounds(rounds, length, run);
            return run.meter.charge(ROUND_COST);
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

    /// Creates the tiles and lifts and lands the ships that the round needs, and returns its length.
    fn prepare(&mut self, run: &mut Run<'_, '_>) -> Result<u32> {
        match self.make_tiles_ready(run) {
            Err(error) if error.is_out_of_memory() => {
                self.free_empty();
                self.make_tiles_ready(run)?;
            }
            outcome => outcome?,
        }
        // Near the end of the plane, any generation may be the last.
        let longest = if self.is_near_the_edge() { 1 } else { BORDER };
        Ok(run.meter.remaining().min(longest.into()) as u32)
    }

    #[inline]
    fn make_tiles_ready(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        if self.is_grounded {
            self.land_in(Rect::PLANE, run.budget)?;
            (self.fleet, self.is_grounded) = (Fleet::default(), false);
        }
        self.wake_edited();
        self.create_neighbours(run)?;
        self.sweep_if_due(run);
        self.lift_ships(run)?;
        if self.fleet.len() > 0 {
            self.land_where_needed(run)?;
        }
        Ok(())
    }

    fn is_near_the_edge(&self) -> bool {
        !self.extent.is_on_the_plane()
    }

    /// Wakes the edited tiles and their neighbours, and asks for any that are missing.
    fn wake_edited(&mut self) {
        if !self.has_edits {
            return;
        }
        self.visiting.clear();
        self.edited.drain_into(&mut self.visiting);
        for &tile in &self.visiting {
            self.edited.insert(tile);
            self.wake_set.awake.insert(tile);
            let mut missing = 0;
            for (direction, &neighbour) in self.grid.links[tile as usize].iter().enumerate() {
                self.wake_set.awake.insert(neighbour);
                missing |= u8::from(neighbour == MISSING) << direction;
            }
            if missing != 0 {
                self.wake_set
                    .missing_neighbours
                    .push((tile, missing & live_sides(self.grid.now(tile))));
            }
        }
    }

    fn create_neighbours(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        const CREATION_COST: Work = 100;
        while let Some(&(tile, directions)) = self.wake_set.missing_neighbours.last() {
            if let Some(Point { x, y }) = self.grid.place(tile) {
                for direction in ones(directions.into()) {
                    let (dx, dy) = DIRECTIONS[direction as usize];
                    self.tile_at(Point::new(x + dx, y + dy), run.budget)?;
                }
            }
            self.wake_set.missing_neighbours.pop();
            run.meter.charge(CREATION_COST)?;
        }
        Ok(())
    }

    fn list_awake(&mut self, length: u32) {
        self.visiting.clear();
        self.wake_set.awake.drain_into(&mut self.visiting);
        if self.lengths[1 - self.grid.present] != length {
            self.visiting.clear();
            self.visiting
                .extend(self.grid.tiles().map(|(tile, _)| tile));
        } else if self.visiting.first() == Some(&MISSING) {
            self.visiting.remove(0);
        }
        // A tile may sleep when the copy that a round would overwrite came from the same window.
        // An edited copy came from no window, and is overwritten in the round after this one, so
        // the tile must be visited then too.
        if mem::take(&mut self.has_edits) {
            self.wake_set.awake.take_from(&mut self.edited);
        }
        if mem::take(&mut self.has_rewrites) {
            self.wake_set.awake.take_from(&mut self.rewritten);
        }
    }

    fn visit_all(&mut self, generations: u32, run: &mut Run<'_, '_>) -> Result<()> {
        let (cost, tuning) = (visit_cost(run.kernel, generations), run.tuning);
        run.meter.charge(ROUND_COST)?;
        let (mut next, count) = (0, self.visiting.len());
        while next < count {
            let mut batch = next..count;
            if cost * batch.len() as Work > tuning.tile_batch {
                batch.end = next + (tuning.tile_batch / cost + 1) as usize;
            }
            let work = cost * batch.len() as Work;
            self.total_work = self.total_work.saturating_add(work);
            let is_worth_sharing = work >= tuning.tile_parallel_threshold
                && self.total_work > tuning.tile_work_before_threads;
            let team = is_worth_sharing.then(|| run.threads.gather()).flatten();
            let team = team.filter(|team| !(tuning.backs_off && team.is_backing_off()));
            let share = team
                .as_ref()
                .map_or(cost, |team| cost / team.size() as Work);

            let mut work = 0;
            if self.payoff.wants_memo(count, share, tuning) {
                let effort = self.visit_with_memo(batch.clone(), generations, run);
                let done = effort.hits + effort.misses;
                work = effort.work(cost);
                self.payoff.settle(work, share * done, self.total_work);
                batch.start += done as usize;
            }
            next = batch.end;
            if !batch.is_empty() {
                let plain = share * batch.len() as Work;
                self.payoff.earn(plain, tuning);
                self.visit_with_kernel(batch, generations, team, run);
                work += plain;
            }
            self.search.earn(work, tuning);
            run.meter.charge(work)?;
        }
        Ok(())
    }

    /// Does as many of the visits as the memo has room for, and empties it if that is not all.
    #[inline]
    fn visit_with_memo(
        &mut self,
        batch: Range<usize>,
        generations: u32,
        run: &mut Run<'_, '_>,
    ) -> Effort {
        let spare = run
            .budget
            .less(self.grid.memory_used() + self.fleet.memory_used());
        let room = (run.kernel, (spare.bytes() / 2).min(run.tuning.memo_bytes));
        let (tiles, mut effort) = (&self.visiting[batch], Effort::default());
        let state = (&mut self.grid, &mut self.wake_set);
        let outcome = self
            .memo
            .visit(tiles, generations, state, room, &mut effort);
        if outcome.is_err() || effort.hits + effort.misses < tiles.len() as u64 {
            self.memo = Memo::default();
            self.payoff = self.payoff.after_overflow();
        }
        run.counts.memo_hits += effort.hits;
        run.counts.memo_misses += effort.misses;
        effort
    }

    fn visit_with_kernel(
        &mut self,
        batch: Range<usize>,
        generations: u32,
        team: Option<Team>,
        run: &mut Run<'_, '_>,
    ) {
        let (tiles, kernel, copy) = (&self.visiting[batch], run.kernel, 1 - self.grid.present);
        tiles.iter().for_each(|&tile| self.memo.forget(copy, tile));
        let visits = Visits::new(&mut self.grid, tiles, generations);
        let links = visits.links;
        self.wake_set.awake.expect_around(tiles, links);
        let Some(team) = team else {
            return kernel.run((visits, &mut self.wake_set));
        };
        // This thread works from the front and the helpers from the back, so that with two
        // threads nearly every tile stays with the same one.
        let count = (run.tuning.tile_chunk / visit_cost(kernel, generations) + 1) as usize;
        let left = &Mutex::new(visits);
        let work_from = move |end: End, wake_set: &mut WakeSet| {
            let take = || left.lock().ok()?.take(end, count);
            while let Some(visits) = take() {
                kernel.run((visits, &mut *wake_set));
                wake_set.is_used = true;
            }
        };
        (self.helpers_wake_sets).resize_with(team.size() - 1, WakeSet::default);
        let jobs = self.helpers_wake_sets.iter_mut().map(|wake_set| {
            wake_set.awake.grow(links.len());
            wake_set.awake.expect_around(tiles, links);
            move || work_from(End::Back, wake_set)
        });
        team.join(jobs, || work_from(End::Front, &mut self.wake_set));
        for wake_set in &mut self.helpers_wake_sets {
            run.counts.helped += u64::from(mem::take(&mut wake_set.is_used));
            self.wake_set.awake.take_from(&mut wake_set.awake);
            (self.wake_set.missing_neighbours).append(&mut wake_set.missing_neighbours);
        }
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

    fn finish_rounds(&mut self, rounds: u128, length: u32, run: &mut Run<'_, '_>) {
        self.lengths[1 - self.grid.present] = length;
        self.grid.present ^= (rounds % 2) as usize;
        self.fleet.fly(rounds * u128::from(length));
        run.meter.completed(rounds * u128::from(length));
    }
}
