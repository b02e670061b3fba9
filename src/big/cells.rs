//! Reading and setting single cells.

use num_bigint::{BigInt, BigUint};

use super::{BigRect, BigUniverse};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::plane::geometry::Point;
use crate::plane::patch::{Op, ones};
use crate::quadtree::{Leaves, Position, Quadtree};

/// The same cell, if it lies on the plane of ±2^62.
pub(crate) fn on_plane([x, y]: &Position) -> Option<Point> {
    Point::checked(x.try_into().ok()?, y.try_into().ok()?).ok()
}

impl BigUniverse {
    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        match self.parts() {
            (_, Some(tree)) => tree.big_population(),
            (near, None) => near.population().into(),
        }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.far.is_none() && self.near.is_empty()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<BigRect> {
        match self.parts() {
            (_, Some(tree)) => (tree.big_bounds())
                .map(|([x, y], [width, height])| BigRect::new(x, y, width, height)),
            (near, None) => near.bounds().map(BigRect::from),
        }
    }

    /// Whether the cell is alive.
    pub fn contains(&self, (x, y): (impl Into<BigInt>, impl Into<BigInt>)) -> bool {
        let cell = [x.into(), y.into()];
        match self.parts() {
            (_, Some(tree)) => tree.big_contains(&cell),
            (near, None) => on_plane(&cell).is_some_and(|cell| near.contains(cell)),
        }
    }

    /// The x and y of the live cells, in no particular order. They are found as they are asked for.
    pub fn cells(&self) -> impl Iterator<Item = (BigInt, BigInt)> + Send + Sync {
        let (near, far) = self.parts();
        let leaves = far.into_iter().flat_map(Quadtree::big_leaves);
        let far = leaves.flat_map(|([left, top], rows)| {
            let cells = (0_u32..).zip(rows);
            let cells = cells.flat_map(|(y, &row)| ones(row.into()).map(move |x| (x, y)));
            cells.map(move |(x, y)| (&left + x, &top + y))
        });
        (near.cells().map(|cell| (cell.x.into(), cell.y.into()))).chain(far)
    }

    /// Brings a cell to life or kills it.
    ///
    /// # Errors
    /// As [`fill`](Self::fill).
    pub fn set(
        &mut self,
        (x, y): (impl Into<BigInt>, impl Into<BigInt>),
        is_alive: bool,
    ) -> Result<()> {
        let cell = [x.into(), y.into()];
        let near = on_plane(&cell).filter(|_| self.far.is_none());
        let [x, y] = cell;
        match (near, is_alive) {
            (Some(cell), _) => self.near.set(cell, is_alive),
            (None, true) => self.fill(&BigRect::new(x, y, 1_u8, 1_u8)),
            (None, false) => self.erase(&BigRect::new(x, y, 1_u8, 1_u8)),
        }
    }

    /// Brings all these cells to life, or after an error none. It is far faster than
    /// [`set`](Self::set) for each.
    ///
    /// # Errors
    /// As [`fill`](Self::fill).
    pub fn insert_cells(
        &mut self,
        cells: impl IntoIterator<Item = (impl Into<BigInt>, impl Into<BigInt>)>,
    ) -> Result<()> {
        let (mut near, mut far) = (Pattern::new(), Leaves::new(self.near.budget()));
        for (x, y) in cells {
            let cell = [x.into(), y.into()];
            match on_plane(&cell) {
                Some(cell) if self.far.is_none() && far.is_empty() => _ = near.insert(cell),
                _ => far.add_word(&cell, 1)?,
            }
        }
        if far.is_empty() {
            return self.near.paste(&near);
        }
        for Point { x, y } in &near {
            far.add_word(&[x.into(), y.into()], 1)?;
        }
        self.combine_tree(Op::Or, &far.finish()?)
    }
}
