//! Conway's Game of Life on a plane without borders.

pub mod analysis;
mod arena;
mod budget;
pub mod dense;
mod engine;
mod error;
pub mod format;
mod geometry;
mod hash;
mod kernel;
pub mod limits;
mod patch;
mod pattern;
mod quadtree;
pub mod render;
pub mod rule;
mod threads;
mod universe;

pub use dense::Board;
pub use engine::{Engine, Progress};
pub use error::{Error, ErrorKind, Place, Result};
pub use geometry::{Point, Rect, Symmetry};
pub use kernel::Backend;
pub use pattern::{Pattern, patterns};
pub use rule::Rule;
pub use universe::{Metadata, Universe};

/// The iterators over live cells.
pub mod iter {
    pub use crate::pattern::{IntoIter, Iter};
    pub use crate::universe::Cells;
}
