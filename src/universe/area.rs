//! Listing and counting the live cells of a rectangle.

use super::{Cells, Universe};
use crate::engine::{Engine, Storage, Tally};
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::Patch;

impl Universe {
    /// The live cells of `area`, in no particular order, each at its place on the plane.
    ///
    /// They are found as they are asked for, so a small area of a huge pattern is quick, and so is
    /// a huge area of a small one.
    ///
    /// ```
    /// use lifeplane::{Rect, Universe, patterns};
    ///
    /// let gun = Universe::from(patterns::gosper_gun()).advanced(30 << 40)?;
    /// let screen = Rect::new(0, 0, 36, 9);
    /// for cell in gun.cells_in(screen) {
    ///     println!("draw a square at {}", cell - screen.top_left());
    /// }
    /// assert_eq!(gun.population_in(screen), 36);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    #[doc(alias("cells_in_rect", "visible_cells", "iter_region"))]
    pub fn cells_in(&self, area: Rect) -> Cells<'_> {
        let cropped = move |(start, word): (Point, u64)| {
            let (Point { x, y }, rows) = (start, &[word]);
            (start, crop(Patch { x, y, rows }, area).sum())
        };
        if let Some(tree) = self.cells.own_tree() {
            return Cells::new(Box::new(tree.words_in(area).map(cropped)));
        }
        // Flat engines are read by the area or by the pattern, whichever is smaller.
        let is_small = |area: &Rect| Storage::listed_size_of(*area) < self.cells.listed_size();
        Cells::new(match area.intersection(Rect::PLANE).filter(is_small) {
            Some(area) if self.active_engine() != Engine::Set => {
                Box::new(self.words_of_squares(area).map(cropped))
            }
            _ => Box::new(self.simulator().words().map(cropped)),
        })
    }

    /// The number of live cells in `area`.
    ///
    /// The cells are not listed, so it is quick even where there are trillions.
    #[doc(alias("count_in", "population_in_rect"))]
    pub fn population_in(&self, area: Rect) -> u128 {
        match &self.cells {
            Storage::HashLife(cells) => cells.tree().population_in(area),
            // Only a set may have cells off the plane.
            Storage::Set(_) => self.cells_in(area).count() as u128,
            _ => area.intersection(Rect::PLANE).map_or(0, |area| {
                let mut pixel = OnePixel { area, count: 0 };
                self.tally(area, &mut pixel);
                pixel.count
            }),
        }
    }

    /// The rows of the 64×64 squares that cover an area of the plane.
    fn words_of_squares(&self, area: Rect) -> impl Iterator<Item = (Point, u64)> + Send + Sync {
        let (first, last) = (area.top_left(), area.bottom_right());
        let row_of_squares = move |y| (first.x..=last.x).step_by(64).map(move |x| (x, y));
        let corners = (first.y..=last.y).step_by(64).flat_map(row_of_squares);
        corners.flat_map(move |(x, y)| {
            let mut rows = [0; 64];
            self.cells.read_strip(Point::new(x, y), &mut rows);
            let live = (y..).zip(rows).filter(|&(_, row)| row != 0);
            live.map(move |(y, row)| (Point::new(x, y), row))
        })
    }
}

/// The rows of a patch that meet `area`, without the cells outside it.
fn crop(patch: Patch<'_>, area: Rect) -> impl Iterator<Item = u64> {
    let columns = patch.columns_in(area);
    (patch.rows[patch.rows_in(area)].iter()).map(move |row| row & columns)
}

/// Counts an area of a flat engine as one pixel, so that a stream of ships within it is added whole.
struct OnePixel {
    area: Rect,
    count: u128,
}

impl Tally for OnePixel {
    fn add_patch(&mut self, patch: Patch<'_>) {
        self.count += u128::from(crop(patch, self.area).map(u64::count_ones).sum::<u32>());
    }

    fn add_block(&mut self, _: [i128; 2], _: u32, count: u128) {
        self.count += count;
    }

    fn block_level(&self) -> u32 {
        0
    }

    fn is_within_a_pixel(&self, area: Rect) -> bool {
        self.area.covers(area)
    }
}
