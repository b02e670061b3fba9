//! Which engine is to run next, and for how long. This sees only numbers, and touches no cells.
//!
//! Tiles cost about the same from one generation to the next, so their future can be projected.
//! HashLife starts slowly and may then become almost free, so it has to be tried. A *trial* starts
//! with a *credit* of work. HashLife's own work is taken from it, and the tiles' projected cost for
//! the generations that it completes is added. When the credit is gone, the tiles take over.

use super::units::{Rate, Share, Stretch};
use crate::costs;
use crate::engine::Tuning;
use crate::progress::Work;

/// The share of the tiles' projected cost that trials may lose where the tiles repeat. If HashLife
/// needs just more than that, it is dropped in vain, and the run costs (1 + share) / share of it.
const REPEATING_SHARE: Share = Share(0.7);
/// The same where the cells are nearly all carried ships, which only HashLife has to pay for.
const FLEET_SHARE: Share = Share(0.03);
/// A fleet is that large at so many ships, and this many for each tile that is awake.
const LARGE_FLEET: (usize, usize) = (1000, 32);
/// HashLife goes over all those ships for each doubling of its step, so it needs this much more credit.
const FLEET_RAMP: Work = 5;
/// Tiles are taken to repeat if this share of those that change have been seen before.
const REPEATING: Share = Share(0.25);

/// Trials may lose as much as the tiles have done once this many times as many generations lie
/// ahead as behind.
const FAR_AHEAD: u128 = 1000;

/// Patterns die down, so a rate is trusted for this many times the generations run, and this many.
const HORIZON: (u128, u128) = (256, 1 << 16);

/// Probes may cost this share of the tiles' work, done and projected.
const PROBE_SHARE: Share = Share(0.02);
/// Until the tiles are seen to repeat, no more is projected than so many times the work done.
const PROBE_HORIZON: Work = 16;

/// A rate is measured over such a share of the tiles' work so far,
const SAMPLE_SHARE: Share = Share(0.125);
/// and has held up if it keeps this much of the one before.
const STEADY: f64 = 0.7;

/// A trial's credit may grow by at most this share of its work. If all that a long regular phase
/// saves stayed as credit, HashLife would keep a pattern that has since turned to chaos.
const SAVINGS_SHARE: Share = Share(0.25);

/// The tiles' rate may be out of date once a trial has done this many times the work of measuring it,
const WORK_PER_REVIEW: Work = 16;
/// but that cannot matter if HashLife is this many times as fast.
const SAFE_LEAD: f64 = 64.0;

/// The cells go back to HashLife at once if its last step was this many times as fast as the tiles.
const CLEAR_LEAD: f64 = 1.5;

/// HashLife may stake one more credit on a step for each such factor by which it leads the tiles.
const LEAD_PER_STAKE: f64 = 2.0;
const LEAST_STEP: u128 = 1024;

/// HashLife's work is expected to grow as this power of the generations.
const STEP_COST_POWER: f64 = 0.7;

/// The least that tiles take for a generation in which anything happens.
const LEAST_RATE: Rate = Rate((costs::ROUND + 2 * costs::MEMO_HIT) as f64 / 8.0);

/// What the driver sees of the call in hand.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub remaining: u128,
    pub tuning: &'a Tuning,
}

#[derive(Clone, Copy)]
pub(super) struct TileView {
    pub tiles: usize,
    pub awake: usize,
    pub ships: usize,
}

