//! Macrocell files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read("[M2]\n", bytes));
