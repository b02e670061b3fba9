//! Identifies the patterns in six of Golly's folders, and times lifelib on those that it answers.
//!
//! `cargo bench --bench identify` needs Debian's `golly`, and a Python with `python-lifelib`, which
//! is `python3` or `$LIFELIB_PYTHON`.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use lifeplane::Universe;
use lifeplane::analysis::{self, Identity, Kind, Limits};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PATTERNS: &str = "/usr/share/golly/Patterns/Life";
const FOLDERS: [&str; 6] = [
    "Guns",
    "Puffers",
    "Rakes",
    "Breeders",
    "Oscillators",
    "Spaceships",
];
const PATIENCE: Duration = Duration::from_secs(10);
const ROUNDS: usize = 3;

/// Prints the period, or 0, and the seconds that it took, unless an alarm ends it first. Its
/// apgcodes take far longer, and are left out.
const LIFELIB: &str = "
import signal, sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree().load(sys.argv[1])
signal.setitimer(signal.ITIMER_REAL, float(sys.argv[2]))
start = time.perf_counter()
answer = pattern.oscar(verbose=False)
print(answer.get('period', 0), time.perf_counter() - start)";

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!(
        "| Pattern | Answer | Seconds | Longest silence, ms | Times lifelib's speed | The same with our apgcode |"
    );
    println!("|---|---|---|---|---|---|");
    for folder in FOLDERS {
        let entries = fs::read_dir(Path::new(PATTERNS).join(folder))?;
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension != "lua"));
        paths.sort();
        paths.iter().try_for_each(|path| print_row(path))?;
    }
    Ok(())
}

fn print_row(path: &Path) -> Result<()> {
    let life = Universe::load(path)?;
    let (identity, mut seconds, silence) = identify(&life);
    let mut ratio = "|".to_owned();
    let [mut theirs, mut spelling] = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        // It is not waited for much longer than we took.
        let Some((their_period, their_seconds)) = lifelib(path, 1.0 + 1.5 * seconds)? else {
            break;
        };
        let (again, our_seconds, _) = identify(&life);
        let start = Instant::now();
        black_box(again.as_ref().map(Identity::apgcode));
        spelling = spelling.min(start.elapsed().as_secs_f64());
        if let Some(repeating) = again.filter(|identity| identity.growth().is_none()) {
            assert_eq!(repeating.period(), Some(their_period), "{}", path.display());
        }
        (theirs, seconds) = (theirs.min(their_seconds), seconds.min(our_seconds));
        ratio = format!(
            "{:.1} | {:.1}",
            theirs / seconds,
            theirs / (seconds + spelling)
        );
    }
    let answer = match identity {
        Some(identity) => match (identity.kind(), identity.growth(), identity.reason()) {
            (Kind::Unknown, Some(growth), _) => format!("measured {growth} growth"),
            (_, _, Some(reason)) => format!("unknown: {reason:?}"),
            (kind, ..) => format!("{kind}, period {}", identity.period().unwrap_or(0)),
        },
        None => "none in time".to_owned(),
    };
    let name = path.file_name().unwrap_or_default().display();
    println!(
        "| {name} | {answer} | {seconds:.3} | {} | {ratio} |",
        silence.as_millis()
    );
    Ok(())
}

/// The answer, the seconds, and the longest time between two calls of the observer.
fn identify(life: &Universe) -> (Option<Identity>, f64, Duration) {
    let start = Instant::now();
    let (mut last, mut silence) = (start, Duration::ZERO);
    let identity = analysis::identify_with(life, Limits::default(), |_| {
        let now = Instant::now();
        silence = silence.max(now - std::mem::replace(&mut last, now));
        match now - start < PATIENCE {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    (
        identity.ok(),
        start.elapsed().as_secs_f64(),
        silence.max(last.elapsed()),
    )
}

/// Its period and its seconds, if it finds one within `patience` seconds.
fn lifelib(path: &Path, patience: f64) -> Result<Option<(u64, f64)>> {
    let python = std::env::var_os("LIFELIB_PYTHON").unwrap_or("python3".into());
    let output = Command::new(python)
        .args(["-c", LIFELIB])
        .arg(path)
        .arg(patience.to_string())
        .output()?;
    if output.status.code().is_none() {
        return Ok(None);
    }
    let printed = String::from_utf8(output.stdout)?;
    let Some((period, seconds)) = printed.lines().last().and_then(|line| line.split_once(' '))
    else {
        return Err(format!(
            "lifelib failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    };
    Ok(Some((period.parse()?, seconds.parse()?)).filter(|answer| answer.0 > 0))
}
