//! Set algebra: `|`, `&`, `^` and `-`, and what follows from them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::Pattern;
use crate::plane::geometry::Point;

impl Pattern {
    /// Whether every live cell is also alive in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.cells.is_subset(&other.cells)
    }

    /// Whether no cell is alive in both.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.cells.is_disjoint(&other.cells)
    }

    /// The cells that are alive here and were dead in `earlier`, in no particular order.
    ///
    /// ```
    /// use lifeplane::{Pattern, patterns};
    ///
    /// let before = patterns::blinker();
    /// let mut after = before.clone();
    /// after.step()?;
    /// let born: Pattern = after.births_since(&before).collect();
    /// assert_eq!(born, Pattern::from([(1, -1), (1, 1)]));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    pub fn births_since(&self, earlier: &Self) -> impl Iterator<Item = Point> {
        self.iter().filter(|&cell| !earlier.contains(cell))
    }

    /// The cells that were alive in `earlier` and are dead here, in no particular order.
    pub fn deaths_since(&self, earlier: &Self) -> impl Iterator<Item = Point> {
        earlier.births_since(self)
    }
}

/// Gives one operator to every pairing of a pattern and a reference to one.
macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident) => {
        impl $Assign<&Pattern> for Pattern {
            fn $assign(&mut self, other: &Pattern) {
                self.cells.$assign(&other.cells);
            }
        }

        impl $Assign for Pattern {
            fn $assign(&mut self, other: Pattern) {
                self.$assign(&other);
            }
        }

        impl $Op for &Pattern {
            type Output = Pattern;

            fn $op(self, other: &Pattern) -> Pattern {
                let cells = self.cells.$op(&other.cells);
                Pattern { cells }
            }
        }

        impl $Op<Pattern> for &Pattern {
            type Output = Pattern;

            fn $op(self, other: Pattern) -> Pattern {
                self.$op(&other)
            }
        }

        impl $Op<&Pattern> for Pattern {
            type Output = Pattern;

            fn $op(mut self, other: &Pattern) -> Pattern {
                self.$assign(other);
                self
            }
        }

        impl $Op for Pattern {
            type Output = Pattern;

            fn $op(self, other: Pattern) -> Pattern {
                self.$op(&other)
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
operator!(Sub::sub, SubAssign::sub_assign);
