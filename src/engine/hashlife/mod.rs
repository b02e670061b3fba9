//! HashLife: the quadtree, with the future of each node memoised.

mod base;
mod recursion;
mod step;
#[cfg(feature = "big")]
mod tall;

use std::num::NonZero;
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

    /// The generations of the next step.
    pub fn next_step(&self, run: &Run<'_, '_>) -> u128 {
        let lowest_bit =
            |skipped: u32| NonZero::new(run.remaining >> skipped).map(|n| n.trailing_zeros());
        1 << lowest_exponent(run, lowest_bit).min(self.max_exponent)
    }

    pub fn forget_results(&mut self) {
        self.tree.table.forget_results();
        self.max_exponent = LEAF_EXPONENT;
    }

    /// Keeps the next step to so many generations. Later ones grow from there.
    pub fn shorten_steps(&mut self, longest: u128) {
        self.max_exponent = self.max_exponent.min(longest.ilog2());
    }

    /// Takes one step of the longest length that suits, or part of one if the run pauses.
    pub fn step(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        if let Some(exponent) = self.step_between(0, self.next_step(run).ilog2(), run)? {
            run.completed(1 << exponent);
        }
        Ok(())
    }

    /// Takes a step of 2^`longest` generations, or if that fails one of at least 2^`least`. Gives its
    /// exponent, unless the run paused, and leaves it to the caller to count the generations.
    fn step_between(
        &mut self,
        least: u32,
        longest: u32,
        run: &mut Run<'_, '_>,
    ) -> Result<Option<u32>> {
        let mut exponent = longest;
        loop {
            match step::step(&mut self.tree, exponent, run) {
                Ok(Outcome::Paused) => return Ok(None),
                Ok(Outcome::Done { collections }) => {
                    // A step that collects often repeats work, so the next one is shorter.
                    self.max_exponent = match collections {
                        0 => self.max_exponent.max(exponent + 1),
                        1 | 2 => self.max_exponent,
                        _ => exponent.saturating_sub(1).max(LEAF_EXPONENT),
                    };
                    return Ok(Some(exponent));
                }
                Err(error) => {
                    // A shorter step needs less memory, and gets closer to the end of the plane.
                    let shortest = match error.kind() {
                        ErrorKind::OutOfMemory => LEAF_EXPONENT.max(least),
                        ErrorKind::OutOfRange => least,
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

/// A step is a power of two, and what remains is a sum of those. Its lowest goes first, so that
/// the rest divides by any step length up to the next. `lowest_bit` finds that in what remains
/// after a shift to the right, unless nothing does.
///
/// Under a rule that alternates, the longer steps must all start from even generations, since
/// their results are kept under one key.
fn lowest_exponent(run: &Run<'_, '_>, lowest_bit: impl FnOnce(u32) -> Option<u32>) -> u32 {
    if run.kernel_now().is_odd() {
        return 0;
    }
    let skipped = u32::from(run.kernel.alternates());
    lowest_bit(skipped).map_or(0, |bit| bit + skipped)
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
        self.forget_results();
        Ok(())
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        while run.should_go_on() {
            self.step(run)?;
        }
        Ok(())
    }
}
