//! The choice between tiles and HashLife.
//!
//! Tiles cost about the same from one generation to the next, so their future can be projected.
//! HashLife starts slowly and may then become almost free, so it has to be tried. A *trial* starts
//! with a *credit* of work. HashLife's own work is taken from it, and the tiles' projected cost
//! for the generations that it completes is added. When the credit is gone, the tiles take over.
//! The generations of either engine are kept.

mod predictor;

use super::tiles::Tiles;
use super::{Run, Setup, Simulator, Storage};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::progress::Work;
use crate::quadtree::CONVERSION_COST;
use predictor::Predictor;

/// Trials may lose a share of the tiles' projected cost for the rest of the run. That projection
/// is vast for a long run, and wrong if the pattern dies down, so the loss is capped at the most
/// of: this many generations on tiles, which is when most machines have shown all their states;
const WARM_UP_GENERATIONS: f64 = 4096.0;
/// this many times the generations that have been run;
const WARM_UP_PER_GENERATION_RUN: f64 = 4.0;
/// and this much work.
const WARM_UP_WORK: f64 = 2e6;

/// Trials may lose as much as the tiles have done so far once this many times as many generations
/// lie ahead as behind.
const FAR_AHEAD: f64 = 1000.0;

/// The share of its tiles that is taken to be awake in a pattern that has not yet run on tiles.
const GUESSED_ACTIVITY: f64 = 0.25;

const LEAVES_PER_TILE: f64 = 2.0;

/// The tiles' rate is measured anew after each such share of their work so far.
const SAMPLE_SHARE: f64 = 1.0 / 8.0;

/// A trial's credit may grow by at most this share of its work.
const SAVINGS_SHARE: f64 = 0.25;

/// A pattern that has grown by this factor makes the tiles' projected cost out of date.
const NOTABLE_GROWTH: f64 = 1.25;

/// The tiles leave one of so many parts of the budget free, for a tree of the same cells.
const RESERVE_PARTS: usize = 8;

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
    /// The occupied leaves at the time that `tile_rate` refers to.
    leaves: f64,
}

impl Auto {
    pub fn advance(&mut self, cells: &mut Storage, run: &mut Run<'_, '_>) -> Result<()> {
        let (budget, earlier) = (run.budget, self.generations);
        let mut fell_back = false;
        while run.meter.remaining() > 0 {
            let outcome = match cells {
                Storage::Tiles(_) => {
                    // Room is kept for a tree of the same cells, which may be far smaller.
                    run.budget = if fell_back {
                        budget
                    } else {
                        budget.less(budget.share(RESERVE_PARTS).bytes())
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
                    run.counts.fallbacks += u64::from(switch(cells, budget, run)?);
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
        run: &mut Run<'_, '_>,
        earlier: f64,
        budget: Budget,
    ) -> Result<()> {
        let Storage::Tiles(tiles) = cells else {
            return Ok(());
        };
        self.trial = None;
        let leaves = LEAVES_PER_TILE * tiles.len() as f64 + tiles.ships() as f64;
        let rate = self
            .tile_rate
            .unwrap_or_else(|| Tiles::cost_of_leaves(leaves, run.kernel));
        let conversions = 2.0 * leaves * CONVERSION_COST as f64;
        let needed = (run.tuning.trial_per_conversion * conversions)
            .max(run.tuning.least_trial)
            .max(2.0 * self.last_credit);
        let credit = self.allowance(rate, earlier, run);
        let first_sample = run.tuning.first_sample * Tiles::cost_of_leaves(1.0, run.kernel);
        if credit >= needed && self.tile_work >= first_sample {
            self.last_credit = credit;
            self.lost += credit;
            if switch(cells, budget, run)? {
                run.counts.trials += 1;
                self.tile_rate = Some(rate);
                self.trial = Some(Trial {
                    credit: credit - conversions,
                    work: 0.0,
                    leaves,
                });
            }
            return Ok(());
        }

        let sample_size = (self.tile_work * SAMPLE_SHARE).max(first_sample);
        let wants_probe = self.tile_work >= first_sample
            && self
                .predictor
                .wants_probe(tiles, rate, self.generations, run);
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

    /// What a trial may lose now, when `earlier` generations were run before this call.
    fn allowance(&self, rate: f64, earlier: f64, run: &Run<'_, '_>) -> f64 {
        let remaining = run.meter.remaining() as f64;
        // A caller who has made many calls is expected to go on as long again.
        let ahead = remaining.max(earlier);
        if ahead < self.generations / 2.0 {
            return 0.0;
        }
        let share = (ahead / (FAR_AHEAD * self.generations.max(1.0)))
            .clamp(run.tuning.least_trial_share, 1.0);
        let warm_up = (WARM_UP_GENERATIONS.max(WARM_UP_PER_GENERATION_RUN * self.generations)
            * rate)
            .max(WARM_UP_WORK);
        share * self.tile_work + (self.predictor.trial_share() * remaining * rate).min(warm_up)
            - self.lost
    }

    /// Takes a step on HashLife, or goes back to the tiles if its credit runs out first.
    fn on_hashlife(&mut self, cells: &mut Storage, run: &mut Run<'_, '_>) -> Result<()> {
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
                self.last_credit =
                    self.allowance(rate, 0.0, run).max(0.0) + conversion + run.tuning.least_trial;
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
        // A long regular phase saves a vast amount of work. If all that stayed as credit, HashLife
        // would keep a pattern that has since turned to chaos, so the credit is capped.
        trial.credit = (trial.credit + rate * generations - work)
            .min(self.last_credit + trial.work * SAVINGS_SHARE);

        let mut is_lost = false;
        if outcome.is_ok() && (generations == 0.0 || trial.credit < 0.0) {
            // The tiles would be slower by now if the pattern has grown.
            let leaves = hashlife.tree().occupied_leaves() as f64;
            let growth = leaves / trial.leaves.max(1.0);
            is_lost = growth < NOTABLE_GROWTH;
            if !is_lost {
                (rate, trial.leaves) = (rate * growth, leaves);
                trial.credit += projected_cost * (growth - 1.0) / 2.0;
            }
        }
        if is_lost && run.meter.remaining() > 0 {
            if switch(cells, run.budget, run)? {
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
    run: &mut Run<'_, '_>,
    limit: f64,
    task: impl FnOnce(&mut Run<'_, '_>) -> Result<()>,
) -> (Result<()>, f64, f64) {
    let (work, done) = (run.meter.work, run.meter.progress.done);
    run.pause_at = work.saturating_add((limit as Work).max(1));
    let outcome = task(run);
    run.pause_at = Work::MAX;
    (
        outcome,
        (run.meter.work - work) as f64,
        (run.meter.progress.done - done) as f64,
    )
}

/// Moves the cells to the other engine, and tells whether there was room for that.
fn switch(cells: &mut Storage, budget: Budget, run: &mut Run<'_, '_>) -> Result<bool> {
    let mut convert = || {
        if cells.simulator().memory_used() > budget.bytes() / 2
            && let Some(tree) = cells.own_tree()
        {
            *cells = tree.compacted(budget.share(4))?.into();
        }
        let room = budget.less(cells.simulator().memory_used());
        *cells = cells.in_other_engine(
            Setup {
                budget: room,
                ..run.setup()
            },
            run.meter,
        )?;
        Result::<()>::Ok(())
    };
    match convert() {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
