//! The options that choose how a pattern is run.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifeplane::{Engine, Universe};

#[derive(clap::Args)]
pub struct EngineOptions {
    /// The engine. It changes the speed, never the cells
    #[arg(
        long,
        default_value = "auto",
        ignore_case = true,
        value_parser = PossibleValuesParser::new(["auto", "set", "tiles", "hashlife"])
            .try_map(|name| name.parse::<Engine>())
    )]
    engine: Engine,

    /// The most threads to use [default: one on each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl EngineOptions {
    pub fn apply(&self, universe: &mut Universe) -> lifeplane::Result<()> {
        universe.set_threads(self.threads.unwrap_or(0));
        universe.set_engine(self.engine)
    }
}
