//! Where a spaceship flies, and when it gets there: its heading, its lane and its timing.
//!
//! Lane and timing are taken from all the cells that the ship ever has, as if it had always flown.
//! So neither depends on the phase or the orientation in which the target was given.

use crate::plane::geometry::{Point, Symmetry};
use crate::plane::motion::Motion;

/// The point of the compass towards which a displacement goes, with north up: `N`, `NE`, `E` and
/// so on. An oblique one gets its quadrant, and (0, 0) gets the empty text.
///
/// ```
/// assert_eq!(lifeplane::analysis::heading((1, -2)), "NE");
/// ```
pub fn heading((dx, dy): (i64, i64)) -> &'static str {
    const POINTS: [[&str; 3]; 3] = [["NW", "N", "NE"], ["W", "", "E"], ["SW", "S", "SE"]];
    POINTS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
}

/// The flight of a ship in one orientation, which is in its first phase at the origin at time 0.
#[derive(Debug)]
pub(super) struct Course {
    pub motion: Motion,
    /// The factors of x and y in a sum that stays the same along the flight.
    across: [i128; 2],
    /// Those in the coordinate that changes faster, signed so that it grows.
    along: [i128; 2],
    lane: i128,
    /// How far along the foremost cell of each phase is.
    fronts: Vec<i128>,
}

fn dot(factors: [i128; 2], [x, y]: [i128; 2]) -> i128 {
    factors[0] * x + factors[1] * y
}

impl Course {
    /// For the phases and the motion of a ship before it is turned.
    pub fn new(phases: &[Vec<Point>], motion: Motion, symmetry: Symmetry) -> Self {
        let [dx, dy] = symmetry.map(motion.shift.wide());
        let shift = Point::new(dx as i64, dy as i64);
        // With a period of 0, the velocity in lowest terms is the direction in lowest terms.
        let (x, y, _) = Motion { shift, period: 0 }.velocity();
        let across = [y, -x].max([-y, x]).map(i128::from);
        let along = match dx.abs() >= dy.abs() {
            true => [dx.signum(), 0],
            false => [0, dy.signum()],
        };
        let place = |factors, cell: &Point| dot(factors, symmetry.map(cell.wide()));
        let lanes = phases.iter().flatten().map(|cell| place(across, cell));
        let front = |phase: &Vec<Point>| phase.iter().map(|cell| place(along, cell)).max();
        Self {
            motion: Motion { shift, ..motion },
            across,
            along,
            lane: lanes.min().unwrap_or_default(),
            fronts: phases.iter().filter_map(front).collect(),
        }
    }

    /// The lane of the ship that starts at `origin` instead.
    pub fn lane(&self, origin: [i128; 2]) -> i128 {
        self.lane + dot(self.across, origin)
    }

    /// The first time at which that ship has reached the axis. It may be negative.
    pub fn arrival(&self, origin: [i128; 2]) -> i128 {
        let (start, stride) = (
            dot(self.along, origin),
            dot(self.along, self.motion.shift.wide()),
        );
        let arrivals = (0..).zip(&self.fronts).map(|(phase, front)| {
            phase - (start + front).div_euclid(stride) * i128::from(self.motion.period)
        });
        arrivals.min().unwrap_or_default()
    }
}