impl TileView {
    fn is_fleet(self) -> bool {
        self.ships > LARGE_FLEET.0 + LARGE_FLEET.1 * self.awake
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TileAction {
    Run(Work),
    Probe,
    TryHashLife { credit: Work },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TreeAction {
    /// Take the next step, but pause after this much work.
    Step(Work),
    /// Count the leaves, and ask for a [review](Policy::review).
    Review,
}

/// What Auto has learned. It lasts from call to call, so that many short calls add up.
#[derive(Clone, Default)]
pub(super) struct Policy {
    /// The generations so far, and before the call in hand.
    generations: u128,
    before_call: u128,
    tile_work: Work,
    /// The tiles' rate as last measured, and the stretch that will give the next.
    tile_rate: Option<Rate>,
    sample: Stretch,
    /// The generations on tiles since the cells last came there.
    on_tiles: u128,
    /// Whether the rate can be projected. Tiles start all awake, and with their ships on them.
    is_steady: bool,
    probe_work: Work,
    is_repeating: bool,
    /// What earlier trials have lost, and the last of them, until the tiles' rate has judged it.
    lost: Work,
    unjudged: Option<Stretch>,
    /// The rate of the last step that HashLife finished.
    hashlife_rate: Option<Rate>,
    /// The credit that the last trial began with.
    last_credit: Work,
    trial: Option<Trial>,
}

#[derive(Clone, Copy, Default)]
struct Trial {
    credit: i64,
    done: Stretch,
    /// The last step, with the part that has been done of the next.
    step: Stretch,
    unfinished: Work,
    /// The work at which the next review is due, whatever the credit.
    review_at: Work,
}

impl Policy {
    pub fn tile_rate(&self) -> Option<Rate> {
        self.tile_rate
    }

    pub fn begin_call(&mut self) {
        self.before_call = self.generations;
    }

    /// The generations that are expected. Whoever has made many calls may go on as long again.
    fn ahead(&self, call: Call<'_>) -> u128 {
        call.remaining.max(self.before_call / 2)
    }

    pub fn on_tiles(&mut self, view: TileView, call: Call<'_>) -> TileAction {
        self.end_trial();
        if self.is_waking(call) {
            return TileAction::Run(0);
        }
        let round_trip = 2 * costs::CONVERSION * (2 * view.tiles + view.ships) as Work;
        let run = TileAction::Run(self.sample_size(call).saturating_sub(self.sample.work));
        // Cells that come from a tree have their ships lifted, so a few rounds can show a mistake.
        if let (Some(tiles), Some(hashlife)) = (self.tile_rate, self.hashlife_rate)
            && self.hashlife_rate.take().is_some()
            && tiles > hashlife.times(CLEAR_LEAD)
        {
            let credit = REPEATING_SHARE.of(hashlife.over(self.ahead(call).min(HORIZON.1)));
            if credit > 2 * round_trip {
                return TileAction::TryHashLife { credit };
            }
        }
        let Some(rate) = self
            .tile_rate
            .filter(|_| self.on_tiles >= call.tuning.settling)
        else {
            return run;
        };
        let (ahead, tuning) = (self.ahead(call), call.tuning);
        let horizon = (self.generations.saturating_mul(HORIZON.0)).max(HORIZON.1);
        let projected = rate.over(ahead.min(horizon));

        let needed = (tuning.trial_per_round_trip
            * round_trip
            * if view.is_fleet() { FLEET_RAMP } else { 1 })
        .max(tuning.least_trial)
        .max(self.last_credit.saturating_mul(2).min(self.lost));
        let credit = self.allowance(view, projected, call).min(rate.over(ahead));
        if credit >= needed {
            return TileAction::TryHashLife { credit };
        }

        // A short call leaves HashLife no long steps, so repeats in time would not help it.
        let cost = costs::FINGERPRINT * (view.awake as Work + 1) * Work::from(tuning.probe_rounds);
        let hoped = projected.min(PROBE_HORIZON * self.tile_work);
        let is_worth_a_probe = call.remaining >= tuning.settling
            && REPEATING_SHARE.of(projected) >= needed
            && self.probe_work + cost
                <= PROBE_SHARE
                    .of(self.tile_work + hoped)
                    .max(tuning.least_probe);
        match is_worth_a_probe {
            true => TileAction::Probe,
            false => run,
        }
    }

    /// What a trial may lose now.
    fn allowance(&self, view: TileView, projected: Work, call: Call<'_>) -> Work {
        let share = match self.is_repeating && self.is_steady {
            true if view.is_fleet() => FLEET_SHARE,
            true => REPEATING_SHARE,
            false => Share(0.0),
        };
        let of_past = match self.ahead(call) {
            ahead if ahead / FAR_AHEAD > self.generations => Share(1.0),
            // Too little would be left to gain.
            ahead if ahead < self.generations / 4 => return 0,
            _ => call.tuning.chaos_share,
        };
        (of_past.of(self.tile_work) + share.of(projected)).saturating_sub(self.lost)
    }

    /// New tiles are all awake for some rounds, which say nothing of their rate.
    fn is_waking(&self, call: Call<'_>) -> bool {
        self.on_tiles < call.tuning.settling / 3
    }

    fn sample_size(&self, call: Call<'_>) -> Work {
        SAMPLE_SHARE
            .of(self.tile_work)
            .max(call.tuning.least_sample)
    }

    pub fn ran_tiles(&mut self, stretch: Stretch, call: Call<'_>) {
        self.generations = self.generations.saturating_add(stretch.generations);
        match self.is_waking(call) {
            true => self.tile_work += stretch.work,
            false => self.sample += stretch,
        }
        self.on_tiles = self.on_tiles.saturating_add(stretch.generations);
        if self.sample.work >= self.sample_size(call)
            && let Some(rate) = self.sample.rate()
        {
            self.tile_work += std::mem::take(&mut self.sample).work;
            let earlier = self.tile_rate.replace(rate);
            self.is_steady = earlier.is_some_and(|earlier| rate >= earlier.times(STEADY));
            if self.on_tiles >= call.tuning.settling
                && let Some(trial) = self.unjudged.take()
            {
                self.lost += trial.work.saturating_sub(rate.over(trial.generations));
            }
        }
    }

    /// Counts a round of a probe, and tells whether its verdict is other than the last.
    pub fn watched(&mut self, work: Work, verdict: Option<Share>) -> bool {
        self.probe_work += work;
        let is_repeating = verdict.map_or(self.is_repeating, |repeats| repeats >= REPEATING);
        std::mem::replace(&mut self.is_repeating, is_repeating) != is_repeating
    }

    /// Counts a move to HashLife that took `work`, or a try at one that found no room.
    pub fn began_trial(&mut self, credit: Work, work: Work, has_moved: bool) {
        self.last_credit = credit;
        if has_moved {
            self.trial = Some(Trial {
                credit: credit as i64 - 2 * work as i64,
                done: Stretch {
                    work: 2 * work,
                    generations: 0,
                },
                review_at: WORK_PER_REVIEW.saturating_mul(credit).min(Work::MAX / 2),
                ..Trial::default()
            });
        } else {
            self.lost += credit;
        }
    }

    /// Does nothing unless the cells have left HashLife.
    fn end_trial(&mut self) {
        if let Some(trial) = self.trial.take() {
            self.lost += self
                .unjudged
                .replace(trial.done)
                .map_or(0, |last| last.work);
            (self.tile_rate, self.sample) = (None, Stretch::default());
            self.on_tiles = 0;
            self.hashlife_rate = trial.step.rate();
        }
    }

    /// A step that is paused gives no generations, so what the tiles would take for it is at stake too.
    /// That is kept within the credit, unless HashLife leads by far.
    pub fn longest_step(&self) -> u128 {
        let trial = self.trial.unwrap_or_default();
        match (self.tile_rate, trial.step.rate()) {
            (Some(tiles), Some(hashlife)) if hashlife.times(SAFE_LEAD) > tiles => {
                let stake = Rate(tiles.0.min(LEAD_PER_STAKE * hashlife.0));
                let credit = self.last_credit.max(trial.done.work);
                stake.generations_in(credit).max(LEAST_STEP)
            }
            _ => u128::MAX,
        }
    }

    pub fn on_hashlife(&mut self, next_step: u128, call: Call<'_>) -> TreeAction {
        // Cells that came as a tree have no credit, and nothing is known of their tiles.
        let trial = self.trial.get_or_insert(Trial {
            credit: call.tuning.least_trial as i64,
            review_at: Work::MAX,
            ..Trial::default()
        });
        let gain = self.tile_rate.unwrap_or_default().over(next_step);
        match trial.credit + gain as i64 {
            limit if limit > 0 && trial.done.work < trial.review_at => {
                TreeAction::Step(limit as Work)
            }
            _ => TreeAction::Review,
        }
    }

    pub fn ran_hashlife(&mut self, stretch: Stretch) {
        self.generations = self.generations.saturating_add(stretch.generations);
        let Some(trial) = &mut self.trial else {
            return;
        };
        trial.done += stretch;
        trial.unfinished += stretch.work;
        let gain = self.tile_rate.unwrap_or_default().over(stretch.generations);
        let most = self.last_credit + SAVINGS_SHARE.of(trial.done.work);
        trial.credit = (trial.credit + gain as i64)
            .min(trial.credit.max(most as i64) + stretch.work as i64)
            - stretch.work as i64;
        if stretch.generations > 0 {
            let work = std::mem::take(&mut trial.unfinished);
            trial.step = Stretch { work, ..stretch };
        }
    }

    /// Whether cells in so many leaves are to go to the tiles. If they stay, because of this or
    /// for lack of room, the trial goes on.
    pub fn review(&mut self, leaves: u128, next_step: u128, call: Call<'_>) -> bool {
        let (ahead, tile_rate) = (self.ahead(call), self.tile_rate);
        let Some(trial) = &mut self.trial else {
            return false;
        };
        let conversion = Rate(costs::LEAF_TO_TILES as f64).over(leaves);
        let unfinished = Stretch {
            work: trial.unfinished,
            generations: next_step,
        };
        let [last, next] = [trial.step, unfinished].map(|step| step.rate().unwrap_or_default());
        let rate = if next > last { next } else { last };

        let gain = tile_rate.unwrap_or_default().over(next_step);
        let (is_spent, work) = (trial.credit + gain as i64 <= 0, trial.done.work);
        let least_work = match tile_rate {
            None => conversion / 2,
            Some(_) if is_spent => conversion,
            Some(tiles) if tiles > rate.times(SAFE_LEAD) => Work::MAX,
            Some(_) => conversion.saturating_mul(WORK_PER_REVIEW),
        };
        if is_spent {
            trial.credit = least_work.saturating_sub(work).max(work / 2 + 1) as i64 - gain as i64;
        } else {
            trial.review_at = work.saturating_mul(4);
        }
        // A step of twice the length seldom costs twice as much, until HashLife has been seen to lose.
        let steps = Rate(1.0).over(call.remaining / next_step) as f64;
        let hope = if tile_rate.is_none() {
            steps.powf(STEP_COST_POWER - 1.0)
        } else {
            0.5
        };
        work >= least_work && rate.times(hope).over(ahead) > conversion + LEAST_RATE.over(ahead)
    }
}
