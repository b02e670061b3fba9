//! Auto's worst cases over Golly's pattern collection, on one thread.
//!
//! Each opponent is stopped once it can no longer beat Auto. One that does is raced again, so that
//! a single unlucky run counts for nothing.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use lifeplane::{Backend, ErrorKind, Rule, Universe};

use crate::race::race_on;
use crate::roster::Contestant::{self, Golly, Lifelib, Ours};
use crate::table::Entry::Ratio;
use crate::table::{Table, text};
use crate::workload::{Workload, golly_pattern};
use crate::{Bench, Result};

/// The seconds that are taken off Auto's time, for noise.
pub const ALLOWANCE: f64 = 0.01;

/// A run that Auto does not finish in this many seconds is counted, but not compared.
const LONGEST: f64 = 15.0;

/// The peers that hold every cell take minutes to load more than this many.
const MOST_CELLS_ON_TILES: u128 = 1_000_000;

const AUTO: Contestant = Ours(&["--threads", "1"]);
const FORCED: [Contestant; 2] = [
    Ours(&["--threads", "1", "--engine", "hashlife"]),
    Ours(&["--threads", "1", "--engine", "tiles"]),
];

#[derive(Clone, Copy)]
pub struct Specimen {
    pub path: &'static str,
    pub is_life: bool,
}

struct Group {
    name: &'static str,
    workloads: Vec<Workload>,
}

pub fn everyday(bench: &Bench) -> Result<Table> {
    let specimens = specimens(&["HashLife", "Life"])?;
    let life = |name, generations| group(name, &specimens, generations, |one| one.is_life);
    let groups = [life("Life, 10^4", 10_000), life("Life, 10^5", 100_000)];
    sweep(bench, "Auto on everyday runs", &groups)
}

pub fn wide(bench: &Bench) -> Result<Table> {
    let (specimens, others) = (
        specimens(&["HashLife", "Life"])?,
        specimens(&["Life-Like", "Non-Totalistic"])?,
    );
    let life = |name, generations| group(name, &specimens, generations, |one| one.is_life);
    let soups = [64, 256, 1024]
        .map(|side| [100_000, 1_000_000].map(|length| Workload::of_soup(side, length)));
    let groups = [
        life("Life, 10^3", 1000),
        life("Life, 10^6", 1_000_000),
        group("Other rules, 10^3", &others, 1000, |one| !one.is_life),
        Group {
            name: "Soups, 10^5 and 10^6",
            workloads: soups.concat(),
        },
    ];
    sweep(bench, "Auto on other runs", &groups)
}

fn group(
    name: &'static str,
    specimens: &[Specimen],
    generations: u64,
    keep: impl Fn(&Specimen) -> bool,
) -> Group {
    let workloads = specimens.iter().filter(|one| keep(one));
    Group {
        name,
        workloads: workloads
            .map(|one| Workload::of_collection(one.path, generations))
            .collect(),
    }
}

/// The patterns under some of Golly's folders that load, and run on the whole plane.
pub fn specimens(folders: &[&str]) -> Result<Vec<Specimen>> {
    let mut pending: Vec<String> = folders.iter().map(|&folder| folder.to_owned()).collect();
    let mut specimens = Vec::new();
    while let Some(path) = pending.pop() {
        let file = golly_pattern(&path)?;
        if file.is_dir() {
            for entry in fs::read_dir(file)? {
                pending.push(format!("{path}/{}", entry?.file_name().display()));
            }
        } else if let Ok(life) = Universe::load(file)
            && life.rule().grid().is_none()
        {
            specimens.push(Specimen {
                path: path.leak(),
                is_life: *life.rule() == Rule::LIFE,
            });
        }
    }
    specimens.sort_by_key(|one| one.path);
    Ok(specimens)
}

