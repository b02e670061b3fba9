//! Bounded grids: the bit-packed [`Board`], and Life in the caller's own arrays.
//!
//! Arrays are indexed `[row][column]`, so the row is y. [`step_markers`] and [`step_two_bits`]
//! advance one in place. [`check_step`] tests your own such function on boards that it chooses, and
//! [`cross_check`] on a board that you choose.
//!
//! ```
//! use lifeplane::dense;
//!
//! let mut grid = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! dense::step_markers(&mut grid)?;
//! assert_eq!(grid, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), lifeplane::Error>(())
//! ```

mod array;
mod board;
mod check_step;
mod cross_check;
mod in_place;

pub use array::{Cell, IntegerCell};
pub use board::Board;
pub use check_step::{Counterexample, check_step};
pub use cross_check::{Difference, Plane, StepResult, cross_check};
pub use in_place::{step_markers, step_two_bits};
