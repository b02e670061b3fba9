//! Finite planes and tori.

use crate::geometry::Rect;

/// What lies beyond the sides of a finite grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside are always dead.
    #[default]
    Dead,
    /// Opposite sides join: a torus.
    Wrap,
    /// A torus where below the bottom of column i lies the top of column i + shift.
    WrapShiftedX(i64),
    /// A torus where beyond the right end of row j lies the left end of row j + shift.
    WrapShiftedY(i64),
}

/// The finite grid of a rule such as `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u64,
    height: u64,
    edges: Edges,
}

impl Grid {
    /// The cells of the grid, centred on the origin as in Golly.
    pub const fn rect(self) -> Rect {
        let (x, y) = ((self.width / 2) as i64, (self.height / 2) as i64);
        Rect::new(-x, -y, self.width, self.height)
    }

    /// What lies beyond its sides.
    pub const fn edges(self) -> Edges {
        self.edges
    }
}
