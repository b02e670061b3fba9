//! A zip archive of any files, with some of its bytes changed.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(|parts: (Vec<(u16, u8)>, Vec<(&str, &[u8])>)| {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts.1.into_iter().take(4) {
        if archive
            .start_file(name, SimpleFileOptions::default())
            .is_ok()
        {
            archive.write_all(content).unwrap();
        }
    }
    lifeplane_fuzz::read_damaged(archive.finish().unwrap().into_inner(), &parts.0);
});
