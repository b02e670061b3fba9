//! Runs a pattern until its fate is proved.
//!
//! The population only suggests when a proof is worth trying. It never decides anything.

use super::catalogue::Catalogue;
use super::growth::{self, Growth, Source};
use super::identity::Reason;
use super::limits::Limits;
use super::period::Repeat;
use super::recurrence::Recurrence;
use super::scene::Scene;
use super::track::Track;
use crate::engine::BEST_INTERVAL;
use crate::error::Result;
use crate::geometry::Rect;
use crate::progress::Meter;
use crate::universe::Universe;

/// The generations between looks at a young pattern: a multiple of the commonest periods, 2 and 3,
/// and of what the engines run best.
const SHORT_INTERVAL: u64 = 3 * BEST_INTERVAL;

/// Takes in periods 5, 15 and 30 as well.
const LONG_INTERVAL: u64 = 5 * SHORT_INTERVAL;

/// A pattern is young up to this generation.
const YOUNG: u64 = 4096;

/// The first full check of a caller's pattern, which may well be a gun or a puffer from the start.
const EARLY_FULL_CHECK: u64 = 512;

/// Few soups last this long, so the costly searches that begin here do not slow a census.
const LATE_FULL_CHECK: u64 = 1 << 15;

/// Following a pattern as a whole is cheap, so that search runs this many times further ahead.
const RECURRENCE_LEAD: u64 = 16;

/// A young pattern of fewer cells is split into objects sooner than it is followed as a whole.
const CHEAP_TO_SURVEY: u128 = 512;

/// Streams may take this many periods to draw apart as far as a proof needs. If the generations run
/// out sooner, a copy runs on for so many times its age.
const AMPLE_PERIODS: u64 = 128;
const LOOK_AHEAD: u128 = 2;

/// A growing pattern is looked at so many times as its age doubles.
const LOOKS_WHILE_GROWING: u64 = 8;

/// The histories that are tried before giving up. `survey` cuts the last down to the limits.
pub(super) const LAST_HISTORIES: [u64; 4] = [0, 64, 512, u64::MAX];

/// A full check tries a history of one in so many of the generations run, to keep its cost a
/// share of theirs.
const GENERATIONS_PER_HISTORY: u64 = 16;

/// The history that is tried for each look at which the population has stayed the same.
const HISTORY_PER_REPEAT: u64 = 8;

/// The longest period that a survey without history looks for.
pub(super) const SHORT_PERIOD: u64 = 32;

/// A history is cut short at this many cells times generations, so that a large pattern cannot stall.
const MAX_HISTORY_WORK: u64 = 1 << 26;

pub(super) enum Verdict {
    /// With the generations from the start to the scene's time 0.
    Settled(Scene, u128),
    /// It repeats as a whole. Its generation counts from the start.
    Repeats(Box<Repeat>),
    Grows(Box<Source>),
    /// A soup that was measured to grow, with the `yl` code if it has one.
    Spreads(Option<String>),
    Unknown(Doubt),
}

/// What is known of a pattern that is not proved to be anything.
pub(super) struct Doubt {
    pub reason: Reason,
    pub growth: Option<Growth>,
    /// The `yl` code of growth that was measured to be linear.
    pub code: Option<String>,
}

impl From<Reason> for Verdict {
    fn from(reason: Reason) -> Self {
        Self::Unknown(Doubt {
            reason,
            growth: None,
            code: None,
        })
    }
}

