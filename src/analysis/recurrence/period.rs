//! Checks a period of a whole pattern, reduces it to the least, and finds where it starts.

use crate::analysis::driver::Driver;
use crate::error::Result;
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;
use crate::universe::Universe;
use crate::work::progress::Meter;

/// A pattern that is on its cycle.
pub(crate) struct Repeat {
    pub life: Universe,
    pub motion: Motion,
}

impl Repeat {
    /// The first generation at which `start`, which runs into this pattern, is on the cycle.
    pub fn onset(&self, start: &Universe, driver: &mut Driver<'_, '_>) -> Result<u128> {
        let mut on_cycle = self.life.generation();
        if on_cycle == start.generation() {
            return Ok(on_cycle);
        }
        let mut early = start.try_clone()?;
        let mut late = driver.replayed(start, self.motion.period.into())?;
        if offset(&early, &late)?.is_some() {
            return Ok(start.generation());
        }
        while on_cycle - early.generation() > 1 {
            let half = (on_cycle - early.generation()) / 2;
            let (a, b) = (
                driver.replayed(&early, half)?,
                driver.replayed(&late, half)?,
            );
            match offset(&a, &b)? {
                Some(_) => on_cycle = a.generation(),
                None => (early, late) = (a, b),
            }
        }
        Ok(on_cycle)
    }
}

/// How far `later` has moved, if it is in the same state as `earlier` but for that.
///
/// On a finite grid a pattern that has moved meets the edges differently, so it must not have.
pub(crate) fn offset(earlier: &Universe, later: &Universe) -> Result<Option<Point>> {
    if !has_same_background(earlier, later) {
        return Ok(None);
    }
    Ok(match earlier.rule().grid() {
        Some(_) => (earlier == later).then(Point::default),
        None => later.offset_from(earlier)?.map(Point::from),
    })
}

pub(crate) fn has_same_background(earlier: &Universe, later: &Universe) -> bool {
    !earlier.rule().alternates() || earlier.generation() % 2 == later.generation() % 2
}

/// The least period and its displacement, if the pattern is back after `period` generations.
///
/// A lesser period divides `period / q` for some prime q, so the run stops at each of those.
pub(crate) fn least_motion(
    start: &Universe,
    mut period: u64,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<Motion>> {
    let primes = prime_factors(period, driver.meter)?;
    let mut least = None;
    'reduce: loop {
        let mut life = start.try_clone()?;
        let divisors = primes
            .iter()
            .rev()
            .filter(|&&prime| period.is_multiple_of(prime));
        let stops = divisors.map(|prime| period / prime);
        for stop in stops
            .chain(least.is_none().then_some(period))
            .collect::<Vec<_>>()
        {
            let done = life.generation() - start.generation();
            driver.replay(&mut life, u128::from(stop) - done)?;
            if let Some(shift) = offset(start, &life)? {
                least = Some(Motion {
                    shift,
                    period: stop,
                });
                if std::mem::replace(&mut period, stop) != stop {
                    continue 'reduce;
                }
            }
        }
        return Ok(least);
    }
}

/// The distinct primes that divide `number`, ascending.
fn prime_factors(mut number: u64, meter: &mut Meter<'_>) -> Result<Vec<u64>> {
    let mut primes = Vec::new();
    for divisor in [2].into_iter().chain((3..).step_by(2)) {
        let quotient = number / divisor;
        if quotient < divisor {
            break;
        }
        if quotient * divisor == number {
            primes.push(divisor);
            while number.is_multiple_of(divisor) {
                number /= divisor;
            }
        }
        meter.charge(crate::work::costs::DIVISION)?;
    }
    primes.extend((number > 1).then_some(number));
    Ok(primes)
}
