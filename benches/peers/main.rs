//! Times lifeplane against lifelib, Golly and gol_engines, and prints Markdown tables.
//!
//! `cargo bench --bench peers -- --help` lists the sections and the filters. It needs Linux or
//! another Unix with GNU time, Debian's `golly` package, Python 3 with `venv`, and `g++`. The other
//! peers are installed on the first run, under `target/peers` or `$LIFEPLANE_PEERS`. Golly's
//! patterns are read from `/usr/share/golly/Patterns` or `$GOLLY_PATTERNS`.
//!
//! Peers run as programs, and each is timed by its own clock around its stepping alone. A wrong
//! population from anyone ends the run.

mod contestant;
mod install;
mod ours;
mod process;
mod race;
mod table;
mod versus;
mod workload;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use install::Peers;
use workload::{SUITE, Workload};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times lifeplane against its peers.
#[derive(Parser)]
struct Options {
    /// The sections to run [default: all]
    sections: Vec<Section>,
    /// Only the workloads of the suite whose name or kind holds one of these words
    #[arg(short, long, value_delimiter = ',')]
    workload: Vec<String>,
    /// The least number of timed rounds; all but the longest races get three or more anyway
    #[arg(short, long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Skip the heats, and race only the peer that usually wins each workload
    #[arg(long)]
    favourites: bool,
    /// `cargo bench` passes this, and `cargo test` does not
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Against the fastest peer on each workload: as built, on one thread and on AVX2
    Fastest,
    /// Against Golly's QuickLife on chaos and its HashLife on the rest
    Golly,
    /// Other rules than Life, against QuickLife
    Rules,
    /// Single steps, against QuickLife
    Steps,
    /// Loading a large RLE file, against Golly
    Load,
    /// Auto against the better forced engine
    Auto,
    /// Two threads against one
    Threads,
    /// Ten times the area
    Scale,
    /// Cell updates a second on tiles
    Kernel,
}

/// What every section works with.
struct Bench {
    options: Options,
    peers: Peers,
}

impl Bench {
    /// The workloads of the suite that the filter lets through.
    fn suite(&self) -> impl Iterator<Item = &'static Workload> {
        let words = &self.options.workload;
        SUITE.iter().filter(|workload| {
            let label = format!("{} {}", workload.kind, workload.name());
            words.is_empty() || words.iter().any(|word| label.contains(word))
        })
    }
}

fn run(options: Options) -> Result<()> {
    let peers = Peers::new()?;
    let bench = Bench { options, peers };
    if bench.suite().next().is_none() {
        let names: Vec<String> = SUITE.iter().map(Workload::name).collect();
        return Err(format!("no workload matches: try {}", names.join(", ")).into());
    }
    let sections = match &bench.options.sections[..] {
        [] => Section::value_variants(),
        chosen => chosen,
    };
    for section in sections {
        let table = match section {
            Section::Fastest => versus::fastest(&bench),
            Section::Golly => versus::golly(&bench),
            Section::Rules => versus::rules(&bench),
            Section::Steps => versus::steps(&bench),
            Section::Load => versus::load(&bench),
            Section::Auto => ours::auto(&bench),
            Section::Threads => ours::threads(&bench),
            Section::Scale => ours::scale(&bench),
            Section::Kernel => ours::kernel(&bench),
        };
        println!("{}", table?);
    }
    Ok(())
}

fn main() -> ExitCode {
    let options = Options::parse();
    if options.bench
        && let Err(error) = run(options)
    {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
