//! A grid of pixels laid over the plane.

use super::check_size;
use super::invalid;
use crate::error::Result;
use crate::plane::geometry::{BLOCK_ORIGIN, Point, Rect};

/// Pixels are laid out from here, so that those whose side is a power of two are blocks.
pub(super) const GRID_Y: i128 = BLOCK_ORIGIN.y as i128;

/// A grid of pixels laid over the plane. Each covers one cell, or a square of cells.
///
/// The pixels of one zoom always divide the plane along the same lines, so what a pixel shows
/// does not change as the viewport pans. A viewport may reach beyond the ends of the plane.
///
/// It serves [`text`](super::text), and drawing in your own colours. For finished pixels, and to
/// zoom in as well as out, use a [`Camera`](super::Camera).
///
/// ```
/// use lifeplane::render::Viewport;
/// use lifeplane::{Pattern, Rect, Universe};
///
/// let block = Universe::from(Pattern::from([(4, 1), (5, 1), (4, 2), (5, 2)]));
/// let viewport = Viewport::new(Rect::new(0, 1, 12, 4), 4)?;
/// let mut densities = vec![0.0; viewport.width() * viewport.height()];
/// viewport.read_densities(&block, &mut densities)?;
/// assert_eq!(densities, [0.0, 0.25, 0.0]);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    /// The first cell of the first pixel.
    pub(super) left: i128,
    pub(super) top: i128,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) side: u64,
}

impl Viewport {
    /// The fewest pixels that cover `area`, each a square of `cells_per_pixel` cells a side.
    ///
    /// # Errors
    /// If the area is empty, `cells_per_pixel` is 0, or the size passes
    /// [`MAX_PICTURE_PIXELS`](crate::limits::MAX_PICTURE_PIXELS) or [`MAX_PICTURE_SIDE`](crate::limits::MAX_PICTURE_SIDE).
    pub fn new(area: Rect, cells_per_pixel: u64) -> Result<Self> {
        if area.is_empty() {
            return Err(invalid(format!("the window {area} holds no cell")));
        }
        let (width, height) = pixels_over(area, check_side(cells_per_pixel)?);
        Self::around(area.top_left(), (0, 0), (width, height), cells_per_pixel)
    }

    /// The closest view of `area` that fits in `width` × `height` pixels and has a power of two
    /// of cells per pixel. It has only the pixels that the area needs.
    ///
    /// # Errors
    /// As [`new`](Self::new), or if the width or the height is less than 2 and the area lies
    /// across a line that no pixel crosses.
    pub fn fit(area: Rect, width: usize, height: usize) -> Result<Self> {
        let fits = |side: &u64| {
            let (columns, rows) = pixels_over(area, i128::from(*side));
            columns <= width as u128 && rows <= height as u128
        };
        match (0..u64::BITS).map(|level| 1 << level).find(fits) {
            Some(side) => Self::new(area, side),
            None => Err(invalid(format!(
                "{area} does not fit in {width}×{height} pixels at any zoom"
            ))),
        }
    }

    /// The view of `width` × `height` pixels whose middle pixel holds the given cell.
    ///
    /// # Errors
    /// If a number is 0, or the size passes [`MAX_PICTURE_PIXELS`](crate::limits::MAX_PICTURE_PIXELS) or
    /// [`MAX_PICTURE_SIDE`](crate::limits::MAX_PICTURE_SIDE).
    pub fn centered(
        cell: impl Into<Point>,
        width: usize,
        height: usize,
        cells_per_pixel: u64,
    ) -> Result<Self> {
        let (middle, size) = ((width / 2, height / 2), (width as u128, height as u128));
        Self::around(cell.into(), middle, size, cells_per_pixel)
    }

    /// The viewport that shows `cell` in the pixel at `column`, `row`.
    pub(super) fn around(
        cell: Point,
        (column, row): (usize, usize),
        (width, height): (u128, u128),
        cells_per_pixel: u64,
    ) -> Result<Self> {
        let side = check_side(cells_per_pixel)?;
        let (width, height) = check_size(width, height)?;
        let (x, y) = (i128::from(cell.x), i128::from(cell.y) - GRID_Y);
        Ok(Self {
            left: (x.div_euclid(side) - column as i128) * side,
            top: (y.div_euclid(side) - row as i128) * side + GRID_Y,
            width,
            height,
            side: cells_per_pixel,
        })
    }

    /// The number of columns of pixels.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows of pixels.
    pub const fn height(self) -> usize {
        self.height
    }

    /// The side of the square of cells that a pixel covers.
    pub const fn cells_per_pixel(self) -> u64 {
        self.side
    }

    /// The first cell of a pixel, if the pixel is in view and that cell lies on the plane.
    pub fn cell_at(self, column: usize, row: usize) -> Option<Point> {
        if column >= self.width || row >= self.height {
            return None;
        }
        let side = i128::from(self.side);
        let (x, y) = (column as i128 * side, row as i128 * side);
        Point::checked(self.left + x, self.top + y).ok()
    }

    /// The column and row of the pixel that holds a cell, if it is in view.
    pub fn pixel_at(self, cell: impl Into<Point>) -> Option<(usize, usize)> {
        let Point { x, y } = cell.into();
        let index = |offset: i128, length: usize| {
            let index = usize::try_from(offset.div_euclid(self.side.into())).ok()?;
            (index < length).then_some(index)
        };
        index(i128::from(x) - self.left, self.width)
            .zip(index(i128::from(y) - self.top, self.height))
    }

    /// The cells of the plane that are in view, if there are any.
    pub(super) fn area(self) -> Option<Rect> {
        let clip = |start: i128, pixels: usize| {
            let limit = i128::from(crate::limits::MAX_COORDINATE);
            let last = start + pixels as i128 * i128::from(self.side) - 1;
            let (first, last) = (start.max(-limit), last.min(limit));
            (first <= last).then_some((first as i64, last as i64))
        };
        let (x, y) = (clip(self.left, self.width)?, clip(self.top, self.height)?);
        Some(Rect::from_corners((x.0, y.0), (x.1, y.1)))
    }
}

fn check_side(cells_per_pixel: u64) -> Result<i128> {
    match cells_per_pixel {
        0 => Err(invalid("a pixel must cover at least one cell")),
        side => Ok(side.into()),
    }
}

/// The columns and rows of pixels that an area touches.
fn pixels_over(area: Rect, side: i128) -> (u128, u128) {
    let count = |start: i128, length: u64| {
        (start.rem_euclid(side) as u128 + u128::from(length)).div_ceil(side as u128)
    };
    let Point { x, y } = area.top_left();
    (
        count(x.into(), area.width()),
        count(i128::from(y) - GRID_Y, area.height()),
    )
}
