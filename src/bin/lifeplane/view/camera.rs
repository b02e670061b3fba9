//! Space in the viewer. A dot is half a character, and so about square.

use std::fmt;

use lifeplane::limits::MAX_COORDINATE;
use lifeplane::render::Viewport;
use lifeplane::{Point, Rect};

/// The zooms, as powers of two of cells per dot.
const LEVELS: std::ops::RangeInclusive<i32> = -2..=62;
/// Fitting stops at one cell to two characters.
const CLOSEST_FIT: i32 = -1;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// The cell in the middle, where the cursor is.
    pub centre: Point,
    level: i32,
    /// The width and height of the screen, in dots.
    pub size: (usize, usize),
}

impl Camera {
    pub fn new(size: (usize, usize)) -> Self {
        Self {
            centre: Point::default(),
            level: CLOSEST_FIT,
            size,
        }
    }

    pub fn dots_per_cell(self) -> usize {
        1 << (-self.level).max(0)
    }

    pub fn cells_per_dot(self) -> u64 {
        1 << self.level.max(0)
    }

    /// Its pixels are squares of [`dots_per_cell`](Self::dots_per_cell). It fails on a screen of no size.
    pub fn viewport(self) -> lifeplane::Result<Viewport> {
        let pixels = |dots: usize| dots.div_ceil(self.dots_per_cell());
        let (width, height) = (pixels(self.size.0), pixels(self.size.1));
        Viewport::centered(self.centre, width, height, self.cells_per_dot())
    }

    pub fn cell_at(self, x: usize, y: usize) -> Option<Point> {
        let scale = self.dots_per_cell();
        self.viewport().ok()?.cell_at(x / scale, y / scale)
    }

    /// Moves by whole pixels of the viewport.
    pub fn pan(&mut self, right: i64, down: i64) {
        let side = self.cells_per_dot() as i64;
        let moved = |from: i64, pixels: i64| {
            (from.saturating_add(pixels.saturating_mul(side)))
                .clamp(-MAX_COORDINATE, MAX_COORDINATE)
        };
        self.centre = Point::new(moved(self.centre.x, right), moved(self.centre.y, down));
    }

    /// An eighth of the screen's height, in pixels of the viewport.
    pub fn pan_pixels(self) -> i64 {
        (self.size.1 / self.dots_per_cell() / 8).max(2) as i64
    }

    pub fn zoom_out(&mut self, levels: i32) {
        self.level = (self.level + levels).clamp(*LEVELS.start(), *LEVELS.end());
    }

    /// Centres on the area, at the closest zoom that shows it all.
    pub fn fit(&mut self, area: Rect) {
        self.level = CLOSEST_FIT;
        self.follow(area);
    }

    /// Centres on the area, and zooms out until it is all in view.
    pub fn follow(&mut self, area: Rect) {
        let corners = [area.top_left(), area.bottom_right()];
        let shows_all = |camera: &Self| {
            let viewport = camera.viewport().ok();
            corners
                .iter()
                .all(|&cell| viewport.is_none_or(|view| view.pixel_at(cell).is_some()))
        };
        let [first, last] = corners;
        self.centre = Point::new(first.x.midpoint(last.x), first.y.midpoint(last.y));
        while self.level < *LEVELS.end() && !shows_all(self) {
            self.level += 1;
        }
    }

    /// Whether the area is in view and near enough to the middle, so that an oscillator or a ship
    /// does not shake the screen.
    pub fn frames(self, area: Rect) -> bool {
        let Ok(view) = self.viewport() else {
            return true;
        };
        let corners = view
            .pixel_at(area.top_left())
            .zip(view.pixel_at(area.bottom_right()));
        corners.is_some_and(|(first, last)| {
            (first.0 + last.0).abs_diff(view.width()) <= view.width() / 4
                && (first.1 + last.1).abs_diff(view.height()) <= view.height() / 4
        })
    }
}

/// The zoom, as dots to cells.
impl fmt::Display for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            ..=10 => write!(f, "{}:{}", self.dots_per_cell(), self.cells_per_dot()),
            level => write!(f, "1:2^{level}"),
        }
    }
}
