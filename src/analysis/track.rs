//! Where a periodic cluster is at any time, and when two of them come near each other.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::catalogue::Shape;
use super::cells::{REACH, distance, plus};
use super::orbit::{Motion, lcm};
use crate::error::Result;
use crate::geometry::Point;

/// Two clusters that need more comparisons of cells than this are taken to touch.
const MAX_COMPARISONS: u64 = 1 << 16;

/// A shape whose first cell is at `origin` at time 0. Earlier times are negative.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub shape: Rc<Shape>,
    pub origin: Point,
}

impl Track {
    pub fn motion(&self) -> Motion {
        self.shape.orbit.motion
    }

    /// The single objects of the cluster.
    pub fn objects(&self) -> impl Iterator<Item = Self> {
        let parts = self.shape.parts.iter().map(|part| Self {
            shape: part.shape.clone(),
            origin: plus(self.origin, part.origin),
        });
        parts.chain(self.shape.parts.is_empty().then(|| self.clone()))
    }

    /// The cells at `time` as if it had always been alone, in reading order.
    pub fn cells_at(&self, time: i128) -> Result<impl ExactSizeIterator<Item = Point> + Clone> {
        let Motion { shift, period } = self.motion();
        let cycles = time.div_euclid(period.into());
        let phase = &self.shape.orbit.phases[time.rem_euclid(period.into()) as usize];
        let moved = |start: i64, step: i64| i128::from(start) + cycles * i128::from(step);
        let first = plus(self.origin, phase[0]);
        let first = Point::checked(moved(first.x, shift.x), moved(first.y, shift.y))?;
        let origin = Point::new(first.x - phase[0].x, first.y - phase[0].y);
        Ok(phase.iter().map(move |&cell| plus(origin, cell)))
    }

    /// The corners of the gliding box that holds every phase, at time 0.
    pub fn hull(&self) -> [Point; 2] {
        self.shape
            .orbit
            .hull
            .map(|corner| plus(self.origin, corner))
    }

    /// The times from `first` to `last`, or for ever, at which the two hulls are within reach.
    pub fn encounter(
        &self,
        other: &Self,
        first: i128,
        last: Option<i128>,
    ) -> Option<RangeInclusive<i128>> {
        let (a, b) = (self.motion(), other.motion());
        let ([a_min, a_max], [b_min, b_max]) = (self.hull(), other.hull());
        let (a_period, b_period) = (a.period as i64, b.period as i64);
        // Both sides of each `rate * time <= slack` are scaled by the periods, to stay whole.
        let slack = |max: i64, min: i64| {
            (i128::from(max + REACH) - i128::from(min)) * i128::from(a_period * b_period)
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

    /// Whether two clusters of one velocity may come within reach in some phase.
    pub fn may_touch(&self, other: &Self) -> bool {
        if self.encounter(other, 0, None).is_none() {
            return false;
        }
        let cycle = lcm(self.motion().period, other.motion().period).unwrap_or(u64::MAX);
        let size = |track: &Self| track.shape.orbit.phases[0].len() as u64;
        // Clusters begin out of each other's reach, so time 0 needs no look.
        if (cycle - 1).saturating_mul(size(self) * size(other)) > MAX_COMPARISONS {
            return true;
        }
        (1..cycle.into()).any(|time| match (self.cells_at(time), other.cells_at(time)) {
            (Ok(mut ours), Ok(theirs)) => {
                ours.any(|a| theirs.clone().any(|b| distance(a, b) <= REACH as u64))
            }
            _ => true,
        })
    }
}
