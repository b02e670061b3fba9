//! Counting the live cells under each pixel.

use super::invalid;
use super::viewport::{GRID_Y, Viewport};
use crate::engine::Tally;
use crate::error::Result;
use crate::memory;
use crate::plane::geometry::Rect;
use crate::plane::patch::Patch;
use crate::universe::Universe;

/// The live cells under each pixel.
struct Pixels<F> {
    view: Viewport,
    add: F,
}

impl<F: FnMut(usize, f64)> Tally for Pixels<F> {
    fn add_patch(&mut self, patch: Patch<'_>) {
        self.view.add_patch(patch, &mut self.add);
    }

    fn add_block(&mut self, corner: [i128; 2], level: u32, count: u128) {
        self.view.add_block(corner, level, count, &mut self.add);
    }

    fn block_level(&self) -> u32 {
        self.view.piece_level()
    }

    fn is_within_a_pixel(&self, area: Rect) -> bool {
        let Viewport {
            left, top, side, ..
        } = self.view;
        let fits = |offset: i128, length: u64| {
            offset.rem_euclid(side.into()) + i128::from(length) <= side.into()
        };
        let [x, y] = area.top_left().wide();
        fits(x - left, area.width()) && fits(y - top, area.height())
    }
}

impl Viewport {
    /// Writes the live share of each pixel's cells, from 0 to 1, row by row.
    ///
    /// A pixel with a live cell is never 0. The shares are exact, with one exception: under
    /// HashLife, with more than 64 cells per pixel and not a power of two, squares of up to half a
    /// pixel's side are taken as evenly filled.
    ///
    /// # Errors
    /// If `densities` does not hold one number for each pixel.
    pub fn read_densities(self, universe: &Universe, densities: &mut [f64]) -> Result<()> {
        if densities.len() != self.width * self.height {
            return Err(invalid(format!(
                "a buffer of {} numbers does not match {}×{} pixels",
                densities.len(),
                self.width,
                self.height
            )));
        }
        densities.fill(0.0);
        self.measure(universe, densities);
        Ok(())
    }

    pub(super) fn densities(self, universe: &Universe) -> Result<Vec<f64>> {
        let mut densities = memory::filled(0.0, self.width * self.height)?;
        self.measure(universe, &mut densities);
        Ok(densities)
    }

    /// Turns zeros into densities.
    fn measure(self, universe: &Universe, densities: &mut [f64]) {
        self.count(universe, |index, cells| densities[index] += cells);
        for density in densities.iter_mut().filter(|count| **count > 0.0) {
            *density = self.density(*density);
        }
    }

    /// Calls `add` with the index of a pixel and some of its live cells, until all are counted.
    pub(super) fn count(self, universe: &Universe, add: impl FnMut(usize, f64)) {
        if let Some(area) = self.area() {
            universe.tally(area, &mut Pixels { view: self, add });
        }
    }

    /// The density of a pixel with so many live cells.
    pub(super) fn density(self, cells: f64) -> f64 {
        (cells / (self.side as f64).powi(2)).min(1.0)
    }

    /// The level of the largest blocks that either never straddle two pixels or are
    /// at most half a pixel wide.
    fn piece_level(self) -> u32 {
        let aligned = (self.left | (self.top - GRID_Y) | i128::from(self.side)).trailing_zeros();
        aligned.max(self.side.ilog2().saturating_sub(1))
    }

    /// Shares the population of a block among the pixels under it.
    fn add_block(
        self,
        [left, top]: [i128; 2],
        level: u32,
        count: u128,
        add: &mut impl FnMut(usize, f64),
    ) {
        let length = 1 << level;
        let per_cell = count as f64 / (length as f64).powi(2);
        for (row, down) in self.split(top - self.top, length, self.height) {
            for (column, across) in self.split(left - self.left, length, self.width) {
                let cells = (across.end - across.start) as f64 * (down.end - down.start) as f64;
                add(row * self.width + column, per_cell * cells);
            }
        }
    }

    fn add_patch(self, patch: Patch<'_>, add: &mut impl FnMut(usize, f64)) {
        let live = patch.rows.iter().fold(0, |all, row| all | row);
        let (left, top) = (
            i128::from(patch.x) - self.left,
            i128::from(patch.y) - self.top,
        );
        let used = u64::BITS - live.leading_zeros();
        // Splitting takes 128-bit arithmetic, so the rows are split once for all the columns.
        let (mut rows, mut len) = ([(0_u32, 0_u8, 0_u8); 64], 0);
        for (row, words) in self.split(top, patch.rows.len() as u64, self.height) {
            rows[len] = (row as u32, words.start as u8, words.end as u8);
            len += 1;
        }
        for (column, bits) in self.split(left, used.into(), self.width) {
            let mask = u64::MAX >> (64 - (bits.end - bits.start)) << bits.start;
            if live & mask == 0 {
                continue;
            }
            for &(row, start, end) in &rows[..len] {
                let words = &patch.rows[start.into()..end.into()];
                let count: u32 = words.iter().map(|word| (word & mask).count_ones()).sum();
                if count != 0 {
                    add(row as usize * self.width + column, count.into());
                }
            }
        }
    }

    /// Cuts `length` cells, the first `offset` from the viewport's edge, at the borders of
    /// `pixels` pixels. Gives each pixel's index and which of the cells it holds.
    fn split(
        self,
        offset: i128,
        length: u64,
        pixels: usize,
    ) -> impl Iterator<Item = (usize, std::ops::Range<u64>)> {
        let side = i128::from(self.side);
        let first = (offset.max(0) / side).min(pixels as i128) as usize;
        let clip = move |border: usize| (border as i128 * side - offset).clamp(0, length.into());
        (first..pixels)
            .map(move |pixel| (pixel, clip(pixel) as u64..clip(pixel + 1) as u64))
            .take_while(|(_, cells)| !cells.is_empty())
    }
}
