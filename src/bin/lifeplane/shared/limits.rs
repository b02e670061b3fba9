//! The limits that the analysis subcommands share, and what to say when one is reached.

use lifeplane::analysis::{Identity, Limits, Reason};

use super::numbers;

#[derive(clap::Args)]
pub struct LimitOptions {
    /// Give up after this many generations [default: 1e6, and 2^18 in a census]
    #[arg(long, value_name = "N", value_parser = count)]
    max_generations: Option<u64>,

    /// Look for no longer period [default: 4096, and any for a pattern that repeats as a whole]
    #[arg(long, value_name = "N", value_parser = count)]
    max_period: Option<u64>,

    /// Give up on more live cells than this [default: 1e6 or twice the start, and 1e5 in a census]
    #[arg(long, value_name = "N", value_parser = count)]
    max_population: Option<u64>,
}

impl LimitOptions {
    pub fn or(&self, limits: Limits) -> Limits {
        limits.with_options(self.max_generations, self.max_period, self.max_population)
    }
}

/// A count that fits in 64 bits.
pub fn count(text: &str) -> Result<u64, String> {
    u64::try_from(numbers::count(text)?).map_err(|_| "it must be less than 2^64".to_owned())
}

/// Why the kind is unknown, with the option that would help.
pub fn reason(identity: &Identity, limits: Limits) -> Option<String> {
    Some(match identity.reason()? {
        Reason::Generations => format!(
            "nothing is proved within {} generations: raise --max-generations",
            limits.generations()
        ),
        Reason::Period => format!(
            "it has a period over {}: raise --max-period",
            limits.period()
        ),
        Reason::Population => format!(
            "it has over {} live cells: raise --max-population",
            limits.population()
        ),
        Reason::Settles => format!(
            "it settles at generation {} into several objects, which `lifeplane settle` lists",
            identity.generation()?
        ),
        _ => "it does not come back after the generations of --period".to_owned(),
    })
}
