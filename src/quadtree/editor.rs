//! What every edit of a tree stands on: new nodes and memos within a budget, and set algebra.
//!
//! Each edit is a recursion that is memoised on node ids, so its cost follows the distinct nodes.
//! Edits only add nodes, so a root stays valid whatever is done after it, or fails.

use std::hash::Hash;

use super::bits::Bits;
use super::{Id, LEAF_LEVEL, Node, NodeTable, Quadtree, Rows};
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::memory::hash::Map;
use crate::plane::patch::Op;

/// A table may have grown to the whole budget and be mostly free. Memos may then still take one
/// of so many parts of the budget, over and above it.
pub(super) const SCRATCH_PARTS: usize = 8;

/// The column and row of a node among those of its level. (0, 0) is the first south-east of the
/// centre.
pub(super) type Place = [i128; 2];

/// The table that an edit reads: another tree's, or with `None` the one that it writes.
pub(super) type Source<'a> = Option<&'a NodeTable>;

pub(crate) struct Editor<'a> {
    pub(super) table: &'a mut NodeTable,
    pub(super) budget: Budget,
    /// The bytes that the memos in use hold.
    scratch: usize,
}

impl<'a> Editor<'a> {
    pub fn new(table: &'a mut NodeTable, budget: Budget) -> Self {
        Self {
            table,
            budget,
            scratch: 0,
        }
    }

    pub fn table(&self) -> &NodeTable {
        self.table
    }

    #[inline]
    pub(super) fn read<'t>(&'t self, source: Source<'t>) -> &'t NodeTable {
        source.unwrap_or(self.table)
    }

    #[inline]
    pub(super) fn branch(&mut self, children: [Id; 4]) -> Result<Id> {
        self.table.branch(children, self.budget.less(self.scratch))
    }

    #[inline]
    pub(super) fn leaf(&mut self, rows: &Rows) -> Result<Id> {
        self.table.leaf(rows, self.budget.less(self.scratch))
    }

    /// The branch whose child number `i` is `child(self, i)`.
    #[inline]
    pub(super) fn branch_of(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<Id>,
    ) -> Result<Id> {
        let mut children = [Id::EMPTY; 4];
        for (i, id) in children.iter_mut().enumerate() {
            *id = child(self, i)?;
        }
        self.branch(children)
    }

