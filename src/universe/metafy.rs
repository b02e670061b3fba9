//! Replacing cells by tiles.

use super::Universe;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::{Point, Rect};
use crate::quadtree::Quadtree;
use crate::work::progress::Meter;

impl Universe {
    /// Every dead cell of the bounds replaced by the cells of `off`, and every live one by those
    /// of `on`.
    ///
    /// With a `pitch` of `(w, h)`, the tile for the cell (x, y) is moved by (w·x, h·y) from where
    /// it stands. Tiles that are larger than the pitch overlap, and then their live cells add up.
    /// An OTCA metapixel's pitch is `(2048, 2048)`.
    ///
    /// ```
    /// use lifeplane::{Universe, patterns};
    ///
    /// let (off, on) = (Universe::new(), Universe::from(patterns::block()));
    /// let big = Universe::from(patterns::glider()).metafied(&off, &on, (3, 2))?;
    /// assert_eq!(big.to_pattern()?.to_string().lines().last(), Some("OO.OO.OO"));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pitch is 0, if a tile would lie beyond ±2^62 or off the rule's finite grid, or if the
    /// work would pass the memory budget.
    pub fn metafied(&self, off: &Self, on: &Self, pitch: (u64, u64)) -> Result<Self> {
        if pitch.0 == 0 || pitch.1 == 0 {
            let message = "the pitch of the tiles must be at least 1";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let pitch = [pitch.0, pitch.1].map(i128::from);
        let (bounds, meter) = (self.bounds().unwrap_or_default(), &mut Meter::silent());
        let [cells, off, on] = [self.tree(meter)?, off.tree(meter)?, on.tree(meter)?];
        let [off_area, on_area] = [&off, &on].map(|tile| tile.bounds().unwrap_or_default());
        let tile_area = off_area.union(on_area);
        check_range(bounds, tile_area, pitch)?;
        let tree = Quadtree::build(self.budget, |editor| {
            editor.metafied(&cells, [&off, &on], tile_area, pitch)
        })?;
        // That table also holds the squares that the result was put together from.
        self.with_tree(tree.compacted(self.budget)?)
    }
}

/// Fails unless a tile lies on the plane for every cell of `bounds`.
fn check_range(bounds: Rect, tile: Rect, pitch: [i128; 2]) -> Result<()> {
    if bounds.is_empty() || tile.is_empty() {
        return Ok(());
    }
    [Rect::top_left, Rect::bottom_right]
        .iter()
        .try_for_each(|corner| {
            let (cell, within) = (corner(bounds).wide(), corner(tile).wide());
            let [x, y] = [0, 1].map(|axis| cell[axis] * pitch[axis] + within[axis]);
            Point::checked(x, y).map(drop)
        })
}
