//! Parts of a big universe as ordinary ones.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};

use super::{BigRect, BigUniverse};
use crate::dense::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::{BLOCK_ORIGIN, Point, Rect};
use crate::quadtree::{Editor, Node, NodeTable, Quadtree};
use crate::universe::Universe;

/// The sides of an overview have at most so many bits, which leaves it room to run and for margins.
const OVERVIEW_BITS: u64 = 60;

/// An ordinary universe that looks like a part of a big one, from [`BigUniverse::overview`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overview<'a> {
    /// What to draw.
    pub universe: Cow<'a, Universe>,
    /// Where the area that was asked for lies in it.
    pub area: Option<Rect>,
    /// Each of its cells stands for a square with a side of 2 to this power.
    pub halvings: u64,
    /// The cell of the big universe that it has at [`BLOCK_ORIGIN`].
    origin: [BigInt; 2],
}

impl Overview<'_> {
    /// The cells of the big universe that a rectangle of the overview stands for.
    pub fn place(&self, area: Rect) -> BigRect {
        let (corner, origin) = (area.top_left().wide(), BLOCK_ORIGIN.wide());
        let [x, y] = [0, 1].map(|axis| {
            &self.origin[axis] + (BigInt::from(corner[axis] - origin[axis]) << self.halvings)
        });
        let [width, height] =
            [area.width(), area.height()].map(|length| BigUint::from(length) << self.halvings);
        BigRect::new(x, y, width, height)
    }

    /// Fails unless a GIF of it with so many generations between frames would be true.
    ///
    /// # Errors
    /// If it is scaled down, or if cells that it leaves out could come into view.
    pub fn check_animation(&self, generations_per_frame: u128) -> Result<()> {
        // A GIF has under 2^14 frames.
        let is_brief = generations_per_frame <= 1 << (OVERVIEW_BITS - 14);
        if matches!(self.universe, Cow::Borrowed(_)) || (self.halvings == 0 && is_brief) {
            return Ok(());
        }
        let message = "a GIF that reaches beyond ±2^62 needs a window of under 2^60 cells across, \
                       and at most 2^46 generations between frames";
        Err(Error::new(ErrorKind::LimitExceeded, message))
    }
}

impl BigUniverse {
    /// The cells of `area` as an ordinary universe, with the area's top-left cell at (0, 0).
    ///
    /// It has the metadata and the settings, the rule without any finite grid, and the generation
    /// that [`as_universe`](Self::as_universe) gives.
    ///
    /// ```
    /// use lifeplane::big::{BigInt, BigRect, BigUint};
    /// use lifeplane::{BigUniverse, Universe, patterns};
    ///
    /// let glider = Universe::from(patterns::glider());
    /// let later = BigUniverse::from(glider.clone()).advanced(BigUint::from(1_u8) << 200)?;
    /// let distance: BigInt = BigInt::from(1) << 198;
    /// let area = BigRect::new(distance.clone(), distance, 10_u8, 10_u8);
    /// assert_eq!(later.window(&area)?, glider);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a live cell would lie beyond 2^62, or the work would pass the memory budget.
    pub fn window(&self, area: &BigRect) -> Result<Universe> {
        let (table, root) = self.cut(area, area, Point::default())?;
        let tree = Quadtree::with_root(table, root, self.near.budget());
        self.near.showing(tree.map_err(|error| match error.kind() {
            ErrorKind::OutOfRange => {
                let message = "a live cell of the window lies more than 2^62 from its corner";
                Error::new(ErrorKind::OutOfRange, message)
            }
            _ => error,
        })?)
    }

    /// The cells of `area` as a board, as [`Universe::window`] gives them.
    ///
    /// # Errors
    /// As [`Board::new`], or if the work would pass the memory budget.
    pub fn board(&self, area: &BigRect) -> Result<Board> {
        // An overview that had to be scaled down is refused as too large for a board.
        let view = self.overview(Some(area))?;
        view.universe.window(view.area.unwrap_or_default())
    }

