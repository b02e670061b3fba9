//! Visiting the tiles that are awake: in the [`memo`] where that pays, and otherwise on the kernel,
//! [with helper threads](sharing) if there is enough to do.

mod memo;
mod sharing;
mod states;
mod visit;

pub(super) use visit::visit_cost;

use std::ops::Range;

use super::store::Store;
use crate::engine::Run;
use crate::engine::credit::{Credit, Share};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::work::costs;
use crate::work::progress::Work;
use crate::work::threads::Team;
use memo::{Effort, Memo};
use sharing::Helpers;
use visit::{FindPeriod, Visits};

/// The memo's credit grows to no more than this share of all the work.
const MEMO_SAVINGS: Share = Share::one_in(8);

/// A memo of up to this size outlives the cells.
const KEPT_MEMO_BYTES: usize = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Stepper {
    memo: Memo,
    memo_credit: Credit,
    helpers: Helpers,
    /// What all the visits so far would have taken on the kernel.
    total_work: Work,
}

impl Stepper {
    pub fn memory_used(&self) -> usize {
        self.memo.memory_used()
    }

    pub fn drop_memo(&mut self) {
        self.memo = Memo::default();
    }

    /// Other cells seldom meet the same windows, and a census would fill the memo with soup after soup.
    pub fn clear(&mut self) {
        if self.memo.memory_used() > KEPT_MEMO_BYTES {
            self.drop_memo();
        }
    }

    /// Visits the tiles that the store has listed. `spare` is what the cells leave of the budget.
    /// Tells the work that this would have been without the memo.
    #[inline]
    pub fn visit(
        &mut self,
        store: &mut Store,
        generations: u32,
        spare: Budget,
        run: &mut Run<'_, '_>,
    ) -> Result<Work> {
        run.meter.charge(costs::ROUND)?;
        // A period means nothing under a rule that alternates.
        if !run.kernel.alternates() {
            store.test_sleepers(|slab, tile| {
                run.meter.charge(visit_cost(run.kernel, 2))?;
                Ok(run.kernel.run(FindPeriod { slab, tile }))
            })?;
        }
        let (cost, tuning) = (visit_cost(run.kernel, generations), run.tuning);
        let (mut next, mut plain_work, count) = (0, costs::ROUND, store.visiting().len());
        run.counts.visits += count as u64;
        // Nothing repeats at once, so a try of the memo must be able to miss for some rounds.
        let stake =
            tuning.memo_try_rounds * (costs::MEMO_MISS + costs::MEMO_LOOKUP) * (count as Work + 1);
        while next < count {
            let team = self.team(cost * (count - next) as Work, run);
            let each = (team.as_ref()).map_or(cost, |team| cost.div_ceil(team.size() as Work));
            // The caller can cancel between two batches.
            let mut batch = next..count;
            if each * batch.len() as Work > tuning.tile_batch {
                batch.end = next + (tuning.tile_batch / each + 1) as usize;
            }
            next = batch.end;
            plain_work += each * batch.len() as Work;
            self.total_work = (self.total_work).saturating_add(cost * batch.len() as Work);

            let mut work = 0;
            // The memo knows nothing of the generations within a round.
            if each > costs::MEMO_HIT && !store.is_tracing() && self.memo_credit.allows(stake) {
                let effort = self.look_up(store, batch.clone(), generations, spare, run);
                let most = (self.memo_credit.balance()).max(MEMO_SAVINGS.of(self.total_work));
                work = effort.work(cost);
                self.memo_credit.earn(each * effort.visits() as Work);
                self.memo_credit.spend(work);
                self.memo_credit.cap(most);
                batch.start += effort.visits();
            }
            if !batch.is_empty() {
                let on_kernel = each * batch.len() as Work;
                // Where a hit saves more than a miss costs, a try pays at far fewer hits.
                let shares = if each > costs::MEMO_MISS { 2 } else { 1 };
                self.memo_credit
                    .earn(tuning.memo_share.of(shares * on_kernel));
                work += on_kernel;
                let (batch, wake_set) = store.batch(batch);
                match team {
                    Some(team) => (self.helpers).visit(batch, generations, wake_set, &team, run)?,
                    None => Visits::make(batch, generations, wake_set, run.kernel_now()),
                }
            }
            run.meter.charge(work)?;
        }
        Ok(plain_work)
    }

    /// Does as many of the visits as the memo has room for, and empties it if that is not all.
    #[inline]
    fn look_up(
        &mut self,
        store: &mut Store,
        batch: Range<usize>,
        generations: u32,
        spare: Budget,
        run: &mut Run<'_, '_>,
    ) -> Effort {
        let room = (spare.bytes() / 2).min(run.tuning.memo_bytes);
        let (kernel, count, mut effort) = (run.kernel_now(), batch.len(), Effort::default());
        let outcome = (self.memo).visit(store, batch, generations, kernel, room, &mut effort);
        if outcome.is_err() || effort.visits() < count {
            self.drop_memo();
            self.memo_credit.give_up();
        }
        run.counts.memo_hits += effort.hits;
        run.counts.memo_misses += effort.misses;
        effort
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
        let team = (run.threads).gather_up_to((work / tuning.tile_work_per_thread) as usize);
        team.filter(|team| !(tuning.backs_off && team.is_backing_off()))
    }
}
