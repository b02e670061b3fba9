//! Finds the tracks of two velocities that come near each other, without trying every pair.
//!
//! Seen from one class, the other moves along parallel lanes. Two tracks can meet only if they share
//! a lane and one reaches the other in time, which a tree of boxes answers for many at once.

use std::ops::RangeInclusive;

use super::track::Track;
use crate::analysis::cells::REACH;
use crate::error::Result;
use crate::work::costs;
use crate::work::progress::Meter;

/// So few tracks are quicker to try one by one.
const FEW: usize = 32;

/// The least and the greatest place across the lanes, and along them.
type Extent = [[i128; 2]; 2];

/// The times that are of interest: from `first` to `last`, or for ever.
pub(super) struct Times {
    pub first: i128,
    pub last: Option<i128>,
}

/// Takes a span in which two tracks may interact, and may narrow the times for those to come.
pub(super) type Visit<'a> = dyn FnMut(RangeInclusive<i128>, &mut Times) + 'a;

/// Visits every encounter between two classes that differ in velocity.
pub(super) fn between(
    a: &[Track],
    b: &[Track],
    times: &mut Times,
    visit: &mut Visit<'_>,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let mut meet = |a: &Track, b: &Track, times: &mut Times| {
        if let Some(span) = a.encounter(b, times.first, times.last) {
            visit(span, times);
        }
    };
    if a.len().min(b.len()) <= FEW {
        return a.iter().try_for_each(|a| {
            b.iter().for_each(|b| meet(a, b, times));
            meter.charge(costs::BOX * b.len() as u64)
        });
    }
    let lanes = Lanes::new(&a[0], &b[0]);
    let mut boxes: Vec<_> = b.iter().map(|track| (lanes.extent(track), track)).collect();
    let tree = Tree::new(&mut boxes);
    // The foremost come first, as they set the earliest bound for a visitor that narrows the times.
    let mut movers: Vec<_> = a.iter().map(|track| (lanes.extent(track), track)).collect();
    movers.sort_by_key(|mover| std::cmp::Reverse(mover.0[1][1]));
    for (extent, mover) in movers {
        let mut pending = vec![&tree];
        while let Some(node) = pending.pop() {
            meter.charge(costs::BOX)?;
            let swept = lanes.swept(extent, times);
            let overlaps = |axis: usize| {
                swept[axis][0] <= node.extent[axis][1] && node.extent[axis][0] <= swept[axis][1]
            };
            if overlaps(0) && overlaps(1) {
                pending.extend(node.halves.iter().rev());
                node.tracks
                    .iter()
                    .for_each(|track| meet(mover, track, times));
            }
        }
    }
    Ok(())
}

/// The velocity of the first class from the second, as `shift / period`.
struct Lanes {
    shift: [i128; 2],
    period: i128,
    /// The axis on which it is faster, which measures the way along a lane.
    major: usize,
}

impl Lanes {
    fn new(a: &Track, b: &Track) -> Self {
        let [(a, a_period), (b, b_period)] = [a, b].map(|track| {
            let (x, y, period) = track.motion().velocity();
            ([x, y].map(i128::from), i128::from(period))
        });
        let shift = [0, 1].map(|axis| a[axis] * b_period - b[axis] * a_period);
        Self {
            shift,
            period: a_period * b_period,
            major: usize::from(shift[1].abs() > shift[0].abs()),
        }
    }

    /// Of the hull with half the reach around it. Both places are scaled by the major shift.
    fn extent(&self, track: &Track) -> Extent {
        let [least, most] = track.hull().map(|corner| corner.wide());
        let margin = i128::from(REACH + 1) / 2;
        let sides = [0, 1].map(|axis| [least[axis] - margin, most[axis] + margin]);
        let range = |factors: [i128; 2]| {
            let [x, y] = [0, 1].map(|axis| sides[axis].map(|side| side * factors[axis]));
            [
                x[0].min(x[1]) + y[0].min(y[1]),
                x[0].max(x[1]) + y[0].max(y[1]),
            ]
        };
        let mut along = [0, 0];
        along[self.major] = self.shift[self.major];
        [range([self.shift[1], -self.shift[0]]), range(along)]
    }

    /// All that an extent of the first class passes over.
    fn swept(&self, [across, [rear, front]]: Extent, times: &Times) -> Extent {
        let speed = self.shift[self.major].abs();
        let place = |start: i128, time: i128, rounding: i128| {
            let cells = speed.checked_mul(time)?.div_euclid(self.period) + rounding;
            start.checked_add(cells.checked_mul(speed)?)
        };
        let rear = place(rear, times.first, 0).unwrap_or(i128::MIN);
        let front = times.last.and_then(|last| place(front, last, 1));
        [across, [rear, front.unwrap_or(i128::MAX)]]
    }
}

/// A box around two halves, the lesser first, or around a few tracks.
struct Tree<'a> {
    extent: Extent,
    halves: Vec<Tree<'a>>,
    tracks: Vec<&'a Track>,
}

impl<'a> Tree<'a> {
    fn new(boxes: &mut [(Extent, &'a Track)]) -> Self {
        let around =
            |a: Extent, b: Extent| [0, 1].map(|i| [a[i][0].min(b[i][0]), a[i][1].max(b[i][1])]);
        let extent = boxes.iter().map(|item| item.0).fold(boxes[0].0, around);
        let (mut halves, mut tracks) = (Vec::new(), Vec::new());
        if boxes.len() <= 4 {
            tracks.extend(boxes.iter().map(|item| item.1));
        } else {
            // A search is long and thin, so the lanes are parted first.
            let width = |extent: Extent| extent[0][1] - extent[0][0];
            let axis = usize::from(width(extent) < 2 * width(boxes[0].0));
            let middle = boxes.len() / 2;
            boxes.select_nth_unstable_by_key(middle, |item| item.0[axis][0]);
            let (lesser, greater) = boxes.split_at_mut(middle);
            halves.extend([Self::new(lesser), Self::new(greater)]);
        }
        Self {
            extent,
            halves,
            tracks,
        }
    }
}
