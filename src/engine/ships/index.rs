//! Where the ships and the zones are, and which of them are on their way to a given box.

use std::ops::Range;

use super::catalogue::{AT_REST, Catalogue, Ship, ZONE, divided, drift};
use super::lanes::{Direction, Extent, Id, Lanes, Track, count_before, within};
use crate::geometry::Rect;
use crate::motion::Motion;

/// A ship's record, plan and alarms, in lists that may be half empty.
const SHIP_BYTES: usize = 200;

/// A ship that is alone on its track, in a B-tree that is two thirds full.
const TRACK_BYTES: usize = 130;

/// The ships of one velocity.
#[derive(Clone, Default)]
pub(super) struct Flock {
    pub len: usize,
    /// The largest width or height that a hull has had.
    pub largest: u64,
    /// Sorted for each other velocity. A moving flock's first three are along its own course, by rows
    /// and by columns; two of those may be the same.
    pub lanes: Vec<Lanes>,
    /// How it meets each other flock that has had a ship.
    crossings: Vec<Option<Crossing>>,
}

/// How a flock moves as another velocity sees it.
#[derive(Clone, Copy)]
struct Crossing {
    lanes: usize,
    /// It comes so many cells along the lanes' axis in so many generations.
    cells: i64,
    generations: u64,
    /// Frames jump, and so lag behind an even glide by up to this much: along the lanes only, if the
    /// two courses are parallel, and otherwise in x and y.
    slack_along: i128,
    slack: [i128; 2],
}

#[derive(Clone, Default)]
pub(super) struct Index {
    pub catalogue: Catalogue,
    /// An unused record is of the kind `ZONE`.
    pub ships: Vec<Ship>,
    unused: Vec<Id>,
    pub flocks: Vec<Flock>,
    /// How many there are of each kind.
    pub counts: Vec<u64>,
    pub bytes: usize,
}

/// The ships of a track that have not yet passed a box, the nearest first.
pub(super) struct Oncoming<'a> {
    index: &'a Index,
    track: &'a Track,
    crossing: Crossing,
    axis: usize,
    span: [i128; 2],
    left: Range<usize>,
}

/// In how many generations a ship may first overlap a box, and for how many it may do so.
pub(super) struct Approach {
    pub id: Id,
    pub wait: u128,
    pub stay: u128,
}

impl Crossing {
    /// The generations that so many cells take, rounded down.
    fn time_for(self, cells: i128) -> u128 {
        let scaled = cells.max(0) as u128 * u128::from(self.generations);
        divided(scaled, self.cells.unsigned_abs()).0
    }
}

impl Iterator for Oncoming<'_> {
    type Item = Approach;

    fn next(&mut self) -> Option<Approach> {
        let (rises, [low, high]) = (self.crossing.cells > 0, self.span);
        let id = self.track[if rises {
            self.left.next_back()
        } else {
            self.left.next()
        }?];
        let at = self.index.ships[id as usize].corner[self.axis];
        let gap = if rises { low - at } else { at - high };
        Some(Approach {
            id,
            wait: self.crossing.time_for(gap),
            stay: self.crossing.time_for(high - low + gap.min(0)),
        })
    }
}

impl Flock {
    /// The number of the lanes of a direction, which are made if need be.
    fn lanes_for(&mut self, direction: Direction, ships: &[Ship]) -> usize {
        let known = self
            .lanes
            .iter()
            .position(|lanes| lanes.direction == direction);
        known.unwrap_or_else(|| {
            let mut lanes = Lanes::new(direction);
            for (_, track) in self.lanes.iter().take(1).flat_map(Lanes::tracks) {
                track.iter().for_each(|&id| lanes.insert(id, ships));
            }
            self.lanes.push(lanes);
            self.lanes.len() - 1
        })
    }

    fn bytes_per_ship(&self) -> usize {
        SHIP_BYTES + TRACK_BYTES * self.lanes.len().saturating_sub(1)
    }
}

