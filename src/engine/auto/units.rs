//! The quantities that the policy reckons with, beside [`Work`] and generations.

use std::fmt;
use std::ops::AddAssign;

use crate::progress::Work;

/// A projection stops at this much work, so that sums of them cannot overflow.
const ENDLESS: f64 = 1e18;

/// Some generations, and the work that they took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stretch {
    pub work: Work,
    pub generations: u128,
}

impl Stretch {
    pub fn rate(self) -> Option<Rate> {
        (self.generations > 0).then(|| Rate(self.work as f64 / float(self.generations)))
    }
}

impl AddAssign for Stretch {
    fn add_assign(&mut self, other: Self) {
        self.work += other.work;
        self.generations = self.generations.saturating_add(other.generations);
    }
}

/// The work for one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Rate(pub f64);

impl Rate {
    pub fn over(self, generations: u128) -> Work {
        (self.0 * float(generations)).min(ENDLESS) as Work
    }

    pub fn generations_in(self, work: Work) -> u128 {
        (work as f64 / self.0) as u128
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.0)
    }
}

/// A part of some whole, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Share(pub f64);

impl Share {
    pub fn of(self, work: Work) -> Work {
        (self.0 * work as f64) as Work
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}%", 100.0 * self.0)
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
