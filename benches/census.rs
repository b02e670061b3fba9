//! Times a census against lifelib, on two threads and under HighLife, and watches its memory. It
//! also times `settle_all` and `settle` on the same soups, and with `-- batch` only those.
//!
//! `cargo bench --bench census` needs `c++` and a Python with `python-lifelib`, which is `python3`
//! or `$LIFELIB_PYTHON`. Without them it leaves lifelib out. It fails if a target is missed.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use lifeplane::analysis::{self, Census};
use lifeplane::{Rule, Universe};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SEED: &str = "bench";
const SOUPS: u64 = 20_000;
const ROUNDS: usize = 5;

fn main() -> Result<ExitCode> {
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    if std::env::args().any(|argument| argument == "batch") {
        return Ok(ExitCode::from(u8::from(!check_batch()?)));
    }
    // Memory comes first, as its peak never falls.
    let mut targets_met = check_memory()?;
    targets_met &= check_batch()?;
    let peer = Peer::build()
        .inspect_err(|error| println!("lifelib is left out: {error}"))
        .ok();

    let [mut one, mut two, mut highlife, mut lifelib] = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        one = one.min(time_census(Rule::LIFE, SOUPS, 1)?);
        two = two.min(time_census(Rule::LIFE, SOUPS, 2)?);
        highlife = highlife.min(time_census("HighLife".parse()?, SOUPS, 1)?);
        if let Some(peer) = &peer {
            lifelib = lifelib.min(peer.time()?);
        }
    }
    for (name, seconds) in [
        ("one thread", one),
        ("two threads", two),
        ("HighLife, one thread", highlife),
        ("lifelib, stepping only", lifelib),
    ] {
        if seconds.is_finite() {
            let rate = SOUPS as f64 / seconds;
            println!(
                "{name:<24}{:>7.1} µs a soup{rate:>8.0} soups a second",
                1e6 / rate
            );
        }
    }
    targets_met &= report(
        "speed of two threads over one",
        one / two,
        "at least 1.8",
        one >= 1.8 * two,
    );
    targets_met &= report(
        "time of HighLife over Life",
        highlife / one,
        "at most 8",
        highlife <= 8.0 * one,
    );
    if peer.is_some() {
        targets_met &= report(
            "time of one thread over lifelib's",
            one / lifelib,
            "at most 2",
            one <= 2.0 * lifelib,
        );
    }
    Ok(if targets_met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn report(measure: &str, ratio: f64, target: &str, is_met: bool) -> bool {
    println!(
        "{measure}: {ratio:.2} ({target}: {})",
        if is_met { "met" } else { "MISSED" }
    );
    is_met
}

fn time_census(rule: Rule, soups: u64, threads: usize) -> Result<f64> {
    let mut census = Census::with_rule(SEED, rule, Census::DEFAULT_LIMITS)?;
    census.set_threads(threads);
    let start = Instant::now();
    census.search(0..soups)?;
    Ok(start.elapsed().as_secs_f64())
}

/// Compares the cost of a soup in `settle_all`, and in a call of its own, with that in a census.
fn check_batch() -> Result<bool> {
    let census = Census::new(SEED);
    let soups: Vec<Universe> = (0..SOUPS).map(|at| census.soup(at).into()).collect();
    let [mut searched, mut batched, mut shared] = [f64::INFINITY; 3];
    let time_batch = |threads| -> Result<f64> {
        let start = Instant::now();
        let go_on = |_| ControlFlow::Continue(());
        let _fates = analysis::settle_all(&soups, census.limits(), threads, go_on)?;
        Ok(start.elapsed().as_secs_f64())
    };
    for _ in 0..ROUNDS {
        searched = searched.min(time_census(Rule::LIFE, SOUPS, 1)?);
        batched = batched.min(time_batch(1)?);
        shared = shared.min(time_batch(2)?);
    }
    let start = Instant::now();
    for soup in &soups {
        analysis::settle(soup, census.limits())?;
    }
    for (name, seconds) in [
        ("census, one thread", searched),
        ("settle_all, one thread", batched),
        ("settle_all, two threads", shared),
        ("settle, one by one", start.elapsed().as_secs_f64()),
    ] {
        println!("{name:<24}{:>7.1} µs a soup", 1e6 * seconds / SOUPS as f64);
    }
    let ratio = batched / searched;
    let measure = "time of settle_all over the census's";
    Ok(report(measure, ratio, "at most 1.5", ratio <= 1.5))
}

/// Compares the peak memory of a census with that of one five times as long.
fn check_memory() -> Result<bool> {
    let mut peaks = Vec::new();
    for soups in [100_000, 500_000] {
        time_census(Rule::LIFE, soups, 1)?;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let Some(line) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) else {
            println!("memory is left out: this system does not report its peak");
            return Ok(true);
        };
        let mebibytes = line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0;
        println!("peak memory for {soups} soups: {mebibytes:.1} MiB");
        peaks.push(mebibytes);
    }
    let growth = peaks[1] / peaks[0];
    Ok(report(
        "memory for five times the soups",
        growth,
        "at most 1.5",
        growth <= 1.5,
    ))
}

/// A program that steps the same soups in lifelib.
struct Peer {
    program: PathBuf,
    soups: PathBuf,
    /// The sum of the final populations.
    population: u128,
}

impl Peer {
    fn build() -> Result<Self> {
        let python = std::env::var_os("LIFELIB_PYTHON").unwrap_or("python3".into());
        // Loading a rule generates the headers for it.
        let locate = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])";
        let printed = output(Command::new(python).args(["-c", locate]))?;
        let headers = printed.lines().last().unwrap_or_default();

        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let (program, soups) = (folder.join("step-soups"), folder.join("soups.txt"));
        let source = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/benches/census_peer/step_soups.cpp"
        );
        let flags = [
            "-std=c++17",
            "-O3",
            "-march=native",
            "-I",
            headers,
            source,
            "-o",
        ];
        output(Command::new("c++").args(flags).arg(&program))?;
        let population = write_soups(&soups)?;
        Ok(Self {
            program,
            soups,
            population,
        })
    }

    /// The seconds that the faster of its tile engines takes.
    fn time(&self) -> Result<f64> {
        let printed = output(Command::new(&self.program).stdin(File::open(&self.soups)?))?;
        let mut best = f64::INFINITY;
        for (seconds, population) in printed.lines().filter_map(|line| line.split_once(' ')) {
            assert_eq!(
                population.parse::<u128>()?,
                self.population,
                "lifelib's population differs"
            );
            best = best.min(seconds.parse()?);
        }
        Ok(best)
    }
}

/// Lists the soups that settle, and sums their final populations.
fn write_soups(path: &Path) -> Result<u128> {
    let census = Census::new(SEED);
    let mut file = BufWriter::new(File::create(path)?);
    let mut population = 0;
    for soup in (0..SOUPS).map(|number| census.soup(number)) {
        let Some(ash) = analysis::settle(&soup, census.limits())?.ash() else {
            continue;
        };
        // lifelib's tiles take up to four generations at a time. Rounding down favours them.
        let generations = ash.generation() / 4 * 4;
        write!(file, "{generations}")?;
        for y in 0..16 {
            let row: u32 = (0..16).map(|x| u32::from(soup.contains((x, y))) << x).sum();
            write!(file, " {row}")?;
        }
        writeln!(file)?;
        let mut life = Universe::from(soup);
        life.advance(generations)?;
        population += life.population();
    }
    file.flush()?;
    Ok(population)
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        let cause = errors.lines().last().unwrap_or_default();
        return Err(format!("{} failed: {cause}", command.get_program().display()).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
