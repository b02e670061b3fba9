//! Stepping a board, through overlapping windows of the kernel.
//!
//! A pass takes the whole board up to [`PASS`] generations on, into a second board. Each window
//! loses a margin of one cell a generation, and the cores that are left tile the board.

use super::Board;
use super::bits::low_bits;
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::{Backend, EdgeWindow, Kernel};
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::Patch;
use crate::rule::{Grid, Rule, Surface};

const SIDE: usize = 64;

/// The most generations in one pass.
const PASS: u128 = 8;

impl Board {
    /// Advances one generation of Life, B3/S23.
    ///
    /// # Errors
    /// If the memory for a second copy of the cells cannot be had, or the board is a
    /// [sphere](crate::rule::Edges::Sphere) and not square. The board is then unchanged.
    #[doc(alias("tick", "next_generation"))]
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
    /// This runs on one thread, and steps every cell. For long runs of large boards, a
    /// [`Universe`](crate::Universe) under a rule with a [`Grid`] is faster.
    ///
    /// # Errors
    /// If the rule names a finite grid of another size or with other edges, if its
    /// [background alternates](Rule#birth-on-0) and the generations are odd, and as
    /// [`step`](Self::step). The board is then unchanged.
    pub fn advance(&mut self, rule: &Rule, generations: u128) -> Result<()> {
        if let Some(grid) = rule.grid() {
            let theirs = (grid.rect().width(), grid.rect().height(), grid.edges());
            let ours = (
                self.width,
                self.height,
                self.edges.reduced(self.width, self.height),
            );
            if theirs != ours {
                let describe = |(width, height, edges)| format!("{width}×{height} ({edges:?})");
                let (theirs, ours) = (describe(theirs), describe(ours));
                let message = format!("the rule names a grid of {theirs}, but the board is {ours}");
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
        }
        if generations % 2 == 1 {
            rule.refuse_alternation("and a board does not know its own: advance an even number")?;
        }
        if generations == 0 || self.is_empty() {
            return Ok(());
        }
        let surface = Grid::new(self.width, self.height, self.edges)?.surface();
        self.run(surface, &Kernel::new(rule, Backend::detect()), generations)
    }

    fn run(&mut self, surface: Surface, kernel: &Kernel, generations: u128) -> Result<()> {
        let longest = if surface.edges.is_twisted() { 1 } else { PASS };
        let (mut next, mut done) = (Self::new(self.width, self.height)?, 0);
        while let remaining @ 1.. = generations - done {
            let length = remaining.min(longest);
            self.pass(surface, (kernel, done), length as usize, &mut next);
            // A board that one pass leaves as it was is also left so by every later one that is alike.
            let repeats = self.bits == next.bits && (length % 2 == 0 || !kernel.alternates());
            done += if repeats {
                remaining / length * length
            } else {
                length
            };
            std::mem::swap(&mut self.bits, &mut next.bits);
            next.clear();
        }
        Ok(())
    }

    /// Writes the board as it is `generations` after `generation` into `next`, which is empty.
    fn pass(
        &self,
        surface: Surface,
        (kernel, generation): (&Kernel, u128),
        generations: usize,
        next: &mut Self,
    ) {
        let (margin, core) = (generations as i64, SIDE - 2 * generations);
        let core_columns = low_bits(core as u64) << generations;
        let starts = |length: u64| (0..length as i64).step_by(core);
        let cores = starts(self.height).flat_map(|y| starts(self.width).map(move |x| (x, y)));
        let rows = &mut [0; SIDE];
        for (x, y) in cores {
            let corner = Point::new(x - margin, y - margin);
            self.read(corner, rows);
            if !self.rect().covers(Rect::new(corner.x, corner.y, 64, 64)) {
                let window = EdgeWindow {
                    surface,
                    corner,
                    rows,
                    trace: None,
                };
                window.advance(
                    kernel,
                    generation,
                    generations as u32,
                    |from, left, rows| {
                        let Point { x, y } = from.top_left();
                        for (y, row) in (y as u64..).zip(rows) {
                            let cells = self.bits.read(y * self.width + x as u64);
                            *row |= (cells & low_bits(from.width())) << left;
                        }
                    },
                );
            } else if rows.iter().fold(0, |all, row| all | row) != 0 {
                kernel
                    .starting_at(generation)
                    .advance(rows, generations as u32);
            } else {
                continue;
            }
            let rows = &mut rows[generations..][..core];
            rows.iter_mut().for_each(|row| *row &= core_columns);
            next.add_patch(
                Point::default(),
                Patch {
                    x: corner.x,
                    y,
                    rows,
                },
            );
        }
    }
}
