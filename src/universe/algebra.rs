//! Set algebra on universes, and with rectangles.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::Universe;
use crate::engine::Storage;
use crate::error::Result;
use crate::plane::geometry::Rect;
use crate::plane::patch::Op;

impl Universe {
    /// Brings to life the cells that are alive in `other`: `|` in place.
    ///
    /// Only the cells of `other` count, so its rule and its generation may differ. That holds for
    /// all set algebra.
    ///
    /// # Errors
    /// If a live cell would lie off the rule's finite grid, or the result would pass the memory
    /// budget.
    pub fn union_with(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::Or, other)
    }

    /// Kills the cells that are dead in `other`: `&` in place.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn intersect_with(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::And, other)
    }

    /// Toggles the cells that are alive in `other`: `^` in place.
    ///
    /// # Errors
    /// As [`union_with`](Self::union_with).
    pub fn xor_with(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::Xor, other)
    }

    /// Kills the cells that are alive in `other`: `-` in place.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn subtract(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::Minus, other)
    }

    /// Whether every live cell is also alive in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.cells.shared_population(&other.cells) == self.population()
    }

    /// Whether no cell is alive in both.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.cells.shared_population(&other.cells) == 0
    }

    /// The cells that lie in `area`, each where it was.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn cropped(&self, area: Rect) -> Result<Self> {
        self.derive(|cells, budget| cells.cropped(area, budget))
    }

    /// Kills the cells outside `area`.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn crop(&mut self, area: Rect) -> Result<()> {
        self.edit(|cells, budget| cells.mask(Op::And, area, budget))
    }

    /// Kills the cells of `area`.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn erase(&mut self, area: Rect) -> Result<()> {
        self.edit(|cells, budget| cells.mask(Op::Minus, area, budget))
    }

    /// Brings every cell of `area` to life.
    ///
    /// # Errors
    /// If one lies beyond ±2^62 or off the rule's finite grid, or they pass the memory budget.
    pub fn fill(&mut self, area: Rect) -> Result<()> {
        self.edit_growing(
            || Storage::listed_size_of(area),
            |cells, budget| cells.mask(Op::Or, area, budget),
        )
    }

    fn combine(&mut self, op: Op, other: &Self) -> Result<()> {
        let leaves_from_a_tree = || match (op, other.cells.own_tree()) {
            (Op::Or | Op::Xor, Some(tree)) => tree.occupied_leaves(),
            _ => 0,
        };
        self.edit_growing(leaves_from_a_tree, |cells, budget| {
            cells.combine(op, &other.cells, budget)
        })
    }
}

/// Gives one operator to every pairing of a universe and a reference to one.
macro_rules! operator {
    ($Op:ident::$op:ident, $in_place:ident) => {
        operator!($Op::$op, $in_place, Universe);
        operator!($Op::$op, $in_place, &Universe);
    };
    ($Op:ident::$op:ident, $in_place:ident, $Other:ty) => {
        impl $Op<$Other> for Universe {
            type Output = Result<Universe>;

            fn $op(mut self, other: $Other) -> Result<Universe> {
                self.$in_place(&other).map(|()| self)
            }
        }

        impl $Op<$Other> for &Universe {
            type Output = Result<Universe>;

            fn $op(self, other: $Other) -> Result<Universe> {
                self.try_clone()?.$op(other)
            }
        }
    };
}

operator!(BitOr::bitor, union_with);
operator!(BitAnd::bitand, intersect_with);
operator!(BitXor::bitxor, xor_with);
operator!(Sub::sub, subtract);
