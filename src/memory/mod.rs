//! Getting memory. The [`budget`] is the ceiling that a user sets, and [`fallible`] deals with a
//! system that refuses before that.

pub(crate) mod arena;
pub(crate) mod budget;
mod fallible;
pub(crate) mod hash;

pub(crate) use fallible::{
    MakeRoom, check_available, filled, lengthen, make_room_in, or_abort, remember,
};
