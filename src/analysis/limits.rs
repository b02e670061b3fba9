//! How far a search may go before it answers "unknown".

/// How far a search may go. One that reaches a limit answers "unknown", and never guesses.
///
/// ```
/// use lifeplane::analysis::{self, Fate, Limits};
/// use lifeplane::patterns;
///
/// let hasty = Limits::default().with_generations(1000);
/// assert_eq!(analysis::settle(patterns::r_pentomino(), hasty)?, Fate::Unknown);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    generations: u64,
    period: u64,
    population: u64,
}

/// The cap on any period, which keeps products of periods and coordinates within 128 bits.
const MAX_PERIOD: u64 = 1 << 20;

/// The most cells that are kept of one object, all its phases counted.
pub(super) const MAX_ORBIT_CELLS: usize = 1 << 23;

impl Limits {
    pub(super) const DEFAULT: Self = Self {
        generations: 1_000_000,
        period: 4096,
        population: 1_000_000,
    };

    /// How many generations a pattern is given to show what it does: a million unless changed.
    pub const fn generations(self) -> u64 {
        self.generations
    }

    /// The longest period that is looked for: 4,096 unless changed, and at most 2^20.
    pub fn period(self) -> u64 {
        self.period.min(MAX_PERIOD)
    }

    /// The most live cells that a pattern may have: a million unless changed.
    pub const fn population(self) -> u64 {
        self.population
    }

    /// Changes [`generations`](Self::generations).
    #[must_use]
    pub const fn with_generations(mut self, generations: u64) -> Self {
        self.generations = generations;
        self
    }

    /// Changes [`period`](Self::period).
    #[must_use]
    pub const fn with_period(mut self, period: u64) -> Self {
        self.period = period;
        self
    }

    /// Changes [`population`](Self::population).
    #[must_use]
    pub const fn with_population(mut self, population: u64) -> Self {
        self.population = population;
        self
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
