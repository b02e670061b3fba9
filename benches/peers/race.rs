//! Heats that pick the peers worth timing, and races that time contestants in turn.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Instant;

use lifeplane::Backend;

use crate::contestant::Measure;
use crate::roster::Contestant::{self, GolEngines, Golly, Lifelib};
use crate::workload::{Kind, MACHINES, Workload};
use crate::{Bench, Result};

/// The seconds that anyone may step for.
pub const TIME_LIMIT: f64 = 100.0;

/// A peer reaches the final if its try takes at most this many times the best one, plus [`SLACK`].
const FINAL_CUT: f64 = 1.3;

/// The seconds by which a single try may be unlucky.
const SLACK: f64 = 0.003;

/// Whether a race goes on: many rounds if they are short, and three unless they are very long.
fn needs_another_round(rounds: u32, seconds: f64) -> bool {
    (rounds < 25 && seconds < 1.0) || (rounds < 3 && seconds < 20.0)
}

/// The median time and memory of each contestant. They take turns, so that noise falls on all. One that
/// times out takes no more turns, and is left with an endless time.
pub fn race(bench: &Bench, entries: &[(Contestant, &Workload)]) -> Result<Vec<Measure>> {
    let mut is_out = vec![false; entries.len()];
    take_turns(bench, entries.len(), |turn| {
        let (contestant, workload) = entries[turn];
        let run = match is_out[turn] {
            true => None,
            false => contestant.run(workload, bench, TIME_LIMIT)?,
        };
        is_out[turn] = run.is_none();
        Ok(run.unwrap_or(Measure::TIMED_OUT))
    })
}

/// The median of `run` for each number below `count`, over as many rounds as a race has.
pub fn take_turns(
    bench: &Bench,
    count: usize,
    mut run: impl FnMut(usize) -> Result<Measure>,
) -> Result<Vec<Measure>> {
    let mut runs = vec![Vec::new(); count];
    let start = Instant::now();
    let goes_on = |&rounds: &u32| {
        rounds < bench.options.rounds || needs_another_round(rounds, start.elapsed().as_secs_f64())
    };
    for round in (0..).take_while(goes_on) {
        // Whoever follows a program that used much memory starts on cold pages, so shuffle.
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&turn| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((round, turn))
        });
        for turn in order {
            runs[turn].push(run(turn)?);
        }
    }
    let medians = runs.iter().map(|runs| Measure {
        seconds: median(runs.iter().map(|run| run.seconds)),
        peak_mib: median(runs.iter().map(|run| run.peak_mib)),
    });
    Ok(medians.collect())
}

/// A [`race`] in which all run the same workload.
pub fn race_on(bench: &Bench, workload: &Workload, field: &[Contestant]) -> Result<Vec<Measure>> {
    let entries: Vec<_> = field.iter().map(|&one| (one, workload)).collect();
    race(bench, &entries)
}

/// Gives each of `field` one try, cut short once it is hopeless, and keeps those near the best: or
/// the first, if none finishes.
pub fn heats(bench: &Bench, workload: &Workload, field: &[Contestant]) -> Result<Vec<Contestant>> {
    let cut = |best: f64| (FINAL_CUT * best + SLACK).min(TIME_LIMIT);
    let (mut best, mut finishers) = (f64::INFINITY, Vec::new());
    for &contestant in field {
        // The limit is watched from outside, where a busy machine can make a run look longer.
        let run = contestant.run(workload, bench, cut(best) + 0.05)?;
        let outcome = run.map_or("too slow".to_owned(), |run| {
            format!("{:.6} s, {:.0} MiB", run.seconds, run.peak_mib)
        });
        eprintln!("{}: {contestant}: {outcome}", workload.name());
        if let Some(Measure { seconds, .. }) = run {
            best = best.min(seconds);
            finishers.push((contestant, seconds));
        }
    }
    finishers.retain(|&(_, seconds)| seconds <= cut(best));
    if finishers.is_empty() {
        return Ok(field[..1].to_vec());
    }
    Ok(finishers.into_iter().map(|(one, _)| one).collect())
}

/// The peer engines that may be the fastest on the workload.
pub fn peer_finalists(bench: &Bench, workload: &Workload) -> Result<Vec<Contestant>> {
    // lifelib has its taller tiles only with AVX-512.
    let here = |peer| match peer {
        Lifelib("tile44") if !Backend::Avx512.is_supported() => Lifelib("tile28"),
        _ => peer,
    };
    let favourite = here(workload.favourite);
    if bench.options.favourites && MACHINES.contains(workload) {
        return Ok(vec![favourite]);
    }
    let gol = |engine, workers| GolEngines { engine, workers };
    let mut field = vec![
        Lifelib("hash"),
        Lifelib("stream"),
        Golly("HashLife"),
        gol("hashlife-st", 1),
        gol("hashlife", 2),
        gol("streamlife-st", 1),
        gol("streamlife", 2),
    ];
    // These visit every generation, of which the regular workloads have too many.
    if workload.kind == Kind::Chaotic {
        field.extend([Lifelib("tile28"), Lifelib("tile44"), Golly("QuickLife")]);
    }
    field.retain(|&peer| peer != favourite && here(peer) == peer);
    field.insert(0, favourite);
    let mut finalists = heats(bench, workload, &field)?;
    // One unlucky try must not hand us a slower opponent.
    if !finalists.contains(&favourite) {
        finalists.push(favourite);
    }
    Ok(finalists)
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

/// The fastest of `field`, given their measures in the same order.
pub fn winner(field: &[Contestant], measures: &[Measure]) -> Result<(Contestant, Measure)> {
    let results = field.iter().copied().zip(measures.iter().copied());
    let fastest = results.min_by(|(_, a), (_, b)| a.seconds.total_cmp(&b.seconds));
    Ok(fastest.ok_or("nobody ran")?)
}
