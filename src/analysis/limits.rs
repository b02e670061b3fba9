//! How far a search may go before it answers "unknown".

use std::fmt;
use std::hash::{Hash, Hasher};

/// How far a search may go. One that reaches a limit answers "unknown", and never guesses.
///
/// Until they are changed, the limits on the period and the population do not bind a pattern that
/// repeats as a whole. Limits are compared and saved as their three numbers alone.
///
/// ```
/// use lifeplane::analysis::{self, Fate, Limits};
/// use lifeplane::patterns;
///
/// let hasty = Limits::default().with_generations(1000);
/// assert_eq!(analysis::settle(patterns::r_pentomino(), hasty)?, Fate::Unknown);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    generations: u64,
    period: u64,
    population: u64,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_period_default: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_population_default: bool,
}

/// The most cells that are kept of one object, all its phases counted. That bounds its period too,
/// which keeps products of periods and coordinates within 128 bits.
pub(super) const MAX_ORBIT_CELLS: usize = 1 << 23;

impl Limits {
    pub(super) const DEFAULT: Self = Self {
        generations: 1_000_000,
        period: 4096,
        population: 1_000_000,
        is_period_default: true,
        is_population_default: true,
    };

    /// How many generations a pattern is given to show what it does: a million unless changed.
    pub const fn generations(self) -> u64 {
        self.generations
    }

    /// The longest period that is looked for: 4,096 unless changed.
    pub const fn period(self) -> u64 {
        self.period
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
        (self.period, self.is_period_default) = (period, false);
        self
    }

    /// Changes [`population`](Self::population).
    #[must_use]
    pub const fn with_population(mut self, population: u64) -> Self {
        (self.population, self.is_population_default) = (population, false);
        self
    }

    /// Whether a period that has been proved may be given as the answer.
    pub(super) fn admits_period(self, period: u64) -> bool {
        self.is_period_default || period <= self.period
    }

    /// The most live cells of a pattern that is followed as a whole, and starts with `population`.
    pub(super) fn whole_population(self, population: u128) -> u128 {
        match self.is_population_default {
            true => population.saturating_mul(2).max(self.population.into()),
            false => self.population.into(),
        }
    }

    fn numbers(self) -> [u64; 3] {
        [self.generations, self.period, self.population]
    }
}

impl PartialEq for Limits {
    fn eq(&self, other: &Self) -> bool {
        self.numbers() == other.numbers()
    }
}

impl Eq for Limits {}

impl Hash for Limits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.numbers().hash(state);
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("generations", &self.generations)
            .field("period", &self.period)
            .field("population", &self.population)
            .finish()
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
