//! Conway's Game of Life on a plane without borders.
//!
//! ```
//! use lifeplane::{Pattern, Rect, Universe, patterns};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let mut life = Universe::from(&glider | &patterns::block().translated(-10, 0)?);
//! life.advance(4_000_000_000_000)?;
//!
//! let far = 1_000_000_000_000;
//! assert_eq!(life.population(), 9);
//! assert_eq!(life.window(Rect::new(far, far, 3, 3))?.to_pattern((0, 0))?, glider);
//! # Ok::<(), lifeplane::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Build, edit and compare sets of cells | [`Pattern`], and the classics in [`patterns`] |
//! | Run any number of generations, fast | [`Universe`] |
//! | Move, cut, combine and metafy patterns of any size | [`Universe`] |
//! | Go past ±2^62 cells or 2^128 generations | `BigUniverse` |
//! | Load and save files | [`Universe::load`], [`Universe::save`], [`mod@format`] |
//! | Run a rule other than Life | [`Rule`], [`Universe::set_rule`] |
//! | Work with bounded grids and your own arrays | [`Board`], [`dense`] |
//! | Learn what a pattern does | [`analysis`] |
//! | Draw | [`Universe::window`], [`render`] |
//!
//! x grows rightwards and y downwards. Arrays are indexed `[row][column]`, so the row is y.
//! Coordinates are `i64` and stay within ±2^62; generations and populations are `u128`. Whatever
//! can fail returns the one [`Error`] type, and input past the [`limits`] is refused.
//!
//! A call that may take long has a twin that takes an observer, which sees its progress and can
//! cancel it: [`Universe::advance_with`], [`analysis::settle_with`] and so on.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `cli` | yes | The `lifeplane` command, with `big`, `images`, `serde` and `zip` |
//! | `threads` | yes | Large patterns and censuses on every core |
//! | `big` | with `cli` | `BigUniverse`, whose coordinates and generations are big integers |
//! | `images` | with `cli` | PNG, GIF and SVG pictures and plots |
//! | `zip` | with `cli` | Patterns in zip archives |
//! | `serde` | with `cli` | `Serialize` and `Deserialize` for patterns, rules and analysis results |

// The helpers in `tests/support` name the crate as its users do.
#[cfg(test)]
extern crate self as lifeplane;

pub mod analysis;
#[cfg(feature = "big")]
pub mod big;
pub mod dense;
mod engine;
mod error;
pub mod format;
mod kernel;
pub mod limits;
mod memory;
mod pattern;
mod plane;
mod quadtree;
pub mod render;
pub mod rule;
mod universe;
mod work;

#[cfg(feature = "big")]
#[doc(inline)]
pub use big::BigUniverse;
#[doc(inline)]
pub use dense::Board;
pub use engine::Engine;
pub use error::{Error, ErrorKind, Place, Result};
pub use kernel::Backend;
pub use pattern::{Pattern, patterns};
pub use plane::geometry::{Point, Rect, Symmetry};
#[doc(inline)]
pub use rule::Rule;
pub use universe::{Metadata, Universe};
pub use work::progress::Progress;

/// The iterators over live cells.
pub mod iter {
    pub use crate::pattern::{IntoIter, Iter};
    pub use crate::universe::Cells;
}

/// Runs the programs in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/arrays.md")]
#[cfg_attr(feature = "big", doc = include_str!("../docs/big.md"))]
#[doc = include_str!("../docs/editing.md")]
#[doc = include_str!("../docs/patterns.md")]
struct Manual;
