//! The HashLife recursion, as one thread runs it.
//!
//! The *result* of a square of level k is its middle, of level k − 1, some generations later:
//! 2^(k−2) for a *full* step, and fewer for a *short* one.
//!
//! Any function here may give up with `None`: the store is full, or the step is to stop. Every
//! result found so far stays noted, so starting again from the root is cheap.
//!
//! Threads share the work without dividing it. All start from the root, and each puts off the
//! squares that another has begun until it has nothing else to do.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::base::BaseCase;
use crate::engine::Work;
use crate::kernel::Kernel;
use crate::patch::ones;
use crate::quadtree::{Builder, Id, LEAF_LEVEL, Note, Square};

const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// Below this level, a result is found sooner than two threads could agree on who is to find it.
const SHARED_LEVEL: u32 = 7;

const BRANCH_COST: Work = 130;
const LEAF_COST: Work = 60;

/// The work between two calls of `checkpoint`.
const CHECKPOINT_INTERVAL: Work = if cfg!(test) { 1_000 } else { 20_000 };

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
    /// After giving up: the squares that were in use, which a collection has to keep.
    in_use: Vec<Id>,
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
            in_use: Vec::new(),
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
            in_use: self.in_use,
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
        self.in_use.push(root.id);
        let [id] = self.results([root.id], level)?;
        self.in_use.push(id);
        self.builder.trimmed(Square {
            id,
            level: level - 1,
        })
    }

    /// The results of squares of one level.
    #[inline(always)]
    fn results<const N: usize>(&mut self, squares: [Id; N], level: u32) -> Option<[Id; N]> {
        let mut holders = squares;
        if level > self.exponent + 2 {
            holders = self.builder.short_steps(squares, self.exponent)?;
        }
        let mut results = [Id::EMPTY; N];
        let mut unknown = 0;
        for i in 0..N {
            let note = self.builder.note(holders[i]);
            unknown |= u64::from(!matches!(note, Note::Known(_))) << i;
            if let Note::Known(result) = note {
                results[i] = result;
            }
        }
        if unknown != 0 {
            let found = match level {
                BASE_LEVEL => self.find_base_results(&squares, &holders, unknown, &mut results),
                _ => self.find_results(&squares, &holders, unknown, &mut results, level),
            };
            if found.is_none() {
                self.in_use.extend(holders);
                return None;
            }
        }
        Some(results)
    }

    /// Works out `results[i]` for each bit `i` of `unknown`, and notes it on `holders[i]`.
    fn find_results(
        &mut self,
        squares: &[Id],
        holders: &[Id],
        mut unknown: u64,
        results: &mut [Id],
        level: u32,
    ) -> Option<()> {
        for i in ones(unknown) {
            self.builder
                .quarters(squares[i as usize])
                .into_iter()
                .for_each(|id| self.builder.prefetch_branch(id));
        }
        let is_shared = self.stop.is_some() && level >= SHARED_LEVEL;
        let mut leaves_begun = is_shared;
        while unknown != 0 {
            for i in ones(unknown).map(|i| i as usize) {
                results[i] = match self.builder.note(holders[i]) {
                    Note::Known(result) => result,
                    Note::Begun if leaves_begun => continue,
                    _ => {
                        if is_shared {
                            self.builder.note_begun(holders[i]);
                        }
                        let result = self.find_result(squares[i], level)?;
                        self.builder.note_result(holders[i], result);
                        result
                    }
                };
                unknown &= !(1 << i);
            }
            leaves_begun = false;
        }
        Some(())
    }

    /// The result of a square above the base level.
    fn find_result(&mut self, square: Id, level: u32) -> Option<Id> {
        self.account(BRANCH_COST)?;

        // 1. Nine overlapping squares of level − 1, at the present generation.
        let [nw, ne, sw, se] = self.builder.quarters(square);
        let [a, b, c, d] = [nw, ne, sw, se].map(|id| self.builder.quarters(id));
        let [north, west, middle, east, south] = self.builder.branches([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ])?;
        let nine = [nw, north, ne, west, middle, east, sw, south, se];

        // 2. Their middles, of level − 2: half of a full step later, but at once in a short step.
        let middles = match level > self.exponent + 2 {
            true => self.middles(nine, level - 1)?,
            false => self.results(nine, level - 1)?,
        };

        // 3. Four squares of level − 1 made of those, whose results end the step.
        let result = self.second_half(middles, level);
        if result.is_none() {
            self.in_use.extend(nine.into_iter().chain(middles));
        }
        result
    }

    #[inline(always)]
    fn second_half(&mut self, m: [Id; 9], level: u32) -> Option<Id> {
        let four = self
            .builder
            .branches([0, 1, 3, 4].map(|i| [m[i], m[i + 1], m[i + 3], m[i + 4]]))?;
        let quarters = self.results(four, level - 1)?;
        let result = self.builder.branch(quarters);
        if result.is_none() {
            self.in_use.extend(four.into_iter().chain(quarters));
        }
        result
    }

    /// The middles of squares of one level, with no time passing.
    #[inline(never)]
    fn middles(&mut self, mut squares: [Id; 9], level: u32) -> Option<[Id; 9]> {
        if level > BASE_LEVEL {
            let inner = |square| {
                let quarters = self.builder.quarters(square);
                [0, 1, 2, 3].map(|i| self.builder.quarters(quarters[i])[3 - i])
            };
            return self.builder.branches(squares.map(inner));
        }
        let mut middle = [0; 32];
        for square in squares.iter_mut().filter(|square| **square != Id::EMPTY) {
            let leaves = self
                .builder
                .quarters(*square)
                .map(|leaf| self.builder.rows(leaf));
            self.kernel.run(BaseCase {
                leaves,
                generations: 0,
                middle: &mut middle,
            });
            *square = self.builder.leaf(&middle)?;
        }
        Some(squares)
    }

    /// As `find_results`, at the base level. All the kernels run before any leaf is looked up,
    /// which hides the lookups' cache misses.
    fn find_base_results(
        &mut self,
        squares: &[Id],
        holders: &[Id],
        unknown: u64,
        results: &mut [Id],
    ) -> Option<()> {
        let generations = 1 << self.exponent.min(BASE_LEVEL - 2);
        let cost = LEAF_COST + self.kernel.cost() * Work::from(generations);
        self.account(cost * Work::from(unknown.count_ones()))?;

        for i in ones(unknown) {
            self.builder
                .quarters(squares[i as usize])
                .into_iter()
                .for_each(|leaf| self.builder.prefetch_leaf(leaf));
        }
        let mut middles = [[0; 32]; 9];
        let mut hashes = [0; 9];
        for i in ones(unknown).map(|i| i as usize) {
            let leaves = self
                .builder
                .quarters(squares[i])
                .map(|leaf| self.builder.rows(leaf));
            self.kernel.run(BaseCase {
                leaves,
                generations,
                middle: &mut middles[i],
            });
            hashes[i] = self.builder.expect_leaf(&middles[i]);
        }
        for i in ones(unknown).map(|i| i as usize) {
            results[i] = self.builder.hashed_leaf(&middles[i], hashes[i])?;
            self.builder.note_result(holders[i], results[i]);
        }
        Some(())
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
