//! The choice between tiles and HashLife. The [`Policy`] decides, and this carries it out.

mod policy;
mod probe;
#[cfg(test)]
mod tests;
mod trial;
mod units;

pub(super) use units::Share;

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Run, Setup, Simulator, Storage};
use crate::budget::Budget;
use crate::error::Result;
use crate::progress::Work;
use policy::{Call, Policy, TileAction, TileView};
use probe::Probe;
use trial::{TreeAction, TreeView};
use units::Stretch;

/// A parked table is dropped once the tiles have done this many times the work that came before.
const PARKING_TIME: Work = 4;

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

#[derive(Clone, Default)]
pub(crate) struct Auto {
    policy: Policy,
    probe: Probe,
}

/// One call of `advance`.
struct Driver<'d, 'a, 'm> {
    auto: &'d mut Auto,
    run: &'d mut Run<'a, 'm>,
    budget: Budget,
    /// HashLife as the cells left it, so that a further trial keeps its results, and the work on
    /// the meter at which it is dropped.
    parked: Option<(Box<HashLife>, Work)>,
}

impl Auto {
    pub fn advance(&mut self, cells: &mut Storage, run: &mut Run<'_, '_>) -> Result<()> {
        self.policy.begin_call(run.remaining);
        let (auto, budget, parked) = (self, run.budget, None);
        Driver {
            auto,
            run,
            budget,
            parked,
        }
        .advance(cells)
    }
}

