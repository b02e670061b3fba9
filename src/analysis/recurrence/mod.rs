//! Does a pattern come back as a whole?
//!
//! `search` finds some number of generations after which it does. `period` reduces that to the least,
//! and finds the generation from which it holds.

mod period;
mod search;

pub(crate) use period::{Repeat, has_same_background, least_motion, offset};
pub(crate) use search::Recurrence;
