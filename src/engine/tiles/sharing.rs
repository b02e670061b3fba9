//! Sharing a batch of visits among threads.
//!
//! Each thread has a range of neighbouring tiles, which mostly stay in its cache from round to round.
//! It takes chunks from the front of its own, and then from the back of the others'.

use std::mem;
use std::sync::Mutex;

use super::round::visit_cost;
use super::visit::{End, Visits, WakeSet};
use crate::engine::Run;
use crate::threads::Team;

/// Threads never share a cache line of these.
#[repr(align(128))]
struct Range<'a>(Mutex<Visits<'a>>);

pub(super) fn visit(
    mut visits: Visits<'_>,
    team: &Team,
    (own, helpers): (&mut WakeSet, &mut Vec<WakeSet>),
    run: &mut Run<'_, '_>,
) {
    let (kernel, tiles, links) = (run.kernel_now(), visits.tiles, visits.links);
    let chunk = (run.tuning.tile_chunk / visit_cost(kernel, visits.generations) + 1) as usize;
    let each = tiles.len().div_ceil(team.size());
    let ranges = std::iter::from_fn(|| visits.take(End::Front, each));
    let ranges: &Vec<Range<'_>> = &ranges.map(|range| Range(Mutex::new(range))).collect();
    let work = move |thread: usize, wake_set: &mut WakeSet| {
        wake_set.awake.grow(links.len());
        let expects_all = wake_set.awake.expect_all_if_dense(tiles.len());
        for turn in 0..ranges.len() {
            let Range(range) = &ranges[(thread + turn) % ranges.len()];
            let end = if turn == 0 { End::Front } else { End::Back };
            let take = || range.lock().ok()?.take(end, chunk);
            while let Some(visits) = take() {
                if !expects_all {
                    wake_set.awake.expect_around(visits.tiles, links);
                }
                kernel.run((visits, &mut *wake_set));
                wake_set.is_used = true;
            }
        }
        // The merge is serial, so it is to read only the words that this thread has written.
        wake_set.awake.tighten();
    };
    if helpers.len() < team.size() - 1 {
        helpers.resize_with(team.size() - 1, WakeSet::default);
    }
    let helpers = &mut helpers[..team.size() - 1];
    let jobs = (1..).zip(helpers.iter_mut());
    team.join(
        jobs.map(|(thread, wake_set)| move || work(thread, wake_set)),
        || work(0, own),
    );
    for wake_set in helpers {
        run.counts.helped += u64::from(mem::take(&mut wake_set.is_used));
        own.awake.take_from(&mut wake_set.awake);
        (own.missing_neighbours).append(&mut wake_set.missing_neighbours);
    }
}
