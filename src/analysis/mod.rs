//! Says what a pattern does.
//!
//! | Question | Call |
//! |---|---|
//! | Is it a still life, an oscillator, a spaceship, a gun or a puffer? | [`identify`] |
//! | Does it have this period? | [`check_period`] |
//! | What are its heat, its volatility and its envelope? | [`statistics`] |
//! | When does it settle, and into which objects? | [`settle`] |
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

mod catalogue;
mod cells;
mod census;
mod codes;
mod encounters;
mod find;
mod growth;
mod identify;
mod identity;
#[cfg(feature = "serde")]
mod identity_serde;
mod limits;
mod names;
mod onset;
mod orbit;
mod period;
mod recurrence;
mod rewind;
mod scene;
mod settle;
mod spelling;
mod split;
mod statistics;
mod track;
mod watch;

pub use census::{Census, CensusProgress, Lifespan, Soups, Tally};
pub use find::{Finder, Match};
pub use growth::Growth;
pub use identify::{check_period, check_period_with, identify, identify_with};
pub use identity::{Identity, Kind, Reason};
pub use limits::Limits;
pub use names::common_name;
pub use settle::{Ash, Fate, Object, settle, settle_or_identify, settle_with};
pub use statistics::{Statistics, statistics, statistics_with};
