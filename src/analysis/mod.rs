//! Says what a pattern does.
//!
//! | Question | Call |
//! |---|---|
//! | Is it a still life, an oscillator, a spaceship, a gun or a puffer? | [`identify`] |
//! | Does it have this period? | [`check_period`] |
//! | What are its heat, its volatility and its envelope? | [`statistics`] |
//! | When does it settle, and into which objects? | [`settle`], and for many patterns [`settle_all`] |
//! | Where does a sub-pattern occur, and how do I replace it? | [`Finder`] |
//! | What do random soups leave? | [`Census`] |
//!
//! Each takes a [`Pattern`](crate::Pattern), which runs under Life, or a
//! [`Universe`](crate::Universe), which brings its own rule, generation, engine and memory budget.
//! Every answer is proved by comparing cells. A search that reaches its [`Limits`] says "unknown",
//! and why.
//!
//! ```
//! use lifeplane::analysis::{self, Fate, Kind, Limits};
//! use lifeplane::patterns;
//!
//! let gun = analysis::identify(patterns::gosper_gun(), Limits::default())?;
//! assert_eq!((gun.kind(), gun.period()), (Kind::Gun, Some(30)));
//!
//! if let Fate::Settles(ash) = analysis::settle(patterns::r_pentomino(), Limits::default())? {
//!     assert_eq!((ash.generation(), ash.population()), (1103, 116));
//! }
//! # Ok::<(), lifeplane::Error>(())
//! ```

// Each public question has a module of its name. `identify`, `settle` and `census` get their answers
// from `fate`, which runs a pattern and asks in turn whether it comes back (`recurrence`), whether it
// has fallen into periodic objects (`objects`) and whether it grows for ever (`growth`). Every search
// runs its cells through the `driver`, which keeps them within the `limits`.
mod cells;
mod census;
mod driver;
mod fate;
mod find;
mod growth;
mod identify;
mod limits;
mod objects;
mod queue;
mod recurrence;
mod rewind;
#[cfg(feature = "serde")]
mod saved;
mod scratch;
mod settle;
mod statistics;

pub use census::{Census, CensusProgress, Lifespan, Soups, Tally};
pub use find::{Finder, Match, heading};
pub use growth::Growth;
pub use identify::{Identity, Kind, check_period, check_period_with, identify, identify_with};
pub use limits::{Limits, Reason};
pub use objects::common_name;
pub use settle::{Ash, Fate, Object, settle, settle_all, settle_or_identify, settle_with};
pub use statistics::{Statistics, statistics, statistics_with};
