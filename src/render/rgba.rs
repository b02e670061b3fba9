//! Drawing into the caller's pixel buffer.

use std::ops::{ControlFlow, Range};

use super::theme::{FULL, Rgb};
use super::{Camera, Theme, invalid};
use crate::error::Result;
use crate::universe::Universe;

type Rgba = [u8; 4];

fn opaque([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, u8::MAX]
}

impl Camera {
    /// Draws the view into `rgba`, which has four bytes for each pixel, row by row from the top: red,
    /// green, blue and an alpha of 255. Every byte is overwritten.
    ///
    /// From 5 pixels per cell there are lines between the cells. Zoomed out, a pixel's shade shows the
    /// density of its cells, and a single live cell is always visible.
    ///
    /// For a window that takes a `u32` for each pixel, convert each four bytes with
    /// `u32::from_be_bytes([0, red, green, blue])`. For your own colours, see
    /// [`area`](Self::area) and [`Viewport::read_densities`](super::Viewport::read_densities).
    ///
    /// # Errors
    /// If `rgba` does not hold `width * height * 4` bytes.
    #[doc(alias("render", "rgba", "framebuffer", "blit", "paint"))]
    pub fn draw(self, universe: &Universe, theme: Theme, rgba: &mut [u8]) -> Result<()> {
        let (width, height) = self.size;
        if rgba.len() != 4 * width * height {
            return Err(invalid(format!(
                "a buffer of {} bytes does not match {width}×{height} pixels, which take {}",
                rgba.len(),
                4 * width * height
            )));
        }
        let pixels = rgba.as_chunks_mut().0;
        if self.viewport.side > 1 {
            self.draw_densities(universe, theme, pixels);
        } else {
            self.draw_ground(theme, pixels);
            self.draw_cells(universe, opaque(theme.shade_color(FULL)), pixels);
        }
        Ok(())
    }

    /// The columns of pixels in a column of squares, or the same for rows, less the line.
    fn span(self, square: usize, hidden: usize, pixels: usize) -> Range<usize> {
        let (start, scale) = (square as u64 * self.scale as u64, self.scale as u64);
        let clip = |at: u64| at.saturating_sub(hidden as u64).min(pixels as u64) as usize;
        clip(start)..clip(start + scale - u64::from(self.has_lines()))
    }

    fn draw_ground(self, theme: Theme, pixels: &mut [Rgba]) {
        let (background, line) = (opaque(theme.background()), opaque(theme.line()));
        let is_line = |pixel: usize| self.has_lines() && (pixel + 1).is_multiple_of(self.scale);
        let (width, (left, top)) = (self.size.0, self.hidden);
        for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
            row.fill(if is_line(top + y) { line } else { background });
            if self.has_lines() {
                let lines = row
                    .iter_mut()
                    .skip(self.scale - 1 - left)
                    .step_by(self.scale);
                lines.for_each(|pixel| *pixel = line);
            }
        }
    }

    fn draw_cells(self, universe: &Universe, color: Rgba, pixels: &mut [Rgba]) {
        let Some(area) = self.viewport.area() else {
            return;
        };
        let (width, height) = self.size;
        let _ = universe.for_each_patch(area, |patch| {
            for cell in patch.cells().filter(|&cell| area.contains(cell)) {
                let [x, y] = cell.wide();
                let (column, row) = (x - self.viewport.left, y - self.viewport.top);
                let across = self.span(column as usize, self.hidden.0, width);
                for y in self.span(row as usize, self.hidden.1, height) {
                    pixels[y * width..][across.clone()].fill(color);
                }
            }
            ControlFlow::Continue(())
        });
    }

    /// Each pixel's four bytes first hold the count of its cells as an `f32`, which saves a buffer
    /// twice the size of the frame.
    fn draw_densities(self, universe: &Universe, theme: Theme, pixels: &mut [Rgba]) {
        pixels.fill([0; 4]);
        self.viewport.count(universe, |index, cells| {
            pixels[index] = (f32::from_ne_bytes(pixels[index]) + cells as f32).to_ne_bytes();
        });
        let view = self.viewport;
        let color = |cells: f32| opaque(theme.color(view.density(cells.into()), view.side));
        // A colour takes two logarithms, so those of small counts are worked out once.
        let kept: [Rgba; 256] = std::array::from_fn(|cells| color(cells as f32));
        for pixel in pixels {
            let cells = f32::from_ne_bytes(*pixel);
            let whole = cells as u8;
            *pixel = match cells {
                0.0 => kept[0],
                _ if cells == f32::from(whole) => kept[usize::from(whole)],
                _ => color(cells),
            };
        }
    }
}
