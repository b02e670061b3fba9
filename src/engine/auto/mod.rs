//! The choice between tiles and HashLife.
//!
//! Tiles cost about the same from one generation to the next, so their future can be projected.
//! HashLife starts slowly and may then become almost free, so it has to be tried. Auto keeps a
//! ledger: HashLife gets a *credit*, pays from it for its work, and is paid what the tiles would
//! have needed for the generations that it completes. When the credit is gone, the tiles take
//! over. Whatever either engine achieved is kept.

mod predictor;

use super::storage::Poll;
use super::tiles::Tiles;
use super::{Meter, Run, Simulator, Storage, Work};
use crate::budget::Budget;
use crate::engine::run::UNDER_TEST;
use crate::error::{ErrorKind, Result};
use predictor::Predictor;

/// The share of the tiles' work so far that trials may lose when the end of the run is in sight.
/// Chaos pays this much for nothing, and a regular pattern waits for it.
const LEAST_SHARE: f64 = if UNDER_TEST { 1.0 } else { 0.05 };

/// Trials may also lose a stake in the tiles' work still to come: up to this many generations of
/// it, four times as many as have been run, or this much work, whichever is most. Most machines have
/// shown HashLife all their states by then, and the tiles may soon cost far less than they do now.
const WARM_UP_GENERATIONS: f64 = 4096.0;
const WARM_UP_WORK: f64 = 2e6;

/// The cost of moving a 32×32 square from one engine to the other.
const CONVERSION_COST: Work = 250;

/// A trial has to be able to do this many times the work of its conversions, and this much in all.
const TRIAL_PER_CONVERSION: f64 = if UNDER_TEST { 0.5 } else { 3.0 };
const LEAST_TRIAL: f64 = if UNDER_TEST { 2e3 } else { 1e5 };

/// Before any trial, the tiles get the cost of this many generations of one 32×32 square: enough
/// to finish with a lone spaceship or a small oscillator, however long the run.
const FIRST_SAMPLE: f64 = if UNDER_TEST { 100.0 } else { 3000.0 };

/// The share of its tiles that is taken to be awake in a pattern that has not yet run on tiles.
const GUESSED_ACTIVITY: f64 = 0.25;

/// What Auto has learned. It lasts from call to call, so that many short calls add up.
#[derive(Clone, Default)]
pub(crate) struct Auto {
    /// The generations run so far.
    generations: f64,
    /// The tiles' work for one generation, as last measured or estimated.
    tile_rate: Option<f64>,
    /// The work and the generations on tiles since that rate was measured.
    sample: (f64, f64),
    /// The tiles' work so far, and what trials have lost.
    tile_work: f64,
    lost: f64,
    /// The credit that the last trial began with. Each needs twice as much as the one before.
    last_credit: f64,
    trial: Option<Trial>,
    predictor: Predictor,
}

#[derive(Clone)]
struct Trial {
    credit: f64,
    work: f64,
    /// The occupied squares at the time that `tile_rate` refers to.
    leaves: f64,
}

