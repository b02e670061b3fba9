//! The choice between tiles and HashLife. The [`policy`] decides, and this carries it out.

mod policy;
mod probe;
mod rate;
mod turn;

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Run, Setup, Simulator, Storage};
use crate::error::Result;
use crate::work::progress::Work;
use policy::{Policy, TileView};
use probe::Probe;
use rate::Stretch;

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
    /// HashLife as the cells left it, so that its next turn has its results.
    parked: Option<Box<HashLife>>,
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
        (self.parked.as_ref()).map_or(0, |hashlife| hashlife.memory_used())
    }

    pub fn drop_cache(&mut self) {
        self.parked = None;
    }

    pub fn advance(&mut self, cells: &mut Storage, run: &mut Run<'_, '_>) -> Result<()> {
        let (budget, mut last_failure) = (run.budget, None);
        self.policy.begin_call(run.remaining);
        while run.remaining > 0 {
            if std::mem::replace(&mut self.engine, cells.engine()) != cells.engine() {
                self.policy.begin_turn(None, 0);
            }
            self.parked.take_if(|parked| {
                !self.policy.may_go_back()
                    || parked.memory_used() + cells.simulator().memory_used() > budget.bytes()
            });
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
    fn on_tiles(&mut self, tiles: &mut Tiles, run: &mut Run<'_, '_>) -> Result<Option<Work>> {
        let leeway = self.policy.leeway();
        if leeway == 0 {
            let view = TileView {
                leaves: tiles.leaves(),
                awake: tiles.visited(),
                ships: tiles.ships(),
            };
            return Ok(self.policy.review_tiles(view, run.remaining, run.tuning));
        }
        let rounds = run.tuning.probe_rounds;
        if !(self.policy).wants_probe(Probe::cost(tiles.visited()) * Work::from(rounds)) {
            return self.metered(run, leeway, |run| tiles.advance(run));
        }
        self.metered(run, 1, |run| tiles.advance(run))?;
        tiles.fingerprints(run.kernel, &mut |fingerprint| self.probe.see(fingerprint));
        let work = Probe::cost(tiles.visited());
        self.policy.count_probe(work, self.probe.end_round(rounds));
        run.meter.charge(work).map(|()| None)
    }

    /// Takes a step or part of one, or tells the credit with which the tiles are to take over.
    fn on_hashlife(
        &mut self,
        hashlife: &mut HashLife,
        run: &mut Run<'_, '_>,
    ) -> Result<Option<Work>> {
        hashlife.shorten_steps(self.policy.longest_step());
        let step = hashlife.next_step(run);
        let leeway = self.policy.leeway_in_step(step);
        if leeway == 0 {
            let count = || (hashlife.tree().occupied_leaves(), hashlife.population());
            return Ok((self.policy).review_hashlife(step, run.remaining, count, run.tuning));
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
        limit: Work,
        task: impl FnOnce(&mut Run<'_, '_>) -> Result<()>,
    ) -> Result<Option<Work>> {
        let (work, generation) = (run.meter.work, run.generation);
        run.pause_at = work.saturating_add(limit);
        let outcome = task(run);
        run.pause_at = Work::MAX;
        self.policy.count(Stretch {
            work: run.meter.work - work,
            generations: run.generation - generation,
        });
        outcome.map(|()| None)
    }

    /// Moves the cells to the other engine, if there is room for both.
    fn hand_over(
        &mut self,
        cells: &mut Storage,
        credit: Work,
        run: &mut Run<'_, '_>,
    ) -> Result<()> {
        let (earlier, used) = (run.meter.work, cells.simulator().memory_used());
        let moved = match cells {
            Storage::HashLife(_) => to_tiles(cells, run),
            _ => cells.in_hashlife(self.parked.take(), run.budget.less(used), run.meter),
        };
        let left = match moved {
            Ok(moved) => std::mem::replace(cells, moved),
            Err(error) if error.is_out_of_memory() => {
                trace!(run, "no room for the other engine");
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        trace!(
            run,
            "{} takes over with a credit of {credit}: {}",
            cells.engine(),
            self.policy
        );
        self.policy
            .begin_turn(Some(credit), run.meter.work - earlier);
        (self.engine, self.challenge_bytes) = (cells.engine(), None);
        match left {
            Storage::HashLife(hashlife) => self.parked = Some(hashlife),
            _ => {
                let bytes = used.saturating_mul(2).max(run.tuning.challenge_bytes);
                self.challenge_bytes = Some(bytes);
                run.counts.challenges += 1;
            }
        }
        Ok(())
    }
}

/// A tree's cells on tiles. A table that takes most of the budget first gives up its results.
fn to_tiles(cells: &mut Storage, run: &mut Run<'_, '_>) -> Result<Storage> {
    if let Some(tree) = cells.own_tree()
        && tree.table.memory_used() > run.budget.bytes() / 2
    {
        // The results are not to be given up for tiles that cannot fit.
        (run.budget).check(Tiles::least_memory(tree.occupied_leaves()))?;
        *cells = tree.compacted(run.budget.share(4))?.into();
    }
    let budget = run.budget.less(cells.simulator().memory_used());
    cells.in_other_engine(
        Setup {
            budget,
            ..run.setup()
        },
        run.meter,
    )
}
