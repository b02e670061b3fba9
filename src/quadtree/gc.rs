//! Garbage collection. Nothing moves and nothing is freed until the end, so it can be cancelled.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{IN_PROGRESS, Id, SHORT_STEP, UNKNOWN};
use super::node_table::{NodeTable, is_roomy};
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::arena::Arena;
use crate::work::costs;
use crate::work::progress::{Meter, Work};

/// One bit for each branch, and one for each leaf.
struct Marks([Arena<u64>; 2]);

impl Marks {
    /// Marks a node, and tells whether it was unmarked.
    fn insert(&mut self, id: Id) -> bool {
        let index = id.leaf_index() as usize;
        let word = &mut self.0[usize::from(id.is_leaf())][index / 64];
        let is_new = *word >> (index % 64) & 1 == 0;
        *word |= 1 << (index % 64);
        is_new
    }

    /// Whether `test(marked, capacity)` holds for both arenas.
    fn both(&self, test: fn(usize, usize) -> bool) -> bool {
        self.0.iter().all(|words| {
            let marked = words.iter().map(|word| word.count_ones() as usize).sum();
            test(marked, 64 * words.len())
        })
    }
}

impl NodeTable {
    /// Frees the nodes that `roots` do not need, and tells whether that left fair room.
    ///
    /// The roots keep their results. The nodes inside them keep theirs too, unless that would
    /// leave the table nearly full.
    pub fn collect_garbage(&mut self, roots: &[Id], meter: &mut Meter<'_>) -> Result<bool> {
        if !self.has_memory() {
            return Ok(false);
        }
        let mut marks = self.mark(roots, true, meter)?;
        if !marks.both(|marked, capacity| marked <= capacity / 4 * 3) {
            marks = self.mark(roots, false, meter)?;
        }
        // The slots that are freed will hold other branches.
        self.populations = Arena::zeroed(self.branches.capacity())?;
        self.branches.retain(&marks.0[0]);
        self.leaves.retain(&marks.0[1]);
        Ok(marks.both(is_roomy))
    }

    fn mark(&self, roots: &[Id], keep_results: bool, meter: &mut Meter<'_>) -> Result<Marks> {
        const NODES_PER_CHARGE: Work = 4096;
        let mut marks = Marks([
            Arena::zeroed(self.branches.capacity() / 64)?,
            Arena::zeroed(self.leaves.capacity() / 64)?,
        ]);
        // The empty branch and the empty leaf.
        marks.0.iter_mut().for_each(|words| words[0] = 1);

        // The roots are all marked before any is met as a part of another.
        let mut pending: Vec<(Id, bool)> = Vec::new();
        pending.make_room(roots.len())?;
        for &root in roots {
            if marks.insert(root) && !root.is_leaf() {
                pending.push((root, true));
            }
        }
        let mut visited = 0;
        while let Some((node, keeps_result)) = pending.pop() {
            let branch = self.branches.get(node.0);
            let mut needed = [0; 5];
            match *self.branches.key(node.0) {
                [stepped, _, SHORT_STEP, _] => needed[0] = stepped,
                children => needed[..4].copy_from_slice(&children),
            }
            match branch.result.load(Relaxed) {
                result if result < IN_PROGRESS && keeps_result => needed[4] = result,
                _ => branch.result.store(UNKNOWN, Relaxed),
            }
            pending.make_room(needed.len())?;
            for id in needed.map(Id) {
                if marks.insert(id) && !id.is_leaf() {
                    self.branches.prefetch(id.0);
                    pending.push((id, keep_results));
                }
            }
            visited += 1;
            if visited % NODES_PER_CHARGE == 0 {
                meter.charge(costs::UPKEEP * NODES_PER_CHARGE)?;
            }
        }
        Ok(marks)
    }
}
