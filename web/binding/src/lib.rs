//! The library for JavaScript. Only the classes in `web/src` call this, and they check the types.
//!
//! Integers cross as decimal text, since they may have any size, and records as JSON.

mod analysis;
mod errors;
mod pixels;
mod sources;
mod universe;
mod values;
