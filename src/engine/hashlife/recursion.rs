//! The HashLife recursion, as one thread runs it.
//!
//! The *result* of a node of level k is its middle, of level k − 1, some generations later:
//! 2^(k−2) for a *full* step, and any fewer for a *short* one. It is memoised under a *key*:
//! the node itself for a full step, and a branch of its own for a short one.
//!
//! Nearly all the time would go on waiting for memory, so the recursion takes a *batch* of nodes
//! of one level through each stage together, and asks for all their records before it reads any.
//!
//! Any function here may give up with `None`: the table is full, or the step is to stop. Every
//! result found so far stays memoised, so starting again from the root is cheap.
//!
//! Threads share the work without dividing it. All start from the root, and each puts off the
//! nodes that another has begun until it has nothing else to do.
//!
//! A browser's stack is small, and its first compiler gives every variable a slot. So that a tree of a
//! thousand levels fits, whatever does not recurse is kept out of line there.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::base::BaseCase;
use super::length::Length;
use crate::engine::Tuning;
use crate::kernel::Kernel;
use crate::plane::patch::ones;
use crate::quadtree::{Id, LEAF_LEVEL, Node, NodeWriter, Rows};
use crate::work::costs;
use crate::work::progress::Work;

const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

pub(super) struct Recursion<'a, 'w> {
    writer: NodeWriter<'w>,
    kernel: &'a Kernel,
    tuning: &'a Tuning,
    /// Set by whichever thread stops first. `None` for a thread that is alone.
    stop: Option<&'a AtomicBool>,
    /// Hears of work done, and tells whether to go on.
    report_work: &'a mut dyn FnMut(Work) -> bool,
    unreported: Work,
    has_worked: bool,
    /// How far into each list of keys it begins, in 64ths, so that threads seldom begin the same ones.
    order: u32,
    /// The nodes in use at every level. After giving up, a collection has to keep them.
    stack: Vec<Id>,
}

/// What a thread has to show for its work.
#[derive(Default)]
pub(super) struct Report {
    /// The new root, unless the thread gave up.
    pub root: Option<Node>,
    pub in_use: Vec<Id>,
    pub unreported: Work,
    pub has_worked: bool,
}

impl<'a, 'w> Recursion<'a, 'w> {
    pub fn new(
        writer: NodeWriter<'w>,
        kernel: &'a Kernel,
        tuning: &'a Tuning,
        stop: Option<&'a AtomicBool>,
        report_work: &'a mut dyn FnMut(Work) -> bool,
    ) -> Self {
        Self {
            writer,
            kernel,
            tuning,
            stop,
            report_work,
            unreported: 0,
            has_worked: false,
            order: 0,
            stack: Vec::with_capacity(256),
        }
    }

    /// Steps a whole tree, as the thread of a team that has this number.
    pub fn step(mut self, root: Node, length: Length, thread: u32) -> Report {
        self.order = thread.reverse_bits() >> (32 - 6);
        let root = self.stepped(root, length);
        if let Some(stop) = self.stop {
            stop.store(true, Relaxed);
        }
        Report {
            root,
            in_use: self.stack,
            unreported: self.unreported,
            has_worked: self.has_worked,
        }
    }

    fn stepped(&mut self, mut root: Node, length: Length) -> Option<Node> {
        // With the cells in its middle quarter and a step of at most an eighth of its side, not
        // even light can leave the root's result.
        let level = (root.level + 2).max(length.rounded_up() + 3);
        while root.level < level {
            root = self.writer.padded(root)?;
        }
        self.stack.push(root.id);
        self.resolve(0, level, length)?;
        let id = self.writer.result(self.stack[0]);
        self.writer.trimmed(Node {
            id,
            level: level - 1,
        })
    }

