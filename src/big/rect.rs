//! Rectangles of any size, anywhere.

use std::fmt;

use num_bigint::{BigInt, BigUint};

use crate::plane::geometry::Rect;
use crate::quadtree::Position;

/// A [`Rect`] of big integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BigRect {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl BigRect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub fn new(
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        width: impl Into<BigUint>,
        height: impl Into<BigUint>,
    ) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
            width: width.into(),
            height: height.into(),
        }
    }

    /// Its first cell, and the one just past its last.
    pub(super) fn ends(&self) -> [Position; 2] {
        let past = |start: &BigInt, length: &BigUint| start + BigInt::from(length.clone());
        [
            [self.x.clone(), self.y.clone()],
            [past(&self.x, &self.width), past(&self.y, &self.height)],
        ]
    }

    /// The same rectangle, if its numbers fit.
    pub(super) fn narrow(&self) -> Option<Rect> {
        let [x, y] = [&self.x, &self.y].map(|at| at.try_into().ok());
        let [width, height] = [&self.width, &self.height].map(|length| length.try_into().ok());
        Some(Rect::new(x?, y?, width?, height?))
    }

    /// The part of it that lies on the plane of ±2^62.
    pub(super) fn on_plane(&self) -> Rect {
        let (least, past) = (Rect::PLANE.top_left().x, Rect::PLANE.bottom_right().x + 1);
        let clamped = |at: BigInt| match i64::try_from(&at) {
            Ok(at) => at.clamp(least, past),
            Err(_) if at < BigInt::ZERO => least,
            Err(_) => past,
        };
        let [[left, top], [right, bottom]] = self.ends().map(|end| end.map(clamped));
        Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
    }
}

impl From<Rect> for BigRect {
    fn from(area: Rect) -> Self {
        let corner = area.top_left();
        Self::new(corner.x, corner.y, area.width(), area.height())
    }
}

impl fmt::Display for BigRect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            x,
            y,
            width,
            height,
        } = self;
        write!(f, "{width}×{height} at ({x}, {y})")
    }
}
