//! Loading and saving a `BigUniverse`, with the readers and writers of any other.

mod load;
mod ordinary;
mod overflow;
mod save;
