//! A `.npy` file: any values in its header, and any data.
#![no_main]

libfuzzer_sys::fuzz_target!(|parts: (u8, bool, [u8; 2], &str, &[u8])| {
    let (kind, is_by_columns, [rows, columns], more, data) = parts;
    let kind = ["|b1", "|i1", ">i2", "<u8", "<f2", ">f4", "<f8"][usize::from(kind) % 7];
    let order = if is_by_columns { "True" } else { "False" };
    let header = format!(
        "{{{more} 'descr': '{kind}', 'fortran_order': {order}, 'shape': ({rows}, {columns})}}"
    );
    let length = (header.len() as u16).to_le_bytes();
    let file = [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat();
    lifeplane_fuzz::read_array("", &file);
});
