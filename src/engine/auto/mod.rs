//! The choice between tiles and HashLife. The [`policy`] decides, and this carries it out.

mod policy;
mod probe;

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Run, Simulator, Storage};
use crate::error::Result;
use crate::work::progress::Work;
use policy::Policy;
use probe::Probe;

/// Writes a line of the trace.
macro_rules! trace {
    ($run:expr, $($message:tt)*) => {
        log::debug!(
            target: "lifeplane::auto",
            "generation {}, work {}: {}",
            $run.generation,
            $run.meter.work,
            format_args!($($message)*)
        )
    };
}

#[derive(Default)]
pub(crate) struct Auto {
    policy: Policy,
    probe: Probe,
    /// The engine whose turn the policy is counting.
    engine: Engine,
    /// The memory that HashLife may take while it is behind, if it is limited.
    challenge_bytes: Option<usize>,
    /// The other engine, so that its next turn has what it has learned: results, or ships and the memo.
    parked: Option<Storage>,
}

/// A copy has no cache, as HashLife's has none.
impl Clone for Auto {
    fn clone(&self) -> Self {
        Self {
            policy: self.policy.clone(),
            probe: self.probe.clone(),
            parked: None,
            ..*self
        }
    }
}

impl Auto {
    pub fn memory_used(&self) -> usize {
        (self.parked.as_ref()).map_or(0, |parked| parked.simulator().memory_used())
    }

    pub fn drop_cache(&mut self) {
        self.parked = None;
    }

    pub fn advance(&mut self, cells: &mut Storage, run: &mut Run<'_, '_>) -> Result<()> {
        let (budget, mut last_failure) = (run.budget, None);
        self.policy.begin_call();
        while run.remaining > 0 {
            if std::mem::replace(&mut self.engine, cells.engine()) != cells.engine() {
                self.policy.begin_turn(None, 0.0);
                self.parked = None;
            }
            if self.parked.is_some() {
                let used = self.memory_used() + cells.simulator().memory_used();
                (self.parked).take_if(|_| used > budget.bytes() || !self.policy.may_go_back());
            }
            run.budget = budget.less(self.memory_used());
            let verdict = match cells {
                Storage::Tiles(tiles) => self.on_tiles(tiles, run),
                Storage::HashLife(hashlife) => self.on_hashlife(hashlife, run),
                _ => return cells.simulator_mut().advance(run),
            };
            run.budget = budget;
            match verdict {
                Ok(None) => {}
                Ok(Some(credit)) => self.hand_over(cells, credit, run)?,
                Err(error) if !error.is_out_of_memory() => return Err(error),
                Err(_) if self.parked.take().is_some() || self.challenge_bytes.take().is_some() => {
                }
                // The run ends only where neither engine gets any further.
                Err(error) if last_failure == Some(run.generation) => return Err(error),
                Err(_) => {
                    last_failure = Some(run.generation);
                    *cells = cells.in_other_engine(run.setup(), run.meter)?;
                    run.counts.fallbacks += 1;
                    trace!(run, "out of memory, so {} takes over", cells.engine());
                }
            }
        }
        Ok(())
    }

    /// Runs the tiles for a while, or tells the credit with which HashLife is to take over.
    fn on_tiles(&mut self, tiles: &mut Tiles, run: &mut Run<'_, '_>) -> Result<Option<f64>> {
        let leeway = self.policy.leeway();
        let (size, rounds) = (tiles.size(), run.tuning.probe_rounds);
        if leeway <= 0.0 {
            let (probe, remaining) = (&mut self.probe, run.remaining as f64);
            return Ok((self.policy).review_tiles(size, probe, remaining, run.tuning));
        }
        let verdict_work = Probe::cost(size) * Work::from(rounds);
        if !self.probe.credit.allows(verdict_work) {
            return self.metered(run, leeway, |run| tiles.advance(run));
        }
        self.metered(run, 1.0, |run| tiles.advance(run))?;
        tiles.fingerprints(run.kernel, &mut |fingerprint| self.probe.see(fingerprint));
        let work = Probe::cost(tiles.size());
        self.probe.end_round(work, rounds);
        run.meter.charge(work).map(|()| None)
    }

    /// Takes a step or part of one, or tells the credit with which the tiles are to take over.
    fn on_hashlife(
        &mut self,
        hashlife: &mut HashLife,
        run: &mut Run<'_, '_>,
    ) -> Result<Option<f64>> {
        if let Some(longest) = self.policy.longest_step() {
            hashlife.shorten_steps(longest as u128);
        }
        let (step, tree) = (hashlife.next_step(run) as f64, hashlife.tree());
        let leeway = self.policy.leeway_in_step(step);
        if leeway <= 0.0 {
            let count = || [tree.occupied_leaves() as f64, tree.population() as f64];
            let remaining = run.remaining as f64;
            return Ok((self.policy).review_hashlife(step, remaining, count, run.tuning));
        }
        if let Some(bytes) = self.challenge_bytes.filter(|_| self.policy.is_behind()) {
            run.budget = run.budget.at_most(bytes);
        }
        self.metered(run, leeway, |run| hashlife.step(run))
    }

    /// Lets `task` do about `limit` work, and counts it.
    fn metered(
        &mut self,
        run: &mut Run<'_, '_>,
        limit: f64,
        task: impl FnOnce(&mut Run<'_, '_>) -> Result<()>,
    ) -> Result<Option<f64>> {
        let (work, generation) = (run.meter.work, run.generation);
        run.pause_at = work.saturating_add((limit as Work).max(1));
        let outcome = task(run);
        run.pause_at = Work::MAX;
        let (work, generations) = (run.meter.work - work, run.generation - generation);
        self.policy.count(work as f64, generations as f64);
        outcome.map(|()| None)
    }

    /// Moves the cells to the other engine, if there is room for both.
    fn hand_over(&mut self, cells: &mut Storage, credit: f64, run: &mut Run<'_, '_>) -> Result<()> {
        let (earlier, used) = (run.meter.work, cells.simulator().memory_used());
        let moved = cells.beside_itself(self.parked.take(), run.setup(), run.meter);
        let mut left = match moved {
            Ok(moved) => std::mem::replace(cells, moved),
            Err(error) if error.is_out_of_memory() => {
                trace!(run, "no room for the other engine");
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        (self.engine, self.challenge_bytes) = (cells.engine(), None);
        let (engine, rate, repeats) = (self.engine, self.policy.rate(), 100.0 * self.probe.repeats);
        trace!(
            run,
            "{engine} takes over with a credit of {credit:.0}: a generation took {rate:.1}, and {repeats:.0}% of the tiles had repeated"
        );
        (self.policy).begin_turn(Some(credit), (run.meter.work - earlier) as f64);
        if let Storage::Tiles(tiles) = &mut left {
            tiles.drop_cells();
            self.challenge_bytes = Some(used.max(run.tuning.challenge_bytes));
            run.counts.challenges += 1;
        }
        self.parked = Some(left);
        Ok(())
    }
}
