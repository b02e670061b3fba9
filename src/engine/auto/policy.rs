//! Which engine is to run next, and for how long. This sees only numbers, and touches no cells.
//!
//! Tiles cost about the same from one generation to the next, so their future can be projected.
//! HashLife starts slowly and may then become almost free, so it has to be [tried](Trial). This file
//! decides when, and how much a trial may lose.

use super::probe::Probe;
use super::trial::{TreeView, Trial};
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
/// HashLife needs this many times the credit for such a fleet, which it goes over for each doubling of
/// its step, and for what has not been seen to repeat.
const LONG_RAMP: Work = 5;
/// Tiles are taken to repeat if this share of those that change have been seen before.
const REPEATING: Share = Share(0.25);
/// HashLife often loses where few have. So what it may lose grows from nothing to the whole between these.
const DOUBTFUL: (Share, Share) = (Share(0.2), Share(0.45));

/// Trials may lose as much as the tiles have done once this many times as many generations lie
/// ahead as behind.
const FAR_AHEAD: u128 = 1000;

/// In a call of so many generations they may lose this much more, which is enough for a small gun.
const LONG_CALL: (u128, Work) = (1 << 24, 1_000_000);

/// Patterns die down, so a rate is trusted for this many times the generations run, and this many.
const HORIZON: (u128, u128) = (256, 1 << 16);

/// Short calls leave HashLife no long steps, and so seldom a win. The projection counts in full for
/// calls of the second length, and in proportion for those down to the first.
const SHORT_CALLS: (u128, u128) = (128, 1024);

/// Probes may cost this share of the tiles' work, done and projected.
const PROBE_SHARE: Share = Share(0.02);
/// Until the tiles are seen to repeat, no more is projected than so many times the work done.
const PROBE_HORIZON: Work = 16;

/// A rate is measured over such a share of the tiles' work so far,
const SAMPLE_SHARE: Share = Share(0.125);
/// or over half their generations and at least these,
const LONGEST_SAMPLE: u128 = 1024;
/// and has held up if it keeps this much of the one before.
const STEADY: f64 = 0.7;

/// The cells go back to HashLife at once if its last step was this many times as fast as the tiles.
const CLEAR_LEAD: f64 = 1.5;

/// What the driver sees of the call in hand.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub remaining: u128,
    pub tuning: &'a Tuning,
}

#[derive(Clone, Copy)]
pub(super) struct TileView {
    pub leaves: usize,
    pub awake: usize,
    pub ships: usize,
}

impl TileView {
    /// What trials may lose of the tiles' projected cost, if they repeat.
    fn share(self) -> Share {
        if self.is_fleet() {
            FLEET_SHARE
        } else {
            REPEATING_SHARE
        }
    }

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

/// What Auto has learned. It lasts from call to call, so that many short calls add up.
#[derive(Clone, Default)]
pub(super) struct Policy {
    /// The generations so far, before the call in hand, and in it.
    generations: u128,
    before_call: u128,
    call_length: u128,
    tile_work: Work,
    /// The tiles' rate as last measured, and the stretch that will give the next.
    tile_rate: Option<Rate>,
    sample: Stretch,
    /// The generations on tiles since the cells last came there.
    on_tiles: u128,
    /// Whether the rate can be projected. Tiles start all awake, and with their ships on them.
    is_steady: bool,
    probe_work: Work,
    /// The last probe's verdict.
    repeats: Share,
    /// What earlier trials have lost, and the last of them, until the tiles' rate has judged it.
    lost: Work,
    unjudged: Option<Stretch>,
    /// The rate of the last step that HashLife finished.
    hashlife_rate: Option<Rate>,
    /// The credit that the last trial began with.
    last_credit: Work,
    trial: Option<Trial>,
}

impl Policy {
    pub fn tile_rate(&self) -> Option<Rate> {
        self.tile_rate
    }

    pub fn begin_call(&mut self, length: u128) {
        (self.before_call, self.call_length) = (self.generations, length);
    }

    /// The generations that are expected. Whoever has made many calls may go on as long again.
    fn ahead(&self, call: Call<'_>) -> u128 {
        call.remaining.max(self.before_call)
    }

