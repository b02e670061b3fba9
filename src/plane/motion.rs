//! Boxes that move at a constant velocity, and when two of them come near each other.

use std::ops::RangeInclusive;

use crate::plane::geometry::Point;

/// How far something moves in how much time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub shift: Point,
    pub period: u64,
}

impl Motion {
    pub const STILL: Self = Self {
        shift: Point::new(0, 0),
        period: 1,
    };

    /// The velocity in lowest terms: equal for patterns that keep their distance.
    pub fn velocity(self) -> (i64, i64, u64) {
        let Point { x, y } = self.shift;
        let common = gcd(gcd(x.unsigned_abs(), y.unsigned_abs()), self.period);
        (x / common as i64, y / common as i64, self.period / common)
    }

    /// The shift after any number of generations up to the period, rounded down.
    pub fn shift_after(self, generations: u64) -> Point {
        let share = |whole: i128| (whole * i128::from(generations)).div_euclid(self.period.into());
        let [x, y] = self.shift.wide().map(|whole| share(whole) as i64);
        Point::new(x, y)
    }

    pub fn is_stationary(self) -> bool {
        self.shift == Point::default()
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { gcd(b % a, a) }
}

pub(crate) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

/// A box that glides evenly. Periods and shifts must be below 2^31, or products would overflow.
#[derive(Clone, Copy)]
pub(crate) struct MovingBox {
    /// The top-left and the bottom-right cell at time 0.
    pub corners: [Point; 2],
    pub motion: Motion,
}

impl MovingBox {
    /// The times from `first` to `last`, or for ever, at which the two are within `reach`.
    pub fn encounter(
        self,
        other: Self,
        reach: i64,
        first: i128,
        last: Option<i128>,
    ) -> Option<RangeInclusive<i128>> {
        let (a, b) = (self.motion, other.motion);
        let ([a_min, a_max], [b_min, b_max]) = (self.corners, other.corners);
        let (a_period, b_period) = (a.period as i64, b.period as i64);
        // Both sides of each `rate * time <= slack` are scaled by the periods, to stay whole.
        let slack = |max: i64, min: i64| {
            (i128::from(max + reach) - i128::from(min)) * i128::from(a_period * b_period)
        };
        let x_rate = i128::from(a.shift.x * b_period - b.shift.x * a_period);
        let y_rate = i128::from(a.shift.y * b_period - b.shift.y * a_period);
        let sides = [
            (x_rate, slack(b_max.x, a_min.x)),
            (-x_rate, slack(a_max.x, b_min.x)),
            (y_rate, slack(b_max.y, a_min.y)),
            (-y_rate, slack(a_max.y, b_min.y)),
        ];
        // Most pairs are apart even at the best time, which takes no division to see.
        let is_never_met = |&(rate, slack): &(i128, i128)| {
            let best = if rate >= 0 { Some(first) } else { last };
            best.is_some_and(|time| rate * time > slack)
        };
        if sides.iter().any(is_never_met) {
            return None;
        }
        let (mut first, mut last) = (first, last.unwrap_or(i128::MAX));
        for (rate, slack) in sides {
            match rate {
                1.. => last = last.min(slack.div_euclid(rate)),
                ..0 => first = first.max(-slack.div_euclid(-rate)),
                0 => {}
            }
        }
        (first <= last).then_some(first..=last)
    }
}
