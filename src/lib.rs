//! Conway's Game of Life on a plane without borders.
//!
//! A debug build steps up to a hundred times slower, unless your `Cargo.toml` has these lines:
//!
//! ```toml
//! [profile.dev.package.lifeplane]
//! opt-level = 3
//! ```
//!
//! # Run a glider and a gun
//!
//! A [`Universe`] holds live cells and runs them, for four generations or a trillion.
//!
//! ```
//! use lifeplane::{Rect, Universe, patterns};
//!
//! let mut glider = Universe::from(patterns::glider());
//! glider.advance(4000)?;
//! let view = glider.window(Rect::new(1000, 1000, 3, 3))?; // x, y, width, height
//! assert_eq!(view.to_string(), ".O.\n..O\nOOO");
//!
//! let mut gun = Universe::from(patterns::gosper_gun());
//! gun.advance(1 << 40)?;
//! assert_eq!(gun.population(), 183_251_938_004);
//! # Ok::<(), lifeplane::Error>(())
//! ```
//!
//! For a game, edit cells with [`set`](Universe::set) and [`toggle`](Universe::toggle), run a
//! generation with [`step`](Universe::step), draw and zoom with a [`Camera`](render::Camera), and
//! keep clones for [undo](Universe#undo).
//!
//! # Read and write RLE
//!
//! ```
//! use lifeplane::{Universe, format::Format};
//!
//! let mut life: Universe = "x = 3, y = 1, rule = B3/S23\n3o!".parse()?;
//! life.step()?;
//! assert_eq!(life.to_text(Format::PlainRle)?, "x = 1, y = 3, rule = B3/S23\no$o$o!\n");
//! # Ok::<(), lifeplane::Error>(())
//! ```
//!
//! [`Universe::load`] and [`Universe::save`] do the same with files, in any [`mod@format`].
//!
//! # Check your own array solution
//!
//! [`dense::check_step`] tests a function that steps an array in place against the plane. If it is
//! wrong, you get a small board that shows it, beside the expected and the actual result.
//!
//! ```
//! fn my_step(rows: &mut Vec<Vec<i32>>) {
//!     // The bug: a single row can change too.
//!     if rows.len() > 1 {
//!         lifeplane::dense::step_markers(rows).unwrap();
//!     }
//! }
//!
//! let wrong = lifeplane::dense::check_step(my_step).unwrap_err();
//! println!("{wrong}");
//! assert_eq!(wrong.board, [[1]]);
//! ```
//!
//! # Where to go next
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
//! | Draw | [`render`], [`Universe::cells_in`], [`Universe::window`] |
//!
//! x grows rightwards and y downwards. Arrays are indexed `[row][column]`, so the row is y.
//! Coordinates are `i64` and stay within ±2^62; generations and populations are `u128`. Whatever
//! can fail returns the one [`Error`] type, and input past the [`limits`] is refused.
//!
//! A call that may take long has a second form that ends in `_with`. That takes a closure, which
//! sees the progress and can cancel: [`Universe::advance_with`], [`analysis::settle_with`] and so on.
//!
//! # Features
//!
//! The default features build the command line too. For the library alone, turn them off with
//! `default-features = false`, and add those that you need.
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
#[doc = include_str!("../docs/analysis.md")]
#[doc = include_str!("../docs/arrays.md")]
#[cfg_attr(feature = "big", doc = include_str!("../docs/big.md"))]
#[doc = include_str!("../docs/editing.md")]
#[doc = include_str!("../docs/envelopes.md")]
#[doc = include_str!("../docs/formats.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/patterns.md")]
#[cfg_attr(feature = "images", doc = include_str!("../docs/pictures.md"))]
#[doc = include_str!("../docs/rules.md")]
struct Manual;
