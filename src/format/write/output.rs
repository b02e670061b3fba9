//! A buffer in front of the writer, which also keeps files small enough to be read again.

use std::fmt;
use std::io::Write;

use crate::error::Result;
use crate::limits::{self, MAX_GZIP_BYTES, MAX_TEXT_BYTES};
use crate::work::progress::{Meter, Unit};

const CAPACITY: usize = 1 << 16;

pub(in crate::format) struct Output<'a, 'm> {
    pub meter: &'a mut Meter<'m>,
    writer: &'a mut dyn Write,
    buffer: Vec<u8>,
    written: u64,
    limit: u64,
    limit_name: &'static str,
}

impl<'a, 'm> Output<'a, 'm> {
    pub fn new(writer: &'a mut dyn Write, meter: &'a mut Meter<'m>) -> Self {
        Self {
            meter,
            writer,
            buffer: Vec::new(),
            written: 0,
            limit: MAX_TEXT_BYTES,
            limit_name: "bytes in a file",
        }
    }

    pub fn for_gzip(writer: &'a mut dyn Write, meter: &'a mut Meter<'m>) -> Self {
        Self {
            limit: MAX_GZIP_BYTES,
            limit_name: "decompressed bytes in gzip data",
            ..Self::new(writer, meter)
        }
    }

    /// Refuses at once a text that is known to need at least this much.
    pub fn expect(&self, bytes: u128) -> Result<()> {
        limits::check(bytes, self.limit, self.limit_name)
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.buffer.extend_from_slice(bytes);
        self.flush_if_full()
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<()> {
        self.buffer.write_fmt(text)?;
        self.flush_if_full()
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() < CAPACITY {
            Ok(())
        } else {
            self.flush()
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.written += self.buffer.len() as u64;
        if self.written > self.limit {
            return Err(limits::passed(self.limit, self.limit_name));
        }
        self.writer.write_all(&self.buffer)?;
        self.meter.count(Unit::Bytes, || self.buffer.len() as u128);
        self.buffer.clear();
        self.meter.report()
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        Ok(self.writer.flush()?)
    }
}
