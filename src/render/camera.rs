//! Which cells a screen or a picture shows, and how large.

use super::{Viewport, check_size, invalid};
use crate::error::Result;
use crate::plane::geometry::{Point, Rect};

/// Cells of this many pixels and more have lines between them.
const MIN_LINED_SCALE: usize = 5;

/// How large a [`Camera`] or a `Picture` draws its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zoom {
    /// Each cell is a square of this many pixels a side.
    In(u32),
    /// Each pixel is a square of this many cells a side, and its shade shows their density.
    Out(u64),
    /// The closest zoom at which a `Picture` fits in this width and height, in pixels: a whole
    /// number of pixels per cell, or a power of two of cells per pixel. For a camera, use
    /// [`Camera::fit`].
    Fit(u32, u32),
}

/// The view of the plane in a game's window: it draws the cells into your pixel buffer at any zoom,
/// and tells which cell is under the mouse.
///
/// A camera is a few numbers. Keep the centre and the zoom in your game, and make a new camera for
/// each frame.
///
/// ```
/// use lifeplane::render::{Camera, Theme, Zoom};
/// use lifeplane::{Point, Universe, patterns};
///
/// let (width, height) = (640, 480);
/// let mut frame = vec![0; width * height * 4];
/// let mut life = Universe::from(patterns::gosper_gun());
/// let (mut center, level) = (Point::new(18, 4), 3_i32);
///
/// // Each turn of the mouse wheel adds 1 to the level, or takes 1 off.
/// let zoom = match level {
///     0.. => Zoom::In(1 << level),
///     _ => Zoom::Out(1 << -level),
/// };
/// center += (2, 0); // An arrow key pans.
/// let camera = Camera::centered(center, width, height, zoom)?;
///
/// // A click at the pixel (320, 240) toggles a cell.
/// if let Some(cell) = camera.cell_at(320, 240) {
///     assert_eq!(cell, center);
///     life.toggle(cell)?;
/// }
/// life.step()?;
/// camera.draw(&life, Theme::Dark, &mut frame)?;
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// At `Zoom::Out(n)` the picture moves by whole pixels, so pan by multiples of `n`.
///
/// To zoom about the mouse, remember the cell under it as the anchor. After each change of zoom, add
/// `anchor - now` to the centre, where `now` is the cell that the new camera has there. Keep the anchor
/// until the mouse moves: zoomed out, a pixel covers many cells, so asking again would lose the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("View", "Screen", "pan"))]
pub struct Camera {
    /// Each of its pixels is drawn as a square.
    pub(super) viewport: Viewport,
    /// The side of a square, in pixels of the screen.
    pub(super) scale: usize,
    /// The pixels of the first column and row of squares that lie off the screen.
    pub(super) hidden: (usize, usize),
    /// The width and height of the screen.
    pub(super) size: (usize, usize),
}

impl Camera {
    /// A view of `width` × `height` pixels with the given cell in its middle.
    ///
    /// # Errors
    /// If a number is 0, the zoom is [`Zoom::Fit`], or the size passes
    /// [`MAX_PICTURE_PIXELS`](crate::limits::MAX_PICTURE_PIXELS) or
    /// [`MAX_PICTURE_SIDE`](crate::limits::MAX_PICTURE_SIDE).
    pub fn centered(
        cell: impl Into<Point>,
        width: usize,
        height: usize,
        zoom: Zoom,
    ) -> Result<Self> {
        let (scale, cells_per_pixel) = match zoom {
            Zoom::In(scale) => (check_scale(scale)?, 1),
            Zoom::Out(side) => (1, side),
            Zoom::Fit(..) => return Err(invalid("`Zoom::Fit` names no area: use `Camera::fit`")),
        };
        let size = check_size(width as u128, height as u128)?;
        // Along each axis: the squares before the middle one, the hidden pixels, and all the squares.
        let [x, y] = [width, height].map(|pixels| {
            let (pixels, scale) = (pixels as u64, u64::from(scale));
            let before = (pixels / 2).saturating_sub(scale / 2).div_ceil(scale);
            let hidden = before * scale + scale / 2 - pixels / 2;
            let squares = (hidden + pixels).div_ceil(scale);
            (before as usize, hidden as usize, u128::from(squares))
        });
        Ok(Self {
            viewport: Viewport::around(cell.into(), (x.0, y.0), (x.2, y.2), cells_per_pixel)?,
            scale: scale as usize,
            hidden: (x.1, y.1),
            size,
        })
    }

