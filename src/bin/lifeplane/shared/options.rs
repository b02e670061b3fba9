//! The options that choose how a pattern is run.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifeplane::{Backend, BigUniverse, Engine};

use super::output;
use super::progress::until_signalled;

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

    /// The instruction set: avx512, avx2, neon or portable [default: the fastest available]
    #[arg(long, value_parser = backend)]
    backend: Option<Backend>,

    /// Tell on standard error why the auto engine moves between the others
    #[arg(long)]
    trace: bool,
}

impl EngineOptions {
    pub fn apply(&self, universe: &mut BigUniverse) -> lifeplane::Result<()> {
        if self.trace && log::set_logger(&Trace).is_ok() {
            log::set_max_level(log::LevelFilter::Debug);
        }
        universe.set_threads(self.threads.unwrap_or(0));
        if let Some(backend) = self.backend {
            universe.set_backend(backend)?;
        }
        universe.set_engine_with(self.engine, |_| until_signalled())
    }
}

struct Trace;

impl log::Log for Trace {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target() == "lifeplane::auto"
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            output::note(format_args!("auto: {}", record.args()));
        }
    }

    fn flush(&self) {}
}

fn backend(name: &str) -> Result<Backend, &'static str> {
    let is_named = |backend: &Backend| backend.to_string().eq_ignore_ascii_case(name);
    Backend::ALL
        .iter()
        .copied()
        .find(is_named)
        .ok_or("try avx512, avx2, neon or portable")
}