impl Index {
    /// Forgets every ship and zone, but not the species.
    pub fn clear(&mut self) {
        self.ships.clear();
        self.unused.clear();
        self.flocks.clear();
        self.counts.clear();
        self.bytes = 0;
    }

    /// The bytes that one more ship of a velocity takes.
    pub fn bytes_per_ship(&self, velocity: usize) -> usize {
        self.flocks[velocity].bytes_per_ship()
    }

    /// Makes ready for ships of a velocity, unless the new lanes would take more than `room` bytes.
    pub fn admit(&mut self, velocity: usize, room: usize) -> bool {
        if self
            .flocks
            .get(velocity)
            .is_some_and(|flock| flock.largest > 0)
        {
            return true;
        }
        if self
            .flocks
            .iter()
            .map(|flock| flock.len * TRACK_BYTES)
            .sum::<usize>()
            > room
        {
            return false;
        }
        let count = self.catalogue.velocities.len();
        self.flocks.resize_with(count, Flock::default);
        self.flocks
            .iter_mut()
            .for_each(|flock| flock.crossings.resize(count, None));
        (self.flocks[AT_REST].largest, self.flocks[velocity].largest) =
            (super::ZONE_SIDE as u64, 1);
        let shift = self.catalogue.velocities[velocity].shift;
        for direction in [
            Direction::of([shift.x, shift.y]),
            Direction::ROWS,
            Direction::COLUMNS,
        ] {
            self.flocks[velocity].lanes_for(direction, &self.ships);
        }
        for other in (0..count).filter(|&other| other != velocity) {
            if self.flocks[other].largest > 0 {
                self.introduce(velocity, other);
                self.introduce(other, velocity);
            }
        }
        self.bytes = self
            .flocks
            .iter()
            .map(|flock| flock.len * flock.bytes_per_ship())
            .sum();
        true
    }

    fn introduce(&mut self, flock: usize, observer: usize) {
        let [a, b] = [flock, observer].map(|velocity| self.catalogue.velocities[velocity]);
        let ([ax, ay], [bx, by]) = ([a.shift.x, a.shift.y], [b.shift.x, b.shift.y]);
        let (a_period, b_period) = (a.period as i64, b.period as i64);
        let relative = [ax * b_period - bx * a_period, ay * b_period - by * a_period];
        let direction = Direction::of(relative);
        let slack = [ax.abs() + bx.abs(), ay.abs() + by.abs()].map(i128::from);
        let is_parallel = ax * by == ay * bx;
        let flock = &mut self.flocks[flock];
        flock.crossings[observer] = Some(Crossing {
            lanes: flock.lanes_for(direction, &self.ships),
            cells: relative[direction.axis],
            generations: a.period * b.period,
            slack_along: if is_parallel {
                slack[direction.axis]
            } else {
                0
            },
            slack: if is_parallel { [0; 2] } else { slack },
        });
    }

