//! When the cells are to move to the other engine. This sees only numbers, and touches no cells.
//!
//! **The rule.** The engine that has the cells is on a *turn*, with a credit. It pays for its own
//! work, and earns the other engine's last known *rate*, which is the work of a generation, for each
//! generation that it completes. When the credit is gone, the cells move. Since that rate may be wrong
//! or missing, the other engine also gets a *challenge* now and then: a turn whose credit is a share
//! of all the work.
//!
//! The two engines differ only in what earns them a challenge. Tiles show their rate at once, so
//! they get one when that rate has aged enough to be in doubt. HashLife starts slowly and may then
//! become almost free, so it needs a large credit, and gets one where the tiles are seen to repeat.

use super::probe::Probe;
use crate::engine::Tuning;
use crate::engine::tiles::Size;
use crate::work::costs;

/// The part of the tiles' projected work that HashLife may lose where they repeat. If it needs just
/// more than that, it is dropped in vain, and the run costs (1 + part) / part of what it could have.
const PART_IF_REPEATING: f64 = 0.65;
/// The probe's verdict counts from the first of these, and in full from the second.
const REPEATS: (f64, f64) = (0.31, 0.45);
/// Carried ships cost HashLife dear and the tiles nothing. So repeats do not count beside so many
/// ships, and this many more for each tile that is awake.
const LARGE_FLEET: (usize, usize) = (1000, 32);
/// Where nothing is seen to repeat, a challenge is no use without this many times the least credit.
const LONG_RAMP: f64 = 8.0;
/// There it may lose this part of the rest of the call, up to all the work so far or two such credits.
const FAR_AHEAD: f64 = 1.0 / 256.0;
/// Patterns die down, so a rate is projected for this many times the generations run, or this many.
const HORIZON: (f64, f64) = (256.0, 65536.0);
/// The tiles' rate is steady if it keeps this much of the one before.
const STEADY: f64 = 0.7;
/// Tiles that get the cells back are slow at first, and HashLife would earn that rate. So they do the work
/// of their credit before the next challenge, or in a loop this many times as much.
const WARMING_IN_A_LOOP: f64 = 3.0;

/// The probe earns this part of the tiles' work, and again for each time that the generations ahead
/// outnumber those behind, up to so many.
const PROBE_PART: (f64, f64) = (1.0 / 128.0, 32.0);
/// For that, a young loop is taken to have this many generations ahead.
const LOOP_AHEAD: f64 = 2048.0;

/// The cells go back to HashLife if it was this many times as fast.
const CLEAR_LEAD: f64 = 1.2;
/// What an engine has learned is dropped once the other has done this many times the earlier work.
const PARKING: f64 = 3.0;
/// A turn's credit grows by no more than this part of its work.
const SAVINGS: f64 = 0.25;

/// While its credit lasts, HashLife is left alone until it has done this many times as much.
const TURN_IN_CREDITS: f64 = 4.0;
/// The work that HashLife does before the tiles challenge it, in moves of the cells: if they have had
/// a turn, if they have not, and if they have not and the leaves are sparse.
const PATIENCE: (f64, f64, f64) = (12.0, 3.0, 0.33);
/// Until then the cells are counted again only when the work has grown so many times, in case they have died.
const RECOUNT: f64 = 32.0;
/// Leaves with no more live cells than this, on average, may be mostly ships.
const SPARSE_LEAF: f64 = 12.0;
/// Other leaves are guessed to have this rate on the tiles, as if a quarter were awake.
const LEAF_RATE: f64 = (costs::VISIT + 8 * costs::LIFE) as f64 / 64.0;
/// The least that the tiles take for a generation in which anything happens.
const LEAST_RATE: f64 = (costs::ROUND + 2 * costs::MEMO_HIT) as f64 / 8.0;
/// While its credit lasts, HashLife's work is expected to grow as this power of the generations.
const STEP_COST_POWER: f64 = 0.7;
/// HashLife may always take a step of this length, and any step if it leads by this factor.
const SAFE_STEP: (f64, f64) = (1024.0, 64.0);

/// Some generations, and the work that they took.
#[derive(Clone, Copy, Default)]
struct Stretch {
    work: f64,
    generations: f64,
}

/// The account of one engine, from when it got the cells.
#[derive(Clone, Default)]
struct Turn {
    /// The credit, and what it began as.
    credit: f64,
    granted: f64,
    done: Stretch,
    /// The engine's last rate, and the stretch that will give the next.
    rate: Option<f64>,
    sample: Stretch,
    /// The work of the turn at which it is next reviewed.
    review_at: f64,
    /// The same for counting HashLife's cells again, which takes one thread a good part of a step.
    count_at: f64,
}

