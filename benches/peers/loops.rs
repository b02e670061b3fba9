//! Auto against the forced engines, in a program's loop: advance a little, and read the population.
//!
//! The loops run in this process, on one thread, over all of Golly's Life patterns.

use std::ops::ControlFlow;
use std::time::Instant;

use lifeplane::{Engine, ErrorKind, Universe};

use crate::race::median;
use crate::sweep::{ALLOWANCE, specimens};
use crate::table::Entry::Ratio;
use crate::table::{Table, text};
use crate::workload::{Workload, golly_pattern};
use crate::{Bench, Result};

const CALL_LENGTHS: [u128; 6] = [1, 7, 60, 100, 900, 1000];

/// A loop has this many calls, or as many as Auto makes in this many seconds.
const CALLS: usize = 500;
const LONGEST: f64 = 1.0;

/// Auto's time over that of the better engine, above which a loop is counted.
const BAR: f64 = 2.0;

pub fn loops(bench: &Bench) -> Result<Table> {
    let mut regrets = CALL_LENGTHS.map(|_| Vec::new());
    for specimen in specimens(&["Life"])?.iter().filter(|one| one.is_life) {
        let name = Workload::of_collection(specimen.path, 0).name();
        if !bench.lets_through(&name) {
            continue;
        }
        let mut start = Universe::load(golly_pattern(specimen.path)?)?;
        start.set_threads(1);
        start.set_backend(bench.options.backend)?;
        for (&length, regrets) in CALL_LENGTHS.iter().zip(&mut regrets) {
            let mut ratio = regret(&start, length)?;
            // A single unlucky run is to count for nothing.
            if ratio > 0.9 * BAR {
                let again = [ratio, regret(&start, length)?, regret(&start, length)?];
                ratio = median(again.into_iter());
                eprintln!("{name}, calls of {length}: {ratio:.2}");
            }
            regrets.push((name.clone(), ratio));
        }
    }
    let headings = [
        "Generations a call",
        "Loops",
        "Over twice our better engine",
        "The worst",
        "Times its time",
    ];
    let mut table = Table::new("Auto in loops", &headings);
    for (length, regrets) in CALL_LENGTHS.iter().zip(&regrets) {
        let count = regrets.iter().filter(|(_, ratio)| *ratio > BAR).count();
        if let Some((name, ratio)) = regrets.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            let counts = [text(length), text(regrets.len()), text(count)];
            table.push(
                counts
                    .into_iter()
                    .chain([text(name), Ratio(*ratio)])
                    .collect(),
            );
        }
    }
    Ok(table)
}

/// Auto's time over that of the better engine, which is taken to be no slower than Auto.
fn regret(start: &Universe, length: u128) -> Result<f64> {
    let (auto, expected) = time(start, Engine::Auto, (CALLS, length), LONGEST)?;
    let mut best = auto;
    for engine in [Engine::Tiles, Engine::HashLife] {
        let (seconds, populations) = time(start, engine, (expected.len(), length), best)?;
        if !expected.starts_with(&populations) {
            return Err(format!("{engine} and Auto differ in calls of {length}").into());
        }
        if populations.len() == expected.len() {
            best = best.min(seconds);
        }
    }
    Ok((auto - ALLOWANCE) / best)
}

/// Makes as many of the calls as end within `limit` seconds. Gives their time and the populations.
fn time(
    start: &Universe,
    engine: Engine,
    (calls, length): (usize, u128),
    limit: f64,
) -> Result<(f64, Vec<u128>)> {
    let mut life = start.clone();
    life.set_engine(engine)?;
    let (started, mut seconds, mut populations) = (Instant::now(), 0.0, Vec::new());
    let in_time = |_| match started.elapsed().as_secs_f64() < limit {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    while populations.len() < calls && seconds < limit {
        match life.advance_with(length, in_time) {
            Err(error) if error.kind() == ErrorKind::Cancelled => break,
            outcome => outcome?,
        }
        populations.push(life.population());
        seconds = started.elapsed().as_secs_f64();
    }
    Ok((seconds, populations))
}
