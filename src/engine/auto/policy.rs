//! When the cells are to move to the other engine. This sees only numbers, and touches no cells.
//!
//! **The rule.** The engine that has the cells is on a *turn*, with a [`Credit`]. It pays for its own
//! work, and earns the other engine's last known rate for each generation that it completes. When
//! the credit is gone, the cells move. Since that rate may be wrong or missing, the other engine also
//! gets a *challenge* now and then: a turn whose credit is a share of all the work.
//!
//! The two engines differ only in what earns them a challenge. Tiles show their rate at once, so
//! they get one when that rate has aged enough to be in doubt. HashLife starts slowly and may then
//! become almost free, so it needs a large credit, and gets one where the tiles are seen to repeat.

use std::fmt;

use super::rate::{Rate, Stretch};
use super::turn::Turn;
use crate::engine::Tuning;
use crate::engine::credit::{Credit, Share};
use crate::work::costs;
use crate::work::progress::Work;

/// The part of the tiles' projected work that HashLife may lose where they repeat. If it needs just
/// more than that, it is dropped in vain, and the run costs (1 + part) / part of what it could have.
const PART_IF_REPEATING: f64 = 0.65;
/// The part grows from nothing to that as the probe's verdict goes from the first to the second.
const REPEATS: (f64, f64) = (0.2, 0.45);
/// Less of it than this is not worth a challenge.
const TRUSTED: f64 = 0.2;
/// Short calls leave HashLife no long steps, and so seldom a win. The part holds for calls of the
/// second length, and in proportion for those down to the first.
const SHORT_CALLS: (u128, u128) = (16, 192);
/// Carried ships cost HashLife dear and the tiles nothing. So repeats do not count beside so many
/// ships, and this many more for each tile that is awake.
const LARGE_FLEET: (usize, usize) = (1000, 32);
/// Where nothing is seen to repeat, a challenge is no use without this many times the credit.
const LONG_RAMP: Work = 5;
/// There it may lose this share of the rest of the call, up to all the work so far or two such credits.
const FAR_AHEAD: Share = Share::one_in(512);
/// Patterns die down, so a rate is projected for this many times the generations run, or this many.
const HORIZON: (u128, u128) = (256, 1 << 16);

/// The probe earns this share of the tiles' work, and again for each time that the generations ahead
/// outnumber those behind, up to so many.
const PROBE_SHARE: (Share, u128) = (Share::one_in(128), 32);

/// The cells go back to HashLife if it was this many times as fast.
const CLEAR_LEAD: f64 = 1.2;

/// Its results are dropped once the tiles have done this many times the work that came before.
const PARKING: Work = 3;

/// A turn's credit grows by no more than this share of its work.
const SAVINGS: Share = Share::one_in(4);

/// While its credit lasts, HashLife is left alone until it has done this many times as much.
const TURN_IN_CREDITS: Work = 4;
/// The work that HashLife does before the tiles challenge it, in moves of the cells: if they have had
/// a turn, if they have not, and if they have not and the leaves are sparse.
const PATIENCE: (f64, f64, f64) = (12.0, 3.0, 0.33);
/// Leaves with no more live cells than this, on average, may be mostly ships.
const SPARSE_LEAF: u128 = 12;
/// Other leaves are guessed to take this much each on the tiles, as if a quarter were awake.
const LEAF_RATE: Rate = Rate((costs::VISIT + 8 * costs::LIFE) as f64 / 64.0);
/// The least that the tiles take for a generation in which anything happens.
const LEAST_RATE: Rate = Rate((costs::ROUND + 2 * costs::MEMO_HIT) as f64 / 8.0);
/// While its credit lasts, HashLife's work is expected to grow as this power of the generations.
const STEP_COST_POWER: f64 = 0.7;
/// HashLife may always take a step of this length, and any step if it leads by this factor.
const SAFE_STEP: (u128, f64) = (1024, 64.0);

/// What Auto has learned. It lasts from call to call, so that many short calls add up.
#[derive(Clone, Default)]
pub(super) struct Policy {
    total: Stretch,
    /// The generations before the call in hand, and in it.
    before_call: u128,
    call_length: u128,
    turn: Turn,
    /// The last rate of the engine that does not have the cells, and all the work up to then.
    rival: Option<(Rate, Work)>,
    /// What HashLife's challenges have been given.
    staked: Work,
    probe_credit: Credit,
    /// The part of the changing tiles that the last probe had seen before.
    repeats: f64,
}

