//! Which still lifes, oscillators and spaceships does a pattern consist of, and will they meet?
//!
//! The cells fall into clusters. A cluster that repeats when left alone has an `orbit`, the list of
//! its phases, and may `split` into several objects. Its `track` tells where it is at any time. A
//! `scene` is the tracks of a whole pattern: it has settled if they have no more `encounters`, and
//! `onset` finds since when.

mod encounters;
mod names;
mod onset;
mod orbit;
pub(crate) mod oversized;
mod scene;
mod shape_cache;
mod split;
mod track;

pub use names::common_name;
pub(crate) use names::may_have_name;
pub(crate) use orbit::{MAX_ORBIT_CELLS, Orbit};
pub(crate) use scene::{HISTORIES, SHORT_PERIOD, Scene, affordable_history, envelope};
pub(crate) use shape_cache::ShapeCache;
pub(crate) use track::Track;
