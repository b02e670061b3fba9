//! Any bytes: decoding, and recognising a format.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeplane_fuzz::read("", bytes));