/// What a review sees of the tiles.
#[derive(Clone, Copy)]
pub(super) struct TileView {
    pub leaves: usize,
    pub awake: usize,
    pub ships: usize,
}

impl Policy {
    pub fn begin_call(&mut self, length: u128) {
        (self.before_call, self.call_length) = (self.total.generations, length);
    }

    /// Starts a turn after a move that took `work`. With no `credit`, the move was not the policy's,
    /// and nothing is known of the other engine.
    pub fn begin_turn(&mut self, credit: Option<Work>, work: Work) {
        self.rival = (credit.and(self.turn.rate)).map(|rate| (rate, self.total.work));
        self.turn = Turn::default();
        self.turn.granted = credit.unwrap_or(0);
        self.turn.credit.earn(self.turn.granted);
        self.turn.credit.spend(work);
        self.total.work += work;
    }

    /// Counts what the engine has done.
    pub fn count(&mut self, stretch: Stretch) {
        let (earnings, turn) = (self.earnings(stretch.generations), &mut self.turn);
        self.total += stretch;
        turn.done += stretch;
        turn.sample += stretch;
        turn.credit.earn(earnings);
        turn.credit.spend(stretch.work);
        turn.credit.cap(turn.granted + SAVINGS.of(turn.done.work));
    }

    pub fn count_probe(&mut self, work: Work, verdict: Option<f64>) {
        self.probe_credit.spend(work);
        self.repeats = verdict.unwrap_or(self.repeats);
    }

    fn earnings(&self, generations: u128) -> Work {
        self.rival.map_or(0, |(rate, _)| rate.over(generations))
    }

    /// Whether to watch the next round of the tiles, if a verdict takes so much work.
    pub fn wants_probe(&mut self, work: Work) -> bool {
        self.probe_credit.allows(work)
    }

    /// Whether the engine has yet to make up for what its turn has cost.
    pub fn is_behind(&self) -> bool {
        self.turn.credit.balance() < self.turn.granted
    }

    /// Whether HashLife's results are worth keeping: not once the tiles have long had the cells.
    pub fn may_go_back(&self) -> bool {
        self.turn.done.work <= PARKING * (self.total.work - self.turn.done.work)
    }

    /// The work that the tiles may do before their next review.
    pub fn leeway(&self) -> Work {
        self.turn.review_at.saturating_sub(self.turn.done.work)
    }

    /// The same for HashLife, which is paid for a step only when it has finished it.
    pub fn leeway_in_step(&self, generations: u128) -> Work {
        self.leeway().min(self.credit_after(generations))
    }

    fn credit_after(&self, generations: u128) -> Work {
        let mut credit = self.turn.credit;
        credit.earn(self.earnings(generations));
        credit.balance()
    }

    /// A step that is given up yields no generations, so what it would have earned is lost too. That
    /// is kept within the credit, or more as HashLife leads by more.
    pub fn longest_step(&self) -> u128 {
        let Some((tiles, _)) = self.rival else {
            return u128::MAX;
        };
        let own = (self.turn.sample.rate().or(self.turn.rate)).unwrap_or(tiles);
        let stake = self.turn.granted.max(self.turn.done.work) as f64;
        match own.times(SAFE_STEP.1) > tiles {
            true => SAFE_STEP.0.max((stake / tiles.0.min(2.0 * own.0)) as u128),
            false => u128::MAX,
        }
    }

