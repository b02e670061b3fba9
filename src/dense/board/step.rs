//! Stepping a board, through overlapping windows of the kernel.
//!
//! A pass takes the whole board up to [`PASS`] generations on, into a second board. Each window
//! loses a margin of one cell a generation, and the cores that are left tile the board.

use super::Board;
use super::bits::low_bits;
use crate::costs;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Point;
use crate::kernel::{Backend, Kernel};
use crate::patch::Patch;
use crate::progress::Work;
use crate::rule::{Edges, Rule};

const SIDE: usize = 64;

/// The most generations in one pass.
const PASS: usize = 8;

/// About a millisecond of work.
const WINDOWS_BETWEEN_REPORTS: usize = 2048;

impl Board {
    /// Advances one generation of Life, B3/S23.
    ///
    /// # Errors
    /// If the memory for a second copy of the cells cannot be had. The board is then unchanged.
    pub fn step(&mut self) -> Result<()> {
        self.step_under(&Rule::LIFE)
    }

    /// Advances one generation of any rule.
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    pub fn step_under(&mut self, rule: &Rule) -> Result<()> {
        self.advance(rule, 1)
    }

    /// Advances any number of generations of any rule, several times faster than as many steps.
    ///
    /// # Errors
    /// If the rule names a finite grid of another size or with other edges, and as
    /// [`step`](Self::step). The board is then unchanged.
    pub fn advance(&mut self, rule: &Rule, generations: u128) -> Result<()> {
        if let Some(grid) = rule.grid() {
            let theirs = (grid.rect().width(), grid.rect().height(), grid.edges());
            let ours = (self.width, self.height, self.edges);
            if theirs != ours {
                let describe = |(width, height, edges)| format!("{width}×{height} ({edges:?})");
                let (theirs, ours) = (describe(theirs), describe(ours));
                let message = format!("the rule names a grid of {theirs}, but the board is {ours}");
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
        }
        self.run(&Kernel::new(rule, Backend::detect()), generations, |_| {
            Ok(())
        })
    }

    /// About the work that [`run`](Self::run) does between two reports.
    pub(crate) fn work_between_reports(&self, kernel: &Kernel) -> Work {
        let core = (SIDE - 2 * PASS) as u64;
        let windows = self.width.div_ceil(core) * self.height.div_ceil(core);
        windows.min(WINDOWS_BETWEEN_REPORTS as u64)
            * (PASS as Work * kernel.cost() + costs::BOARD_COPY)
    }

    /// Advances, and gives `report` the generations completed since its last call: after every
    /// pass, and 0 now and then within a long one. If that fails, the board is whole at the sum of
    /// the numbers given.
    pub(crate) fn run(
        &mut self,
        kernel: &Kernel,
        generations: u128,
        mut report: impl FnMut(u128) -> Result<()>,
    ) -> Result<()> {
        if generations == 0 || self.is_empty() {
            return report(generations);
        }
        let mut next = Self::new(self.width, self.height)?;
        let mut remaining = generations;
        while remaining > 0 {
            let length = remaining.min(PASS as u128);
            self.pass(kernel, length as usize, &mut next, || report(0))?;
            // A board that one pass leaves as it was is also left so by every later one.
            let repeats = self.bits == next.bits;
            let done = if repeats {
                remaining / length * length
            } else {
                length
            };
            std::mem::swap(&mut self.bits, &mut next.bits);
            next.clear();
            remaining -= done;
            report(done)?;
        }
        Ok(())
    }

    /// Writes the board as it is `generations` later into `next`, which is empty.
    fn pass(
        &self,
        kernel: &Kernel,
        generations: usize,
        next: &mut Self,
        mut report: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        let (margin, core) = (generations as i64, SIDE - 2 * generations);
        let core_columns = low_bits(core as u64) << generations;
        let starts = |length: u64| (0..length as i64).step_by(core);
        let cores = starts(self.height).flat_map(|y| starts(self.width).map(move |x| (x, y)));
        let mut window = [0; SIDE];
        for (count, (x, y)) in (1..).zip(cores) {
            if count % WINDOWS_BETWEEN_REPORTS == 0 {
                report()?;
            }
            if self.step_window(
                kernel,
                generations,
                (x - margin, y - margin).into(),
                &mut window,
            ) {
                let rows = &mut window[generations..][..core];
                rows.iter_mut().for_each(|row| *row &= core_columns);
                let x = x - margin;
                next.add_patch(Point::default(), Patch { x, y, rows });
            }
        }
        Ok(())
    }

    /// Fills `window` from `corner` and advances it. Tells whether it held any live cell.
    fn step_window(
        &self,
        kernel: &Kernel,
        generations: usize,
        corner: Point,
        window: &mut [u64; SIDE],
    ) -> bool {
        let Some(overlap) = self.overlap(corner, SIDE) else {
            return false;
        };
        let is_inside = overlap.rows.len() == SIDE && overlap.columns == u64::MAX;
        let shift = match self.edges {
            _ if is_inside => None,
            Edges::Dead => None,
            Edges::Wrap => Some((0, 0)),
            Edges::WrapShiftedX(shift) => Some((shift % self.width as i64, 0)),
            Edges::WrapShiftedY(shift) => Some((0, shift % self.height as i64)),
        };
        match shift {
            Some(shift) => self.read_torus(corner, shift.into(), window),
            None => self.read(corner, window),
        }
        if window.iter().fold(0, |all, row| all | row) == 0 {
            return false;
        }
        if is_inside || shift.is_some() {
            kernel.advance(window, generations as u32);
            return true;
        }
        // Whatever is born beyond a dead edge must go before it can act.
        for _ in 0..generations {
            kernel.advance(window, 1);
            window[..overlap.rows.start].fill(0);
            window[overlap.rows.end..].fill(0);
            window.iter_mut().for_each(|row| *row &= overlap.columns);
        }
        true
    }

    /// Fills `window` from the plane tiled with copies of the board. Each copy downwards starts
    /// `shift.x` columns further on, and each copy to the right `shift.y` rows. One of them is 0.
    fn read_torus(&self, corner: Point, shift: Point, window: &mut [u64; SIDE]) {
        let (width, height) = (self.width as i64, self.height as i64);
        window.fill(0);
        let mut top = 0;
        while top < SIDE {
            // A band of rows within one row of copies, cut further wherever one of its pieces ends.
            let y = corner.y + top as i64;
            let (mut left, mut bottom) = (0, SIDE);
            while left < SIDE as i64 {
                let x = corner.x + left + y.div_euclid(height) * shift.x;
                let row = (y + x.div_euclid(width) * shift.y).rem_euclid(height);
                let column = x.rem_euclid(width);
                let mask = low_bits((width - column) as u64);
                bottom = top + (height - row).min((bottom - top) as i64) as usize;
                for (row, word) in (row..).zip(&mut window[top..bottom]) {
                    *word |=
                        (self.bits.read(row as u64 * self.width + column as u64) & mask) << left;
                }
                left += width - column;
            }
            top = bottom;
        }
    }
}