/// What Auto has learned. It lasts from call to call, so that many short calls add up.
#[derive(Clone, Default)]
pub(super) struct Policy {
    total: Stretch,
    /// The generations of the earlier calls. Whoever has made many may go on as long again.
    before_call: f64,
    turn: Turn,
    /// The last rate of the engine that does not have the cells, and all the work up to then.
    rival: Option<(f64, f64)>,
    /// What HashLife's challenges have been given.
    staked: f64,
}

impl Policy {
    pub fn begin_call(&mut self) {
        self.before_call = self.total.generations;
    }

    /// Starts a turn after a move that took `work`. With no `credit`, the move was not the policy's,
    /// and nothing is known of the other engine.
    pub fn begin_turn(&mut self, credit: Option<f64>, work: f64) {
        self.rival = (credit.and(self.turn.rate)).map(|rate| (rate, self.total.work));
        self.turn = Turn::default();
        self.turn.granted = credit.unwrap_or(0.0);
        self.turn.credit = self.turn.granted - work;
        self.total.work += work;
    }

    /// Counts what the engine has done.
    pub fn count(&mut self, work: f64, generations: f64) {
        let (credit, turn) = (self.credit_after(generations) - work, &mut self.turn);
        for stretch in [&mut self.total, &mut turn.done, &mut turn.sample] {
            stretch.work += work;
            stretch.generations += generations;
        }
        turn.credit = credit.min(turn.granted + SAVINGS * turn.done.work);
    }

    fn credit_after(&self, generations: f64) -> f64 {
        self.turn.credit + self.rival.map_or(0.0, |(rate, _)| rate * generations)
    }

    pub fn rate(&self) -> f64 {
        self.turn.rate.unwrap_or(f64::INFINITY)
    }

    /// Whether the engine has yet to make up for what its turn has cost.
    pub fn is_behind(&self) -> bool {
        self.turn.credit < self.turn.granted
    }

    /// Whether the other engine is worth keeping: not once this one has long had the cells.
    pub fn may_go_back(&self) -> bool {
        self.turn.done.work <= PARKING * (self.total.work - self.turn.done.work)
    }

    /// The work that the tiles may do before their next review.
    pub fn leeway(&self) -> f64 {
        self.turn.review_at - self.turn.done.work
    }

    /// The same for HashLife, which is paid for a step only when it has finished it.
    pub fn leeway_in_step(&self, generations: f64) -> f64 {
        self.leeway().min(self.credit_after(generations))
    }

    /// A step that is given up yields no generations, so what it would have earned is lost too. That
    /// is kept within the credit, or more as HashLife leads by more.
    pub fn longest_step(&self) -> Option<f64> {
        let ((tiles, _), turn) = (self.rival?, &self.turn);
        let own = match turn.sample.generations > 0.0 {
            true => turn.sample.work / turn.sample.generations,
            false => turn.rate.unwrap_or(tiles),
        };
        let safe = turn.granted.max(turn.done.work) / tiles.min(2.0 * own);
        (own * SAFE_STEP.1 > tiles).then_some(safe.max(SAFE_STEP.0))
    }

