//! Live cells as a hash set: the heart of the crate, and the reference for every engine.

mod algebra;
pub(crate) mod apgcode;
mod names;
pub mod patterns;
mod picture;
#[cfg(feature = "serde")]
mod serde;
mod set;
mod shape;
mod soup;
mod step;

pub(crate) use names::COMMON_NAMES;
pub(crate) use picture::draw;
pub use set::{IntoIter, Iter};
pub(crate) use soup::soup_words;
pub(crate) use step::{refuse_grid, seen_from};

use crate::memory::hash::Set;
use crate::plane::geometry::Point;

/// A set of live cells on a plane without borders.
///
/// It is the type for building, editing and comparing. To run far or fast, turn it into a
/// [`Universe`](crate::Universe). The operators `|`, `&`, `^` and `-` are those of sets.
///
/// A pattern holds any `i64` coordinates, but whatever moves or steps it fails if a cell would
/// lie beyond ±2^62.
///
/// ```
/// use lifeplane::{Pattern, patterns};
///
/// let mut glider = patterns::glider();
/// for _ in 0..4 {
///     glider.step()?;
/// }
/// assert_eq!(glider, patterns::glider().translated(1, 1)?);
///
/// let corner = &patterns::block() - &Pattern::from([(1, 1)]);
/// assert_eq!(corner.to_string(), "OO\nO.");
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pattern {
    cells: Set<Point>,
}
