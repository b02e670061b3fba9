//! Proves from two snapshots, one period apart, that a pattern grows in the same way for ever.
//!
//! All positions are relative to the moving engine. In one period a cell is affected only by those
//! within a *horizon*, so a region that repeats with a horizon to spare repeats once more. Suppose:
//!
//! 1. out to three horizons beyond a square *core*, the two snapshots are equal;
//! 2. outside the core, the cells form *streams*, each of which has only drifted outwards;
//! 3. streams of different drift are over two horizons apart, and draw no closer.
//!
//! Then 1 carries the inside to the next period and 2 the outside, and where they overlap each
//! restores the margin that the other used up. So all three hold again, and by induction always.

use std::cmp::Reverse;

use crate::analysis::cells::{clusters_by, distance, minus, plus};
use crate::error::Result;
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;
use crate::work::progress::Meter;

/// A wider horizon is as sound, and leaves room to trim whole objects off a stream.
const MIN_HORIZON: u64 = 64;

/// The directions that may part two streams are those of up to this many steps along each axis.
const DIRECTION_STEPS: i64 = 3;

/// Streams are compared in pairs, so more than this would take too long.
const MAX_STREAMS: usize = 256;

/// A pattern that is proved to grow steadily.
pub(super) struct Steady {
    /// Where the engine is in the first snapshot.
    pub centre: Point,
    pub motion: Motion,
    pub horizon: u64,
    /// The radius of the core.
    pub core: u64,
    pub streams: Vec<Stream>,
}

pub(super) struct Stream {
    /// Sorted, in the first snapshot.
    pub cells: Vec<Point>,
    /// Its displacement from the engine in one period.
    pub drift: Point,
    /// Whether the engine keeps adding to it, unlike the debris of its start.
    pub is_fed: bool,
}

pub(super) fn radius(cell: Point) -> u64 {
    distance(cell, Point::default())
}

/// The least radius of the sorted `cells` that the sorted `others` lack.
fn first_change(cells: &[Point], others: &[Point]) -> u64 {
    let mut others = others.iter().peekable();
    let changed = cells.iter().filter(|&cell| {
        while others.next_if(|&other| other < cell).is_some() {}
        others.peek() != Some(&cell)
    });
    changed.map(|&cell| radius(cell)).min().unwrap_or(u64::MAX)
}

impl Steady {
    /// Tests the guess that sorted snapshots show an engine at `centre` with the given motion.
    pub fn prove(
        before: &[Point],
        after: &[Point],
        centre: Point,
        motion: Motion,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        let seen_from = |cells: &[Point], centre: Point| -> Vec<Point> {
            cells.iter().map(|&cell| minus(cell, centre)).collect()
        };
        let before = seen_from(before, centre);
        let after = seen_from(after, plus(centre, motion.shift));
        let horizon = (motion.period + radius(motion.shift)).max(MIN_HORIZON);

        let changed = first_change(&before, &after).min(first_change(&after, &before));
        meter.report()?;
        let Some(core) =
            (changed.checked_sub(3 * horizon + 1)).filter(|_| after.len() > before.len())
        else {
            return Ok(None);
        };
        let steady = Self {
            centre,
            motion,
            horizon,
            core,
            streams: Vec::new(),
        };
        let streams = steady.find_streams(&before, &after, meter)?;
        Ok((streams.map(|streams| Self { streams, ..steady })).filter(Self::streams_diverge))
    }

    /// A radius well inside the zone where both 1 and 2 hold.
    pub fn counting_radius(&self) -> u64 {
        self.core + 2 * self.horizon + self.horizon / 2
    }

