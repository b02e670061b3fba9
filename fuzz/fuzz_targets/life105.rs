//! Life 1.05.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read("#Life 1.05\n", bytes));
