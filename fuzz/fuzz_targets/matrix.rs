//! A matrix with a line for each row, guessed at and named.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read_array("", bytes));
