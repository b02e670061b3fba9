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
    /// Gains the grid's live cells in each new generation.
    pub trace: Option<&'a mut [u64; 64]>,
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
        let is_dead = matches!(self.surface.edges, Edges::Dead);
        let length = match is_dead || self.trace.is_some() {
            true => 1,
            false => generations,
        };
        for done in (0..generations).step_by(length as usize) {
            let kernel = kernel.starting_at(generation + u128::from(done));
            kernel.advance(self.rows, length);
            if is_dead || done + length == generations {
                crop(self.rows, self.corner, self.surface);
            }
            if let Some(trace) = &mut self.trace {
                (trace.iter_mut().zip(&*self.rows)).for_each(|(seen, row)| *seen |= row);
            }
        }
        if let Some(trace) = self.trace {
            crop(trace, self.corner, self.surface);
        }
    }
}

/// Kills the cells of a window that lie off the grid.
fn crop(rows: &mut [u64; 64], Point { x, y }: Point, surface: Surface) {
    let (patch, area) = (Patch { x, y, rows }, surface.area());
    let (inside, columns) = (patch.rows_in(area), patch.columns_in(area));
    rows[..inside.start].fill(0);
    rows[inside.end..].fill(0);
    if columns != u64::MAX {
        rows.iter_mut().for_each(|row| *row &= columns);
    }
}