impl Auto {
    pub fn advance(&mut self, cells: &mut Storage, run: &mut Run<'_>) -> Result<()> {
        let (budget, earlier) = (run.budget, self.generations);
        let mut fell_back = false;
        while run.meter.remaining() > 0 {
            let outcome = match cells {
                Storage::Tiles(_) => {
                    // Room is kept for a tree of the same cells, which may be far smaller.
                    run.budget = if fell_back {
                        budget
                    } else {
                        budget.less(budget.bytes() / 8)
                    };
                    self.on_tiles(cells, run, earlier, budget)
                }
                Storage::HashLife(_) => {
                    run.budget = budget;
                    self.on_hashlife(cells, run)
                }
                _ => return cells.simulator_mut().advance(run),
            };
            self.generations = earlier + run.meter.progress.done as f64;
            match outcome {
                Err(error) if error.kind() == ErrorKind::OutOfMemory && !fell_back => {
                    fell_back = true;
                    self.trial = None;
                    switch(cells, budget, &mut run.meter)?;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Starts a trial if one is due, or else runs the tiles for a while.
    fn on_tiles(
        &mut self,
        cells: &mut Storage,
        run: &mut Run<'_>,
        earlier: f64,
        budget: Budget,
    ) -> Result<()> {
        let Storage::Tiles(tiles) = cells else {
            return Ok(());
        };
        self.trial = None;
        let leaves = 2.0 * tiles.len() as f64;
        let rate = self
            .tile_rate
            .unwrap_or_else(|| Tiles::cost_of_leaves(leaves, run.kernel));
        let conversions = 2.0 * leaves * CONVERSION_COST as f64;
        let needed = (TRIAL_PER_CONVERSION * conversions)
            .max(LEAST_TRIAL)
            .max(2.0 * self.last_credit);
        let credit = self.allowance(rate, run.meter.remaining() as f64, earlier);
        let first_sample = FIRST_SAMPLE * Tiles::cost_of_leaves(1.0, run.kernel);
        if credit >= needed && self.tile_work >= first_sample {
            self.last_credit = credit;
            self.lost += credit;
            if switch(cells, budget, &mut run.meter)? {
                self.tile_rate = Some(rate);
                self.trial = Some(Trial {
                    credit: credit - conversions,
                    work: 0.0,
                    leaves,
                });
            }
            return Ok(());
        }

        let sample_size = (self.tile_work / 8.0).max(first_sample);
        let remaining = run.meter.remaining() as f64;
        let wants_probe = self.tile_work >= first_sample
            && self
                .predictor
                .wants_probe(tiles, rate, self.generations, remaining);
        let (outcome, work, generations) =
            metered(run, sample_size - self.sample.0, |run| match wants_probe {
                true => self.predictor.probe(tiles, run, self.generations),
                false => tiles.advance(run),
            });
        self.tile_work += work;
        self.sample = (self.sample.0 + work, self.sample.1 + generations);
        if self.sample.0 >= sample_size && self.sample.1 > 0.0 {
            let (work, generations) = std::mem::take(&mut self.sample);
            self.tile_rate = Some(work / generations);
            self.predictor
                .record_rate(work / generations, self.generations);
        }
        outcome
    }

    /// What a trial may lose now, with `remaining` generations left in this call.
    fn allowance(&self, rate: f64, remaining: f64, earlier: f64) -> f64 {
        // A caller who has made many calls is expected to go on as long again.
        let ahead = remaining.max(earlier);
        if ahead < self.generations / 2.0 {
            return 0.0;
        }
        let share = (ahead / (1000.0 * self.generations.max(1.0))).clamp(LEAST_SHARE, 1.0);
        let warm_up = (WARM_UP_GENERATIONS.max(4.0 * self.generations) * rate).max(WARM_UP_WORK);
        share * self.tile_work + (self.predictor.trial_share() * remaining * rate).min(warm_up)
            - self.lost
    }

    /// Takes a step on HashLife, or goes back to the tiles if its credit runs out first.
    fn on_hashlife(&mut self, cells: &mut Storage, run: &mut Run<'_>) -> Result<()> {
        let Storage::HashLife(hashlife) = cells else {
            return Ok(());
        };
        let (mut rate, mut trial) = match (self.tile_rate, self.trial.take()) {
            (Some(rate), Some(trial)) => (rate, trial),
            // The cells came as a tree.
            _ => {
                let leaves = hashlife.tree().occupied_leaves() as f64;
                let rate = GUESSED_ACTIVITY * Tiles::cost_of_leaves(leaves, run.kernel);
                let conversion = leaves * CONVERSION_COST as f64;
                self.last_credit = self
                    .allowance(rate, run.meter.remaining() as f64, 0.0)
                    .max(0.0)
                    + conversion
                    + LEAST_TRIAL;
                (
                    rate,
                    Trial {
                        credit: self.last_credit,
                        work: 0.0,
                        leaves,
                    },
                )
            }
        };

        let projected_cost = rate * hashlife.next_step(run.meter.remaining()) as f64;
        let (outcome, work, generations) =
            metered(run, trial.credit + projected_cost, |run| hashlife.step(run));
        trial.work += work;
        // Old winnings must not hide that the pattern has turned to chaos.
        trial.credit =
            (trial.credit + rate * generations - work).min(self.last_credit + trial.work / 4.0);

        let mut is_lost = false;
        if outcome.is_ok() && (generations == 0.0 || trial.credit < 0.0) {
            // The tiles would be slower by now if the pattern has grown.
            let leaves = hashlife.tree().occupied_leaves() as f64;
            let growth = leaves / trial.leaves.max(1.0);
            is_lost = growth < 1.25;
            if !is_lost {
                (rate, trial.leaves) = (rate * growth, leaves);
                trial.credit += projected_cost * (growth - 1.0) / 2.0;
            }
        }
        if is_lost && run.meter.remaining() > 0 {
            if switch(cells, run.budget, &mut run.meter)? {
                self.tile_rate = Some(rate);
                return Ok(());
            }
            // The tiles do not fit, so ask again only after as much work again.
            self.last_credit = self.last_credit.max(trial.work);
            trial.credit = self.last_credit;
        }
        (self.tile_rate, self.trial) = (Some(rate), Some(trial));
        outcome
    }
}

/// Lets `task` do about `limit` work, and tells the work and the generations that it did.
fn metered(
    run: &mut Run<'_>,
    limit: f64,
    task: impl FnOnce(&mut Run<'_>) -> Result<()>,
) -> (Result<()>, f64, f64) {
    let (work, done) = (run.meter.work, run.meter.progress.done);
    run.meter.pause_at = work.saturating_add((limit as Work).max(1));
    let outcome = task(run);
    run.meter.pause_at = Work::MAX;
    (
        outcome,
        (run.meter.work - work) as f64,
        (run.meter.progress.done - done) as f64,
    )
}

/// Moves the cells to the other engine, and tells whether there was room for that.
fn switch(cells: &mut Storage, budget: Budget, meter: &mut Meter<'_>) -> Result<bool> {
    let poll: &mut Poll<'_> = &mut |leaves| meter.charge(CONVERSION_COST * leaves as Work);
    let mut convert = || {
        if cells.simulator().memory_used() > budget.bytes() / 2
            && let Some(tree) = cells.own_tree()
        {
            *cells = tree.compacted(budget.less(budget.bytes() / 4 * 3))?.into();
        }
        let room = budget.less(cells.simulator().memory_used());
        *cells = match cells {
            Storage::Tiles(_) => cells.to_tree(room, poll)?.into(),
            _ => Storage::Tiles(cells.to_tiles(room, poll)?),
        };
        Result::<()>::Ok(())
    };
    match convert() {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