    /// Replaces the nodes from `start` to the top of the stack with their keys, and sees to
    /// it that each has a result.
    fn resolve(&mut self, start: usize, level: u32, length: Length) -> Option<()> {
        let end = self.stack.len();
        if !length.is_full(level) {
            self.replace_with_short_keys(start, length)?;
        }
        for joins_others in [false, true] {
            let mut has_put_off = false;
            for first in (start..end).step_by(64) {
                let misses = self.misses(first..end.min(first + 64));
                let turn = self.order * (end - first).min(64) as u32 / 64;
                for i in ones(u64::rotate_right(misses, turn)) {
                    let key = self.stack[first + (i + turn) as usize % 64];
                    if self.writer.begin(key) || (joins_others && !self.writer.has_result(key)) {
                        self.stack.push(key);
                    } else {
                        has_put_off = true;
                    }
                    if self.stack.len() - end == self.tuning.node_batch {
                        self.find_results(end, level, length)?;
                    }
                }
            }
            if self.stack.len() > end {
                self.find_results(end, level, length)?;
            }
            if !has_put_off {
                break;
            }
        }
        Some(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn replace_with_short_keys(&mut self, start: usize, length: Length) -> Option<()> {
        let exponent_and_parity = 2 * length.exponent + u32::from(self.kernel.is_odd());
        let kind = [exponent_and_parity, length.multiple];
        let end = self.stack.len();
        for &node in &self.stack[start..] {
            self.writer.request_short_step(node, kind);
        }
        self.writer.fetch_branches(&mut self.stack)?;
        self.stack.drain(start..end);
        Some(())
    }

    /// A bit for each key that has no result. That spares a branch which cannot be predicted.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn misses(&self, keys: Range<usize>) -> u64 {
        let keys = self.stack[keys].iter().rev();
        keys.fold(0, |bits, &id| {
            bits << 1 | u64::from(!self.writer.has_result(id))
        })
    }

    /// Works out the results of the keys from `start` to the top of the stack, and pops them.
    fn find_results(&mut self, start: usize, level: u32, length: Length) -> Option<()> {
        let batch = start..self.stack.len();
        if level == BASE_LEVEL {
            self.push_base_results(batch.clone(), length)?;
        } else {
            self.push_results(batch.clone(), level, length)?;
        }
        self.pop_results(batch);
        Some(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn pop_results(&mut self, batch: Range<usize>) {
        let (start, results) = (batch.start, &self.stack[self.stack.len() - batch.len()..]);
        for (&key, &result) in self.stack[batch].iter().zip(results) {
            self.writer.set_result(key, result);
        }
        self.stack.truncate(start);
    }

    /// The children of the node that a key stands for.
    #[inline(always)]
    fn children(&self, key: Id, is_full: bool) -> [Id; 4] {
        let children = self.writer.children(key);
        if is_full {
            children
        } else {
            self.writer.children(children[0])
        }
    }

    fn push_results(&mut self, batch: Range<usize>, level: u32, length: Length) -> Option<()> {
        let (first, second) = length.stages(level);

        // 1. Nine overlapping nodes of level − 1: all the corners, then all the others.
        let corners = self.push_corners(batch, length.is_full(level))?;

        // 2. Their middles, of level − 2, after the first stage or at once.
        if let Some(first) = first {
            self.push_between(corners.start)?;
            self.resolve(corners.start, level - 1, first)?;
        } else {
            self.replace_with_middles(corners.start, level - 1)?;
        }

        // 3. Four nodes of level − 1 made of those, whose results end the step.
        let fours = self.stack.len();
        self.push_fours(corners, first.is_some())?;
        self.resolve(fours, level - 1, second)?;

        // 4. Those results, joined.
        self.push_joined(fours)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn push_corners(&mut self, batch: Range<usize>, is_full: bool) -> Option<Range<usize>> {
        self.account(costs::BRANCH * batch.len() as Work)?;
        let start = self.stack.len();
        for i in batch {
            let children = self.children(self.stack[i], is_full);
            (children.into_iter()).for_each(|id| self.writer.prefetch_branch(id));
            self.stack.extend(children);
        }
        Some(start..self.stack.len())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn push_between(&mut self, corners: usize) -> Option<()> {
        for &corners in self.stack[corners..].as_chunks::<4>().0 {
            let others = between(corners.map(|id| self.writer.children(id)));
            self.writer.request_branches(others);
        }
        self.writer.fetch_branches(&mut self.stack)
    }

    /// The stack ends in the nine middles of each node, or in the keys whose results those are.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn push_fours(&mut self, corners: Range<usize>, are_keys: bool) -> Option<()> {
        let others = self.stack[corners.end..].as_chunks::<5>().0;
        for (four, five) in self.stack[corners].as_chunks::<4>().0.iter().zip(others) {
            let middle = |id| if are_keys { self.writer.result(id) } else { id };
            let ([nw, ne, sw, se], [n, w, c, e, s]) = (four.map(middle), five.map(middle));
            self.writer.request_branches([
                [nw, n, w, c],
                [n, ne, c, e],
                [w, c, sw, s],
                [c, e, s, se],
            ]);
        }
        self.writer.fetch_branches(&mut self.stack)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn push_joined(&mut self, fours: usize) -> Option<()> {
        for keys in self.stack[fours..].as_chunks::<4>().0 {
            let results = keys.map(|id| self.writer.result(id));
            self.writer.request_branches([results]);
        }
        self.writer.fetch_branches(&mut self.stack)
    }

    /// Replaces the corners from `start` to the top of the stack with their middles, and pushes those of
    /// the nodes between them. No time passes.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn replace_with_middles(&mut self, start: usize, level: u32) -> Option<()> {
        let corners = start..self.stack.len();
        let cost = match level {
            BASE_LEVEL => costs::MIDDLE_LEAVES,
            _ => costs::MIDDLE_BRANCHES,
        };
        self.account(cost * corners.len() as Work / 4)?;
        for i in corners.clone() {
            self.request_middle(self.writer.children(self.stack[i]), level);
        }
        for i in corners.step_by(4) {
            // An array's `map` is not inlined here, so the four are spelt out.
            let corner = |j: usize| self.writer.children(self.stack[i + j]);
            for node in between([corner(0), corner(1), corner(2), corner(3)]) {
                self.request_middle(node, level);
            }
        }
        self.stack.truncate(start);
        self.writer.fetch_leaves(&mut self.stack)?;
        self.writer.fetch_branches(&mut self.stack)
    }

    #[inline(always)]
    fn request_middle(&mut self, children: [Id; 4], level: u32) {
        if level == BASE_LEVEL {
            self.request_leaf(children, 0);
        } else {
            let middle = [0, 1, 2, 3].map(|i| self.writer.children(children[i])[3 - i]);
            self.writer.request_branches([middle]);
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn push_base_results(&mut self, batch: Range<usize>, length: Length) -> Option<()> {
        let (generations, is_full) = (length.generations() as u32, length.is_full(BASE_LEVEL));
        let cost = costs::LEAF + self.kernel.cost() * Work::from(generations);
        self.account(cost * batch.len() as Work)?;
        for i in batch.clone() {
            let leaves = self.children(self.stack[i], is_full);
            leaves
                .into_iter()
                .for_each(|leaf| self.writer.prefetch_leaf(leaf));
        }
        for i in batch {
            self.request_leaf(self.children(self.stack[i], is_full), generations);
        }
        self.writer.fetch_leaves(&mut self.stack)
    }

    #[inline(always)]
    fn request_leaf(&mut self, leaves: [Id; 4], generations: u32) {
        if leaves == [Id::EMPTY; 4] {
            return self.writer.request_leaf(|_| ());
        }
        let [nw, ne, sw, se] = leaves;
        let (writer, kernel) = (&self.writer, self.kernel);
        let leaves = [
            &writer.rows(nw),
            &writer.rows(ne),
            &writer.rows(sw),
            &writer.rows(se),
        ];
        self.writer.request_leaf(|middle: &mut Rows| {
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
        self.has_worked = true;
        if self.unreported < self.tuning.node_work_per_report {
            return Some(());
        }
        let goes_on = (self.report_work)(std::mem::take(&mut self.unreported));
        (goes_on && !self.stop.is_some_and(|stop| stop.load(Relaxed))).then_some(())
    }
}

/// The children of the five nodes that lie between four corners, given the children of those.
#[inline(always)]
fn between([a, b, c, d]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}
