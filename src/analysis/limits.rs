//! How far a search may go before it answers "unknown".

/// How far a search may go. One that reaches a limit answers "unknown", and never guesses.
///
/// Start from [`AUTO`](Self::AUTO), the default, and set the limits that are to be strict.
///
/// ```
/// use lifeplane::analysis::{self, Fate, Limits};
/// use lifeplane::patterns;
///
/// let hasty = Limits::AUTO.with_generations(1000);
/// assert_eq!(analysis::settle(patterns::r_pentomino(), hasty)?, Fate::Unknown);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    generations: u64,
    period: Limit,
    population: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Limit {
    /// The usual number, which gives way to a pattern that repeats as a whole.
    Auto,
    AtMost(u64),
}

impl Limit {
    const fn or(self, usual: u64) -> u64 {
        match self {
            Self::Auto => usual,
            Self::AtMost(most) => most,
        }
    }
}

impl Limits {
    /// The default: a million generations, with the period and the population left to the search.
    ///
    /// It looks for periods of up to 4,096 among up to a million cells. But a pattern that repeats
    /// as a whole is cheap to follow, so that may have any period, and twice the cells that it
    /// starts with. A limit that is set holds for every pattern, even if it is one of these numbers.
    pub const AUTO: Self = Self {
        generations: 1_000_000,
        period: Limit::Auto,
        population: Limit::Auto,
    };

    /// How many generations a pattern is given to show what it does: a million unless changed.
    pub const fn generations(self) -> u64 {
        self.generations
    }

    /// The longest period that is looked for: 4,096 unless changed.
    pub const fn period(self) -> u64 {
        self.period.or(4096)
    }

    /// The most live cells that a pattern may have: a million unless changed.
    pub const fn population(self) -> u64 {
        self.population.or(1_000_000)
    }

    /// Changes [`generations`](Self::generations).
    #[must_use]
    pub const fn with_generations(mut self, generations: u64) -> Self {
        self.generations = generations;
        self
    }

    /// Sets [`period`](Self::period).
    #[must_use]
    pub const fn with_period(mut self, period: u64) -> Self {
        self.period = Limit::AtMost(period);
        self
    }

    /// Sets [`population`](Self::population).
    #[must_use]
    pub const fn with_population(mut self, population: u64) -> Self {
        self.population = Limit::AtMost(population);
        self
    }

    /// Sets those of the three that are given, as by a program's options, and keeps the others.
    #[must_use]
    pub fn with_options(
        self,
        generations: Option<u64>,
        period: Option<u64>,
        population: Option<u64>,
    ) -> Self {
        Self {
            generations: generations.unwrap_or(self.generations),
            period: period.map_or(self.period, Limit::AtMost),
            population: population.map_or(self.population, Limit::AtMost),
        }
    }

    /// Whether a period that has been proved may be given as the answer.
    pub(super) fn admits_period(self, period: u64) -> bool {
        period <= self.period.or(u64::MAX)
    }

    /// The most live cells of a pattern that is followed as a whole, and starts with `population`.
    pub(super) fn whole_population(self, population: u128) -> u128 {
        match self.population {
            Limit::Auto => population.saturating_mul(2).max(self.population().into()),
            Limit::AtMost(most) => most.into(),
        }
    }

    /// What the three numbers say on their own, as in a saved census: a usual one is automatic.
    pub(super) fn by_numbers(self) -> Self {
        let unless = |usual: u64, number: u64| (number != usual).then_some(number);
        Self::AUTO.with_options(
            Some(self.generations),
            unless(Self::AUTO.period(), self.period()),
            unless(Self::AUTO.population(), self.population()),
        )
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::AUTO
    }
}

/// Why the kind of an [`Identity`](super::Identity) is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// Nothing was proved within [`Limits::generations`].
    Generations,
    /// It has a period above [`Limits::period`].
    Period,
    /// It passed [`Limits::population`].
    Population,
    /// It settles, at [`Identity::generation`](super::Identity::generation), into objects that move
    /// apart or that take over 2^64 generations to repeat together.
    /// [`settle`](super::settle) lists them.
    Settles,
    /// It does not have the period that was given to [`check_period`](super::check_period).
    WrongPeriod,
}

/// Limits are saved as their three numbers. A limit that was set to its usual number has a mark too,
/// except in a format without field names, which cannot gain a field.
#[cfg(feature = "serde")]
mod saved {
    use std::ops::Not;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Limits;

    #[derive(Deserialize)]
    #[serde(rename = "Limits")]
    struct Numbers {
        generations: u64,
        period: u64,
        population: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Limits")]
    struct Marked {
        generations: u64,
        period: u64,
        population: u64,
        #[serde(default, skip_serializing_if = "Not::not")]
        period_is_set: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        population_is_set: bool,
    }

    fn of_numbers(generations: u64, period: u64, population: u64) -> Limits {
        let limits = Limits::AUTO.with_options(Some(generations), Some(period), Some(population));
        limits.by_numbers()
    }

    impl Serialize for Limits {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (unmarked, may_mark) = (self.by_numbers(), serializer.is_human_readable());
            let marked = Marked {
                generations: self.generations(),
                period: self.period(),
                population: self.population(),
                period_is_set: may_mark && self.period != unmarked.period,
                population_is_set: may_mark && self.population != unmarked.population,
            };
            marked.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Limits {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if !deserializer.is_human_readable() {
                let read = Numbers::deserialize(deserializer)?;
                return Ok(of_numbers(read.generations, read.period, read.population));
            }
            let read = Marked::deserialize(deserializer)?;
            let limits = of_numbers(read.generations, read.period, read.population);
            let period = read.period_is_set.then_some(read.period);
            let population = read.population_is_set.then_some(read.population);
            Ok(limits.with_options(None, period, population))
        }
    }
}
