//! The hash-consed quadtree, shared by HashLife and the macrocell format.
//!
//! The root is centred: its south-east child starts at [`BLOCK_ORIGIN`](crate::geometry::BLOCK_ORIGIN).

mod buckets;
mod edit;
mod gc;
mod node;
mod node_table;
mod read;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use node::{Id, LEAF_LEVEL};
pub(crate) use node_table::NodeTable;
pub(crate) use table::Rows;
pub(crate) use writer::NodeWriter;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::hash::Map;
use crate::memory::MakeRoom;
use crate::progress::Work;

/// The cost of moving a leaf's worth of cells from one engine to another.
pub(crate) const CONVERSION_COST: Work = 250;

/// A root of this level holds the whole plane.
const PLANE_LEVEL: u32 = 64;

/// A node of a table, and its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub id: Id,
    pub level: u32,
}

impl Node {
    /// The smallest root: four leaves.
    const EMPTY_ROOT: Self = Self {
        id: Id::EMPTY,
        level: LEAF_LEVEL + 1,
    };
}

pub(crate) struct Quadtree {
    pub table: NodeTable,
    /// As small as it can be but above leaf level, with all its cells on the plane.
    root: Node,
}

impl Quadtree {
    pub fn new() -> Self {
        Self {
            table: NodeTable::new(),
            root: Node::EMPTY_ROOT,
        }
    }

    /// The tree whose root is `root`, above leaf level. Fails if a cell lies off the plane.
    pub fn with_root(mut table: NodeTable, root: Node, budget: Budget) -> Result<Self> {
        let root = table.build(budget, |writer| writer.trimmed(root))?;
        let mut tree = Self {
            table,
            root: Node::EMPTY_ROOT,
        };
        tree.set_root(root)?;
        Ok(tree)
    }

    pub fn root(&self) -> Node {
        self.root
    }

    /// Takes a [trimmed](NodeWriter::trimmed) root, unless a cell of it lies off the plane.
    pub fn set_root(&mut self, root: Node) -> Result<()> {
        if root.level > PLANE_LEVEL {
            let message = "a cell would lie beyond the coordinate limit of ±2^62";
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        if root.level >= PLANE_LEVEL - 1 {
            self.table.bounds(root)?;
        }
        self.root = root;
        Ok(())
    }

    /// The same cells in a table of their own, without results or garbage.
    pub fn compacted(&self, budget: Budget) -> Result<Self> {
        let mut copier = Copier {
            from: &self.table,
            to: NodeTable::new(),
            copies: Map::default(),
            budget,
        };
        let id = copier.copy(self.root.id)?;
        Ok(Self {
            table: copier.to,
            root: Node { id, ..self.root },
        })
    }
}

impl Clone for Quadtree {
    fn clone(&self) -> Self {
        // `Clone` cannot fail, so it does what a `Vec` would.
        let refused = |_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<Rows>());
        self.compacted(Budget::UNLIMITED).unwrap_or_else(refused)
    }
}

struct Copier<'a> {
    from: &'a NodeTable,
    to: NodeTable,
    copies: Map<Id, Id>,
    budget: Budget,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id) -> Result<Id> {
        if id == Id::EMPTY {
            return Ok(id);
        }
        if let Some(&copy) = self.copies.get(&id) {
            return Ok(copy);
        }
        let copy = if id.is_leaf() {
            self.to.leaf(self.from.rows(id), self.budget)?
        } else {
            let mut children = self.from.children(id);
            for child in &mut children {
                *child = self.copy(*child)?;
            }
            self.to.branch(children, self.budget)?
        };
        self.copies.make_room(1)?;
        self.copies.insert(id, copy);
        Ok(copy)
    }
}
