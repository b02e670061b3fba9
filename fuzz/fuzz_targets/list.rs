//! An array in brackets, from its first bracket on.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read_array("[", bytes));
