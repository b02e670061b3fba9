//! The sections that set lifeplane against a peer.

use lifeplane::Backend;

use crate::race::{peer_finalists, race_on, winner};
use crate::roster::Contestant::{self, Golly, GollyLoad, GollySteps, OurLoad, OurSteps, Ours};
use crate::table::Entry::{Mib, Ratio, Seconds};
use crate::table::{Table, text};
use crate::workload::{
    GRIDS, Kind, LARGE_SOUP, MACHINES, OTHER_RULES, SINGLE_STEPS, SUITE, Workload,
};
use crate::{Bench, Result};

const DEFAULT: Contestant = Ours(&[]);
const ONE_THREAD: Contestant = Ours(&["--threads", "1"]);

pub fn fastest(bench: &Bench) -> Result<Table> {
    against_the_fastest(bench, "Against the fastest peer", &SUITE)
}

pub fn machines(bench: &Bench) -> Result<Table> {
    against_the_fastest(bench, "The great machines", &MACHINES)
}

fn against_the_fastest(bench: &Bench, title: &'static str, suite: &[Workload]) -> Result<Table> {
    let mut ours = vec![DEFAULT, ONE_THREAD];
    let mut headings = vec![
        "Workload",
        "Generations",
        "Fastest peer",
        "Its time",
        "Our time",
        "Speed-up",
        "One thread",
    ];
    if Backend::Avx512.is_supported() {
        let (heading, other) = match bench.options.backend {
            Backend::Avx512 => ("AVX2", Ours(&["--backend", "avx2"])),
            _ => ("AVX-512", Ours(&["--backend", "avx512"])),
        };
        ours.push(other);
        headings.push(heading);
    }
    headings.extend(["Its memory", "Our memory"]);
    let mut table = Table::new(title, &headings);
    for workload in bench.chosen(suite) {
        let peers = peer_finalists(bench, workload)?;
        let measures = race_on(bench, workload, &[&peers[..], &ours].concat())?;
        let (peer, theirs) = winner(&peers, &measures)?;
        let ours = &measures[peers.len()..];
        let mut row = vec![text(workload.name()), workload.length(), text(peer)];
        row.extend([Seconds(theirs.seconds), Seconds(ours[0].seconds)]);
        row.extend(ours.iter().map(|run| Ratio(theirs.seconds / run.seconds)));
        row.extend([Mib(theirs.peak_mib), Mib(ours[0].peak_mib)]);
        table.push(row);
    }
    Ok(table.summarised())
}

pub fn golly(bench: &Bench) -> Result<Table> {
    let mut table = duels("Against Golly");
    for workload in bench.chosen(&SUITE) {
        let algorithm = match workload.kind {
            Kind::Chaotic => "QuickLife",
            Kind::Regular => "HashLife",
        };
        duel(bench, workload, &[Golly(algorithm)], DEFAULT, &mut table)?;
    }
    Ok(table.summarised())
}

pub fn rules(bench: &Bench) -> Result<Table> {
    let mut table = duels("Other rules, on one thread");
    for workload in bench.chosen(&OTHER_RULES) {
        duel(
            bench,
            workload,
            &[Golly("QuickLife")],
            ONE_THREAD,
            &mut table,
        )?;
    }
    Ok(table)
}

pub fn grids(bench: &Bench) -> Result<Table> {
    let mut table = duels("Finite grids and birth on 0");
    for workload in bench.chosen(&GRIDS) {
        // Golly takes a finite grid one generation at a time, whatever it is asked.
        let has_grid = workload.rule.contains(':');
        let peer = if has_grid {
            GollySteps
        } else {
            Golly("QuickLife")
        };
        duel(bench, workload, &[peer], DEFAULT, &mut table)?;
    }
    Ok(table)
}

pub fn steps(bench: &Bench) -> Result<Table> {
    let mut table = duels("A call of `step()` for each generation");
    duel(bench, &SINGLE_STEPS, &[GollySteps], OurSteps, &mut table)?;
    Ok(table)
}

pub fn load(bench: &Bench) -> Result<Table> {
    let mut table = duels("Loading an RLE file");
    let peers = [GollyLoad("QuickLife"), GollyLoad("HashLife")];
    let mut soup = LARGE_SOUP;
    soup.generations = 0;
    duel(bench, &soup, &peers, OurLoad, &mut table)?;
    Ok(table)
}

pub fn duels(title: &'static str) -> Table {
    Table::new(
        title,
        &[
            "Workload",
            "Generations",
            "Opponent",
            "Its time",
            "Our time",
            "Speed-up",
        ],
    )
}

/// Adds the row of `ours` against the fastest of `peers`.
pub fn duel(
    bench: &Bench,
    workload: &Workload,
    peers: &[Contestant],
    ours: Contestant,
    table: &mut Table,
) -> Result<()> {
    let measures = race_on(bench, workload, &[peers, &[ours]].concat())?;
    let (peer, theirs) = winner(peers, &measures)?;
    let ours = measures[peers.len()];
    table.push(vec![
        text(workload.name()),
        workload.length(),
        text(peer),
        Seconds(theirs.seconds),
        Seconds(ours.seconds),
        Ratio(theirs.seconds / ours.seconds),
    ]);
    Ok(())
}
