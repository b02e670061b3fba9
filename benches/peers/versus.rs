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

pub fn fastest(bench: &Bench) -> Result<Table> {
    against_the_fastest(bench, "Against the fastest peer", &SUITE)
}

pub fn machines(bench: &Bench) -> Result<Table> {
    against_the_fastest(bench, "The great machines", &MACHINES)
}

fn against_the_fastest(bench: &Bench, title: &'static str, suite: &[Workload]) -> Result<Table> {
    let mut ours = vec![DEFAULT, Ours(&["--threads", "1"])];
    let mut headings = vec![
        "Workload",
        "Fastest peer",
        "Its time",
        "Our time",
        "Speed-up",
        "One thread",
    ];
    if Backend::detect() == Backend::Avx512 {
        ours.push(Ours(&["--backend", "avx2"]));
        headings.push("AVX2");
    }
    headings.extend(["Its memory", "Our memory"]);
    let mut table = Table::new(title, &headings);
    for workload in bench.chosen(suite) {
        let peers = peer_finalists(bench, workload)?;
        let measures = race_on(bench, workload, &[&peers[..], &ours].concat())?;
        let (peer, theirs) = winner(&peers, &measures)?;
        let ours = &measures[peers.len()..];
        let mut row = vec![text(workload.name()), text(peer)];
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
    let mut table = duels("Other rules, for 1,024 generations");
    for workload in &OTHER_RULES {
        duel(bench, workload, &[Golly("QuickLife")], DEFAULT, &mut table)?;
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
    let mut table = duels("1,024 calls of `step()`");
    duel(bench, &SINGLE_STEPS, &[GollySteps], OurSteps, &mut table)?;
    Ok(table)
}

pub fn load(bench: &Bench) -> Result<Table> {
    let mut table = duels("Loading an RLE file");
    let peers = [GollyLoad("QuickLife"), GollyLoad("HashLife")];
    duel(bench, &LARGE_SOUP, &peers, OurLoad, &mut table)?;
    Ok(table)
}

pub fn duels(title: &'static str) -> Table {
    Table::new(
        title,
        &["Workload", "Opponent", "Its time", "Our time", "Speed-up"],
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
        text(peer),
        Seconds(theirs.seconds),
        Seconds(ours.seconds),
        Ratio(theirs.seconds / ours.seconds),
    ]);
    Ok(())
}
