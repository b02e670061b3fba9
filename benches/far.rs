//! Times runs to generations 2^100 to 2^1000 against Golly and lifelib, and prints a Markdown table.
//!
//! `cargo bench --bench far`, or with `-- gun` for the rows that hold a word. It needs what the
//! `peers` benchmark does. Each program is timed by its own clock around its stepping alone, and a
//! population that differs from ours ends the run. lifelib's memory includes Python's.

#[allow(dead_code)]
#[path = "peers/install.rs"]
mod install;
#[allow(dead_code)]
#[path = "peers/process.rs"]
mod process;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use lifeplane::big::BigUint;
use lifeplane::{Universe, patterns};

use install::Peers;
use process::{Limit, watch};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const EXPONENTS: [u32; 3] = [100, 300, 1000];
/// The fastest of so many runs counts.
const RUNS: usize = 3;
const PATIENCE_SECONDS: f64 = 60.0;

const LIFELIB: &str = "
import sys, time, lifelib
cells = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=4000).load(sys.argv[1])
start = time.perf_counter()
cells = cells.advance(int(sys.argv[2]))
print(time.perf_counter() - start, cells.population)";

struct Measure {
    seconds: f64,
    peak_mib: f64,
    population: String,
}

/// Finds the seconds and the population in what a program printed.
type Reader = fn(&[String]) -> Option<(f64, String)>;

fn ours(file: &Path, generations: &str) -> (Command, Reader) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeplane"));
    command
        .arg("run")
        .arg(file)
        .args(["-g", generations, "--json"]);
    (command, |lines| {
        let state: serde_json::Value = lines.last()?.parse().ok()?;
        Some((
            state["step_seconds"].as_f64()?,
            state["population"].as_str()?.to_owned(),
        ))
    })
}

fn golly(file: &Path, generations: &str) -> (Command, Reader) {
    let mut command = Command::new("bgolly");
    command.args([
        "-a",
        "HashLife",
        "-M",
        "4000",
        "-b",
        "-m",
        generations,
        "-i",
        generations,
    ]);
    command.arg(file);
    // Each line starts with the clock. A generation and its population have a line each.
    (command, |lines| {
        let [.., counted, stepped, last] = lines else {
            return None;
        };
        let clock = |line: &str| line.split(' ').next()?.parse::<f64>().ok();
        let population = last.split_once("pop ")?.1.trim().replace(',', "");
        Some((clock(stepped)? - clock(counted)?, population))
    })
}

fn lifelib(python: &Path, file: &Path, generations: &str) -> (Command, Reader) {
    let mut command = Command::new(python);
    command.args(["-c", LIFELIB]).arg(file).arg(generations);
    (command, |lines| {
        let (seconds, population) = lines.last()?.split_once(' ')?;
        Some((seconds.parse().ok()?, population.to_owned()))
    })
}

/// The fastest run, or `None` if one takes too long.
fn measure((command, read): (Command, Reader)) -> Result<Option<Measure>> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let limit = Limit {
            seconds: PATIENCE_SECONDS,
            after: None,
            until: "\n",
        };
        let Some(finished) = watch(&command, limit)? else {
            return Ok(None);
        };
        let unreadable = || format!("{command:?} printed {:?}", finished.lines);
        let (seconds, population) = read(&finished.lines).ok_or_else(unreadable)?;
        runs.push(Measure {
            seconds,
            peak_mib: finished.peak_mib,
            population,
        });
    }
    Ok((runs.into_iter()).min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
}

fn main() -> Result<()> {
    let word = env::args().skip(1).find(|word| !word.starts_with('-'));
    let peers = Peers::new()?;
    let python = peers.path("lifelib/bin/python");
    if !python.exists() {
        peers.lifelib()?;
    }
    let collection =
        env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from);
    let load = |name| Universe::load(collection.join(name));
    let workloads = [
        ("Gosper gun", patterns::gosper_gun().into()),
        ("Breeder", load("Life/Breeders/breeder.lif")?),
        ("Puffer train", load("Life/Puffers/puffer-train.rle")?),
        ("Spacefiller", load("Life/Breeders/spacefiller.rle")?),
    ];
    println!("| Pattern | Generations | lifeplane | Golly | lifelib | Against the faster |");
    println!("|---|---|---|---|---|---|");
    for (name, life) in workloads {
        if word.as_ref().is_some_and(|word| !name.contains(word)) {
            continue;
        }
        let file = peers.path("far.mc");
        life.save(&file)?;
        for exponent in EXPONENTS {
            let generations = (BigUint::from(1_u8) << exponent).to_string();
            let own = measure(ours(&file, &generations))?.ok_or("lifeplane took too long")?;
            let others = [
                measure(golly(&file, &generations))?,
                measure(lifelib(&python, &file, &generations))?,
            ];
            if (others.iter().flatten()).any(|other| other.population != own.population) {
                return Err(format!("the populations of {name} at 2^{exponent} differ").into());
            }
            let cell = |measure: Option<&Measure>| {
                measure.map_or(format!("over {PATIENCE_SECONDS} s"), |measure| {
                    format!(
                        "{:.1} ms, {:.0} MiB",
                        1e3 * measure.seconds,
                        measure.peak_mib
                    )
                })
            };
            let cells = [Some(&own), others[0].as_ref(), others[1].as_ref()].map(cell);
            let seconds = others.iter().flatten().map(|other| other.seconds);
            let ratio = seconds.fold(PATIENCE_SECONDS, f64::min) / own.seconds;
            println!(
                "| {name} | 2^{exponent} | {} | {ratio:.1}× |",
                cells.join(" | ")
            );
        }
    }
    Ok(())
}
