//! One round: decide its length, wake what it needs, and make the visits.

use std::mem;
use std::ops::Range;

use super::grid::{BORDER, DIRECTIONS, MISSING, live_sides, patch};
use super::memo::{Effort, Memo};
use super::rim::Rim;
use super::visit::{Stride, Visits};
use super::{Tiles, sharing};
use crate::costs;
use crate::engine::Run;
use crate::engine::ships::Fleet;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::kernel::Kernel;
use crate::patch::ones;
use crate::progress::Work;
use crate::threads::Team;

pub(super) fn visit_cost(kernel: &Kernel, generations: u32) -> Work {
    kernel.cost() * Work::from(generations) + costs::VISIT
}

impl Tiles {
    /// Advances by one round, or by any number if no tile is awake.
    pub(super) fn round(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let length = self.prepare(run)?;
        let (kernel, now) = (run.kernel, run.meter.progress.generation);
        let stride_after = |wait: u32| Stride {
            generations: length,
            is_odd: kernel.starting_at(now + u128::from(wait)).is_odd(),
        };
        self.list_awake(stride_after(0));

        let outcome = (self.visit_all(length, run))
            .and_then(|()| self.visit_rim(length, run))
            .and_then(|()| self.check_range());
        if let Err(error) = outcome {
            self.abandon_round();
            return Err(error);
        }
        let (mut rounds, present) = (1, self.grid.present);
        let earlier = mem::replace(&mut self.strides[1 - present], stride_after(0));
        if self.visiting.is_empty()
            && self.rim_tiles().is_empty()
            && [earlier, self.strides[present]] == [0, length].map(stride_after)
        {
            let whole = run.meter.remaining() / u128::from(length);
            rounds = whole.min(self.fleet.quiet_rounds(length));
        }
        self.finish_rounds(rounds, length, run);
        Ok(())
    }

    /// The present is intact, but the other copy is part overwritten. So the round's visits are to be
    /// made again, and what they woke, which they will not wake again, stays for the round after.
    fn abandon_round(&mut self) {
        self.rewritten.take_from(&mut self.wake_set.awake);
        self.has_rewrites = true;
        (self.visiting.iter()).for_each(|&tile| self.wake_set.awake.insert(tile));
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
        let is_careful =
            self.is_near_the_edge() || self.rim.as_ref().is_some_and(Rim::needs_single_steps);
        let longest = if is_careful { 1 } else { BORDER };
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
        let has_swept = self.sweep_if_due(run);
        if self.rim.is_some() {
            self.create_across(run.budget)?;
            // The sweep frees the tiles that only see across an edge, and they are no sign of a move.
            self.created_since_sweep *= usize::from(!has_swept);
        } else if !run.kernel.alternates() {
            self.lift_ships(run)?;
        }
        if self.fleet.len() > 0 {
            self.land_where_needed(run)?;
        }
        Ok(())
    }

    fn rim_tiles(&self) -> &[u32] {
        self.rim.as_ref().map_or(&[], |rim| &rim.tiles)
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
        while let Some(&(tile, directions)) = self.wake_set.missing_neighbours.last() {
            if let Some(Point { x, y }) = self.grid.place(tile) {
                for direction in ones(directions.into()) {
                    let (dx, dy) = DIRECTIONS[direction as usize];
                    let place = Point::new(x + dx, y + dy);
                    if !self.rim.as_ref().is_some_and(|rim| rim.is_off(place)) {
                        self.tile_at(place, run.budget)?;
                    }
                }
            }
            self.wake_set.missing_neighbours.pop();
            run.meter.charge(costs::NEW_TILE)?;
        }
        Ok(())
    }

    fn list_awake(&mut self, stride: Stride) {
        self.visiting.clear();
        let (awake, other) = (&mut self.wake_set.awake, 1 - self.grid.present);
        match self.strides[other] {
            Stride { generations: 0, .. } => {
                self.grid.tiles().for_each(|(tile, _)| awake.insert(tile))
            }
            earlier if earlier != stride => self.rest.wake(stride.generations, awake),
            _ => {}
        }
        if self.grid.capacity() > 0 {
            awake.remove(MISSING);
        }
        if let Some(rim) = &self.rim {
            rim.tiles.iter().for_each(|&tile| awake.remove(tile));
        }
        self.rest.list(awake, &mut self.visiting);
        self.totals.note(other, &self.visiting);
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
        run.meter.charge(costs::ROUND)?;
        self.rest.test_if_due(&self.grid, &self.visiting, run)?;
        run.counts.visits += self.visiting.len() as u64;
        let (mut next, count) = (0, self.visiting.len());
        while next < count {
            let team = self.team(cost * (count - next) as Work, run);
            let share = team
                .as_ref()
                .map_or(cost, |team| cost.div_ceil(team.size() as Work));
            let mut batch = next..count;
            if share * batch.len() as Work > tuning.tile_batch {
                batch.end = next + (tuning.tile_batch / share + 1) as usize;
            }
            self.total_work = (self.total_work).saturating_add(cost * batch.len() as Work);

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
        let room = (
            run.kernel_now(),
            (spare.bytes() / 2).min(run.tuning.memo_bytes),
        );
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
        let (tiles, kernel, copy) = (
            &self.visiting[batch],
            run.kernel_now(),
            1 - self.grid.present,
        );
        self.memo.forget(copy, tiles);
        let visits = Visits::new(&mut self.grid, tiles, generations);
        match team {
            Some(team) => {
                let wake_sets = (&mut self.wake_set, &mut self.helpers_wake_sets);
                sharing::visit(visits, &team, wake_sets, run);
            }
            None => {
                self.wake_set.awake.expect_around(tiles, visits.links);
                kernel.run((visits, &mut self.wake_set));
            }
        }
    }

    /// As many threads as so much work can keep busy.
    #[inline]
    fn team(&self, work: Work, run: &Run<'_, '_>) -> Option<Team> {
        let tuning = run.tuning;
        if work < 2 * tuning.tile_work_per_thread
            || self.total_work + work < tuning.tile_work_before_threads
        {
            return None;
        }
        let team = run
            .threads
            .gather_up_to((work / tuning.tile_work_per_thread) as usize);
        team.filter(|team| !(tuning.backs_off && team.is_backing_off()))
    }

    /// Fails if the visits brought a cell to life off the plane.
    fn check_range(&self) -> Result<()> {
        if self.is_near_the_edge() {
            for &tile in self.visiting.iter().chain(self.rim_tiles()) {
                let place = self.grid.place(tile).unwrap_or_default();
                patch(self.grid.before(tile), place).bounds()?;
            }
        }
        Ok(())
    }

    fn finish_rounds(&mut self, rounds: u128, length: u32, run: &mut Run<'_, '_>) {
        self.grid.present ^= (rounds % 2) as usize;
        self.fleet.fly(rounds * u128::from(length));
        run.meter.completed(rounds * u128::from(length));
    }
}
