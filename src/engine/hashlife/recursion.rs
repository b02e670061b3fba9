//! The HashLife recursion, as one thread runs it.
//!
//! The *result* of a square of level k is its middle, of level k − 1, some generations later:
//! 2^(k−2) for a *full* step, and fewer for a *short* one. It is noted on the square's *holder*:
//! the square itself for a full step, and a record of its own for a short one.
//!
//! Nearly all the time would go on waiting for memory, so the recursion takes a *batch* of squares
//! of one level through each stage together, and asks for all their records before it reads any.
//!
//! Any function here may give up with `None`: the store is full, or the step is to stop. Every
//! result found so far stays noted, so starting again from the root is cheap.
//!
//! Threads share the work without dividing it. All start from the root, and each puts off the
//! squares that another has begun until it has nothing else to do.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::base::BaseCase;
use crate::engine::Work;
use crate::engine::run::UNDER_TEST;
use crate::kernel::Kernel;
use crate::patch::ones;
use crate::quadtree::{Builder, Id, LEAF_LEVEL, Rows, Square};

const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// Enough squares to keep the memory busy, and few enough to leave some to other threads.
const BATCH: usize = if UNDER_TEST { 3 } else { 32 };

const BRANCH_COST: Work = 150;
const LEAF_COST: Work = 60;

/// The work between two calls of `checkpoint`.
const CHECKPOINT_INTERVAL: Work = if UNDER_TEST { 1_000 } else { 20_000 };

pub(super) struct Recursion<'a> {
    builder: Builder<'a>,
    kernel: &'a Kernel,
    /// The step is of 2^exponent generations.
    exponent: u32,
    /// Set by whichever thread stops first. `None` for a thread that is alone.
    stop: Option<&'a AtomicBool>,
    /// Hears of work done, and tells whether to go on.
    checkpoint: &'a mut dyn FnMut(Work) -> bool,
    unreported: Work,
    /// The squares in use at every level. After giving up, a collection has to keep them.
    stack: Vec<Id>,
}

/// What a thread has to show for its work.
pub(super) struct Report {
    /// The new root, unless the thread gave up.
    pub root: Option<Square>,
    pub in_use: Vec<Id>,
    pub unreported: Work,
}

impl<'a> Recursion<'a> {
    pub fn new(
        builder: Builder<'a>,
        kernel: &'a Kernel,
        exponent: u32,
        stop: Option<&'a AtomicBool>,
        checkpoint: &'a mut dyn FnMut(Work) -> bool,
    ) -> Self {
        Self {
            builder,
            kernel,
            exponent,
            stop,
            checkpoint,
            unreported: 0,
            stack: Vec::with_capacity(256),
        }
    }

    /// Steps a whole tree.
    pub fn step(mut self, root: Square) -> Report {
        let root = self.stepped(root);
        if let Some(stop) = self.stop {
            stop.store(true, Relaxed);
        }
        Report {
            root,
            in_use: self.stack,
            unreported: self.unreported,
        }
    }

    fn stepped(&mut self, mut root: Square) -> Option<Square> {
        // With the cells in its middle quarter and a step of at most an eighth of its side, not
        // even light can leave the root's result.
        let level = (root.level + 2).max(self.exponent + 3);
        while root.level < level {
            root = self.builder.padded(root)?;
        }
        self.stack.push(root.id);
        self.resolve(0, level)?;
        let id = self.builder.result(self.stack[0]);
        self.builder.trimmed(Square {
            id,
            level: level - 1,
        })
    }

    fn is_short(&self, level: u32) -> bool {
        level > self.exponent + 2
    }

    /// Replaces the squares from `start` to the top of the stack with their holders, and sees to
    /// it that each has a result.
    fn resolve(&mut self, start: usize, level: u32) -> Option<()> {
        let end = self.stack.len();
        if self.is_short(level) {
            for &square in &self.stack[start..] {
                self.builder.request_short_step(square, self.exponent);
            }
            self.builder.collect_branches(&mut self.stack)?;
            self.stack.drain(start..end);
        }
        for joins_others in [false, true] {
            let mut has_put_off = false;
            for first in (start..end).step_by(64) {
                // Gathering the misses as bits spares a branch that cannot be predicted.
                let holders = self.stack[first..end.min(first + 64)].iter().rev();
                let misses = holders.fold(0, |bits, &id| {
                    bits << 1 | u64::from(!self.builder.has_result(id))
                });
                for i in ones(misses) {
                    let holder = self.stack[first + i as usize];
                    if self.builder.begin(holder)
                        || (joins_others && !self.builder.has_result(holder))
                    {
                        self.stack.push(holder);
                    } else {
                        has_put_off = true;
                    }
                    if self.stack.len() - end == BATCH {
                        self.find_results(end, level)?;
                    }
                }
            }
            if self.stack.len() > end {
                self.find_results(end, level)?;
            }
            if !has_put_off {
                break;
            }
        }
        Some(())
    }

