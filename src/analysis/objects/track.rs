//! Where a periodic cluster is at any time, and when two of them come near each other.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::orbit::Orbit;
use crate::analysis::cells::{REACH, distance, plus};
use crate::error::Result;
use crate::plane::geometry::Point;
use crate::plane::motion::{Motion, MovingBox, lcm};
use crate::work::costs;
use crate::work::progress::Meter;

/// Two clusters that need more comparisons of cells than this are taken to touch.
const MAX_COMPARISONS: u64 = 1 << 16;

/// A periodic cluster in one phase and orientation.
#[derive(Debug)]
pub(crate) struct Shape {
    pub orbit: Orbit,
    /// The objects that it splits into, relative to its first cell, or none if it is one object.
    pub parts: Vec<Track>,
    pub apgcode: OnceCell<String>,
}

/// A shape whose first cell is at `origin` at time 0. Earlier times are negative.
#[derive(Clone, Debug)]
pub(crate) struct Track {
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
        let [own, other] = [self, other].map(|track| MovingBox {
            corners: track.hull(),
            motion: track.motion(),
        });
        own.encounter(other, REACH, first, last)
    }

    /// Whether two clusters of one velocity may come within reach in some phase.
    pub fn may_touch(&self, other: &Self, meter: &mut Meter<'_>) -> Result<bool> {
        meter.charge(costs::CLUSTER)?;
        if self.encounter(other, 0, None).is_none() {
            return Ok(false);
        }
        let cycle = lcm(self.motion().period, other.motion().period).unwrap_or(u64::MAX);
        let size = |track: &Self| track.shape.orbit.phases[0].len() as u64;
        // Clusters begin out of each other's reach, so time 0 needs no look.
        let comparisons = (cycle - 1).saturating_mul(size(self) * size(other));
        if comparisons > MAX_COMPARISONS {
            return Ok(true);
        }
        meter.charge(comparisons)?;
        let touch_at = |time| match (self.cells_at(time), other.cells_at(time)) {
            (Ok(mut ours), Ok(theirs)) => {
                ours.any(|a| theirs.clone().any(|b| distance(a, b) <= REACH as u64))
            }
            _ => true,
        };
        Ok((1..cycle.into()).any(touch_at))
    }
}
