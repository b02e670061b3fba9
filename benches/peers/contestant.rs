//! How each engine is started, and how its time and population are read.

use std::fmt;
use std::process::Command;
use std::str::FromStr;
use std::time::Instant;

use lifeplane::Universe;

use crate::install::Peers;
use crate::process::{Finished, Limit, output, watch};
use crate::roster::Contestant;
use crate::workload::Workload;
use crate::{Bench, Result};

/// lifelib counts cells modulo a prime.
pub const LIFELIB_MODULUS: u128 = (1 << 30) + 3;

#[derive(Clone, Copy)]
pub struct Measure {
    pub seconds: f64,
    pub peak_mib: f64,
}

impl Measure {
    pub const TIMED_OUT: Self = Self {
        seconds: f64::INFINITY,
        peak_mib: f64::NAN,
    };
}

/// What a contestant reported.
struct Report {
    measure: Measure,
    population: u128,
}

impl Contestant {
    /// One run, or `None` if its stepping took more than `limit` seconds.
    pub fn run(self, workload: &Workload, bench: &Bench, limit: f64) -> Result<Option<Measure>> {
        let report = match self {
            Self::OurSteps => our_steps(workload, bench)?,
            _ => {
                let command = self.command(workload, bench)?;
                let Some(finished) = watch(&command, self.limit(limit))? else {
                    return Ok(None);
                };
                self.read(&finished, &bench.peers)
                    .map_err(|error| format!("{self} printed {:?}: {error}", finished.lines))?
            }
        };
        let expected = match self {
            Self::Lifelib(_) => workload.population % LIFELIB_MODULUS,
            Self::OurLoad | Self::GollyLoad(_) => workload.board()?.population().into(),
            _ => workload.population,
        };
        if report.population != expected {
            let (name, found) = (workload.name(), report.population);
            return Err(format!("{self} left {found} cells of {name}, not {expected}").into());
        }
        Ok(Some(report.measure))
    }

    fn command(self, workload: &Workload, bench: &Bench) -> Result<Command> {
        let (generations, peers) = (workload.generations.to_string(), &bench.peers);
        let ours = |options: &[&str], generations: &str| -> Result<Command> {
            let mut command = Command::new(match self {
                Self::Earlier(number) => peers.lifeplane_at(&bench.options.against[number])?,
                _ => env!("CARGO_BIN_EXE_lifeplane").into(),
            });
            command.arg("run").arg(workload.file(bench)?);
            command.args(["-g", generations, "--json"]).args(options);
            if !options.contains(&"--backend") {
                command.args(["--backend", &bench.options.backend.to_string()]);
            }
            Ok(command)
        };
        let golly = |algorithm: &str, options: &[&str]| -> Result<Command> {
            let mut command = Command::new("bgolly");
            command.args(["-a", algorithm, "-M", "4000", "-b"]);
            command.args(options).arg(workload.file(bench)?);
            Ok(command)
        };
        match self {
            Self::Ours(options) => ours(options, &generations),
            Self::Earlier(_) => ours(&[], &generations),
            Self::OurLoad => ours(&[], "0"),
            Self::OurSteps => Err("single steps have no command".into()),
            Self::Golly(algorithm) => golly(algorithm, &["-m", &generations, "-i", &generations]),
            Self::GollyLoad(algorithm) => golly(algorithm, &["-m", "0"]),
            // Counting after every step would slow it, so its cells are saved and counted later.
            Self::GollySteps => {
                let saved = peers.path("result.rle").display().to_string();
                golly(
                    "QuickLife",
                    &["-q", "-m", &generations, "-i", "1", "-o", &saved],
                )
            }
            Self::Lifelib(engine) => {
                let mut command = Command::new(peers.lifelib()?);
                command.arg(engine).arg(workload.macrocell(bench)?);
                command.arg(generations);
                Ok(command)
            }
            Self::GolEngines { engine, workers } => {
                let mut command = Command::new(peers.gol_engines()?);
                command.arg("update").arg(workload.macrocell(bench)?);
                let exponent = workload.generations.ilog2();
                // Its least table, 1 GiB, holds every workload here, and a larger one is no faster.
                command.args(format!("-p -e {engine} -w {workers} -m 1 -g {exponent}").split(' '));
                command.arg("-o").arg(peers.path("result.mc"));
                Ok(command)
            }
        }
    }

