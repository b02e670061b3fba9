//! Writing frames as a GIF that repeats for ever.

use std::io::{self, Write};
use std::time::Duration;

use super::frame::UNUSED;
use crate::error::{Error, Result};
use crate::memory;
use crate::render::theme::Rgb;

/// Browsers slow a GIF right down if it asks for fewer hundredths of a second than this.
const MIN_DELAY: u128 = 2;

pub(super) struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    width: usize,
    delay: u16,
    /// What the frames so far have painted.
    shown: Vec<u8>,
}

impl<'a> GifWriter<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        (width, height): (usize, usize),
        palette: &[Rgb],
        delay: Duration,
    ) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, palette.as_flattened())
                .map_err(to_error)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(to_error)?;
        let hundredths = (delay.as_millis() + 5) / 10;
        Ok(Self {
            encoder,
            width,
            delay: hundredths.clamp(MIN_DELAY, u16::MAX.into()) as u16,
            shown: memory::filled(UNUSED, width * height)?,
        })
    }

    /// Writes the box of the pixels that changed, transparent where they did not.
    pub fn add(&mut self, pixels: Vec<u8>) -> Result<()> {
        let rows = || pixels.chunks(self.width).zip(self.shown.chunks(self.width));
        let changes = rows().enumerate().filter(|(_, (new, old))| new != old);
        let boxes = changes.filter_map(|(y, (new, old))| {
            let differs = |&x: &usize| new[x] != old[x];
            let (left, right) = (0..self.width)
                .find(differs)
                .zip((0..self.width).rfind(differs))?;
            Some([left, y, right, y])
        });
        let [left, top, right, bottom] = boxes
            .reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])
            .unwrap_or_default();
        let buffer = rows().take(bottom + 1).skip(top).flat_map(|(new, old)| {
            (left..=right).map(|x| if new[x] == old[x] { UNUSED } else { new[x] })
        });
        let frame = gif::Frame {
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNUSED),
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            buffer: buffer.collect(),
            ..gif::Frame::default()
        };
        self.shown = pixels;
        self.encoder.write_frame(&frame).map_err(to_error)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(to_error)
    }
}

fn to_error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(cause) => cause.into(),
        other => io::Error::other(other).into(),
    }
}
