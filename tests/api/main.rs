//! The whole public API, named once. If this stops compiling, so does somebody's program.
//!
//! Add to it with every new item, and never change or remove a line. A generic function is named
//! at an argument type that only its present bound accepts.

/// Each function coerces to exactly this signature, and each constant has this type.
macro_rules! signatures {
    ($($item:expr => $signature:ty;)+) => {$(
        #[allow(clippy::type_complexity)]
        let _: $signature = $item;
    )+};
}

/// Each type has the traits that every public type has, and these besides.
macro_rules! implements {
    ($($type:ty),+ => $($bound:tt)+) => {{
        fn check<T: std::fmt::Debug + Send + Sync + Unpin + $($bound)+>() {}
        $(check::<$type>();)+
    }};
}

/// The struct has these public fields.
macro_rules! fields {
    ($type:ty { $($field:ident: $field_type:ty),+ }) => {
        $(let _: fn($type) -> $field_type = |value| value.$field;)+
    };
}

mod analysis;
#[cfg(feature = "big")]
mod big;
mod dense;
mod editing;
mod error;
mod format;
mod geometry;
#[cfg(feature = "images")]
mod images;
mod limits;
mod observers;
mod pattern;
mod render;
mod rule;
#[cfg(feature = "serde")]
mod serde_forms;
mod universe;

use std::hash::Hash;
use std::ops::ControlFlow;

/// Stands for `impl Into<Point>`.
type Pair = (i64, i64);

/// Stands for `impl FnMut(P) -> ControlFlow<()>`.
type Observer<P = lifeplane::Progress> = Box<dyn FnMut(P) -> ControlFlow<()>>;

/// What small values such as the enums implement.
trait Plain: Copy + Eq + Hash {}
impl<T: Copy + Eq + Hash> Plain for T {}

fn names<T: ToString>(values: &[T]) -> Vec<String> {
    values.iter().map(T::to_string).collect()
}

/// Takes the iterators whose types have no name.
fn count<T>(items: impl Iterator<Item = T> + Send + Sync) -> usize {
    items.count()
}
