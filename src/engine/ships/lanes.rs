//! The ships of one velocity, sorted by the parallel lines that they lie on.
//!
//! Anything of another velocity slides through their frame in one direction, and so stays on a few
//! neighbouring *lanes* of that direction. Only the ships on those can meet it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::species_table::{Kind, Ship};
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;

pub(crate) type Id = u32;

/// The least and the greatest x and y of a box in some frame.
pub(super) type Extent = [[i128; 2]; 2];

/// `run` cells along one axis for `rise` along the other, in lowest terms. It has no sense: east
/// and west are one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Direction {
    pub axis: usize,
    run: i64,
    rise: i64,
}

impl Direction {
    pub const ROWS: Self = Self {
        axis: 0,
        run: 1,
        rise: 0,
    };
    pub const COLUMNS: Self = Self {
        axis: 1,
        ..Self::ROWS
    };

    /// That of a vector other than nought.
    pub fn of([x, y]: [i64; 2]) -> Self {
        let (x, y, _) = Motion {
            shift: Point::new(x, y),
            period: 0,
        }
        .velocity();
        let (axis, run, rise) = if x.abs() >= y.abs() {
            (0, x, y)
        } else {
            (1, y, x)
        };
        Self {
            axis,
            run: run.abs(),
            rise: rise * run.signum(),
        }
    }

    fn lane(self, at: [i128; 2]) -> i128 {
        at[1 - self.axis] * i128::from(self.run) - at[self.axis] * i128::from(self.rise)
    }

    /// The first and the last lane through a box.
    fn lanes(self, [min, max]: Extent) -> [i128; 2] {
        let (mut first, mut last) = (min, max);
        if self.rise > 0 {
            std::mem::swap(&mut first[self.axis], &mut last[self.axis]);
        }
        [self.lane(first), self.lane(last)]
    }

    /// Where along the axis a lane enters and leaves a box, rounded outwards, if it meets it.
    fn span(self, lane: i128, extent: Extent) -> Option<[i128; 2]> {
        let [first, last] = self.lanes(extent);
        if lane < first || lane > last {
            return None;
        }
        let along = extent.map(|corner| corner[self.axis]);
        let [a, b] = extent.map(|corner| corner[1 - self.axis] * i128::from(self.run) - lane);
        let [low, high] = match i128::from(self.rise) {
            0 => along,
            1 => [a, b],
            -1 => [-b, -a],
            rise @ 2.. => [a.div_euclid(rise), b.div_euclid(rise) + 1],
            rise => [(-b).div_euclid(-rise), (-a).div_euclid(-rise) + 1],
        };
        Some([low.max(along[0]), high.min(along[1])])
    }
}

/// The ships of one kind on one lane, in order along the axis. Whatever one meets, the others meet
/// in turn.
pub(super) type Track = VecDeque<Id>;

#[derive(Clone)]
pub(super) struct Lanes {
    pub direction: Direction,
    tracks: BTreeMap<(i128, u32), Track>,
}

impl Lanes {
    pub fn new(direction: Direction) -> Self {
        let tracks = BTreeMap::new();
        Self { direction, tracks }
    }

    fn key(&self, ship: Ship) -> (i128, u32) {
        (self.direction.lane(ship.corner), ship.kind)
    }

    pub fn insert(&mut self, id: Id, ships: &[Ship]) {
        let (ship, axis) = (ships[id as usize], self.direction.axis);
        let track = self.tracks.entry(self.key(ship));
        let track = track.or_insert_with(|| Track::with_capacity(1));
        track.insert(count_before(track, ship.corner[axis], axis, ships), id);
    }

    pub fn remove(&mut self, id: Id, ships: &[Ship]) {
        let (ship, axis) = (ships[id as usize], self.direction.axis);
        if let Entry::Occupied(mut entry) = self.tracks.entry(self.key(ship)) {
            let track = entry.get_mut();
            let removed = track.remove(count_before(track, ship.corner[axis], axis, ships));
            debug_assert_eq!(removed, Some(id));
            if track.is_empty() {
                entry.remove();
            }
        }
    }

    pub fn track_of(&self, ship: Ship) -> Option<&Track> {
        self.tracks.get(&self.key(ship))
    }

    pub fn tracks(&self) -> impl DoubleEndedIterator<Item = (i128, &Track)> + Clone {
        self.tracks.iter().map(|(&(lane, _), track)| (lane, track))
    }

    /// The tracks on which a hull could overlap a box, each with the span of corners that would.
    /// No hull is wider or higher than `largest`.
    pub fn through<'a>(
        &'a self,
        [min, max]: Extent,
        largest: u64,
        kinds: &'a [Kind],
    ) -> impl Iterator<Item = (&'a Track, [i128; 2])> {
        let corners = move |size: [u64; 2]| [[0, 1].map(|i| min[i] - i128::from(size[i] - 1)), max];
        let [first, last] = self.direction.lanes(corners([largest; 2]));
        let tracks = self.tracks.range((first, 0)..);
        let tracks = tracks.take_while(move |((lane, _), _)| *lane <= last);
        tracks.filter_map(move |(&(lane, kind), track)| {
            Some((
                track,
                self.direction
                    .span(lane, corners(kinds[kind as usize].size))?,
            ))
        })
    }
}

/// How many ships of a track have their corner before `place` on the axis.
pub(super) fn count_before(track: &Track, place: i128, axis: usize, ships: &[Ship]) -> usize {
    let is_before = |&id: &Id| ships[id as usize].corner[axis] < place;
    // Streams grow and shrink at their ends.
    match (track.front(), track.back()) {
        (Some(first), _) if !is_before(first) => 0,
        (_, Some(last)) if is_before(last) => track.len(),
        _ => track.partition_point(is_before),
    }
}

/// The positions in a track of the ships whose corners are in a span.
pub(super) fn within(
    track: &Track,
    [low, high]: [i128; 2],
    axis: usize,
    ships: &[Ship],
) -> Range<usize> {
    count_before(track, low, axis, ships)..count_before(track, high + 1, axis, ships)
}
