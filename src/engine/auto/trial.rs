//! The policy while the cells are in HashLife.
//!
//! A trial starts with a *credit* of work. HashLife's own work is taken from it, and the tiles'
//! projected cost for the generations that it completes is added. When the credit is gone, a review
//! decides whether the tiles are to take over.

use super::units::{Rate, Share, Stretch};
use crate::costs;
use crate::progress::Work;

/// The credit may grow by at most this share of the work. If all that a long regular phase saves
/// stayed as credit, HashLife would keep a pattern that has since turned to chaos.
const SAVINGS_SHARE: Share = Share(0.25);

/// The tiles' rate may be out of date once a trial has done this many times the work of measuring it,
const WORK_PER_REVIEW: Work = 16;
/// but that cannot matter if HashLife is this many times as fast.
const SAFE_LEAD: f64 = 64.0;

/// HashLife may stake one more credit on a step for each such factor by which it leads the tiles,
const LEAD_PER_STAKE: f64 = 2.0;
/// and may always take a step of this length.
const LEAST_STEP: u128 = 1024;

/// Until it has been seen to lose, HashLife's work is expected to grow as this power of the generations.
const STEP_COST_POWER: f64 = 0.7;
/// After that, it is expected to go on at this share of its rate.
const LOSING_RATE: f64 = 0.5;

/// Leaves with no more live cells than this, on average, may be mostly ships.
const SPARSE_LEAF: u128 = 12;
/// Cells that came as a tree stay for this many times the work of leaving: if sparse, and if not.
const PATIENCE: (f64, f64) = (0.33, 3.0);

/// Leaves that are not sparse are guessed to take this much each on tiles, as if a quarter were awake,
/// and their patience again for the move. The guess shrinks as the trial outlasts its patience,
/// so that it cannot hold the cells for ever.
const LEAF_RATE: Rate = Rate((costs::VISIT + 8 * costs::LIFE) as f64 / 64.0);

/// The least that tiles take for a generation in which anything happens.
const LEAST_RATE: Rate = Rate((costs::ROUND + 2 * costs::MEMO_HIT) as f64 / 8.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TreeAction {
    /// Take the next step, but pause after this much work.
    Step(Work),
    /// Count the leaves, and ask for a [review](Trial::review).
    Review,
}

#[derive(Clone, Copy)]
pub(super) struct TreeView {
    pub leaves: u128,
    pub cells: u128,
    pub next_step: u128,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Trial {
    /// `None` if the cells came as a tree.
    tile_rate: Option<Rate>,
    granted: Work,
    credit: i64,
    pub done: Stretch,
    pub last_step: Stretch,
    /// The work on the step that is not yet finished.
    unfinished: Work,
    /// The work at which the next review is due, whatever the credit.
    review_at: Work,
}

impl Trial {
    /// `round_trip` is the work of moving the cells here and back.
    pub fn new(tile_rate: Option<Rate>, credit: Work, round_trip: Work) -> Self {
        Self {
            tile_rate,
            granted: credit,
            credit: credit as i64 - round_trip as i64,
            done: Stretch {
                work: round_trip,
                generations: 0,
            },
            review_at: tile_rate.map_or(Work::MAX, |_| WORK_PER_REVIEW.saturating_mul(credit)),
            ..Self::default()
        }
    }

    /// What the tiles would have taken.
    fn gain(&self, generations: u128) -> i64 {
        self.tile_rate.unwrap_or_default().over(generations) as i64
    }

    /// A step that is given up yields no generations, so what the tiles would take for it is at stake
    /// too. That is kept within the credit, unless HashLife leads by far.
    pub fn longest_step(&self) -> u128 {
        match (self.tile_rate, self.last_step.rate()) {
            (Some(tiles), Some(own)) if own.times(SAFE_LEAD) > tiles => {
                let stake = Rate(tiles.0.min(LEAD_PER_STAKE * own.0));
                (stake.generations_in(self.granted.max(self.done.work))).max(LEAST_STEP)
            }
            _ => u128::MAX,
        }
    }

    pub fn action(&self, next_step: u128) -> TreeAction {
        match self.credit + self.gain(next_step) {
            limit @ 1.. if self.done.work < self.review_at => TreeAction::Step(limit as Work),
            _ => TreeAction::Review,
        }
    }

    pub fn count(&mut self, stretch: Stretch) {
        self.done += stretch;
        self.unfinished += stretch.work;
        let most = (self.credit).max((self.granted + SAVINGS_SHARE.of(self.done.work)) as i64);
        self.credit = most.min(self.credit + self.gain(stretch.generations) - stretch.work as i64);
        if stretch.generations > 0 {
            let work = std::mem::take(&mut self.unfinished);
            self.last_step = Stretch { work, ..stretch };
        }
    }

    /// Whether the cells are to go to the tiles, when so many generations are left of the call and
    /// expected in all. If they stay, because of this or for lack of room, the trial can go on.
    pub fn review(&mut self, view: TreeView, remaining: u128, ahead: u128) -> bool {
        let leaving = Rate(costs::LEAF_TO_TILES as f64);
        let unfinished = Stretch {
            work: self.unfinished,
            generations: view.next_step,
        };
        let [last, next] = [self.last_step, unfinished].map(|step| step.rate().unwrap_or_default());
        let (rate, work) = (Rate(last.0.max(next.0)), self.done.work);
        let is_spent = self.credit + self.gain(view.next_step) <= 0;

        let is_sparse = view.cells / SPARSE_LEAF <= view.leaves;
        let patience = match self.tile_rate {
            None if is_sparse => PATIENCE.0,
            None => PATIENCE.1,
            Some(_) if is_spent => 1.0,
            Some(tiles) if tiles > rate.times(SAFE_LEAD) => f64::MAX,
            Some(_) => WORK_PER_REVIEW as f64,
        };
        let least_work = leaving.times(patience).over(view.leaves);
        if is_spent {
            let extension = least_work.saturating_sub(work).max(work / 2 + 1);
            self.credit = extension as i64 - self.gain(view.next_step);
        } else {
            self.review_at = work.saturating_mul(4);
        }

        let hope = match self.tile_rate {
            None => ((remaining / view.next_step) as f64).powf(STEP_COST_POWER - 1.0),
            Some(_) => LOSING_RATE,
        };
        let on_tiles = match self.tile_rate {
            None if !is_sparse => {
                let guess = LEAF_RATE.times(view.leaves as f64 * least_work as f64 / work as f64);
                least_work + guess.over(ahead)
            }
            _ => leaving.over(view.leaves) + LEAST_RATE.over(ahead),
        };
        work >= least_work && rate.times(hope).over(ahead) > on_tiles
    }
}