    /// Lends `work` a memo to [`remember`](Self::remember) things in.
    pub(super) fn with_memo<K, V, T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Map<K, V>) -> T,
    ) -> T {
        let held = self.scratch;
        let outcome = work(self, &mut Map::default());
        self.scratch = held;
        outcome
    }

    #[inline]
    pub(super) fn remember<K: Eq + Hash, V: Copy>(
        &mut self,
        memo: &mut Map<K, V>,
        key: K,
        value: V,
    ) -> Result<V> {
        if memo.len() == memo.capacity() {
            // A map that grows doubles.
            let held = memo.allocation_size();
            let free = self.budget.less(self.table.memory_used()).bytes();
            if self.scratch + held > free.max(self.budget.share(SCRATCH_PARTS).bytes()) {
                return Err(self.budget.exceeded());
            }
            memo.make_room(1)?;
            self.scratch += memo.allocation_size() - held;
        }
        memo.insert(key, value);
        Ok(value)
    }

    /// The smallest root with the same cells.
    pub(super) fn trimmed(&mut self, root: Node) -> Result<Node> {
        match root.id {
            Id::EMPTY => Ok(Node::EMPTY_ROOT),
            _ => (self.table).build(self.budget, |writer| writer.trimmed(root)),
        }
    }

    /// The same cells under a root of at least `level`.
    pub(super) fn padded(&mut self, mut root: Node, level: u32) -> Result<Node> {
        if root.id == Id::EMPTY {
            root.level = root.level.max(level);
        }
        while root.level < level {
            root = (self.table).build(self.budget, |writer| writer.padded(root))?;
        }
        Ok(root)
    }

    /// The root of a copy of another tree.
    pub fn imported(&mut self, tree: &Quadtree) -> Result<Node> {
        // This memo is smaller than the copy, and is left out of the budget so that whatever fits
        // can be copied.
        let id = self.copy(&tree.table, tree.root.id, &mut Map::default())?;
        Ok(Node { id, ..tree.root })
    }

    fn copy(&mut self, from: &NodeTable, id: Id, copies: &mut Map<Id, Id>) -> Result<Id> {
        if id == Id::EMPTY {
            return Ok(id);
        }
        if let Some(&copy) = copies.get(&id) {
            return Ok(copy);
        }
        let copy = if id.is_leaf() {
            self.leaf(from.rows(id))?
        } else {
            let children = from.children(id);
            self.branch_of(|editor, i| editor.copy(from, children[i], copies))?
        };
        copies.make_room(1)?;
        copies.insert(id, copy);
        Ok(copy)
    }

    /// The root of `a op b`.
    pub fn combined(&mut self, op: Op, a: Node, b: Node) -> Result<Node> {
        let (a, b) = (self.padded(a, b.level)?, self.padded(b, a.level)?);
        let id = self.with_memo(|editor, memo| editor.zip(op, a.id, b.id, memo))?;
        Ok(Node { id, ..a })
    }

    /// `a op b`, for two nodes of one level.
    fn zip(&mut self, op: Op, a: Id, b: Id, memo: &mut Map<(Id, Id), Id>) -> Result<Id> {
        if a == Id::EMPTY || b == Id::EMPTY || a == b {
            // Every live cell of either meets the same fate.
            let survives = op.apply((a != Id::EMPTY).into(), (b != Id::EMPTY).into()) == 1;
            return Ok(match (survives, a) {
                (false, _) => Id::EMPTY,
                (true, Id::EMPTY) => b,
                (true, _) => a,
            });
        }
        if a.is_leaf() {
            let (a, b) = (self.table.rows(a), self.table.rows(b));
            let rows = std::array::from_fn(|y| op.apply(a[y].into(), b[y].into()) as u32);
            return self.leaf(&rows);
        }
        if let Some(&id) = memo.get(&(a, b)) {
            return Ok(id);
        }
        let (lefts, rights) = (self.table.children(a), self.table.children(b));
        let id = self.branch_of(|editor, i| editor.zip(op, lefts[i], rights[i], memo))?;
        self.remember(memo, (a, b), id)
    }

    /// The root with nodes of `level` combined in at their places, which must all differ. The rest
    /// of it stays as it is.
    pub(super) fn with_nodes<P: Bits>(
        &mut self,
        root: Node,
        op: Op,
        level: u32,
        nodes: &mut [([P; 2], Id)],
    ) -> Result<Node> {
        let places = nodes.iter().flat_map(|&(place, _)| place);
        let levels_above = places.map(P::level_around).max().unwrap_or(1);
        let root = self.padded(root, level + levels_above)?;
        // The bits of a place spell the path down to it. The root is centred, so the first are
        // signs, and choose the child opposite.
        let path = (root.level - level, 3);
        let id = self.with_memo(|editor, memo| editor.insert(root.id, path, op, nodes, memo))?;
        self.trimmed(Node { id, ..root })
    }

    fn insert<P: Bits>(
        &mut self,
        id: Id,
        (depth, flip): (u32, usize),
        op: Op,
        mut nodes: &mut [([P; 2], Id)],
        memo: &mut Map<(Id, Id), Id>,
    ) -> Result<Id> {
        let Some(depth) = depth.checked_sub(1) else {
            return self.zip(op, id, nodes[0].1, memo);
        };
        let child = |&([x, y], _): &([P; 2], Id)| (2 * y.bit(depth) + x.bit(depth)) ^ flip;
        nodes.sort_unstable_by_key(child);
        let mut children = self.table.children(id);
        while let Some(i) = nodes.first().map(child) {
            let within;
            (within, nodes) = nodes.split_at_mut(nodes.partition_point(|node| child(node) == i));
            children[i] = self.insert(children[i], (depth, 0), op, within, memo)?;
        }
        self.branch(children)
    }
}

/// The child that the lowest bits of a column and a row choose.
pub(super) fn child_at([column, row]: Place) -> usize {
    (2 * (row & 1) + (column & 1)) as usize
}

/// The column and row of a child within its parent.
pub(super) fn place_of_child(i: usize) -> Place {
    [i as i128 & 1, i as i128 >> 1]
}

/// The side of a leaf.
pub(super) const LEAF_SIDE: i128 = 1 << LEAF_LEVEL;