impl<'a> Driver<'_, 'a, '_> {
    fn advance(&mut self, cells: &mut Storage) -> Result<()> {
        let mut last_failure = None;
        while self.run.remaining > 0 {
            self.parked
                .take_if(|(_, until)| *until < self.run.meter.work);
            let parked = self.parked.as_ref();
            self.run.budget = (self.budget).less(parked.map_or(0, |(tree, _)| tree.memory_used()));
            let outcome = match cells {
                Storage::Tiles(tiles) => match self.on_tiles(tiles) {
                    Ok(Some(credit)) => self.try_hashlife(cells, credit),
                    outcome => outcome.map(drop),
                },
                Storage::HashLife(hashlife) => match self.on_hashlife(hashlife) {
                    Ok(true) => self.leave_hashlife(cells),
                    outcome => outcome.map(drop),
                },
                _ => return cells.simulator_mut().advance(self.run),
            };
            match outcome {
                Err(error) if error.is_out_of_memory() && self.parked.take().is_some() => {}
                Err(error) if error.is_out_of_memory() => {
                    // The run ends only where neither engine gets any further.
                    let done = self.run.generation;
                    if last_failure.replace(done) == Some(done) {
                        return Err(error);
                    }
                    *cells = cells.in_other_engine(self.run.setup(), self.run.meter)?;
                    self.run.counts.fallbacks += 1;
                    trace!(self.run, "out of memory, so {} takes over", cells.engine());
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn call(&self) -> Call<'a> {
        Call {
            remaining: self.run.remaining,
            tuning: self.run.tuning,
        }
    }

    /// Runs the tiles for a while, or tells the credit of a trial that is due.
    fn on_tiles(&mut self, tiles: &mut Tiles) -> Result<Option<Work>> {
        let view = TileView {
            leaves: tiles.leaves(),
            awake: tiles.awake(),
            ships: tiles.ships(),
        };
        let call = self.call();
        match self.auto.policy.on_tiles(view, call) {
            TileAction::Run(work) => self.run_tiles(tiles, work)?,
            TileAction::Probe => self.probe(tiles)?,
            TileAction::TryHashLife { credit } => {
                trace!(
                    self.run,
                    "trying HashLife with a credit of {credit}, against {} a generation \
                     for {} tiles awake of {} and {} ships",
                    self.auto.policy.tile_rate().unwrap_or_default(),
                    view.awake,
                    tiles.len(),
                    view.ships
                );
                return Ok(Some(credit));
            }
        }
        Ok(None)
    }

    fn run_tiles(&mut self, tiles: &mut Tiles, work: Work) -> Result<()> {
        let (outcome, stretch) = metered(self.run, work, |run| tiles.advance(run));
        let call = self.call();
        self.auto.policy.ran_tiles(stretch, call);
        outcome
    }

    /// Runs and watches rounds until there is a verdict, or the call ends.
    fn probe(&mut self, tiles: &mut Tiles) -> Result<()> {
        while self.run.remaining > 0 {
            self.run_tiles(tiles, 0)?;
            let mut fingerprints = Vec::new();
            tiles.fingerprints(self.run.kernel, &mut |print| fingerprints.push(print));
            let verdict = (self.auto.probe).watch(fingerprints, self.run.tuning.probe_rounds);
            let work = Probe::cost(tiles.awake());
            let is_news = self.auto.policy.watched(work, verdict);
            self.run.meter.charge(work)?;
            if let Some(repeats) = verdict {
                if is_news {
                    trace!(
                        self.run,
                        "{repeats} of the changing tiles have been seen before"
                    );
                }
                break;
            }
        }
        Ok(())
    }

    fn try_hashlife(&mut self, cells: &mut Storage, credit: Work) -> Result<()> {
        let earlier = self.run.meter.work;
        let room = self.budget.less(cells.simulator().memory_used());
        let hashlife = self.parked.take().map(|(hashlife, _)| hashlife);
        let tree = if_there_is_room(cells.in_hashlife(hashlife, room, self.run.meter))?;
        let work = self.run.meter.work - earlier;
        self.auto.policy.began_trial(credit, work, tree.is_some());
        match tree {
            Some(tree) => {
                *cells = tree;
                self.run.counts.trials += 1;
            }
            None => trace!(self.run, "no room for a tree"),
        }
        Ok(())
    }

    /// Takes a step or part of one, or tells that the cells are to go to the tiles.
    fn on_hashlife(&mut self, hashlife: &mut HashLife) -> Result<bool> {
        let (call, policy) = (self.call(), &mut self.auto.policy);
        hashlife.shorten_steps(policy.trial(call).longest_step());
        let next_step = hashlife.next_step(self.run);
        match policy.trial(call).action(next_step) {
            TreeAction::Step(limit) => {
                let (outcome, stretch) = metered(self.run, limit, |run| hashlife.step(run));
                policy.ran_hashlife(stretch, call);
                outcome.map(|()| false)
            }
            TreeAction::Review => {
                let leaves = hashlife.tree().occupied_leaves();
                let fits = Tiles::least_memory(leaves) <= self.budget.bytes();
                let view = TreeView {
                    leaves,
                    cells: hashlife.population(),
                    next_step,
                };
                let must_go = policy.review(view, call) && fits;
                let verdict = if must_go { "go to the tiles" } else { "stay" };
                trace!(
                    self.run,
                    "{leaves} leaves in steps of {next_step} {verdict}"
                );
                Ok(must_go)
            }
        }
    }

    fn leave_hashlife(&mut self, cells: &mut Storage) -> Result<()> {
        if cells.simulator().memory_used() > self.budget.bytes() / 2
            && let Some(tree) = cells.own_tree()
            && let Some(tree) = if_there_is_room(tree.compacted(self.budget.share(4)))?
        {
            *cells = tree.into();
        }
        let setup = Setup {
            budget: self.budget.less(cells.simulator().memory_used()),
            ..self.run.setup()
        };
        match if_there_is_room(cells.in_other_engine(setup, self.run.meter))? {
            None => trace!(self.run, "no room for the tiles"),
            Some(tiles) => {
                if let Storage::HashLife(hashlife) = std::mem::replace(cells, tiles) {
                    self.parked = Some((hashlife, PARKING_TIME * self.run.meter.work));
                }
            }
        }
        Ok(())
    }
}

/// Lets `task` do about `limit` work, and at least a little.
fn metered(
    run: &mut Run<'_, '_>,
    limit: Work,
    task: impl FnOnce(&mut Run<'_, '_>) -> Result<()>,
) -> (Result<()>, Stretch) {
    let (work, done) = (run.meter.work, run.generation);
    run.pause_at = work.saturating_add(limit.max(1));
    let outcome = task(run);
    run.pause_at = Work::MAX;
    let stretch = Stretch {
        work: run.meter.work - work,
        generations: run.generation - done,
    };
    (outcome, stretch)
}

fn if_there_is_room<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.is_out_of_memory() => Ok(None),
        outcome => outcome.map(Some),
    }
}
