//! Undoing zip, gzip and UTF-16, and turning away files that hold no pattern.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use super::builder::Builder;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Format, WarningKind};
use crate::limits::{self, MAX_GZIP_BYTES};
use crate::progress::Meter;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

/// A stream, and its format if that is a binary one. Text is UTF-8, perhaps with stray Latin-1.
pub(super) type Decoded<'a> = (Box<dyn Read + 'a>, Option<Format>);

/// Corrects the meter's total to suit.
pub(super) fn decode<'a>(
    reader: &'a mut dyn Read,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<Decoded<'a>> {
    let mut reader: Box<dyn Read + 'a> = Box::new(reader);
    let mut head = read_head(&mut reader)?;
    #[cfg(feature = "zip")]
    if head.starts_with(ZIP_MAGIC) {
        let file =
            super::archive::unpack(Cursor::new(head).chain(reader), &mut builder.rules.files)?;
        meter.expect(file.len() as u128);
        reader = Box::new(Cursor::new(file));
        head = read_head(&mut reader)?;
    }
    if head.starts_with(&GZIP_MAGIC) {
        reader = Box::new(inflate_lazily(head, reader, builder, meter)?);
        head = read_head(&mut reader)?;
    }
    let format = match head[..] {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Format::Npy),
        [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
        _ => None,
    };
    if format.is_some() {
        return Ok((Box::new(Cursor::new(head).chain(reader)), format));
    }
    if let Some(kind) = binary_kind(&head) {
        let message = format!("this is {kind}, not a pattern file");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    if unit.is_some() {
        meter.expect(0);
    }
    let reader = Cursor::new(head).chain(reader);
    let text: Box<dyn Read> = match unit {
        Some(unit) => Box::new(Utf16 {
            source: BufReader::new(reader),
            unit,
            decoded: Cursor::default(),
        }),
        None => Box::new(reader),
    };
    Ok((text, None))
}

/// All of a stream. `what` completes "too many ...".
pub(super) fn read_up_to(source: impl Read, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        true => Err(limits::passed(limit, what)),
        false => Ok(bytes),
    }
}

fn read_head(reader: &mut dyn Read) -> Result<Vec<u8>> {
    let mut head = Vec::with_capacity(8);
    reader.take(8).read_to_end(&mut head)?;
    Ok(head)
}

fn binary_kind(head: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 12] = [
        (ZIP_MAGIC, "a zip archive (unpack it first)"),
        (b"7z\xbc\xaf", "a 7z archive (unpack it first)"),
        (b"BZh9", "bzip2 data (unpack it first)"),
        (b"\xfd7zXZ", "xz data (unpack it first)"),
        (b"\x28\xb5\x2f\xfd", "zstd data (unpack it first)"),
        (&GZIP_MAGIC, "gzip data within gzip data (unpack it first)"),
        (b"GIF8", "a GIF image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"%PDF", "a PDF document"),
        (b"{\\rtf", "an RTF document (save it as plain text)"),
        (b"\xff\xfe\0\0", "UTF-32 text (save it as UTF-8)"),
        (b"\0\0", "binary data"),
    ];
    let found = KINDS.iter().find(|(magic, _)| head.starts_with(magic));
    found.map(|(_, kind)| *kind)
}

/// Checks all of the gzip data before any is parsed, so that one that is damaged or expands
/// without end is refused at once, and without taking the memory.
fn inflate_lazily(
    mut packed: Vec<u8>,
    rest: impl Read,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<Members<Vec<u8>>> {
    rest.take(MAX_GZIP_BYTES).read_to_end(&mut packed)?;
    let size = match packed.len() as u64 {
        size if size > MAX_GZIP_BYTES => Ok(size),
        _ => inflated_size(&packed, builder, meter)?,
    };
    let message = match size {
        Ok(size @ ..=MAX_GZIP_BYTES) => {
            meter.expect(size.into());
            return Ok(Members::new(packed));
        }
        Ok(_) => {
            return Err(limits::passed(
                MAX_GZIP_BYTES,
                "decompressed bytes in gzip data",
            ));
        }
        Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            "the gzip data ends early: the file is truncated".to_owned()
        }
        Err(cause) => format!("the gzip data is damaged: {cause}"),
    };
    Err(Error::new(ErrorKind::Syntax, message))
}

/// The size of the text up to just past the limit, or else why the data cannot be inflated.
fn inflated_size(
    packed: &[u8],
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<io::Result<u64>> {
    let (mut members, mut buffer, mut size) = (Members::new(packed), vec![0; 1 << 16], 0);
    meter.expect(0);
    while size <= MAX_GZIP_BYTES {
        match members.read(&mut buffer) {
            Ok(0) => break,
            Ok(count) => size += count as u64,
            Err(cause) => return Ok(Err(cause)),
        }
        meter.report()?;
    }
    if members.has_trailer {
        builder.warn(WarningKind::TextIgnored, None, || {
            "ignored the bytes after the gzip data".to_owned()
        });
    }
    Ok(Ok(size))
}

/// The members of gzip data, one after another. Like `gzip`, it passes over whatever follows them.
struct Members<T> {
    member: Option<GzDecoder<Cursor<T>>>,
    /// Whether that was more than padding.
    has_trailer: bool,
}

impl<T: AsRef<[u8]>> Members<T> {
    fn new(packed: T) -> Self {
        Self {
            member: Some(GzDecoder::new(Cursor::new(packed))),
            has_trailer: false,
        }
    }
}

impl<T: AsRef<[u8]>> Read for Members<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = member.get_mut().fill_buf()?;
            let is_over = !rest.starts_with(&GZIP_MAGIC);
            self.has_trailer = is_over
                && rest
                    .iter()
                    .any(|&byte| byte != 0 && !byte.is_ascii_whitespace());
            let finished = self.member.take().filter(|_| !is_over);
            self.member = finished.map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Turns UTF-16 into UTF-8.
struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<Vec<u8>>,
}

impl<R: Read> Utf16<R> {
    fn decode_more(&mut self) -> io::Result<()> {
        let is_half_of_pair = |unit: &u16| (0xd800..0xdc00).contains(unit);
        let mut units = self.read_units(1 << 12)?;
        if units.last().is_some_and(is_half_of_pair) {
            units.extend(self.read_units(1)?);
        }
        self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        Ok(())
    }

    fn read_units(&mut self, count: u64) -> io::Result<Vec<u16>> {
        let mut bytes = Vec::new();
        self.source
            .by_ref()
            .take(2 * count)
            .read_to_end(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().copied().map(self.unit).collect())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            self.decode_more()?;
        }
        self.decoded.read(buffer)
    }
}
