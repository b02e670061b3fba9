//! A target in one phase and orientation, and what a match of it tells.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::course::Course;
use crate::analysis::cells::{minus, plus};
use crate::error::Result;
use crate::pattern::{Pattern, seen_from};
use crate::plane::geometry::{Point, Rect, Symmetry};
use crate::quadtree::Stencil;

/// A place where a [`Finder`](super::Finder) found its target.
///
/// `==` leaves out the lane and the timing, so the same cells give equal matches at any generation.
#[derive(Clone, Copy, Debug, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The smallest rectangle that holds the live cells.
    pub bounds: Rect,
    /// How many generations the target was advanced: the fewest that fit.
    pub phase: u64,
    /// How it was then turned or mirrored: the first of [`Symmetry::ALL`] that fits.
    pub symmetry: Symmetry,
    /// If the target is a spaceship, how far this one moves in a period, which gives its
    /// [`heading`](super::heading). [`Finder::new`](super::Finder::new) sees periods of up to 256.
    pub displacement: Option<(i64, i64)>,
    /// The line on which a spaceship flies: the least value, over every cell that it ever has, of y
    /// if it flies east or west, x if north or south, x − y if south-east or north-west, and x + y
    /// on the other diagonal.
    ///
    /// In general that is x·dy − y·dx, with the displacement in lowest terms and its sign chosen
    /// so that the first factor other than 0 is positive.
    pub lane: Option<i128>,
    /// The first generation at which a spaceship has a cell on or past the line x = 0, had it always
    /// flown as it does. If it moves further up or down than sideways, the line is y = 0.
    ///
    /// It stays the same as the universe advances, and a ship that follows n generations behind has
    /// n more. A [`Pattern`] counts as generation 0. There is none if it would pass 2^127.
    pub timing: Option<i128>,
}

impl Match {
    fn compared(&self) -> (Rect, u64, Symmetry, Option<(i64, i64)>) {
        (self.bounds, self.phase, self.symmetry, self.displacement)
    }
}

impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        self.compared() == other.compared()
    }
}

impl Hash for Match {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.compared().hash(state);
    }
}

/// A search knows a match by its *anchor*: the top-left cell of its bounds and their border.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub phase: u64,
    symmetry: Symmetry,
    course: Option<Arc<Course>>,
    /// Sorted, and relative to the anchor.
    pub live: Vec<Point>,
    /// The same for the cells that must be dead, unless they are just the border.
    pub dead: Option<Vec<Point>>,
    /// Likewise relative.
    bounds: Rect,
    /// Where the anchor lies when the target's own first cell began at the origin.
    anchor: Point,
}

impl Form {
    /// The form of a phase's cells. `course` is that of the turned target, if it is a ship.
    pub fn new(
        cells: &[Point],
        dead: Option<&[Point]>,
        phase: u64,
        symmetry: Symmetry,
        course: Option<Arc<Course>>,
    ) -> Result<Self> {
        let turned = |cells: &[Point]| -> Result<Vec<Point>> {
            cells.iter().map(|&cell| symmetry.apply(cell)).collect()
        };
        let (mut live, mut dead) = (turned(cells)?, dead.map(turned).transpose()?);
        let bounds = Rect::around(live.iter().copied()).unwrap_or_default();
        let anchor = bounds.expanded(1).top_left();
        for cells in dead.iter_mut().chain([&mut live]) {
            (cells.iter_mut()).for_each(|cell| *cell = minus(*cell, anchor));
            cells.sort_unstable();
        }
        Ok(Self {
            phase,
            symmetry,
            course,
            live,
            dead,
            bounds: Rect::new(1, 1, bounds.width(), bounds.height()),
            anchor,
        })
    }

    /// The live cells and the dead ones.
    pub fn stencil(&self) -> Result<Stencil> {
        let live = || self.live.iter().copied();
        let border = live().flat_map(seen_from).map(|(cell, _)| cell.wide());
        match &self.dead {
            Some(dead) => Stencil::new(live().map(Point::wide), dead.iter().map(|at| at.wide())),
            None => Stencil::new(live().map(Point::wide), border),
        }
    }

    /// A replacement, turned as this form is. `origin` is the first cell of the target as it was
    /// given.
    pub fn stencil_of(&self, replacement: &Pattern, origin: Point) -> Result<Stencil> {
        let (origin, anchor) = (self.symmetry.map(origin.wide()), self.anchor.wide());
        let cells = replacement.iter().map(|cell| {
            let cell = self.symmetry.map(cell.wide());
            [0, 1].map(|axis| cell[axis] - origin[axis] - anchor[axis])
        });
        Stencil::new(cells, std::iter::empty())
    }

    pub fn cells_at(&self, anchor: Point) -> impl Iterator<Item = Point> {
        self.live.iter().map(move |&cell| plus(anchor, cell))
    }

    /// The match in a universe that stands at `generation`.
    pub fn match_at(&self, anchor: Point, generation: u128) -> Match {
        let Point { x, y } = plus(anchor, self.bounds.top_left());
        // This is where the turned target stood, `phase` generations ago.
        let origin = minus(anchor, self.anchor).wide();
        let timing = |course: &Course| {
            let wait = course.arrival(origin) - i128::from(self.phase);
            wait.checked_add_unsigned(generation)
        };
        let course = self.course.as_deref();
        Match {
            bounds: Rect::new(x, y, self.bounds.width(), self.bounds.height()),
            phase: self.phase,
            symmetry: self.symmetry,
            displacement: course.map(|course| course.motion.shift.into()),
            lane: course.map(|course| course.lane(origin)),
            timing: course.and_then(timing),
        }
    }
}
