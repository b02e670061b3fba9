//! The sections that set lifeplane against itself.

use crate::race::{heats, race, race_on};
use crate::roster::Contestant::{Earlier, Ours};
use crate::table::Entry::{Mib, Ratio, Seconds};
use crate::table::{Table, text};
use crate::versus::{duel, duels};
use crate::workload::{Kind, LARGE_SOUP, MACHINES, SUITE, TENTH_OF_LARGE_SOUP, YOUNG_SOUPS};
use crate::{Bench, Result};

pub fn auto(bench: &Bench) -> Result<Table> {
    let mut table = duels("Auto against the better forced engine");
    for workload in bench.chosen(&SUITE) {
        let mut forced = [
            Ours(&["--engine", "tiles"]),
            Ours(&["--engine", "hashlife"]),
        ];
        if workload.kind == Kind::Regular {
            forced.reverse();
        }
        let forced = heats(bench, workload, &forced)?;
        duel(bench, workload, &forced, Ours(&[]), &mut table)?;
    }
    Ok(table)
}

pub fn earlier(bench: &Bench) -> Result<Table> {
    let commits = &bench.options.against;
    let mut headings = vec!["Workload", "Generations", "Our time"];
    headings.extend(commits.iter().map(String::as_str));
    let mut table = Table::new("Speed-up over earlier commits", &headings);
    let mut field = vec![Ours(&[])];
    field.extend((0..commits.len()).map(Earlier));
    let workloads = bench.chosen(&SUITE).chain(bench.chosen(&MACHINES));
    for workload in workloads.filter(|_| !commits.is_empty()) {
        let measures = race_on(bench, workload, &field)?;
        let now = measures[0].seconds;
        let mut row = vec![text(workload.name()), workload.length(), Seconds(now)];
        row.extend(measures[1..].iter().map(|then| Ratio(then.seconds / now)));
        table.push(row);
    }
    Ok(table.summarised())
}

pub fn threads(bench: &Bench) -> Result<Table> {
    let field = [Ours(&["--threads", "1"]), Ours(&["--threads", "2"])];
    let measures = race_on(bench, &LARGE_SOUP, &field)?;
    let (one, two) = (measures[0].seconds, measures[1].seconds);
    let mut table = Table::new("Threads", &["Workload", "One", "Two", "Speed-up"]);
    table.push(vec![
        text(LARGE_SOUP.name()),
        Seconds(one),
        Seconds(two),
        Ratio(one / two),
    ]);
    Ok(table)
}

pub fn scale(bench: &Bench) -> Result<Table> {
    let entries = [&TENTH_OF_LARGE_SOUP, &LARGE_SOUP].map(|soup| (Ours(&[]), soup));
    let measures = race(bench, &entries)?;
    let title = "Ten times the area, for 1,024 generations";
    let mut table = Table::new(title, &["Workload", "Time", "Memory"]);
    for ((_, soup), run) in entries.iter().zip(&measures) {
        table.push(vec![
            text(soup.name()),
            Seconds(run.seconds),
            Mib(run.peak_mib),
        ]);
    }
    let (small, large) = (measures[0], measures[1]);
    table.push(vec![
        text("Ratio"),
        Ratio(large.seconds / small.seconds),
        Ratio(large.peak_mib / small.peak_mib),
    ]);
    Ok(table)
}

/// Only the soup's own square is counted, so the overlap of windows counts against the engine.
pub fn kernel(bench: &Bench) -> Result<Table> {
    let title = "Tiles on one thread, over 128 generations";
    let mut table = Table::new(title, &["Workload", "Billions of cell updates a second"]);
    for soup in &YOUNG_SOUPS {
        let tiles = Ours(&["--engine", "tiles", "--threads", "1"]);
        let updates = soup.board()?.rect().area() as f64 * soup.generations as f64;
        let rate = updates / race_on(bench, soup, &[tiles])?[0].seconds;
        table.push(vec![
            text(soup.name()),
            text(format_args!("{:.0}", rate / 1e9)),
        ]);
    }
    Ok(table)
}
