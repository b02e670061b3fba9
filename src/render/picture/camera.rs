//! Which cells a picture shows, and how large.

use crate::error::Result;
use crate::plane::geometry::Rect;
use crate::render::camera::check_scale;
use crate::render::{Camera, Viewport, Zoom, check_size};

/// Unless a zoom is given, a cell is at most this many pixels wide.
const DEFAULT_MAX_SCALE: u32 = 24;

impl Camera {
    /// Without a zoom, it fits in `default_size`.
    pub(super) fn framing(
        area: Rect,
        zoom: Option<Zoom>,
        default_size: (u32, u32),
    ) -> Result<Self> {
        let (viewport, scale) = match zoom {
            Some(Zoom::In(scale)) => (Viewport::new(area, 1)?, check_scale(scale)?),
            Some(Zoom::Out(side)) => (Viewport::new(area, side)?, 1),
            Some(Zoom::Fit(width, height)) => fit(area, (width, height), u32::MAX)?,
            None => fit(area, default_size, DEFAULT_MAX_SCALE)?,
        };
        let pixels = |squares: usize| squares as u128 * u128::from(scale);
        Ok(Self {
            viewport,
            scale: scale as usize,
            hidden: (0, 0),
            size: check_size(pixels(viewport.width), pixels(viewport.height))?,
        })
    }

    /// The camera moved by `part / whole` of `(dx, dy)` cells, to the nearest pixel.
    pub(super) fn moved(self, (dx, dy): (i64, i64), part: i128, whole: i128) -> Self {
        let scale = self.scale as i128;
        let [x, y] = [dx, dy].map(|cells| (i128::from(cells) * scale * part).div_euclid(whole));
        let hidden = (x.rem_euclid(scale) as usize, y.rem_euclid(scale) as usize);
        let viewport = Viewport {
            left: self.viewport.left + x.div_euclid(scale),
            top: self.viewport.top + y.div_euclid(scale),
            width: (self.size.0 + hidden.0).div_ceil(self.scale),
            height: (self.size.1 + hidden.1).div_ceil(self.scale),
            side: self.viewport.side,
        };
        Self {
            viewport,
            hidden,
            ..self
        }
    }
}

fn fit(area: Rect, (width, height): (u32, u32), max_scale: u32) -> Result<(Viewport, u32)> {
    let viewport = Viewport::fit(area, width as usize, height as usize)?;
    let scale = (width / viewport.width as u32).min(height / viewport.height as u32);
    let zoomed_out = viewport.side > 1;
    Ok((viewport, if zoomed_out { 1 } else { scale.min(max_scale) }))
}

/// The bounds of a pattern with some room about them.
pub(super) fn with_margin(bounds: Option<Rect>) -> Rect {
    let bounds = bounds.unwrap_or(Rect::new(0, 0, 1, 1));
    bounds.expanded((bounds.width().max(bounds.height()) / 32).max(2))
}
