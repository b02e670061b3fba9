//! The account of one engine, from when it got the cells.

use super::rate::{Rate, Stretch};
use crate::engine::Tuning;
use crate::engine::credit::Credit;
use crate::work::progress::Work;

/// A rate is steady if it keeps this much of the one before.
const STEADY: f64 = 0.7;

#[derive(Clone, Default)]
pub(super) struct Turn {
    /// What the credit began as.
    pub granted: Work,
    pub credit: Credit,
    pub done: Stretch,
    /// The engine's last rate, and the stretch that will give the next.
    pub rate: Option<Rate>,
    pub sample: Stretch,
    /// The work of the turn at which it is next reviewed.
    pub review_at: Work,
}

impl Turn {
    /// Takes a sample of the tiles, and tells whether their rate is steady. If it is too early for
    /// that, this puts off the review.
    pub fn sample_tiles(&mut self, tuning: &Tuning) -> Option<(Stretch, bool)> {
        // New tiles are all awake for some rounds, which say nothing of their rate.
        if self.done.generations < tuning.settling / 3 {
            (self.sample, self.review_at) = (Stretch::default(), self.done.work + 1);
            return None;
        }
        let size = (self.done.work / 8).max(tuning.least_sample);
        self.review_at = self.done.work + size.saturating_sub(self.sample.work).max(1);
        let rate = self.sample.rate().filter(|_| self.sample.work >= size)?;
        let is_steady = (self.rate.replace(rate)).is_some_and(|last| rate >= last.times(STEADY));
        self.review_at = self.done.work + size;
        let sample = std::mem::take(&mut self.sample);
        (self.done.generations >= tuning.settling).then_some((sample, is_steady))
    }

    /// Takes HashLife's rate. The `step` in hand counts as finished, so this errs in its favour.
    pub fn sample_hashlife(&mut self, step: u128) -> Rate {
        let rate = Rate::of(
            self.sample.work,
            self.sample.generations.saturating_add(step),
        );
        if self.sample.generations > 0 {
            self.sample = Stretch::default();
        }
        *self.rate.insert(rate)
    }

    /// Puts off the next review until the turn has done so much. A credit that `is_spent` is renewed.
    pub fn go_on_until(&mut self, work: Work, is_spent: bool) {
        self.review_at = self.review_at.max(work);
        if is_spent {
            self.granted = (work.saturating_sub(self.done.work)).max(self.done.work / 2 + 1);
            self.credit = Credit::default();
            self.credit.earn(self.granted);
        }
    }
}