    /// Works out the results of the holders from `start` to the top of the stack, and pops them.
    fn find_results(&mut self, start: usize, level: u32) -> Option<()> {
        let batch = start..self.stack.len();
        if level == BASE_LEVEL {
            self.push_base_results(batch.clone())?;
        } else {
            self.push_results(batch.clone(), level)?;
        }
        let results = &self.stack[self.stack.len() - batch.len()..];
        for (&holder, &result) in self.stack[batch].iter().zip(results) {
            self.builder.note_result(holder, result);
        }
        self.stack.truncate(start);
        Some(())
    }

    /// The quarters of the square that a holder stands for.
    #[inline(always)]
    fn quarters(&self, holder: Id, level: u32) -> [Id; 4] {
        let quarters = self.builder.quarters(holder);
        if self.is_short(level) {
            self.builder.quarters(quarters[0])
        } else {
            quarters
        }
    }

    fn push_results(&mut self, batch: Range<usize>, level: u32) -> Option<()> {
        let count = batch.len();
        self.account(BRANCH_COST * count as Work)?;

        // 1. Nine overlapping squares of level − 1, now: all the corners, then all the others.
        let corners = self.stack.len();
        for i in batch {
            let quarters = self.quarters(self.stack[i], level);
            quarters
                .into_iter()
                .for_each(|id| self.builder.prefetch_branch(id));
            self.stack.extend(quarters);
        }
        for &quarters in self.stack[corners..].as_chunks::<4>().0 {
            let [a, b, c, d] = quarters.map(|id| self.builder.quarters(id));
            self.builder.request_branches([
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        self.builder.collect_branches(&mut self.stack)?;

        // 2. Their middles, of level − 2: half of a full step later, but at once in a short step.
        let is_short = self.is_short(level);
        if is_short {
            self.replace_with_middles(corners, level - 1)?;
        } else {
            self.resolve(corners, level - 1)?;
        }

        // 3. Four squares of level − 1 made of those, whose results end the step.
        let (own_corners, others) = self.stack[corners..].split_at(4 * count);
        for (four, five) in own_corners
            .as_chunks::<4>()
            .0
            .iter()
            .zip(others.as_chunks::<5>().0)
        {
            let middle = |id| {
                if is_short {
                    id
                } else {
                    self.builder.result(id)
                }
            };
            let ([nw, ne, sw, se], [n, w, c, e, s]) = (four.map(middle), five.map(middle));
            self.builder.request_branches([
                [nw, n, w, c],
                [n, ne, c, e],
                [w, c, sw, s],
                [c, e, s, se],
            ]);
        }
        let fours = self.stack.len();
        self.builder.collect_branches(&mut self.stack)?;
        self.resolve(fours, level - 1)?;

        // 4. Those results, joined.
        for holders in self.stack[fours..].as_chunks::<4>().0 {
            self.builder
                .request_branches([holders.map(|id| self.builder.result(id))]);
        }
        self.builder.collect_branches(&mut self.stack)
    }

    /// Replaces the squares from `start` to the top of the stack with their middles, with no time
    /// passing.
    fn replace_with_middles(&mut self, start: usize, level: u32) -> Option<()> {
        let end = self.stack.len();
        for i in start..end {
            let quarters = self.builder.quarters(self.stack[i]);
            if level == BASE_LEVEL {
                self.request_leaf(quarters, 0);
            } else {
                self.builder.request_branches([
                    [0, 1, 2, 3].map(|i| self.builder.quarters(quarters[i])[3 - i])
                ]);
            }
        }
        self.builder.collect_leaves(&mut self.stack)?;
        self.builder.collect_branches(&mut self.stack)?;
        self.stack.drain(start..end);
        Some(())
    }

    fn push_base_results(&mut self, batch: Range<usize>) -> Option<()> {
        let generations = 1 << self.exponent.min(BASE_LEVEL - 2);
        let cost = LEAF_COST + self.kernel.cost() * Work::from(generations);
        self.account(cost * batch.len() as Work)?;
        for i in batch.clone() {
            let leaves = self.quarters(self.stack[i], BASE_LEVEL);
            leaves
                .into_iter()
                .for_each(|leaf| self.builder.prefetch_leaf(leaf));
        }
        for i in batch {
            self.request_leaf(self.quarters(self.stack[i], BASE_LEVEL), generations);
        }
        self.builder.collect_leaves(&mut self.stack)
    }

    #[inline(always)]
    fn request_leaf(&mut self, leaves: [Id; 4], generations: u32) {
        let (leaves, kernel) = (leaves.map(|leaf| self.builder.rows(leaf)), self.kernel);
        self.builder.request_leaf(|middle: &mut Rows| {
            kernel.run(BaseCase {
                leaves,
                generations,
                middle,
            })
        });
    }

    #[inline(always)]
    fn account(&mut self, work: Work) -> Option<()> {
        self.unreported += work;
        if self.unreported < CHECKPOINT_INTERVAL {
            return Some(());
        }
        let goes_on = (self.checkpoint)(std::mem::take(&mut self.unreported));
        (goes_on && !self.stop.is_some_and(|stop| stop.load(Relaxed))).then_some(())
    }
}
