//! Times lifeplane against lifelib, Golly and gol_engines, and prints Markdown tables.
//!
//! `cargo bench --bench peers -- --help` lists the sections and the filters. It needs Linux or
//! another Unix with GNU time, Debian's `golly` package, Python 3 with `venv`, and `g++`. The other
//! peers are installed on the first run, under `target/peers` or `$LIFEPLANE_PEERS`. Golly's
//! patterns are read from `/usr/share/golly/Patterns` or `$GOLLY_PATTERNS`.
//!
//! Peers run as programs, and each is timed by its own clock around its stepping alone. A wrong
//! population from anyone ends the run.

mod chart;
mod contestant;
mod edits;
mod install;
mod loops;
mod ours;
mod process;
mod race;
mod roster;
mod sweep;
mod table;
mod versus;
mod workload;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use lifeplane::Backend;

use install::Peers;
use workload::Workload;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times lifeplane against its peers.
#[derive(Parser)]
struct Options {
    /// The sections to run [default: all]
    sections: Vec<Section>,
    /// Only the rows whose name, kind or operation holds one of these words
    #[arg(short, long, value_delimiter = ',')]
    workload: Vec<String>,
    /// The least number of timed rounds; all but the longest races get three or more anyway
    #[arg(short, long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Skip the machines' heats, and race only the peer that usually wins each
    #[arg(long)]
    favourites: bool,
    /// The folder of large patterns that docs/performance.md names. Their rows need it
    #[arg(long, value_name = "FOLDER")]
    machines: Option<PathBuf>,
    /// The kernel that lifeplane runs on
    #[arg(long, value_parser = backend, default_value_t = Backend::detect())]
    backend: Backend,
    /// Commits for the section `earlier` to race
    #[arg(long, value_name = "COMMIT", value_delimiter = ',')]
    against: Vec<String>,
    /// Draw the speed-ups of `fastest` and `machines` in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Only time this edit of `files`, as a contestant
    #[arg(long, hide = true, requires = "files")]
    time_edit: Option<edits::Operation>,
    #[arg(long, hide = true, num_args = 1..)]
    files: Vec<PathBuf>,
    /// `cargo bench` passes this, and `cargo test` does not
    #[arg(long, hide = true)]
    bench: bool,
}

fn backend(name: &str) -> std::result::Result<Backend, &'static str> {
    let mut known = Backend::ALL.iter().copied();
    (known.find(|backend| backend.to_string() == name)).ok_or("no back end has this name")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Against the fastest peer on each workload: as built, on one thread and on another kernel
    Fastest,
    /// The same on long runs of great machines
    Machines,
    /// The workloads of those two, against the commits that `--against` names
    Earlier,
    /// Against Golly's QuickLife on chaos and its HashLife on the rest
    Golly,
    /// Other rules than Life, against QuickLife
    Rules,
    /// Finite grids and birth on 0, against QuickLife
    Grids,
    /// Single steps, against QuickLife
    Steps,
    /// Loading a large RLE file, against Golly
    Load,
    /// Editing and searching large patterns, against lifelib
    Edits,
    /// Auto against the better forced engine
    Auto,
    /// Auto on all of Golly's Life patterns, against the forced engines and the peers
    Sweep,
    /// The same for shorter and longer runs, other rules and long soups
    WideSweep,
    /// Auto in loops of short calls, against the forced engines
    Loops,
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
    /// The workloads of a suite that are at hand, and that the filter lets through.
    fn chosen<'a>(&self, suite: &'a [Workload]) -> impl Iterator<Item = &'a Workload> {
        suite.iter().filter(|workload| {
            let label = format!("{} {}", workload.kind, workload.name());
            workload.is_at_hand(self) && self.lets_through(&label)
        })
    }

    fn lets_through(&self, label: &str) -> bool {
        let words = &self.options.workload;
        words.is_empty() || words.iter().any(|word| label.contains(word))
    }

    /// A file in the folder of large patterns, if that was named.
    fn machine(&self, name: &str) -> Option<PathBuf> {
        Some(self.options.machines.as_ref()?.join(name))
    }
}

fn run(options: Options) -> Result<()> {
    let peers = Peers::new()?;
    let bench = Bench { options, peers };
    let sections = match &bench.options.sections[..] {
        [] => Section::value_variants(),
        chosen => chosen,
    };
    let mut charted = Vec::new();
    for section in sections {
        let table = match section {
            Section::Fastest => versus::fastest(&bench),
            Section::Machines => versus::machines(&bench),
            Section::Earlier => ours::earlier(&bench),
            Section::Golly => versus::golly(&bench),
            Section::Rules => versus::rules(&bench),
            Section::Grids => versus::grids(&bench),
            Section::Steps => versus::steps(&bench),
            Section::Load => versus::load(&bench),
            Section::Edits => edits::edits(&bench),
            Section::Auto => ours::auto(&bench),
            Section::Sweep => sweep::everyday(&bench),
            Section::WideSweep => sweep::wide(&bench),
            Section::Loops => loops::loops(&bench),
            Section::Threads => ours::threads(&bench),
            Section::Scale => ours::scale(&bench),
            Section::Kernel => ours::kernel(&bench),
        }?;
        println!("{table}");
        if matches!(section, Section::Fastest | Section::Machines) {
            charted.push(table);
        }
    }
    if let Some(file) = &bench.options.chart {
        std::fs::write(file, chart::svg(&charted)?)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = match options.time_edit {
        Some(operation) => edits::time_ours(operation, &options.files),
        None if options.bench => run(options),
        None => Ok(()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
