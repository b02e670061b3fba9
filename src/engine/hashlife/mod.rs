//! HashLife: the quadtree, with the future of each node memoised.

mod base;
mod recursion;
mod step;

use std::ops::ControlFlow;

use super::{Run, Simulator, Tally, Words, tally_patches};
use crate::error::{ErrorKind, Result};
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Stroke, Supply, Visitor};
use crate::quadtree::{LEAF_LEVEL, Quadtree};
use step::{LEAF_EXPONENT, Outcome};

#[derive(Clone)]
pub(crate) struct HashLife {
    tree: Quadtree,
    /// The next step is of at most 2^max_exponent generations. It grows while steps fit in memory.
    max_exponent: u32,
}

impl HashLife {
    pub fn new(tree: Quadtree) -> Self {
        Self {
            tree,
            max_exponent: LEAF_EXPONENT,
        }
    }

    pub fn tree(&self) -> &Quadtree {
        &self.tree
    }

    pub fn tree_mut(&mut self) -> &mut Quadtree {
        &mut self.tree
    }

    /// The generations of the next step. A step is a power of two, and what remains is a sum of
    /// those. Its lowest goes first, so that the rest divides by any step length up to the next.
    ///
    /// Under a rule that alternates, the longer steps must all start from even generations, since
    /// their results are kept under one key.
    pub fn next_step(&self, run: &Run<'_, '_>) -> u128 {
        let remaining = match run.remaining {
            _ if run.kernel_now().is_odd() => 1,
            remaining @ 2.. if run.kernel.alternates() => remaining & !1,
            remaining => remaining,
        };
        1 << remaining.trailing_zeros().min(self.max_exponent)
    }

    /// Keeps the next step to so many generations. Later ones grow from there.
    pub fn shorten_steps(&mut self, longest: u128) {
        self.max_exponent = self.max_exponent.min(longest.ilog2());
    }

    /// Takes one step of the longest length that suits, or part of one if the run pauses.
    pub fn step(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let mut exponent = self.next_step(run).ilog2();
        loop {
            match step::step(&mut self.tree, exponent, run) {
                Ok(Outcome::Paused) => return Ok(()),
                Ok(Outcome::Done { collections }) => {
                    run.completed(1 << exponent);
                    // A step that collects often repeats work, so the next one is shorter.
                    self.max_exponent = match collections {
                        0 => self.max_exponent.max(exponent + 1),
                        1 | 2 => self.max_exponent,
                        _ => exponent.saturating_sub(1).max(LEAF_EXPONENT),
                    };
                    return Ok(());
                }
                Err(error) => {
                    // A shorter step needs less memory, and gets closer to the end of the plane.
                    let shortest = match error.kind() {
                        ErrorKind::OutOfMemory => LEAF_EXPONENT,
                        ErrorKind::OutOfRange => 0,
                        _ => exponent,
                    };
                    if exponent <= shortest {
                        return Err(error);
                    }
                    exponent -= 1;
                    self.max_exponent = exponent;
                }
            }
        }
    }
}

impl Simulator for HashLife {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        self.tree.write(stroke, patches, budget)
    }

    fn contains(&self, cell: Point) -> bool {
        self.tree.contains(cell)
    }

    fn population(&self) -> u128 {
        self.tree.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree.bounds()
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.tree.for_each_patch(area, visit)
    }

    fn words(&self) -> Words<'_> {
        Box::new(self.tree.words())
    }

    fn tally(&self, area: Rect, tally: &mut dyn Tally) {
        match tally.block_level() {
            ..LEAF_LEVEL => tally_patches(&|visit| self.for_each_patch(area, visit), tally),
            level => (self.tree).for_each_count(area, level, &mut |corner, count| {
                tally.add_block(corner, level, count)
            }),
        }
    }

    fn memory_used(&self) -> usize {
        self.tree.table.memory_used()
    }

    fn forget_rule(&mut self, _: Budget) -> Result<()> {
        self.tree.table.forget_results();
        self.max_exponent = LEAF_EXPONENT;
        Ok(())
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        while run.should_go_on() {
            self.step(run)?;
        }
        Ok(())
    }
}