    /// An ordinary universe from which to draw `area`, or with `None` the whole pattern: as
    /// densities, text or a picture.
    ///
    /// If that is under 2^60 cells across, the overview has its very cells and all those within
    /// 2^60 of them, and so can also be animated. Otherwise it is scaled down to that size. Each
    /// square of 2^12 × 2^12 of its cells then has the density of the square that it stands for,
    /// rounded up to a whole cell, and running it means nothing.
    ///
    /// ```
    /// use lifeplane::big::BigRect;
    /// use lifeplane::render::Viewport;
    /// use lifeplane::BigUniverse;
    ///
    /// let mut life = BigUniverse::new();
    /// life.fill(&BigRect::new(0, 0, 3_u128 << 99, 1_u128 << 100))?;
    /// let overview = life.overview(Some(&BigRect::new(0, 0, 3_u128 << 100, 1_u128 << 100)))?;
    /// let viewport = Viewport::new(overview.area.unwrap(), 1 << (100 - overview.halvings))?;
    /// let mut densities = [0.0; 3];
    /// viewport.read_densities(&overview.universe, &mut densities)?;
    /// assert_eq!(densities, [1.0, 0.5, 0.0]);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn overview(&self, area: Option<&BigRect>) -> Result<Overview<'_>> {
        if let (None, narrow @ (None | Some(Some(_)))) = (&self.far, area.map(BigRect::narrow)) {
            return Ok(Overview {
                universe: Cow::Borrowed(&self.near),
                area: narrow.flatten(),
                halvings: 0,
                origin: BLOCK_ORIGIN.wide().map(BigInt::from),
            });
        }
        let shown = area.cloned().or_else(|| self.bounds()).unwrap_or_default();
        let halvings = (shown.width.bits().max(shown.height.bits())).saturating_sub(OVERVIEW_BITS);
        let margin = BigUint::from(1_u8) << (OVERVIEW_BITS + halvings);
        let (back, more) = (BigInt::from(margin.clone()), margin * 2_u8);
        let kept = BigRect::new(
            &shown.x - &back,
            &shown.y - back,
            &shown.width + &more,
            &shown.height + more,
        );
        // Pixels are laid out from there, as are the squares that are scaled down.
        let (table, root) = self.cut(&kept, &shown, BLOCK_ORIGIN)?;
        let budget = self.near.budget();
        let tree = match halvings {
            0 => Quadtree::with_root(table, root, budget),
            _ => Quadtree::build(budget, |editor| editor.scaled_down(&table, root, halvings)),
        }?;
        let [width, height] = [shown.width, shown.height].map(|length| {
            let is_ragged = length
                .trailing_zeros()
                .is_some_and(|zeros| zeros < halvings);
            (length >> halvings).iter_u64_digits().next().unwrap_or(0) + u64::from(is_ragged)
        });
        Ok(Overview {
            universe: Cow::Owned(self.near.showing(tree)?),
            area: area.map(|_| Rect::new(BLOCK_ORIGIN.x, BLOCK_ORIGIN.y, width, height)),
            halvings,
            origin: [shown.x, shown.y],
        })
    }

    /// The cells of `kept`, moved so that the corner of `shown` comes to `corner`. That may take
    /// them a little past the limit of any tree.
    fn cut(&self, kept: &BigRect, shown: &BigRect, corner: Point) -> Result<(NodeTable, Node)> {
        let part;
        let tree = match &self.far {
            Some(_) => self.tree()?,
            // Only these cells need to be made into a tree.
            None => {
                part = self.cropped(kept)?;
                part.tree()?
            }
        };
        let mut table = NodeTable::new();
        let mut editor = Editor::new(&mut table, self.near.budget());
        let root = editor.big_cropped(&tree, &kept.ends())?;
        let root = editor.big_shifted(root, &[corner.x - &shown.x, corner.y - &shown.y])?;
        Ok((table, root))
    }
}