/// Runs a copy of a caller's pattern, which is worth an early look for long periods and for growth.
pub(super) fn watch_pattern(
    start: &Universe,
    limits: Limits,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Verdict> {
    let mut life = start.try_clone()?;
    life.set_generation(0);
    meter.generation_offset = start.generation();
    meter.expect(limits.generations().into());
    let whole = Recurrence::hasty(&life, limits.whole_population(life.population()))?;
    Watch::new(&mut life, limits, Some(whole), catalogue).run(meter)
}

/// Runs one of many soups, from generation 0.
pub(super) fn watch_soup(
    life: &mut Universe,
    limits: Limits,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<Verdict> {
    Watch::new(life, limits, None, catalogue).run(meter)
}

pub(super) fn affordable_history(life: &Universe) -> u64 {
    MAX_HISTORY_WORK / (life.population() as u64).max(1)
}

struct Watch<'a> {
    life: &'a mut Universe,
    limits: Limits,
    catalogue: &'a mut Catalogue,
    /// The search for the start's return, which a soup does without.
    whole: Option<Recurrence>,
    /// The box of the start.
    home: Rect,
    now: u64,
    /// The generations that were skipped as nothing could happen in them.
    waited: u64,
    /// The generation and the population at each look.
    series: Vec<(u64, u128)>,
    /// Long periods and endless growth are costly to prove, so they are looked for only at full
    /// checks, which come whenever the generation has doubled.
    next_full_check: u64,
    checked_population: u128,
    /// A pattern that gains steadily, or a quarter between two full checks, is not about to repeat.
    is_growing: bool,
    /// The generations in which the population was last seen to gain the same again and again.
    stride: Option<u64>,
}

impl<'a> Watch<'a> {
    fn new(
        life: &'a mut Universe,
        limits: Limits,
        whole: Option<Recurrence>,
        catalogue: &'a mut Catalogue,
    ) -> Self {
        Self {
            home: life.bounds().unwrap_or_default(),
            checked_population: life.population(),
            next_full_check: whole.as_ref().map_or(LATE_FULL_CHECK, |_| EARLY_FULL_CHECK),
            now: 0,
            waited: 0,
            series: Vec::with_capacity(64),
            is_growing: false,
            stride: None,
            life,
            limits,
            catalogue,
            whole,
        }
    }

    fn run(mut self, meter: &mut Meter<'_>) -> Result<Verdict> {
        let limits = self.limits;
        if let Some(verdict) = self.follow_whole(EARLY_FULL_CHECK, meter)? {
            return Ok(verdict);
        }
        let mut repeats = 0_u64;
        loop {
            let (now, population) = (self.now, self.life.population());
            let is_same = self.series.last().map_or(0, |last| last.1) == population;
            repeats = if is_same { repeats + 1 } else { 0 };
            self.series.push((now, population));
            if population > limits.population().into() {
                return self.give_up(Reason::Population, meter);
            }

            let is_last = now == limits.generations();
            let is_full_check = is_last || now >= self.next_full_check;
            if is_full_check {
                self.is_growing = 4 * population > 5 * self.checked_population
                    || growth::measure(&self.series) == Some(Growth::Linear);
                let verdict = match self.whole {
                    Some(_) => self.follow_start_and_present(meter)?,
                    None => self.write_off_soup(meter)?,
                };
                if let Some(verdict) = verdict {
                    return Ok(verdict);
                }
            }
            let histories: &[u64] = match repeats {
                _ if is_last && growth::measure(&self.series).is_some() => &[0],
                _ if is_last => &LAST_HISTORIES,
                _ if is_full_check && self.is_growing => &[],
                _ if is_full_check => &[0, now / GENERATIONS_PER_HISTORY],
                2 => &[0],
                4.. if repeats.is_power_of_two() => &[0, HISTORY_PER_REPEAT * repeats],
                _ => &[],
            };
            let mut leap = self.interval();
            if let Some(scene) = self.survey(histories, meter)? {
                let history = i128::from(scene.history);
                let Some(wait) = scene.next_encounter(meter)? else {
                    return self.settled(scene, meter);
                };
                if history + wait > (limits.generations() - now).into() {
                    return self.give_up(Reason::Generations, meter);
                }
                // Nothing happens until then.
                let quiet = (history + wait) as u64 / SHORT_INTERVAL * SHORT_INTERVAL;
                (leap, self.waited) = (leap.saturating_add(quiet), self.waited + quiet);
                repeats = 0;
            } else if is_full_check && let Some(verdict) = self.look_for_growth(meter)? {
                return Ok(verdict);
            }
            if is_last {
                return self.give_up(Reason::Generations, meter);
            }
            if is_full_check {
                (self.next_full_check, self.checked_population) =
                    (now.saturating_mul(2), population);
            }
            let leap = leap.min(limits.generations() - now);
            self.life.advance_within(leap.into(), meter)?;
            self.now += leap;
        }
    }

    /// The generations between two looks: a few per cent of those run so far.
    fn interval(&self) -> u64 {
        match self.now {
            ..YOUNG => SHORT_INTERVAL,
            // HashLife takes a power of two in one step.
            now if self.is_growing => 1 << (now / LOOKS_WHILE_GROWING).ilog2(),
            now => LONG_INTERVAL * (now / (2 * YOUNG)).max(1),
        }
    }

    /// Carries on the search for the start's return, as far as `longest` and the limits go.
    fn follow_whole(&mut self, longest: u64, meter: &mut Meter<'_>) -> Result<Option<Verdict>> {
        let longest = longest.min(self.limits.generations().max(self.limits.period()));
        let found = self
            .whole
            .as_mut()
            .map(|whole| whole.search(longest, meter));
        Ok(found
            .transpose()?
            .flatten()
            .map(|repeat| self.repeats(repeat)))
    }

    fn repeats(&self, repeat: Repeat) -> Verdict {
        self.admitted(repeat.motion.period, Verdict::Repeats(Box::new(repeat)))
    }

    fn settled(&self, scene: Scene, meter: &mut Meter<'_>) -> Result<Verdict> {
        let end = u128::from(self.now) + u128::from(scene.history);
        let time_of_limit = i128::from(self.limits.generations()) - end as i128;
        if time_of_limit < 0 {
            let rest = self.limits.generations() - self.now;
            if !scene.matches(
                &self.life.advanced_aside(rest.into(), meter)?,
                time_of_limit,
                meter,
            )? {
                return Ok(Reason::Generations.into());
            }
        }
        meter.completed(u128::from(scene.history).min(meter.remaining()));
        let is_admitted = |track: &Track| self.limits.admits_period(track.motion().period);
        if !scene.velocity_classes().iter().flatten().all(is_admitted) {
            return Ok(Reason::Period.into());
        }
        Ok(Verdict::Settled(scene, end))
    }

    /// Looks for a large ship or oscillator that the pattern has turned into, and for its start's return.
    fn follow_start_and_present(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>> {
        let age = self.now - self.waited;
        let is_small = age < YOUNG && self.life.population() < CHEAP_TO_SURVEY;
        if !self.is_growing && !is_small {
            let mut search = Recurrence::hasty(self.life, self.limits.population().into())?;
            if let Some(repeat) = search.search((age / 2).max(2 * EARLY_FULL_CHECK), meter)? {
                return Ok(Some(self.repeats(repeat)));
            }
        }
        self.follow_whole(age.saturating_mul(RECURRENCE_LEAD), meter)
    }

    fn look_for_growth(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>> {
        if self.life.population() <= self.checked_population
            || growth::measure(&self.series) == Some(Growth::Quadratic)
        {
            return Ok(None);
        }
        self.stride =
            growth::steady_stride(self.life, self.stride, self.limits.population(), meter)?;
        Ok(self.prove_growth(meter)?.map(|source| self.grows(source)))
    }

    /// A soup that is still active far from home would take far longer than thousands of others.
    fn write_off_soup(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>> {
        if self.now < LATE_FULL_CHECK
            || !growth::is_spreading(self.life, self.home, self.catalogue, meter)?
        {
            return Ok(None);
        }
        self.stride = growth::steady_stride(self.life, None, self.limits.population(), meter)?;
        Ok(Some(match self.prove_growth(meter)? {
            Some(source) => self.grows(source),
            None => Verdict::Spreads(self.code(meter)?),
        }))
    }

    fn grows(&self, source: Source) -> Verdict {
        self.admitted(source.motion.period, Verdict::Grows(Box::new(source)))
    }

    fn admitted(&self, period: u64, verdict: Verdict) -> Verdict {
        match self.limits.admits_period(period) {
            true => verdict,
            false => Reason::Period.into(),
        }
    }

    fn code(&self, meter: &mut Meter<'_>) -> Result<Option<String>> {
        (self.stride).map_or(Ok(None), |stride| growth::code(self.life, stride, meter))
    }

    fn prove_growth(&mut self, meter: &mut Meter<'_>) -> Result<Option<Source>> {
        let Some(stride) = self.stride else {
            return Ok(None);
        };
        let proved = growth::prove(
            self.life,
            self.home.top_left(),
            stride,
            self.catalogue,
            meter,
        )?;
        let is_last_chance = self.now == self.limits.generations()
            && self.now / stride < AMPLE_PERIODS
            && self.life.population() * (1 + LOOK_AHEAD) <= self.limits.population().into();
        if proved.is_some() || !is_last_chance {
            return Ok(proved);
        }
        let later = self
            .life
            .advanced_aside(u128::from(self.now) * LOOK_AHEAD, meter)?;
        growth::prove(&later, self.home.top_left(), stride, self.catalogue, meter)
    }

    fn give_up(&mut self, reason: Reason, meter: &mut Meter<'_>) -> Result<Verdict> {
        if let Some(verdict) = self.follow_whole(u64::MAX, meter)? {
            return Ok(verdict);
        }
        let growth = growth::measure(&self.series);
        let code = match growth {
            Some(Growth::Linear) => self.code(meter)?,
            _ => None,
        };
        Ok(Verdict::Unknown(Doubt {
            reason,
            growth,
            code,
        }))
    }

    /// The first scene that one of the ever longer `histories` yields.
    fn survey(&mut self, histories: &[u64], meter: &mut Meter<'_>) -> Result<Option<Scene>> {
        // A period that is found beyond a low limit shows that this limit is the one to raise.
        let max_period = self.limits.period().max(Limits::DEFAULT.period());
        for &history in histories {
            let longest = match history {
                0 => u64::MAX,
                _ => max_period.min(affordable_history(self.life)),
            };
            let history = history.min(longest);
            let max_period = history.max(SHORT_PERIOD);
            let scene = Scene::survey(self.life, history, max_period, self.catalogue, meter)?;
            if scene.is_some() || history == longest {
                return Ok(scene);
            }
        }
        Ok(None)
    }
}