    pub fn on_tiles(&mut self, view: TileView, call: Call<'_>) -> TileAction {
        self.end_trial();
        if self.is_waking(call) {
            return TileAction::Run(0);
        }
        let round_trip = 2 * costs::CONVERSION * view.leaves as Work;
        if let Some(credit) = self
            .credit_to_go_back(call)
            .filter(|&credit| credit > 2 * round_trip)
        {
            return TileAction::TryHashLife { credit };
        }
        let run = TileAction::Run(self.sample_size(call).saturating_sub(self.sample.work));
        let (ahead, tuning) = (self.ahead(call), call.tuning);
        let Some(rate) = self.tile_rate.filter(|_| self.on_tiles >= tuning.settling) else {
            return run;
        };
        let horizon = (self.generations.saturating_mul(HORIZON.0)).max(HORIZON.1);
        let (least, whole) = SHORT_CALLS;
        let trust = f64::from(self.call_length.clamp(least, whole) as u32) / whole as f64;
        let projected = rate.times(trust).over(ahead.min(horizon));

        let ramp = |is_long| if is_long { LONG_RAMP } else { 1 };
        let least = (tuning.trial_per_round_trip * round_trip).max(tuning.least_trial);
        let needed = (least * ramp(view.is_fleet() || !self.is_hopeful(call)))
            .max(self.last_credit.saturating_mul(2).min(self.lost));
        let credit = self.allowance(view, projected, call).min(rate.over(ahead));
        if credit >= needed {
            TileAction::TryHashLife { credit }
        } else if view.share().of(projected) >= least * ramp(view.is_fleet())
            && self.may_probe(view, projected, call)
        {
            TileAction::Probe
        } else {
            run
        }
    }

    /// Cells that come from a tree have their ships lifted, so their first rate can show a mistake.
    fn credit_to_go_back(&mut self, call: Call<'_>) -> Option<Work> {
        let (tiles, hashlife) = (self.tile_rate?, self.hashlife_rate.take()?);
        let projected = hashlife.over(self.ahead(call).min(HORIZON.1));
        (tiles > hashlife.times(CLEAR_LEAD)).then(|| REPEATING_SHARE.of(projected))
    }

    fn may_probe(&self, view: TileView, projected: Work, call: Call<'_>) -> bool {
        let cost = Probe::cost(view.awake) * Work::from(call.tuning.probe_rounds);
        let whole = self.tile_work + projected.min(PROBE_HORIZON * self.tile_work);
        self.probe_work + cost <= PROBE_SHARE.of(whole).max(call.tuning.least_probe)
    }

    fn is_hopeful(&self, call: Call<'_>) -> bool {
        self.repeats >= REPEATING || call.remaining >= LONG_CALL.0
    }

    /// What a trial may lose now.
    fn allowance(&self, view: TileView, projected: Work, call: Call<'_>) -> Work {
        let (Share(low), Share(high)) = DOUBTFUL;
        let share = match self.repeats >= REPEATING && self.is_steady {
            true => Share(view.share().0 * ((self.repeats.0 - low) / (high - low)).min(1.0)),
            false => Share(0.0),
        };
        let of_past = match self.ahead(call) {
            ahead if ahead > self.generations.saturating_mul(FAR_AHEAD) => Share(1.0),
            // Too little would be left to gain.
            ahead if ahead < self.generations / 4 => return 0,
            _ => call.tuning.chaos_share,
        };
        let gift = if call.remaining >= LONG_CALL.0 {
            LONG_CALL.1
        } else {
            0
        };
        (of_past.of(self.tile_work) + share.of(projected) + gift).saturating_sub(self.lost)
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
        // Tiles that have fallen asleep would keep their old rate for ever, if only work ended a sample.
        let is_long = self.sample.generations >= LONGEST_SAMPLE.max(self.on_tiles / 2);
        if (is_long || self.sample.work >= self.sample_size(call))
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
        let earlier = self.repeats;
        self.repeats = verdict.unwrap_or(earlier);
        (earlier >= REPEATING) != (self.repeats >= REPEATING)
    }

    /// Counts a move to HashLife that took `work`, or a try at one that found no room.
    pub fn began_trial(&mut self, credit: Work, work: Work, has_moved: bool) {
        self.last_credit = credit;
        match has_moved {
            true => self.trial = Some(Trial::new(self.tile_rate, credit, 2 * work)),
            false => self.lost += credit,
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
            self.hashlife_rate = trial.last_step.rate();
        }
    }

    /// The trial in hand. Cells that came as a tree get the least.
    pub fn trial(&mut self, call: Call<'_>) -> &mut Trial {
        (self.trial).get_or_insert_with(|| Trial::new(None, call.tuning.least_trial, 0))
    }

    pub fn ran_hashlife(&mut self, stretch: Stretch, call: Call<'_>) {
        self.generations = self.generations.saturating_add(stretch.generations);
        self.trial(call).count(stretch);
    }

    /// As [`Trial::review`].
    pub fn review(&mut self, view: TreeView, call: Call<'_>) -> bool {
        let ahead = self.ahead(call);
        self.trial(call).review(view, call.remaining, ahead)
    }
}
