//! Live cells as a hash set: the heart of the crate, and the reference for every engine.

pub mod patterns;
mod set;
mod step;

pub use set::{IntoIter, Iter};

use crate::geometry::Point;
use crate::hash::Set;

/// A set of live cells on a plane without borders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    cells: Set<Point>,
}
