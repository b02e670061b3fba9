//! The interned quadtree, shared by HashLife and the macrocell format.
//!
//! The root is centred as in Golly, with the first cell of its south-east quarter at (0, 1), so
//! macrocell files go in and out without shifting.

mod builder;
mod collect;
mod edit;
mod interner;
mod node;
mod read;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use builder::Builder;
pub(crate) use interner::Rows;
pub(crate) use node::{Id, LEAF_LEVEL};
pub(crate) use store::Store;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::hash::Map;

/// The y of the top row of the root's southern half.
pub(crate) const CENTRE_Y: i64 = 1;

/// A root of this level holds the whole plane.
const PLANE_LEVEL: u32 = 64;

/// A square of a store, and its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub id: Id,
    pub level: u32,
}

impl Square {
    /// The smallest root: four leaves.
    const EMPTY_ROOT: Self = Self {
        id: Id::EMPTY,
        level: LEAF_LEVEL + 1,
    };
}

pub(crate) struct Quadtree {
    pub store: Store,
    /// As small as it can be but above leaf level, with all its cells on the plane.
    root: Square,
}

impl Quadtree {
    pub fn new() -> Self {
        Self {
            store: Store::new(),
            root: Square::EMPTY_ROOT,
        }
    }

    /// The tree whose root is `root`, above leaf level. Fails if a cell lies off the plane.
    pub fn with_root(mut store: Store, root: Square, budget: Budget) -> Result<Self> {
        let root = store.build(budget, |builder| builder.trimmed(root))?;
        let mut tree = Self {
            store,
            root: Square::EMPTY_ROOT,
        };
        tree.set_root(root)?;
        Ok(tree)
    }

    pub fn root(&self) -> Square {
        self.root
    }

    /// Takes a [trimmed](Builder::trimmed) root, unless a cell of it lies off the plane.
    pub fn set_root(&mut self, root: Square) -> Result<()> {
        if root.level > PLANE_LEVEL {
            let message = "a cell would lie beyond the coordinate limit of ±2^62";
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        if root.level >= PLANE_LEVEL - 1 {
            self.store.bounds(root)?;
        }
        self.root = root;
        Ok(())
    }

    /// The same cells in a store of their own, without results or garbage.
    pub fn compacted(&self, budget: Budget) -> Result<Self> {
        let mut copier = Copier {
            from: &self.store,
            to: Store::new(),
            copies: Map::default(),
            budget,
        };
        let id = copier.copy(self.root.id)?;
        Ok(Self {
            store: copier.to,
            root: Square { id, ..self.root },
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
    from: &'a Store,
    to: Store,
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
            let mut quarters = self.from.quarters(id);
            for quarter in &mut quarters {
                *quarter = self.copy(*quarter)?;
            }
            self.to.branch(quarters, self.budget)?
        };
        self.copies.insert(id, copy);
        Ok(copy)
    }
}
