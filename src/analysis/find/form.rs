//! A target in one phase and orientation, and what a match of it tells.

use crate::analysis::cells::{minus, plus};
use crate::error::Result;
use crate::pattern::{Pattern, seen_from};
use crate::plane::geometry::{Point, Rect, Symmetry};
use crate::quadtree::Stencil;

/// A place where a [`Finder`](super::Finder) found its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Match {
    /// The smallest rectangle that holds the live cells.
    pub bounds: Rect,
    /// How many generations the target was advanced: the fewest that fit.
    pub phase: u64,
    /// How it was then turned or mirrored: the first of [`Symmetry::ALL`] that fits.
    pub symmetry: Symmetry,
    /// If the target is a spaceship, how far this one moves in a period, which gives its direction.
    /// [`Finder::new`](super::Finder::new) sees periods of up to 256.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "Option::is_none")
    )]
    pub displacement: Option<(i64, i64)>,
}

/// A search knows a match by its *anchor*: the top-left cell of its bounds and their border.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub phase: u64,
    symmetry: Symmetry,
    displacement: Option<Point>,
    /// Sorted, and relative to the anchor.
    pub live: Vec<Point>,
    /// Likewise relative.
    bounds: Rect,
    /// Where the anchor lies when the target's own first cell began at the origin.
    anchor: Point,
}

impl Form {
    /// The form of a phase's cells. `shift` is the move in a period, if the target is a ship.
    pub fn new(
        cells: &[Point],
        phase: u64,
        symmetry: Symmetry,
        shift: Option<Point>,
    ) -> Result<Self> {
        let turned = cells.iter().map(|&cell| symmetry.apply(cell));
        let mut live = turned.collect::<Result<Vec<Point>>>()?;
        let bounds = Rect::around(live.iter().copied()).unwrap_or_default();
        let anchor = bounds.expanded(1).top_left();
        live.iter_mut()
            .for_each(|cell| *cell = minus(*cell, anchor));
        live.sort_unstable();
        Ok(Self {
            phase,
            symmetry,
            displacement: shift.map(|shift| symmetry.apply(shift)).transpose()?,
            live,
            bounds: Rect::new(1, 1, bounds.width(), bounds.height()),
            anchor,
        })
    }

    /// The live cells and their dead border.
    pub fn stencil(&self) -> Result<Stencil> {
        let live = || self.live.iter().copied();
        let near = live().flat_map(seen_from).map(|(cell, _)| cell.wide());
        Stencil::new(live().map(Point::wide), near)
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

    pub fn match_at(&self, anchor: Point) -> Match {
        let Point { x, y } = plus(anchor, self.bounds.top_left());
        Match {
            bounds: Rect::new(x, y, self.bounds.width(), self.bounds.height()),
            phase: self.phase,
            symmetry: self.symmetry,
            displacement: self.displacement.map(Into::into),
        }
    }
}