    fn find_streams(
        &self,
        before: &[Point],
        after: &[Point],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Stream>>> {
        let old = before.iter().filter(|&&cell| radius(cell) > self.core);
        let new = after
            .iter()
            .filter(|&&cell| radius(cell) > self.core + self.horizon);
        let cells: Vec<(Point, bool)> = old
            .map(|&cell| (cell, false))
            .chain(new.map(|&cell| (cell, true)))
            .collect();

        let side = 2 * self.horizon as i64;
        let square =
            |(cell, _): (Point, bool)| Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
        let mut squares: Vec<Point> = cells.iter().copied().map(square).collect();
        squares.dedup();
        squares.sort_unstable();
        squares.dedup();

        let groups = clusters_by(&cells, &squares, 1, square, meter)?;
        if groups.len() > MAX_STREAMS {
            return Ok(None);
        }
        let mut streams = Vec::new();
        for group in groups {
            meter.report()?;
            let snapshot = |is_new| {
                let cells = group.iter().filter(|cell| cell.1 == is_new);
                cells.map(|cell| cell.0).collect()
            };
            match self.follow(snapshot(false), snapshot(true)) {
                Some(stream) => streams.push(stream),
                None => return Ok(None),
            }
        }
        Ok(Some(streams))
    }

    /// The stream of `cells`, if one outward drift turns them into `after`.
    fn follow(&self, cells: Vec<Point>, after: Vec<Point>) -> Option<Stream> {
        let tip = after.iter().copied().max_by_key(|&cell| radius(cell))?;
        // A wrong drift shows soonest at the far end.
        let mut inwards = cells.clone();
        inwards.sort_by_key(|&cell| Reverse(radius(cell)));
        let fits = |&drift: &Point| {
            let moved = inwards.iter().map(|&cell| plus(cell, drift));
            let moved = moved.filter(|&cell| radius(cell) > self.core + self.horizon);
            moved.clone().all(|cell| after.binary_search(&cell).is_ok())
                && moved.count() == after.len()
                && cells
                    .iter()
                    .all(|&cell| radius(plus(cell, drift)) > radius(cell))
        };
        let drifts = cells.iter().map(|&cell| minus(tip, cell));
        let drift = drifts
            .filter(|&drift| radius(drift) <= self.horizon)
            .find(fits)?;
        let is_fed = cells
            .iter()
            .any(|&cell| radius(cell) <= self.core + 3 * self.horizon);
        Some(Stream {
            cells,
            drift,
            is_fed,
        })
    }

    /// Whether each pair of streams has a direction in which one is well ahead and stays so.
    fn streams_diverge(&self) -> bool {
        let steps = || -DIRECTION_STEPS..=DIRECTION_STEPS;
        let directions: Vec<Point> =
            (steps().flat_map(|y| steps().map(move |x| Point::new(x, y)))).collect();
        let extents = |stream: &Stream| -> Vec<Extent> {
            directions
                .iter()
                .map(|&direction| Extent::of(stream, direction))
                .collect()
        };
        let extents: Vec<_> = self.streams.iter().map(extents).collect();
        let diverge = |a: usize, b: usize| {
            directions
                .iter()
                .zip(&extents[a])
                .zip(&extents[b])
                .any(|((direction, a), b)| {
                    let margin = 2 * self.horizon as i64 * (direction.x.abs() + direction.y.abs());
                    a.rear > b.front + margin && a.rear_speed >= b.front_speed
                })
        };
        let keep_step = |a: usize, b: usize| self.streams[a].drift == self.streams[b].drift;
        (0..extents.len()).all(|a| (0..a).all(|b| keep_step(a, b) || diverge(a, b)))
    }
}

/// The ends of a stream along one direction, and how far each moves in a period.
struct Extent {
    rear: i64,
    front: i64,
    rear_speed: i64,
    front_speed: i64,
}

impl Extent {
    fn of(stream: &Stream, direction: Point) -> Self {
        let along = |cell: &Point| cell.x * direction.x + cell.y * direction.y;
        let speed = along(&stream.drift);
        // The end that the engine feeds stays where it is.
        let other_speed = if stream.is_fed { 0 } else { speed };
        Self {
            rear: stream.cells.iter().map(along).min().unwrap_or(0),
            front: stream.cells.iter().map(along).max().unwrap_or(0),
            rear_speed: speed.min(other_speed),
            front_speed: speed.max(other_speed),
        }
    }
}
