//! The limits on pictures.

use crate::error::Result;
use crate::limits::check;

/// The most pixels in a picture or a [`Viewport`](super::Viewport): 2^25, which holds 8K video.
pub const MAX_PIXELS: u64 = 1 << 25;

/// The most pixels along one side of a picture or a viewport: 65,535, as in a GIF.
pub const MAX_SIDE: u64 = u16::MAX as u64;

/// The most frames in an animation: 10,000.
pub const MAX_FRAMES: u64 = 10_000;

/// The most pixels in all the frames of an animation together: 2^32.
pub const MAX_ANIMATION_PIXELS: u64 = 1 << 32;

/// The most samples that are recorded for a plot: 2^22.
pub const MAX_PLOT_SAMPLES: u64 = 1 << 22;

/// The width and height, if a picture may have them.
pub(super) fn check_size(width: u128, height: u128) -> Result<(usize, usize)> {
    if width == 0 || height == 0 {
        return Err(super::invalid(format!(
            "a picture of {width}×{height} pixels would be empty"
        )));
    }
    check(width.max(height), MAX_SIDE, "pixels along a picture's side")?;
    check(width * height, MAX_PIXELS, "pixels in a picture")?;
    Ok((width as usize, height as usize))
}
