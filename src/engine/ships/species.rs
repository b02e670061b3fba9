//! Finding out whether some cells are a spaceship, by running them alone.

use crate::engine::window::LARGEST_SIDE;
use crate::kernel::Kernel;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::Patch;
use crate::work::costs;
use crate::work::progress::Work;

const LONGEST_PERIOD: usize = 64;

/// A phase with this many times the first one's cells, and this many more, is taken to be chaos.
const MOST_GROWTH: (u64, u64) = (2, 12);

#[derive(Clone)]
pub(super) struct Phase {
    /// The box of the cells, with that of the first phase at (0, 0).
    pub bounds: Rect,
    pub rows: Box<[u64]>,
}

impl Phase {
    fn patch(&self) -> Patch<'_> {
        let Point { x, y } = self.bounds.top_left();
        let rows = &self.rows;
        Patch { x, y, rows }
    }

    /// The next generation, unless it is empty or too large.
    fn next(&self, kernel: &Kernel) -> Option<Self> {
        const MARGIN: usize = (64 - LARGEST_SIDE) / 2;
        let mut window = [0; 64];
        for (to, row) in window[MARGIN..].iter_mut().zip(&self.rows) {
            *to = row << MARGIN;
        }
        kernel.advance(&mut window, 1);
        // Only the window's outermost cells may be wrong, and no live cell can be there.
        let rows = &mut window[MARGIN - 1..=MARGIN + self.rows.len()];
        rows.iter_mut().for_each(|row| *row &= u64::MAX >> 2 << 1);
        let Point { x, y } = self.bounds.top_left();
        let (x, y) = (x - MARGIN as i64, y - 1);
        let bounds = Patch { x, y, rows }.bounds().ok()??;
        let (left, top) = (bounds.top_left().x - x, (bounds.top_left().y - y) as usize);
        let rows = rows[top..][..bounds.height() as usize].iter();
        (bounds.width().max(bounds.height()) <= LARGEST_SIDE as u64).then(|| Self {
            bounds,
            rows: rows.map(|row| row >> left).collect(),
        })
    }
}

/// A spaceship in one orientation.
#[derive(Clone)]
pub(super) struct Species {
    pub phases: Vec<Phase>,
    /// The move in one period.
    pub shift: Point,
}

impl Species {
    /// The ship that has these rows in one phase, if there is one. They must fill their box.
    pub fn discover(rows: Box<[u64]>, kernel: &Kernel, work: &mut Work) -> Option<Self> {
        let bounds = Patch {
            x: 0,
            y: 0,
            rows: &rows,
        }
        .bounds()
        .ok()??;
        let mut phases = vec![Phase { bounds, rows }];
        let most = MOST_GROWTH.0 * phases[0].patch().population() + MOST_GROWTH.1;
        while phases.len() <= LONGEST_PERIOD {
            *work += costs::PHASE + kernel.cost();
            let next = phases.last()?.next(kernel)?;
            let shift = next.bounds.top_left();
            match phases.iter().position(|phase| phase.rows == next.rows) {
                Some(0) if shift != Point::default() => return Some(Self { phases, shift }),
                None if next.patch().population() <= most => phases.push(next),
                _ => return None,
            }
        }
        None
    }
}
