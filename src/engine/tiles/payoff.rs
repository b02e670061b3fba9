//! Whether the memo pays. It runs on a balance, to which hits add and from which misses take.
//! Rounds without it add a small share of their work, so chaos hardly pays for its tries.

use super::memo::Effort;
use crate::costs;
use crate::engine::Tuning;
use crate::progress::Work;

/// The balance is capped at one of so many parts of all the work, so that a pattern which turns to
/// chaos soon leaves the memo.
const SAVINGS_PARTS: Work = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Payoff {
    balance: i64,
    is_on: bool,
}

impl Effort {
    /// The work, if a visit without the memo takes `visit`.
    pub fn work(self, visit: Work) -> Work {
        self.hits * costs::MEMO_HIT
            + self.misses * (visit + costs::MEMO_MISS)
            + self.lookups * costs::MEMO_LOOKUP
    }
}

impl Payoff {
    /// Whether a round of so many visits, which take `visit` each without the memo, is to use it.
    #[inline]
    pub fn wants_memo(&mut self, visits: usize, visit: Work, tuning: &Tuning) -> bool {
        // Nothing repeats at once, so a try must be able to last for some rounds.
        let stake =
            tuning.memo_try_rounds * (costs::MEMO_MISS + costs::MEMO_LOOKUP) * (visits as Work + 1);
        self.is_on = self.balance > if self.is_on { 0 } else { stake as i64 };
        self.is_on && visit > costs::MEMO_HIT
    }

    #[inline]
    pub fn earn(&mut self, work: Work, tuning: &Tuning) {
        self.balance += (work >> tuning.memo_share_exponent) as i64;
    }

    /// An empty memo starts with misses again, and one that has no room at all must not be tried in
    /// every round.
    pub fn after_overflow(self) -> Self {
        Self {
            balance: self.balance / 2,
            is_on: false,
        }
    }

    /// Counts visits that took `work` with the memo, and would have taken `without`.
    #[inline]
    pub fn settle(&mut self, work: Work, without: Work, total_work: Work) {
        let most = self.balance.max((total_work / SAVINGS_PARTS) as i64);
        self.balance = (self.balance + without as i64 - work as i64).min(most);
    }
}
