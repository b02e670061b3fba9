//! Telling text from binary formats by the first bytes, and turning UTF-16 into UTF-8.

use std::io::Read;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::faults::unsupported;
use super::source::{Source, head};
use crate::error::{Error, Result};
use crate::work::progress::Meter;

#[derive(Clone, Copy)]
pub(super) enum Content {
    /// UTF-8, perhaps with bytes of Windows-1252.
    Text,
    /// An image in digits, which is read as text in case it makes a matrix.
    PlainNetpbm,
    Npy,
    Png,
}

impl Content {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::PlainNetpbm => NETPBM,
            Self::Npy => "a npy file",
            Self::Png => "a png file",
        }
    }
}

const NETPBM: &str = "a PBM, PGM or PPM image (convert it to PNG)";

/// The signatures of files that hold no pattern that can be read.
const REFUSED: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive (unpack it first)"),
    (b"7z\xbc\xaf", "a 7z archive (unpack it first)"),
    (b"BZh9", "bzip2 data (unpack it first)"),
    (b"\xfd7zXZ", "xz data (unpack it first)"),
    (b"\x28\xb5\x2f\xfd", "zstd data (unpack it first)"),
    (b"\x1f\x8b", "gzip data within gzip data (unpack it first)"),
    #[cfg(not(feature = "images"))]
    (b"\x89PNG", "a PNG image (that needs the `images` feature)"),
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "an RTF document (save it as plain text)"),
    (b"\xff\xfe\0\0", "UTF-32 text (save it as UTF-8)"),
    (b"\0\0", "binary data"),
];

pub(super) fn refusal(kind: &str) -> Error {
    unsupported(format!("this is {kind}, not a pattern file"))
}

pub(super) fn decode<'a>(
    source: Source<'a>,
    meter: &mut Meter<'_>,
) -> Result<(Box<dyn Read + 'a>, Content)> {
    let head = head(&source);
    if let Some((_, kind)) = REFUSED.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(refusal(kind));
    }
    let is_binary = |byte: &u8| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace();
    let (content, encoding) = match head {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => (Content::Npy, None),
        [0x89, b'P', b'N', b'G', ..] => (Content::Png, None),
        // Without a byte-order mark, the zero half of the first character tells.
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => (Content::Text, Some(UTF_16LE)),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => (Content::Text, Some(UTF_16BE)),
        [b'P', kind @ b'1'..=b'6', rest @ ..] if starts_with_size(rest) => {
            if *kind >= b'4' && rest.iter().any(is_binary) {
                return Err(refusal(NETPBM));
            }
            (Content::PlainNetpbm, None)
        }
        _ => (Content::Text, None),
    };
    if encoding.is_none() {
        return Ok((Box::new(source), content));
    }
    // The size of the file no longer says how much text there is.
    meter.expect(0);
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok((Box::new(decoder.encoding(encoding).build(source)), content))
}

/// Whether two numbers follow, perhaps after comments. `P4` alone may be the title of an oscillator.
fn starts_with_size(bytes: &[u8]) -> bool {
    let lines = bytes.split(|&byte| byte == b'\n');
    let words = (lines.filter(|line| !line.starts_with(b"#")))
        .flat_map(|line| line.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty());
    let is_number = |word: &&[u8]| word.iter().all(u8::is_ascii_digit);
    words.take_while(is_number).count() >= 2
}
