//! MCell files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read("#MCell 4.20\n", bytes));
