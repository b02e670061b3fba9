//! Reading pictures back.

use std::io::Cursor;

use lifeplane::render::{ImageFormat, Picture};

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }
}

pub fn encoded(picture: &Picture<'_>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write(&mut bytes, format).unwrap();
    bytes
}

pub fn png(bytes: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut buffer).unwrap().width as usize;
    let pixels = buffer.as_chunks().0.to_vec();
    Image { width, pixels }
}

/// Each frame as a player would show it.
pub fn gif(bytes: &[u8]) -> Vec<Image> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let pixels = vec![[255, 0, 255]; width * usize::from(decoder.height())];
    let mut screen = Image { width, pixels };
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (i, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha != 0 {
                screen.pixels[(top + i / across) * width + left + i % across] = [red, green, blue];
            }
        }
        frames.push(screen.clone());
    }
    frames
}
