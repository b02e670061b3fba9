//! Sharing a batch of visits among threads.
//!
//! Each thread has a range of neighbouring tiles, which mostly stay in its cache from round to round.
//! It takes chunks from the front of its own, and then from the back of the others'.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::visit::{Visits, visit_cost};
use crate::engine::Run;
use crate::engine::tiles::store::{Batch, End, WakeSet};
use crate::error::Result;
use crate::work::threads::Team;

/// Threads never share a cache line of these.
#[repr(align(128))]
struct Range<'a>(Mutex<Batch<'a>>);

/// A set for each helper to wake tiles in, which is empty between two batches.
#[derive(Clone, Default)]
pub(super) struct Helpers(Vec<WakeSet>);

impl Helpers {
    pub fn visit(
        &mut self,
        mut batch: Batch<'_>,
        generations: u32,
        own: &mut WakeSet,
        team: &Team,
        run: &mut Run<'_, '_>,
    ) -> Result<()> {
        (self.0).resize_with(self.0.len().max(team.size() - 1), WakeSet::default);
        let helpers = &mut self.0[..team.size() - 1];
        (helpers.iter_mut()).try_for_each(|wake_set| wake_set.make_room(&batch))?;

        let (kernel, helped) = (run.kernel_now(), &AtomicU64::new(0));
        let chunk = (run.tuning.tile_chunk / visit_cost(kernel, generations) + 1) as usize;
        let each = batch.tiles.len().div_ceil(team.size());
        let ranges = std::iter::from_fn(|| batch.take(End::Front, each));
        let ranges: &Vec<Range<'_>> = &ranges.map(|range| Range(Mutex::new(range))).collect();
        let work = move |thread: usize, wake_set: &mut WakeSet| {
            let mut has_helped = false;
            for turn in 0..ranges.len() {
                let Range(range) = &ranges[(thread + turn) % ranges.len()];
                let end = if turn == 0 { End::Front } else { End::Back };
                let take = || range.lock().ok()?.take(end, chunk);
                while let Some(batch) = take() {
                    Visits::make(batch, generations, wake_set, kernel);
                    has_helped = thread > 0;
                }
            }
            helped.fetch_add(has_helped.into(), Relaxed);
            wake_set.tighten();
        };
        let jobs = (1..).zip(helpers.iter_mut());
        let jobs = jobs.map(|(thread, wake_set)| move || work(thread, wake_set));
        team.join(jobs, || work(0, own));
        helpers.iter_mut().for_each(|helper| own.take_from(helper));
        run.counts.helped += helped.load(Relaxed);
        Ok(())
    }
}
