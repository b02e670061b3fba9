//! The cycle of a periodic pattern.

use crate::analysis::cells::{listed, minus, plus};
use crate::analysis::driver::{Driver, swelling_limit};
use crate::engine::CHEAPEST_SPOT;
use crate::error::Result;
use crate::plane::geometry::{Point, Rect};
use crate::plane::motion::Motion;
use crate::plane::patch::Patch;
use crate::universe::Universe;

/// The most cells that are kept of one object, all its phases counted. That bounds its period too,
/// which keeps products of periods and coordinates within 128 bits.
pub(crate) const MAX_ORBIT_CELLS: usize = 1 << 23;

/// Every phase of a periodic pattern, sorted, and relative to the first cell of the first.
#[derive(Debug)]
pub(crate) struct Orbit {
    pub phases: Vec<Vec<Point>>,
    pub motion: Motion,
    /// The corners of a box that, gliding at the pattern's velocity, holds every phase.
    pub hull: [Point; 2],
}

impl Orbit {
    /// Runs sorted `cells`, the first at the origin, until they recur, if they do in `max_period`.
    ///
    /// `scratch` supplies the rule, and its cells are lost.
    pub fn trace(
        cells: &[Point],
        max_period: u64,
        scratch: &mut Universe,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Self>> {
        let Some(motion) = find_motion(cells, max_period, scratch, driver)? else {
            return Ok(None);
        };
        let mut phases = vec![cells.to_vec()];
        let mut room = MAX_ORBIT_CELLS;
        // The scratch universe now holds the first phase again, one shift further on.
        let origin = plus(SCRATCH_ORIGIN, motion.shift);
        for _ in 1..motion.period {
            driver.replay(scratch, 1)?;
            let mut phase = listed(scratch, driver.meter)?;
            let Some(left) = room.checked_sub(phase.len()) else {
                return Ok(None);
            };
            room = left;
            phase
                .iter_mut()
                .for_each(|cell| *cell = minus(*cell, origin));
            phases.push(phase);
        }
        let hull = hull(&phases, motion);
        Ok(Some(Self {
            phases,
            motion,
            hull,
        }))
    }
}

/// An object's first cell is in its top row, so this about centres a small one on the spot.
const SCRATCH_ORIGIN: Point = Point::new(CHEAPEST_SPOT.x - 2, CHEAPEST_SPOT.y - 6);

/// As [`Orbit::trace`], for the motion alone.
fn find_motion(
    cells: &[Point],
    max_period: u64,
    scratch: &mut Universe,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<Motion>> {
    let max_period = max_period.min((MAX_ORBIT_CELLS / cells.len()) as u64);
    scratch.clear();
    for &cell in cells {
        scratch.add_patch(Patch::cell(plus(cell, SCRATCH_ORIGIN)))?;
    }
    for period in 1..=max_period {
        let most =
            swelling_limit(cells.len() as u128).min(MAX_ORBIT_CELLS as u128 / u128::from(period));
        let Some(population @ 1..) = driver.advance(scratch, 1, most)? else {
            break;
        };
        if population == cells.len() as u128 {
            let now = listed(scratch, driver.meter)?;
            if now.iter().zip(cells).all(|(&a, &b)| minus(a, now[0]) == b) {
                let shift = minus(now[0], SCRATCH_ORIGIN);
                return Ok(Some(Motion { shift, period }));
            }
        }
    }
    Ok(None)
}

fn hull(phases: &[Vec<Point>], Motion { shift, period }: Motion) -> [Point; 2] {
    let corners = (0..).zip(phases).flat_map(|(time, phase)| {
        let bounds = Rect::around(phase.iter().copied()).unwrap_or_default();
        let floor = |distance: i64| (distance * time).div_euclid(period as i64);
        let least = Point::new(floor(shift.x), floor(shift.y));
        let most = Point::new(-floor(-shift.x), -floor(-shift.y));
        [
            minus(bounds.top_left(), most),
            minus(bounds.bottom_right(), least),
        ]
    });
    let hull = Rect::around(corners).unwrap_or_default();
    [hull.top_left(), hull.bottom_right()]
}
