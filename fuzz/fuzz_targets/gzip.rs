//! Gzip data: a valid member with any text in it, followed by any bytes.
#![no_main]

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

libfuzzer_sys::fuzz_target!(|parts: (&[u8], &[u8])| {
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(parts.0).unwrap();
    lifeplane_fuzz::read("", &[&member.finish().unwrap(), parts.1].concat());
});
