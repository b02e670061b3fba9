//! HashLife: the quadtree, with the future of each node memoised.

mod base;
mod length;
mod recursion;
mod step;
#[cfg(feature = "big")]
mod tall;

use std::ops::ControlFlow;

use super::{Run, Simulator, Tally, Words, tally_patches};
use crate::error::{ErrorKind, Result};
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Stroke, Supply, Visitor};
use crate::quadtree::{LEAF_LEVEL, Quadtree};
use length::Length;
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

    /// The generations of the next step. What is left over from a whole number of the longest steps goes
    /// first, so that the rest can double.
    ///
    /// Under a rule that alternates, steps of more than one must all be even and start from even
    /// generations, since their results are kept under one key.
    pub fn next_step(&self, run: &Run<'_, '_>) -> u128 {
        let remaining = match run.remaining {
            _ if run.kernel_now().is_odd() => 1,
            remaining @ 2.. if run.kernel.alternates() => remaining & !1,
            remaining => remaining,
        };
        let below_longest = u128::MAX.unbounded_shr(u128::BITS.saturating_sub(self.max_exponent));
        Length::within(((remaining - 1) & below_longest) + 1).generations()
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
        if let Some(length) = self.step_between(0, Length::within(self.next_step(run)), run)? {
            run.completed(length.generations());
        }
        Ok(())
    }

    /// Takes a step of this length, or if that fails one of at least 2^`least` generations. Gives the one
    /// that it took, unless the run paused, and leaves it to the caller to count the generations.
    fn step_between(
        &mut self,
        least: u32,
        mut length: Length,
        run: &mut Run<'_, '_>,
    ) -> Result<Option<Length>> {
        loop {
            let exponent = length.rounded_up();
            match step::step(&mut self.tree, length, run) {
                Ok(Outcome::Paused) => return Ok(None),
                Ok(Outcome::Done { collections }) => {
                    // A step that collects often repeats work, so the next one is shorter.
                    self.max_exponent = match collections {
                        0 => self.max_exponent.max(exponent + 1),
                        1 | 2 => self.max_exponent,
                        _ => exponent.saturating_sub(1).max(LEAF_EXPONENT),
                    };
                    return Ok(Some(length));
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
                    self.max_exponent = exponent - 1;
                    length = Length::power_of_two(exponent - 1);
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
