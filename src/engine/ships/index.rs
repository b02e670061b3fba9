//! Where the ships and the zones are, and which of them are on their way to a given box.

use std::ops::Range;

use super::lanes::{Direction, Extent, Id, Lanes, Track, count_before, within};
use super::species_table::{AT_REST, Ship, SpeciesTable, ZONE, divided, drift};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::memory::{self, MakeRoom};
use crate::plane::geometry::Rect;
use crate::plane::motion::Motion;

/// A ship's record, plan and alarms, in lists that may be half empty.
const SHIP_BYTES: usize = 200;

/// A ship that is alone on its track, in a B-tree that is two thirds full.
const TRACK_BYTES: usize = 130;

/// The lanes grow in small allocations that cannot fail, so the system is asked for this much ahead.
const LANE_BYTES_AHEAD: usize = 1 << 19;

/// The ships of one velocity.
#[derive(Clone, Default)]
pub(super) struct Group {
    pub len: usize,
    /// The largest width or height that a hull has had.
    pub largest: u64,
    /// Sorted for each other velocity. A moving group's first three are along its own course, by rows
    /// and by columns; two of those may be the same.
    pub lanes: Vec<Lanes>,
    /// How it meets each other group that has had a ship.
    crossings: Vec<Option<Crossing>>,
}

/// How a group moves as another velocity sees it.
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
    pub species: SpeciesTable,
    /// An unused record is of the kind `ZONE`.
    pub ships: Vec<Ship>,
    unused: Vec<Id>,
    pub groups: Vec<Group>,
    /// How many there are of each kind.
    pub counts: Vec<u64>,
    pub bytes: usize,
    /// `bytes` when the system was last asked.
    granted: usize,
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

impl Group {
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
        self.groups.clear();
        self.counts.clear();
        (self.bytes, self.granted) = (0, 0);
    }

    /// Makes sure that one more ship of a velocity, or a zone, can be [inserted](Self::insert).
    pub fn make_room(&mut self, velocity: usize, budget: Budget) -> Result<()> {
        if (self.groups.get(velocity)).is_none_or(|group| group.largest == 0) {
            // Every other group may need lanes of a new direction.
            let bytes = self
                .groups
                .iter()
                .map(|group| group.len * TRACK_BYTES)
                .sum();
            budget.less(self.bytes).check(bytes)?;
            memory::check_available(bytes)?;
            self.add_group(velocity);
        }
        let bytes = self.bytes + self.groups[velocity].bytes_per_ship();
        budget.check(bytes)?;
        if self.ships.len() >= Id::MAX as usize / 2 {
            return Err(budget.exceeded());
        }
        if bytes > self.granted + LANE_BYTES_AHEAD {
            // The tracks that are there may double, too.
            memory::check_available(LANE_BYTES_AHEAD + bytes / 16)?;
            self.granted = bytes;
        }
        self.ships.make_room(1)?;
        (self.unused).make_room(self.ships.capacity() - self.unused.len())
    }

    fn add_group(&mut self, velocity: usize) {
        let count = self.species.velocities.len();
        self.groups.resize_with(count, Group::default);
        self.groups
            .iter_mut()
            .for_each(|group| group.crossings.resize(count, None));
        (self.groups[AT_REST].largest, self.groups[velocity].largest) =
            (super::ZONE_SIDE as u64, 1);
        let shift = self.species.velocities[velocity].shift;
        for direction in [
            Direction::of([shift.x, shift.y]),
            Direction::ROWS,
            Direction::COLUMNS,
        ] {
            self.groups[velocity].lanes_for(direction, &self.ships);
        }
        for other in (0..count).filter(|&other| other != velocity) {
            if self.groups[other].largest > 0 {
                self.introduce(velocity, other);
                self.introduce(other, velocity);
            }
        }
        self.bytes = self
            .groups
            .iter()
            .map(|group| group.len * group.bytes_per_ship())
            .sum();
    }

    fn introduce(&mut self, group: usize, observer: usize) {
        let [a, b] = [group, observer].map(|velocity| self.species.velocities[velocity]);
        let ([ax, ay], [bx, by]) = ([a.shift.x, a.shift.y], [b.shift.x, b.shift.y]);
        let (a_period, b_period) = (a.period as i64, b.period as i64);
        let relative = [ax * b_period - bx * a_period, ay * b_period - by * a_period];
        let direction = Direction::of(relative);
        let slack = [ax.abs() + bx.abs(), ay.abs() + by.abs()].map(i128::from);
        let is_parallel = ax * by == ay * bx;
        let group = &mut self.groups[group];
        group.crossings[observer] = Some(Crossing {
            lanes: group.lanes_for(direction, &self.ships),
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

    /// Adds a ship or a zone, for which [room has been made](Self::make_room).
    pub fn insert(&mut self, ship: Ship) -> Id {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.ships.push(ship);
            self.ships.len() as Id - 1
        });
        self.ships[id as usize] = ship;
        let kind = self.species.kind(ship);
        let group = &mut self.groups[kind.velocity];
        group.len += 1;
        group.largest = group.largest.max(kind.size[0]).max(kind.size[1]);
        group
            .lanes
            .iter_mut()
            .for_each(|lanes| lanes.insert(id, &self.ships));
        self.bytes += group.bytes_per_ship();
        self.counts.resize(self.species.kinds.len(), 0);
        self.counts[ship.kind as usize] += 1;
        id
    }

    pub fn remove(&mut self, id: Id) {
        let ship = self.ships[id as usize];
        let group = &mut self.groups[self.species.kind(ship).velocity];
        group.len -= 1;
        group
            .lanes
            .iter_mut()
            .for_each(|lanes| lanes.remove(id, &self.ships));
        self.bytes -= group.bytes_per_ship();
        self.counts[ship.kind as usize] -= 1;
        self.ships[id as usize].kind = ZONE;
        self.unused.push(id);
    }

    /// The velocities that have ships.
    pub fn moving(&self) -> impl Iterator<Item = usize> {
        (AT_REST + 1..self.groups.len()).filter(|&velocity| self.groups[velocity].len > 0)
    }

    /// A box on the plane in the frame of a velocity, with a margin.
    fn in_frame(&self, area: Rect, velocity: usize, time: u128, margin: [i128; 2]) -> Extent {
        let drift = drift(self.species.velocities[velocity], time);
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
        let (group, extent) = (
            &self.groups[velocity],
            self.in_frame(area, velocity, time, [0; 2]),
        );
        let (lanes, axis) = (&group.lanes[0], group.lanes[0].direction.axis);
        let tracks = lanes.through(extent, group.largest, &self.species.kinds);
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
        let group = &self.groups[velocity];
        let crossing = group.crossings[observer].expect("both velocities were admitted");
        let (lanes, slack) = (&group.lanes[crossing.lanes], crossing.slack_along);
        let (extent, axis) = (
            self.in_frame(area, velocity, time, crossing.slack),
            lanes.direction.axis,
        );
        let tracks = lanes.through(extent, group.largest, &self.species.kinds);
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
        let group = &self.groups[self.species.kind(ship).velocity];
        let Motion { shift, period } = self.species.motion(ship);
        let (track, axis) = (
            group.lanes[0].track_of(ship)?,
            group.lanes[0].direction.axis,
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
