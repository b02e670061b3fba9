//! A PNG image of any pixels, with some of its bytes changed.
#![no_main]

use png::{BitDepth, ColorType, Encoder};

libfuzzer_sys::fuzz_target!(|parts: ([u8; 4], Vec<(u16, u8)>, Vec<u8>)| {
    let ([width, height, colour, depth], changes, mut pixels) = parts;
    let (Some(colour), Some(depth)) = (
        ColorType::from_u8(colour % 8),
        BitDepth::from_u8(1 << (depth % 5)),
    ) else {
        return;
    };
    let row = (usize::from(width) * colour.samples() * depth as usize).div_ceil(8);
    pixels.resize(row * usize::from(height % 8), 255);
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width.into(), (height % 8).into());
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
    if encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .is_ok()
    {
        lifeplane_fuzz::read_damaged(file, &changes);
    }
});
