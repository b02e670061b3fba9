//! The hash-consed quadtree, shared by HashLife, the macrocell format and large edits.
//!
//! The root is centred: its south-east child starts at [`BLOCK_ORIGIN`](crate::plane::geometry::BLOCK_ORIGIN).

mod bits;
mod block;
mod buckets;
mod compare;
mod digest;
mod editor;
mod gather;
mod gc;
mod mask;
mod metafy;
mod node;
mod node_table;
mod part;
mod read;
mod root;
mod shift;
mod stencil;
mod table;
#[cfg(feature = "big")]
mod tall;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use editor::Editor;
pub(crate) use node::{Id, LEAF_LEVEL, Rows};
pub(crate) use node_table::NodeTable;
pub(crate) use stencil::Stencil;
#[cfg(feature = "big")]
pub(crate) use tall::{Leaves, Position};
pub(crate) use writer::NodeWriter;

use crate::error::{Error, Result};
use crate::memory;
use crate::memory::budget::Budget;
use crate::work::progress::Meter;

/// A root of this level holds the whole plane.
const PLANE_LEVEL: u32 = 64;

/// A node of a table, and its level. As a *root* it is above leaf level, and centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub id: Id,
    pub level: u32,
}

impl Node {
    /// The smallest root: four leaves.
    pub const EMPTY_ROOT: Self = Self {
        id: Id::EMPTY,
        level: LEAF_LEVEL + 1,
    };
}

pub(crate) struct Quadtree {
    pub table: NodeTable,
    /// As small as it can be but above leaf level, with all its cells on the plane unless it is tall.
    root: Node,
    /// Whether its cells may lie off the plane, as those of a `BigUniverse` do.
    is_tall: bool,
}

impl Quadtree {
    pub fn new() -> Self {
        Self {
            table: NodeTable::new(),
            root: Node::EMPTY_ROOT,
            is_tall: false,
        }
    }

    /// The tree whose root is `root`, above leaf level. Fails if a cell lies off the plane.
    pub fn with_root(table: NodeTable, root: Node, budget: Budget) -> Result<Self> {
        Self::rooted(table, root, budget, false)
    }

    fn rooted(mut table: NodeTable, root: Node, budget: Budget, is_tall: bool) -> Result<Self> {
        let root = Editor::new(&mut table, budget).trimmed(root)?;
        let mut tree = Self {
            table,
            root: Node::EMPTY_ROOT,
            is_tall,
        };
        tree.set_root(root)?;
        Ok(tree)
    }

    pub fn root(&self) -> Node {
        self.root
    }

    /// Takes a [trimmed](NodeWriter::trimmed) root, unless a cell of it is out of range.
    pub fn set_root(&mut self, root: Node) -> Result<()> {
        match self.is_tall {
            #[cfg(feature = "big")]
            true => tall::check_level(root.level)?,
            _ => self.check_on_plane(root)?,
        }
        self.root = root;
        Ok(())
    }

    fn check_on_plane(&self, root: Node) -> Result<()> {
        if root.level > PLANE_LEVEL {
            return Err(Error::needs_big(
                "a cell would lie beyond the coordinate limit of ±2^62",
            ));
        }
        if root.level >= PLANE_LEVEL - 1 {
            self.table.bounds(root)?;
        }
        Ok(())
    }

    /// The tree whose root `make` builds in a new table.
    pub fn build(
        budget: Budget,
        make: impl FnOnce(&mut Editor<'_>) -> Result<Node>,
    ) -> Result<Self> {
        Self::built(budget, false, make)
    }

    fn built(
        budget: Budget,
        is_tall: bool,
        make: impl FnOnce(&mut Editor<'_>) -> Result<Node>,
    ) -> Result<Self> {
        let mut table = NodeTable::new();
        let root = make(&mut Editor::new(&mut table, budget))?;
        Self::rooted(table, root, budget, is_tall)
    }

    /// Replaces the root by what `change` makes of it. On an error the cells are as they were.
    pub fn edit(
        &mut self,
        budget: Budget,
        change: impl Fn(&mut Editor<'_>, Node) -> Result<Node>,
    ) -> Result<()> {
        self.with_room(budget, |tree| {
            let mut editor = Editor::new(&mut tree.table, budget);
            let root = change(&mut editor, tree.root)?;
            let root = editor.trimmed(root)?;
            tree.set_root(root)
        })
    }

    /// Tries until there is room: as the table is, then after a collection, which keeps what
    /// results it can, and last in a new table, which splits the budget afresh between its arenas.
    fn with_room(
        &mut self,
        budget: Budget,
        mut attempt: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let is_full = |outcome: &Result<()>| outcome.as_ref().is_err_and(Error::is_out_of_memory);
        let mut outcome = attempt(self);
        if is_full(&outcome) {
            (self.table).collect_garbage(&[self.root.id], &mut Meter::silent())?;
            outcome = attempt(self);
        }
        if is_full(&outcome) {
            *self = self.compacted(budget)?;
            outcome = attempt(self);
        }
        outcome
    }

    /// The same cells in a table of their own, without results or garbage.
    pub fn compacted(&self, budget: Budget) -> Result<Self> {
        Self::built(budget, self.is_tall, |editor| editor.imported(self))
    }
}

impl Clone for Quadtree {
    fn clone(&self) -> Self {
        memory::or_abort(self.compacted(Budget::UNLIMITED))
    }
}
