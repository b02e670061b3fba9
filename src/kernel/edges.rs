//! Stepping a window that reaches over the edges of a finite grid.

use super::Kernel;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::Patch;
use crate::rule::{Edges, Surface};

/// A window of a finite grid.
pub(crate) struct EdgeWindow<'a> {
    pub surface: Surface,
    pub corner: Point,
    /// The cells that lie on the grid. The others are dead, before and after a step.
    pub rows: &'a mut [u64; 64],
}

impl EdgeWindow<'_> {
    /// Advances from `generation`. Across a twisted edge, more than one generation is right only if
    /// no live cell is that near the edges.
    ///
    /// `read` adds to some rows the cells of a rectangle of the grid, with its left side at a column.
    pub fn advance(
        mut self,
        kernel: &Kernel,
        generation: u128,
        generations: u32,
        mut read: impl FnMut(Rect, u32, &mut [u64]),
    ) {
        let Point { x, y } = self.corner;
        let area = Rect::new(x, y, 64, 64);
        (self.surface).for_each_beyond(area, generations, |from, to| {
            let rows = &mut self.rows[(to.y - y) as usize..][..from.height() as usize];
            read(from, (to.x - x) as u32, rows);
        });
        // Whatever is born beyond a dead edge must go before it can act.
        let length = match self.surface.edges {
            Edges::Dead => 1,
            _ => generations,
        };
        for done in (0..generations).step_by(length as usize) {
            let kernel = kernel.starting_at(generation + u128::from(done));
            kernel.advance(self.rows, length);
            self.crop();
        }
    }

    fn crop(&mut self) {
        let (Point { x, y }, area) = (self.corner, self.surface.area());
        let patch = Patch {
            x,
            y,
            rows: self.rows,
        };
        let (rows, columns) = (patch.rows_in(area), patch.columns_in(area));
        self.rows[..rows.start].fill(0);
        self.rows[rows.end..].fill(0);
        if columns != u64::MAX {
            self.rows.iter_mut().for_each(|row| *row &= columns);
        }
    }
}