    /// Adds a ship whose velocity has been [admitted](Self::admit), or a zone.
    pub fn insert(&mut self, ship: Ship) -> Id {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.ships.push(ship);
            self.ships.len() as Id - 1
        });
        self.ships[id as usize] = ship;
        let kind = self.catalogue.kind(ship);
        let flock = &mut self.flocks[kind.velocity];
        flock.len += 1;
        flock.largest = flock.largest.max(kind.size[0]).max(kind.size[1]);
        flock
            .lanes
            .iter_mut()
            .for_each(|lanes| lanes.insert(id, &self.ships));
        self.bytes += flock.bytes_per_ship();
        self.counts.resize(self.catalogue.kinds.len(), 0);
        self.counts[ship.kind as usize] += 1;
        id
    }

    pub fn remove(&mut self, id: Id) {
        let ship = self.ships[id as usize];
        let flock = &mut self.flocks[self.catalogue.kind(ship).velocity];
        flock.len -= 1;
        flock
            .lanes
            .iter_mut()
            .for_each(|lanes| lanes.remove(id, &self.ships));
        self.bytes -= flock.bytes_per_ship();
        self.counts[ship.kind as usize] -= 1;
        self.ships[id as usize].kind = ZONE;
        self.unused.push(id);
    }

    /// The velocities that have ships.
    pub fn moving(&self) -> impl Iterator<Item = usize> {
        (AT_REST + 1..self.flocks.len()).filter(|&velocity| self.flocks[velocity].len > 0)
    }

    /// A box on the plane in the frame of a velocity, with a margin.
    fn in_frame(&self, area: Rect, velocity: usize, time: u128, margin: [i128; 2]) -> Extent {
        let drift = drift(self.catalogue.velocities[velocity], time);
        let (corner, size) = (area.top_left().wide(), [area.width(), area.height()]);
        [
            [0, 1].map(|i| corner[i] - drift[i] - margin[i]),
            [0, 1].map(|i| corner[i] + i128::from(size[i]) - 1 - drift[i] + margin[i]),
        ]
    }

    /// The runs of ships of one velocity whose hulls may overlap `area` at `time`.
    pub fn runs_in(
        &self,
        velocity: usize,
        area: Rect,
        time: u128,
    ) -> impl Iterator<Item = (&Track, Range<usize>)> {
        let (flock, extent) = (
            &self.flocks[velocity],
            self.in_frame(area, velocity, time, [0; 2]),
        );
        let (lanes, axis) = (&flock.lanes[0], flock.lanes[0].direction.axis);
        let tracks = lanes.through(extent, flock.largest, &self.catalogue.kinds);
        tracks.map(move |(track, span)| (track, within(track, span, axis, &self.ships)))
    }

    /// The same ships, one by one.
    pub fn ships_in(&self, velocity: usize, area: Rect, time: u128) -> impl Iterator<Item = Id> {
        (self.runs_in(velocity, area, time)).flat_map(|(track, run)| track.range(run).copied())
    }

    /// The tracks of one velocity that lead into a box, which is at `area` at `time` and moves with
    /// the frame of `observer`.
    pub fn oncoming(
        &self,
        velocity: usize,
        observer: usize,
        area: Rect,
        time: u128,
    ) -> impl Iterator<Item = Oncoming<'_>> {
        let flock = &self.flocks[velocity];
        let crossing = flock.crossings[observer].expect("both velocities were admitted");
        let (lanes, slack) = (&flock.lanes[crossing.lanes], crossing.slack_along);
        let (extent, axis) = (
            self.in_frame(area, velocity, time, crossing.slack),
            lanes.direction.axis,
        );
        let tracks = lanes.through(extent, flock.largest, &self.catalogue.kinds);
        tracks.map(move |(track, [low, high])| {
            let span = [low - slack, high + slack];
            let left = match crossing.cells > 0 {
                true => 0..count_before(track, span[1] + 1, axis, &self.ships),
                false => count_before(track, span[0], axis, &self.ships)..track.len(),
            };
            Oncoming {
                index: self,
                track,
                crossing,
                axis,
                span,
                left,
            }
        })
    }

    /// The next ship on the same track, and how many generations it is behind.
    pub fn follower(&self, ship: Ship) -> Option<(Id, u128)> {
        let flock = &self.flocks[self.catalogue.kind(ship).velocity];
        let Motion { shift, period } = self.catalogue.motion(ship);
        let (track, axis) = (
            flock.lanes[0].track_of(ship)?,
            flock.lanes[0].direction.axis,
        );
        let (place, speed) = (
            count_before(track, ship.corner[axis], axis, &self.ships),
            shift.wide()[axis],
        );
        let &id = track.get(if speed > 0 {
            place.checked_sub(1)?
        } else {
            place + 1
        })?;
        let gap = ship.corner[axis].abs_diff(self.ships[id as usize].corner[axis]);
        Some((
            id,
            divided(gap, speed.unsigned_abs() as u64).0 * u128::from(period),
        ))
    }
}