    fn limit(self, seconds: f64) -> Limit {
        let (after, until) = match self {
            Self::Golly(_) => (Some(" pop "), " "),
            Self::Lifelib(_) => (Some("loaded"), "seconds"),
            Self::GolEngines { .. } => (Some("Loaded"), "Updated pattern"),
            _ => (None, "population"),
        };
        Limit {
            seconds,
            after,
            until,
        }
    }

    fn read(self, finished: &Finished, peers: &Peers) -> Result<Report> {
        let lines = &finished.lines;
        // bgolly starts each line of a run with its clock, to the microsecond or to six digits.
        let clock = lines
            .iter()
            .filter_map(|line| line.split(' ').next()?.parse().ok());
        let clock: Vec<f64> = clock.collect();
        let (seconds, population) = match (self, &clock[..]) {
            (Self::Ours(_) | Self::Earlier(_) | Self::OurLoad, _) => {
                let json: serde_json::Value = lines.last().ok_or("nothing")?.parse()?;
                let seconds = match self {
                    Self::OurLoad => finished.wall_seconds,
                    _ => json["step_seconds"].as_f64().ok_or("no time")?,
                };
                let population = json["population"].as_str().ok_or("no population")?;
                (seconds, population.parse()?)
            }
            // A generation and its population have a line each, so counting is left out.
            (Self::Golly(_), [_, counted, stepped, _]) => (stepped - counted, last(lines, "pop ")?),
            (Self::GollyLoad(_), [loaded, _]) => (*loaded, last(lines, "pop ")?),
            (Self::GollySteps, [first, .., end]) => {
                let mut count = Command::new("bgolly");
                let printed = output(count.args(["-m", "0"]).arg(peers.path("result.rle")))?;
                (end - first, last(&[printed], "\n0: ")?)
            }
            (Self::Lifelib(_), _) => (last(lines, "seconds ")?, last(lines, "population ")?),
            (Self::GolEngines { .. }, _) => (
                last(lines, "generations in ")?,
                last(lines, "Population: ")?,
            ),
            _ => return Err("not the lines of a run".into()),
        };
        let peak_mib = finished.peak_mib;
        Ok(Report {
            measure: Measure { seconds, peak_mib },
            population,
        })
    }
}

/// The number after `label` in the last line that holds it.
pub fn last<T: FromStr>(lines: &[String], label: &str) -> Result<T> {
    let number = lines.iter().rev().find_map(|line| {
        let word = line.split_once(label)?.1.split_whitespace().next()?;
        word.replace([',', '_'], "").parse().ok()
    });
    Ok(number.ok_or_else(|| format!("no number after `{label}`"))?)
}

fn our_steps(workload: &Workload, bench: &Bench) -> Result<Report> {
    let mut life = Universe::new();
    life.set_backend(bench.options.backend)?;
    life.paste_board(&workload.board()?, (0, 0))?;
    let start = Instant::now();
    for _ in 0..workload.generations {
        life.step()?;
    }
    let measure = Measure {
        seconds: start.elapsed().as_secs_f64(),
        peak_mib: f64::NAN,
    };
    Ok(Report {
        measure,
        population: life.population(),
    })
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ours([]) | Self::OurSteps | Self::OurLoad => write!(f, "lifeplane"),
            Self::Earlier(_) => write!(f, "an earlier lifeplane"),
            Self::Ours(options) => write!(f, "lifeplane {}", options.join(" ")),
            Self::Golly(algorithm) | Self::GollyLoad(algorithm) => write!(f, "Golly {algorithm}"),
            Self::GollySteps => write!(f, "Golly QuickLife -i 1"),
            Self::Lifelib(engine) => write!(f, "lifelib {engine}"),
            Self::GolEngines { engine, workers } => {
                write!(f, "gol_engines {engine} -w {workers}")
            }
        }
    }
}
