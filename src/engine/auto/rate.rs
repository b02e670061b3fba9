//! Work for each generation.

use std::ops::AddAssign;

use crate::work::progress::Work;

/// A projection stops at this much work, so that sums of them cannot overflow.
const ENDLESS: f64 = 1e18;

/// Some generations, and the work that they took.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    pub work: Work,
    pub generations: u128,
}

impl Stretch {
    pub fn rate(self) -> Option<Rate> {
        (self.generations > 0).then(|| Rate::of(self.work, self.generations))
    }
}

impl AddAssign for Stretch {
    fn add_assign(&mut self, other: Self) {
        self.work += other.work;
        self.generations = self.generations.saturating_add(other.generations);
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rate(pub f64);

impl Rate {
    pub fn of(work: Work, generations: u128) -> Self {
        Self(work as f64 / float(generations))
    }

    pub fn over(self, generations: u128) -> Work {
        (self.0 * float(generations)).min(ENDLESS) as Work
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

/// Single steps come here, and converting all 128 bits is a call.
fn float(count: u128) -> f64 {
    #[cold]
    fn wide(count: u128) -> f64 {
        count as f64
    }
    i64::try_from(count).map_or_else(|_| wide(count), |count| count as f64)
}