    /// The closest view of `width` × `height` pixels that is centred on [`area.center()`](Rect::center)
    /// and shows all of `area`.
    ///
    /// It has a whole number of pixels per cell, or a power of two of cells per pixel.
    ///
    /// ```
    /// use lifeplane::render::{Camera, Zoom};
    /// use lifeplane::{Universe, patterns};
    ///
    /// let life = Universe::from(patterns::gosper_gun()).advanced(1_000_000)?;
    /// let camera = Camera::fit(life.bounds().unwrap_or_default().expanded(2), 640, 480)?;
    /// assert_eq!(camera.zoom(), Zoom::Out(1024));
    /// assert_eq!(life.population_in(camera.area()), life.population());
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`centered`](Self::centered), if the area is empty, or if no zoom shows all of it, as can
    /// happen with a side of one or two pixels.
    #[doc(alias("zoom_to_fit"))]
    pub fn fit(area: Rect, width: usize, height: usize) -> Result<Self> {
        if area.is_empty() {
            return Err(invalid(format!("the window {area} holds no cell")));
        }
        // The centre is a cell, so an even side takes the room of the next odd one.
        let scale = (width as u64 / (area.width() | 1)).min(height as u64 / (area.height() | 1));
        let zoomed_in = u32::try_from(scale.max(1)).map(Zoom::In);
        let zoomed_out = (1..u64::BITS).map(|level| Zoom::Out(1 << level));
        for zoom in zoomed_in.into_iter().chain(zoomed_out) {
            let camera = Self::centered(area.center(), width, height, zoom)?;
            let corners = [area.top_left(), area.bottom_right()];
            if corners.iter().all(|&cell| camera.pixel_at(cell).is_some()) {
                return Ok(camera);
            }
        }
        Err(invalid(format!(
            "{area} does not fit in {width}×{height} pixels at any zoom"
        )))
    }

    /// How large the cells are drawn. One pixel for each cell is `Zoom::In(1)`.
    pub fn zoom(self) -> Zoom {
        match self.viewport.side {
            1 => Zoom::In(self.scale as u32),
            side => Zoom::Out(side),
        }
    }

    /// The cells in view, counting those at the sides that show only in part. Cells beyond ±2^62 are
    /// left out.
    ///
    /// Pass it to [`Universe::cells_in`](crate::Universe::cells_in) to draw your own sprites.
    pub fn area(self) -> Rect {
        self.viewport.area().unwrap_or_default()
    }

    /// The cell under the pixel in column `x` and row `y`. Zoomed out, that is the top-left one of the
    /// pixel's cells.
    ///
    /// It is `None` if the pixel is off the screen, or the cell beyond ±2^62.
    #[doc(alias("screen_to_world", "pick", "mouse"))]
    pub fn cell_at(self, x: usize, y: usize) -> Option<Point> {
        let square = |pixel: usize, hidden: usize, pixels: usize| {
            (pixel < pixels).then(|| (pixel + hidden) / self.scale)
        };
        let column = square(x, self.hidden.0, self.size.0)?;
        (self.viewport).cell_at(column, square(y, self.hidden.1, self.size.1)?)
    }

    /// The column and row of the top-left pixel that shows a cell, if any does.
    #[doc(alias("world_to_screen"))]
    pub fn pixel_at(self, cell: impl Into<Point>) -> Option<(usize, usize)> {
        let (column, row) = self.viewport.pixel_at(cell)?;
        Some((
            column
                .saturating_mul(self.scale)
                .saturating_sub(self.hidden.0),
            row.saturating_mul(self.scale).saturating_sub(self.hidden.1),
        ))
    }

    /// Whether the last column and row of each square's pixels are a line.
    pub(super) fn has_lines(self) -> bool {
        self.scale >= MIN_LINED_SCALE
    }
}

pub(super) fn check_scale(pixels_per_cell: u32) -> Result<u32> {
    match pixels_per_cell {
        0 => Err(invalid("a cell must cover at least one pixel")),
        scale => Ok(scale),
    }
}
