//! Places on the plane, and the form in which cells travel between all that stands above.

pub(crate) mod geometry;
pub(crate) mod motion;
pub(crate) mod patch;
