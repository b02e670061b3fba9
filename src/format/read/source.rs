//! A stream of bytes whose start can be looked at before it is read.

use std::io::{Chain, Cursor, Read};

use crate::error::Result;
use crate::limits;

pub(super) type Source<'a> = Chain<Cursor<Vec<u8>>, Box<dyn Read + 'a>>;

pub(super) fn open<'a>(mut reader: impl Read + 'a) -> Result<Source<'a>> {
    /// Enough for any signature, and for the header of a PBM image with its comment.
    const HEAD: usize = 128;
    let mut head = Vec::with_capacity(HEAD);
    reader.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    // A terminal that has said that the input is over would wait for more if it were asked again.
    let rest = reader.take(if head.len() < HEAD { 0 } else { u64::MAX });
    Ok(Cursor::new(head).chain(Box::new(rest)))
}

pub(super) fn head<'a>(source: &'a Source<'_>) -> &'a [u8] {
    source.get_ref().0.get_ref()
}

/// All of a stream. `what` completes "too many ...".
pub(super) fn read_up_to(source: impl Read, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        true => Err(limits::passed(limit, what)),
        false => Ok(bytes),
    }
}