fn sweep(bench: &Bench, title: &'static str, groups: &[Group]) -> Result<Table> {
    let headings = [
        "Generations",
        "Runs",
        "Too long",
        "Over twice our better engine",
        "The worst",
        "Times its time",
        "Lose to a peer",
        "The worst",
        "Times its time",
    ];
    let mut table = Table::new(title, &headings);
    for group in groups {
        let (mut runs, mut results) = (0, Vec::new());
        for workload in &group.workloads {
            if bench.lets_through(&format!("{} {}", group.name, workload.name())) {
                runs += 1;
                results.extend(
                    regrets(bench, group, *workload)?.map(|ratios| (workload.name(), ratios)),
                );
            }
        }
        let mut row = vec![text(group.name), text(runs), text(runs - results.len())];
        for (side, bar) in [(0, 2.0), (1, 1.0)] {
            let ratios = results
                .iter()
                .filter_map(|(name, ratios)| Some((name, ratios[side]?)));
            let count = ratios.clone().filter(|&(_, ratio)| ratio > bar).count();
            row.push(text(count));
            row.extend(match ratios.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((name, ratio)) if ratio > 1.0 => [text(name), Ratio(ratio)],
                _ => [text(""), text("")],
            });
        }
        if runs > 0 {
            table.push(row);
        }
    }
    Ok(table)
}

/// Auto's time over that of our better engine and of the fastest peer, where those come near it.
fn regrets(
    bench: &Bench,
    group: &Group,
    mut workload: Workload,
) -> Result<Option<[Option<f64>; 2]>> {
    let (file, started) = (workload.file(bench)?, Instant::now());
    let mut life = Universe::load(&file)?;
    let (loading, peers) = (started.elapsed().as_secs_f64(), peers(&life, &file));
    life.set_threads(1);
    life.set_backend(bench.options.backend)?;
    let in_time = |_| match started.elapsed().as_secs_f64() - loading < LONGEST {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    match life.advance_with(workload.generations.into(), in_time) {
        Err(error) if error.kind() == ErrorKind::Cancelled => {
            eprintln!("{} {}: too long", group.name, workload.name());
            return Ok(None);
        }
        outcome => outcome?,
    }
    // Every contestant that finishes has to agree with this.
    workload.population = life.population();
    drop(life);
    let first = AUTO.run(&workload, bench, loading + 3.0 * LONGEST)?;
    let beaten_by = first.ok_or("Auto timed out")?.seconds - ALLOWANCE;

    let mut ratios = [None; 2];
    for (ratio, (field, bar)) in ratios.iter_mut().zip([(&FORCED[..], 2.0), (&peers, 1.0)]) {
        let mut best: Option<(Contestant, f64)> = None;
        for &opponent in field.iter().filter(|_| beaten_by > 0.0) {
            let limit = best.map_or(beaten_by, |(_, seconds)| seconds) + 0.02;
            let limit = limit
                + if matches!(opponent, Ours(_)) {
                    1.5 * loading
                } else {
                    0.0
                };
            match opponent.run(&workload, bench, limit) {
                Ok(Some(run)) if best.is_none_or(|(_, seconds)| run.seconds < seconds) => {
                    best = Some((opponent, run.seconds));
                }
                Err(error) if !error.to_string().contains("memory budget") => return Err(error),
                _ => {}
            }
        }
        let Some((opponent, seconds)) = best else {
            continue;
        };
        *ratio = Some(beaten_by / seconds);
        if beaten_by / seconds > 0.9 * bar {
            let again = race_on(bench, &workload, &[AUTO, opponent])?;
            let (ours, theirs) = (again[0].seconds, again[1].seconds);
            eprintln!(
                "{} {}: {ours:.4} s, and {opponent} {theirs:.4} s",
                group.name,
                workload.name()
            );
            *ratio = Some((ours - ALLOWANCE) / theirs);
        }
    }
    Ok(Some(ratios))
}

/// gol_engines is not among them, since it runs only powers of two.
fn peers(life: &Universe, file: &Path) -> Vec<Contestant> {
    let is_small = life.population() <= MOST_CELLS_ON_TILES;
    let is_macrocell = file.to_string_lossy().contains(".mc");
    let mut peers = vec![Golly("HashLife")];
    peers.extend((is_small && !is_macrocell).then_some(Golly("QuickLife")));
    if *life.rule() == Rule::LIFE {
        let tiles = if Backend::Avx512.is_supported() {
            "tile44"
        } else {
            "tile28"
        };
        peers.extend([Lifelib("hash"), Lifelib("stream")]);
        peers.extend(is_small.then_some(Lifelib(tiles)));
    }
    peers
}
