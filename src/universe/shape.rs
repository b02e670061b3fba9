//! Moving and turning a universe, and comparing up to that.

use super::Universe;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::{BLOCK_ORIGIN, Rect, Symmetry};
use crate::quadtree::{Editor, NodeTable, Quadtree};
use crate::work::progress::Meter;

impl Universe {
    /// The cells moved `dx` to the right and `dy` down. Nothing wraps round a torus.
    ///
    /// # Errors
    /// If a cell would lie beyond ±2^62 or off the rule's finite grid, or the result would pass
    /// the memory budget.
    #[doc(alias("shift", "move", "offset"))]
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self> {
        self.moved(Symmetry::Identity, [dx.into(), dy.into()])
    }

    /// The cells turned or mirrored about the cell (0, 0).
    ///
    /// The rule stays as it is, so they run as before only if the symmetry is one of
    /// [`Rule::symmetries`](crate::Rule::symmetries).
    ///
    /// # Errors
    /// As [`translated`](Self::translated).
    #[doc(alias("rotate", "flip", "mirror"))]
    pub fn transformed(&self, symmetry: Symmetry) -> Result<Self> {
        self.moved(symmetry, [0, 0])
    }

    /// The cells moved so that the top-left corner of their bounds is (0, 0).
    ///
    /// # Errors
    /// As [`translated`](Self::translated).
    pub fn normalized(&self) -> Result<Self> {
        let bounds = self.bounds().unwrap_or(ORIGIN);
        self.moved(Symmetry::Identity, to_origin(bounds, Symmetry::Identity)?)
    }

    /// Whether the two are equal but for their position.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn is_translation_of(&self, other: &Self) -> Result<bool> {
        Ok(self.wide_offset_from(other)?.is_some())
    }

    /// The `(dx, dy)` for which these cells equal `other.translated(dx, dy)`, if there is one.
    ///
    /// ```
    /// use lifeplane::{Universe, patterns};
    ///
    /// let glider = Universe::from(patterns::glider());
    /// assert_eq!(glider.advanced(400)?.offset_from(&glider)?, Some((100, 100)));
    /// assert_eq!(glider.advanced(401)?.offset_from(&glider)?, None);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work would pass the memory budget, or the offset is 2^63: the whole plane's width.
    pub fn offset_from(&self, other: &Self) -> Result<Option<(i64, i64)>> {
        let narrow = |offset: i128| {
            let message = "the offset, 2^63, is too large for a coordinate";
            i64::try_from(offset).map_err(|_| Error::new(ErrorKind::OutOfRange, message))
        };
        let offset = self.wide_offset_from(other)?;
        (offset.map(|[dx, dy]| Ok((narrow(dx)?, narrow(dy)?)))).transpose()
    }

    /// The one form that the cells share with all their shifts, turns and mirrors. Its bounds start
    /// at (0, 0), and are at least as wide as they are high. No release will change it.
    ///
    /// # Errors
    /// As [`translated`](Self::translated).
    pub fn canonical(&self) -> Result<Self> {
        let (_, symmetry) = self.least_digest()?;
        self.moved(
            symmetry,
            to_origin(self.bounds().unwrap_or(ORIGIN), symmetry)?,
        )
    }

    /// A SHA-256 hash of the [`canonical`](Self::canonical) form. It depends on the cells alone,
    /// and no release will change it.
    ///
    /// ```
    /// use lifeplane::{Symmetry, Universe, patterns};
    ///
    /// let acorn = Universe::from(patterns::acorn());
    /// let elsewhere = acorn.transformed(Symmetry::Rotate90)?.translated(-7, 1 << 40)?;
    /// assert_eq!(acorn.digest()?, elsewhere.digest()?);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn digest(&self) -> Result<[u8; 32]> {
        Ok(self.least_digest()?.0)
    }

    fn moved(&self, symmetry: Symmetry, shift: [i128; 2]) -> Result<Self> {
        self.derive(|cells, budget| cells.moved(symmetry, shift, budget))
    }

    fn wide_offset_from(&self, other: &Self) -> Result<Option<[i128; 2]>> {
        let [own, theirs] = [self, other].map(|life| life.bounds().unwrap_or_default());
        let size = |bounds: Rect| (bounds.width(), bounds.height());
        if size(own) != size(theirs) || self.population() != other.population() {
            return Ok(None);
        }
        let (to, from) = (own.top_left().wide(), theirs.top_left().wide());
        let offset = [0, 1].map(|axis| to[axis] - from[axis]);
        let back = offset.map(|by| -by);
        let is_equal = if self.rule.grid().is_none() {
            self.moved(Symmetry::Identity, back)? == *other
        } else {
            // The other's cells may lie off this grid.
            let tree = self.tree(&mut Meter::silent())?;
            let moved = |editor: &mut Editor<'_>| editor.moved(&tree, Symmetry::Identity, back);
            self.with_cells(Quadtree::build(self.budget, moved)?.into()) == *other
        };
        Ok(is_equal.then_some(offset))
    }

    /// The least digest of the orientations that are at least as wide as high, and its symmetry.
    fn least_digest(&self) -> Result<([u8; 32], Symmetry)> {
        let tree = self.tree(&mut Meter::silent())?;
        let bounds = tree.bounds().unwrap_or(ORIGIN);
        let mut least = ([u8::MAX; 32], Symmetry::Identity);
        for symmetry in Symmetry::ALL {
            let turned = bounds.moved(symmetry, [0, 0])?;
            if turned.width() >= turned.height() {
                let (shift, centre) = (to_origin(bounds, symmetry)?, BLOCK_ORIGIN.wide());
                let mut table = NodeTable::new();
                let mut editor = Editor::new(&mut table, self.budget);
                let root = editor.moved(&tree, symmetry, [0, 1].map(|i| shift[i] + centre[i]))?;
                least = least.min((editor.digest(root)?, symmetry));
            }
        }
        Ok(least)
    }
}

/// Stands for the bounds of no cells.
const ORIGIN: Rect = Rect::new(0, 0, 1, 1);

/// The shift that takes the top-left corner of the turned bounds to (0, 0).
fn to_origin(bounds: Rect, symmetry: Symmetry) -> Result<[i128; 2]> {
    let corner = bounds.moved(symmetry, [0, 0])?.top_left();
    Ok(corner.wide().map(|at| -at))
}