    /// The credit with which HashLife is to take over, if it is. So many generations remain of the call.
    pub fn review_tiles(
        &mut self,
        size: Size,
        probe: &mut Probe,
        remaining: f64,
        tuning: &Tuning,
    ) -> Option<f64> {
        let (turn, total) = (&mut self.turn, self.total);
        let sample = std::mem::take(&mut turn.sample);
        turn.review_at = turn.done.work + (turn.done.work / 8.0).max(tuning.least_sample);
        let rate = (sample.generations > 0.0).then(|| sample.work / sample.generations)?;
        let is_steady = (turn.rate.replace(rate)).is_some_and(|last| rate >= STEADY * last);
        // New tiles are all awake for some rounds, which say nothing of their rate.
        if turn.done.generations < tuning.settling {
            return None;
        }
        let ahead = remaining.max(self.before_call);
        let moving = costs::CONVERSION as f64 * size.leaves as f64;
        let least = (tuning.moves_per_challenge * moving).max(tuning.least_challenge);

        // HashLife's rate holds only for the pattern as it left it, so it counts until it is beaten.
        self.rival.take_if(|(hashlife, _)| *hashlife >= rate);
        if let Some((hashlife, _)) = self.rival
            && turn.credit <= 0.0
            && is_steady
            && (rate - CLEAR_LEAD * hashlife) * ahead > 2.0 * moving
        {
            return Some(least.max(SAVINGS * total.work));
        }

        // The rate may be that of tiles which are warming, so a loop is held to what they have done.
        let in_call = rate * remaining.min((total.generations * HORIZON.0).max(HORIZON.1));
        let in_loop = (rate * self.before_call).min(total.work - self.staked);
        let most = PART_IF_REPEATING * in_call.max(in_loop);
        let is_fleet = size.ships > LARGE_FLEET.0 + LARGE_FLEET.1 * size.awake;
        let (allowed, needed) = if probe.repeats > REPEATS.0 && is_steady && !is_fleet {
            (most * (probe.repeats / REPEATS.1).min(1.0).powi(2), least)
        } else {
            let needed = LONG_RAMP * least;
            let if_far = (FAR_AHEAD * rate * remaining).min(total.work.max(2.0 * needed));
            (if_far.max(tuning.chaos_part * total.work), needed)
        };
        // Each challenge has as much as all the earlier ones, so that there are few.
        let credit = (allowed - self.staked).min(most);
        let warming = if remaining < self.before_call {
            WARMING_IN_A_LOOP
        } else {
            1.0
        };
        if credit >= needed.max(self.staked) && turn.done.work >= warming * turn.granted {
            self.staked += credit;
            return Some(credit);
        }
        // A probe is worth its cost only if its verdict could bring a challenge.
        if !is_fleet && most >= least.max(2.0 * self.staked) {
            let ahead = ahead.max(LOOP_AHEAD.min(8.0 * self.before_call));
            let times = 1.0 + (ahead / total.generations).min(PROBE_PART.1);
            probe.credit.earn((PROBE_PART.0 * times * sample.work) as _);
        }
        None
    }

    /// The credit with which the tiles are to take over, if they are. HashLife is at or in a `step` of
    /// so many generations. `count` gives its leaves and its live cells, which takes a while.
    pub fn review_hashlife(
        &mut self,
        step: f64,
        remaining: f64,
        count: impl FnOnce() -> [f64; 2],
        tuning: &Tuning,
    ) -> Option<f64> {
        let (is_spent, turn) = (self.credit_after(step) <= 0.0, &mut self.turn);
        // The step in hand counts as finished, so this errs in HashLife's favour.
        let (work, sample) = (turn.done.work, turn.sample);
        let rate = sample.work / (sample.generations + step);
        if sample.generations > 0.0 {
            turn.sample = Stretch::default();
        }
        // A credit that has bought no generation proves no rate, and is no ground to come back.
        turn.rate = (sample.generations > 0.0 || !is_spent).then_some(rate);
        turn.review_at = (1.5 * work).max(tuning.least_challenge);
        if is_spent {
            // If it stays, it is because moving does not pay yet.
            turn.granted = turn.review_at - work;
            turn.credit = turn.granted;
        } else if work < TURN_IN_CREDITS * turn.granted {
            return None;
        }
        // A rate that has beaten HashLife stands. Any other is trusted less as the work grows, and
        // HashLife is expected to get quicker meanwhile.
        let aged = |rate: f64, then: f64| rate * then / (self.total.work + 1.0);
        let hope = (remaining / step).powf(STEP_COST_POWER - 1.0);
        let is_beaten = is_spent && self.rival.is_some();
        let (rate, tiles, patience) = match self.rival {
            Some((tiles, _)) if is_beaten => (rate, Some(tiles), 1.0),
            Some((tiles, then)) => (rate * hope, Some(aged(tiles, then)), PATIENCE.0),
            None => (rate * hope, None, PATIENCE.1),
        };
        if rate <= LEAST_RATE || Some(rate) <= tiles || (work < turn.count_at && !is_beaten) {
            return None;
        }
        let [leaves, cells] = count();
        let moving = costs::LEAF_TO_TILES as f64 * leaves;
        let (tiles, patience) = match tiles {
            Some(tiles) => (tiles, patience),
            None if cells <= SPARSE_LEAF * leaves => (0.0, PATIENCE.2),
            None => (aged(LEAF_RATE * leaves * patience, moving), patience),
        };
        let credit = (2.0 * moving.max(tuning.least_challenge)).max(SAVINGS * work);
        let due_at = patience * moving;
        turn.count_at = due_at.min(RECOUNT * work);
        let risk = if is_beaten { moving } else { moving + credit };
        // That risk is small beside the work so far, so a loop is expected to go on for longer.
        let gain = (rate - tiles) * remaining.max(4.0 * self.before_call);
        (gain > risk && work >= due_at).then_some(credit)
    }
}
