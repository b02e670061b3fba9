//! Undoing gzip and UTF-16, and turning away files that are not text.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, MAX_GZIP_BYTES};
use crate::progress::Meter;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A stream of text: UTF-8, perhaps with stray Latin-1. Corrects the meter's total to suit.
pub(super) fn decode<'a>(
    reader: &'a mut dyn Read,
    meter: &mut Meter<'_>,
) -> Result<Box<dyn Read + 'a>> {
    let mut reader: Box<dyn Read + 'a> = Box::new(reader);
    let mut head = read_head(&mut reader)?;
    if head.starts_with(&GZIP_MAGIC) {
        reader = Box::new(inflate_lazily(head, reader, meter)?);
        head = read_head(&mut reader)?;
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
    Ok(match unit {
        Some(unit) => Box::new(Utf16 {
            source: BufReader::new(reader),
            unit,
            decoded: Cursor::default(),
        }),
        None => Box::new(reader),
    })
}

fn read_head(reader: &mut dyn Read) -> Result<Vec<u8>> {
    let mut head = Vec::with_capacity(8);
    reader.take(8).read_to_end(&mut head)?;
    Ok(head)
}

fn binary_kind(head: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 13] = [
        (b"PK\x03\x04", "a zip archive (unpack it first)"),
        (b"7z\xbc\xaf", "a 7z archive (unpack it first)"),
        (b"BZh9", "bzip2 data (unpack it first)"),
        (b"\xfd7zXZ", "xz data (unpack it first)"),
        (b"\x28\xb5\x2f\xfd", "zstd data (unpack it first)"),
        (&GZIP_MAGIC, "gzip data within gzip data (unpack it first)"),
        (b"\x89PNG", "a PNG image"),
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
    meter: &mut Meter<'_>,
) -> Result<Members<Vec<u8>>> {
    rest.take(MAX_GZIP_BYTES).read_to_end(&mut packed)?;
    let size = match packed.len() as u64 {
        size if size > MAX_GZIP_BYTES => Ok(size),
        _ => inflated_size(&packed, meter)?,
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
fn inflated_size(packed: &[u8], meter: &mut Meter<'_>) -> Result<io::Result<u64>> {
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
    Ok(Ok(size))
}

/// The members of gzip data, one after another. Like `gzip`, it passes over padding at the end.
struct Members<T>(Option<GzDecoder<Cursor<T>>>);

impl<T: AsRef<[u8]>> Members<T> {
    fn new(packed: T) -> Self {
        Self(Some(GzDecoder::new(Cursor::new(packed))))
    }
}

impl<T: AsRef<[u8]>> Read for Members<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = member.get_mut().fill_buf()?;
            let is_over = rest
                .iter()
                .all(|&byte| byte == 0 || byte.is_ascii_whitespace());
            let finished = self.0.take().filter(|_| !is_over);
            self.0 = finished.map(|member| GzDecoder::new(member.into_inner()));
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