    /// The credit with which HashLife is to take over, if it is. So many generations remain of the call.
    pub fn review_tiles(
        &mut self,
        view: TileView,
        remaining: u128,
        tuning: &Tuning,
    ) -> Option<Work> {
        let (sample, is_steady) = self.turn.sample_tiles(tuning)?;
        // Whoever has made many calls may go on as long again.
        let (rate, ahead) = (sample.rate()?, remaining.max(self.before_call));
        let moving = costs::CONVERSION * view.leaves as Work;
        let stake = (tuning.moves_per_challenge * moving).max(tuning.least_challenge);

        // HashLife's rate holds only for the pattern as it left it, so it counts until it is beaten.
        self.rival.take_if(|(hashlife, _)| *hashlife >= rate);
        if let Some((hashlife, _)) = self.rival
            && self.turn.credit.balance() == 0
            && is_steady
            && rate.over(ahead) > hashlife.times(CLEAR_LEAD).over(ahead) + 2 * moving
        {
            return Some(stake.max(SAVINGS.of(self.total.work)));
        }

        let horizon = (self.total.generations.saturating_mul(HORIZON.0)).max(HORIZON.1);
        let (short, long) = SHORT_CALLS;
        let part = PART_IF_REPEATING * self.call_length.clamp(short, long) as f64 / long as f64;
        let most = rate.times(part).over(ahead.min(horizon));
        let is_fleet = view.ships > LARGE_FLEET.0 + LARGE_FLEET.1 * view.awake;
        let trust = ((self.repeats - REPEATS.0) / (REPEATS.1 - REPEATS.0)).min(1.0);
        let (allowed, needed) = if trust > TRUSTED && is_steady && !is_fleet {
            ((most as f64 * trust) as Work, stake)
        } else {
            let (work, needed) = (self.total.work, LONG_RAMP * stake);
            let if_far = FAR_AHEAD.of(rate.over(remaining)).min(work.max(2 * needed));
            (if_far.max(tuning.chaos_share.of(work)), needed)
        };
        // Each challenge has as much as all the earlier ones, so that there are few.
        let credit = allowed.saturating_sub(self.staked).min(most);
        if credit >= needed.max(self.staked) {
            self.staked += credit;
            return Some(credit);
        }
        // A probe is worth its cost only if its verdict could bring a challenge.
        if !is_fleet && most >= stake.max(2 * self.staked) {
            let times = 1 + (ahead / self.total.generations).min(PROBE_SHARE.1) as Work;
            (self.probe_credit).earn(PROBE_SHARE.0.of(sample.work * times));
        }
        None
    }

    /// The credit with which the tiles are to take over, if they are. HashLife is at or in a `step` of
    /// so many generations. `count` gives its leaves and its live cells, which takes a while.
    pub fn review_hashlife(
        &mut self,
        step: u128,
        remaining: u128,
        count: impl FnOnce() -> (u128, u128),
        tuning: &Tuning,
    ) -> Option<Work> {
        let (is_spent, work) = (self.credit_after(step) == 0, self.turn.done.work);
        let rate = self.turn.sample_hashlife(step);
        (self.turn).go_on_until((work + work / 2 + 1).max(tuning.least_challenge), is_spent);
        if !is_spent && work < TURN_IN_CREDITS * self.turn.granted {
            (self.turn).go_on_until(TURN_IN_CREDITS * self.turn.granted, false);
            return None;
        }
        // A rate that has beaten HashLife stands. Any other is trusted less as the work grows, and
        // HashLife is expected to get quicker meanwhile.
        let aged = |rate: Rate, then: Work| rate.times(then as f64 / (self.total.work + 1) as f64);
        let hope = ((remaining / step) as f64).powf(STEP_COST_POWER - 1.0);
        let (rate, tiles, patience) = match self.rival {
            Some((tiles, _)) if is_spent => (rate, Some(tiles), 1.0),
            Some((tiles, then)) => (rate.times(hope), Some(aged(tiles, then)), PATIENCE.0),
            None => (rate.times(hope), None, PATIENCE.1),
        };
        if rate <= LEAST_RATE || Some(rate) <= tiles {
            return None;
        }
        let (leaves, cells) = count();
        let moving = Rate(costs::LEAF_TO_TILES as f64).over(leaves);
        let (tiles, patience) = match tiles {
            Some(tiles) => (tiles, patience),
            None if cells / SPARSE_LEAF <= leaves => (Rate(0.0), PATIENCE.2),
            None => (
                aged(LEAF_RATE.times(leaves as f64 * patience), moving),
                patience,
            ),
        };
        let least_work = (patience * moving as f64) as Work;
        self.turn.go_on_until(least_work, is_spent);
        // All that this move risks is its cost, so a loop is expected to go on for longer.
        let ahead = remaining.max(self.before_call.saturating_mul(4));
        let pays = rate.over(ahead) > moving + tiles.over(ahead);
        (work >= least_work && pays).then(|| {
            (2 * moving)
                .max(SAVINGS.of(work))
                .max(2 * tuning.least_challenge)
        })
    }
}

/// The grounds for a move, for the trace.
impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Rate(rate), repeats) = (self.turn.rate.unwrap_or(Rate(0.0)), 100.0 * self.repeats);
        write!(
            f,
            "a generation took {rate:.1}, and {repeats:.0}% of the tiles had repeated"
        )
    }
}
