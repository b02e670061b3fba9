//! Undoing zip and gzip.

use std::io::{self, Cursor, Read};

use flate2::bufread::{GzDecoder, MultiGzDecoder};

use super::builder::Builder;
use super::faults::syntax;
use super::source::{Source, head, open, read_up_to};
use crate::error::{Error, Result};
use crate::format::WarningKind;
use crate::limits::{self, MAX_GZIP_BYTES};
use crate::work::progress::Meter;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const GZIP_LIMIT: &str = "decompressed bytes in gzip data";

/// The file within the source. The meter's total becomes its size.
pub(super) fn unpack<'a>(
    mut source: Source<'a>,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<Source<'a>> {
    #[cfg(feature = "zip")]
    if head(&source).starts_with(b"PK\x03\x04") {
        let mut archive = super::archive::Archive::new(source)?;
        let file = archive.pattern()?;
        meter.expect(file.len() as u128);
        source = open(Cursor::new(file))?;
        builder.rule.archive = Some(archive);
    }
    if head(&source).starts_with(GZIP_MAGIC) {
        let mut packed = read_up_to(source, MAX_GZIP_BYTES, GZIP_LIMIT)?;
        let trailer = check_gzip(&packed, meter)?;
        if (trailer.iter()).any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
            builder.warn(WarningKind::TextIgnored, None, || {
                "ignored the bytes after the gzip data".to_owned()
            });
        }
        packed.truncate(packed.len() - trailer.len());
        source = open(MultiGzDecoder::new(Cursor::new(packed)))?;
    }
    Ok(source)
}

/// Inflates all the members without keeping the text, so that data that is damaged or expands
/// without end is refused before any is parsed, and without taking the memory. Returns the bytes
/// after them, which `gzip` passes over too.
fn check_gzip<'a>(mut packed: &'a [u8], meter: &mut Meter<'_>) -> Result<&'a [u8]> {
    let (mut buffer, mut size) = (vec![0; 1 << 16], 0);
    meter.expect(0);
    while packed.starts_with(GZIP_MAGIC) {
        let mut member = GzDecoder::new(&mut packed);
        while let count @ 1.. = member.read(&mut buffer).map_err(damaged)? {
            size += count as u64;
            if size > MAX_GZIP_BYTES {
                return Err(limits::passed(MAX_GZIP_BYTES, GZIP_LIMIT));
            }
            meter.report()?;
        }
    }
    meter.expect(size.into());
    Ok(packed)
}

fn damaged(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => syntax("the gzip data ends early: the file is truncated"),
        _ => syntax(format!("the gzip data is damaged: {cause}")),
    }
}
