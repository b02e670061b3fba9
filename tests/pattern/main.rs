//! The hash-set pattern: its algebra, its shapes, its classics and its soups.

mod algebra;
mod classics;
mod properties;
mod shapes;
mod soups;
