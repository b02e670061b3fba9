//! RLE, from the middle of its header on.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read("x = 3, y = 3", bytes));
