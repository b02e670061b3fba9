//! Run-length encoded patterns, with Golly's line for the position and generation.

use super::comments::{self, HASH_TAGS};
use super::{Output, rows};
use crate::error::Result;
use crate::limits::MAX_LIVE_RUN;
use crate::universe::Universe;

const LINE_WIDTH: usize = 70;

pub(super) fn write(universe: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    let corner = universe.bounds().unwrap_or_default().top_left();
    writeln!(
        out,
        "#CXRLE Pos={},{} Gen={}",
        corner.x,
        corner.y,
        universe.generation()
    )?;
    write_plain(universe, out)
}

pub(super) fn write_plain(universe: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    let bounds = universe.bounds().unwrap_or_default();
    let corner = bounds.top_left();
    comments::write(universe.metadata(), HASH_TAGS, out)?;
    writeln!(
        out,
        "x = {}, y = {}, rule = {}",
        bounds.width(),
        bounds.height(),
        universe.rule()
    )?;

    let mut items = Items {
        out,
        line: Vec::new(),
    };
    let mut next = corner;
    rows::for_each_run(universe, |first, mut length| {
        if first.y != next.y {
            items.push(first.y.abs_diff(next.y), b'$')?;
            next.x = corner.x;
        }
        items.push(first.x.abs_diff(next.x), b'b')?;
        next = (first.x + length as i64, first.y).into();
        while length > MAX_LIVE_RUN {
            items.push(MAX_LIVE_RUN, b'o')?;
            length -= MAX_LIVE_RUN;
        }
        items.push(length, b'o')
    })?;
    items.push(1, b'!')?;
    items.end_line(items.line.len())
}

/// Counts and symbols, wrapped between items.
struct Items<'a, 'b, 'm> {
    out: &'a mut Output<'b, 'm>,
    line: Vec<u8>,
}

impl Items<'_, '_, '_> {
    #[inline]
    fn push(&mut self, count: u64, symbol: u8) -> Result<()> {
        let start = self.line.len();
        match count {
            0 => {}
            1 => self.line.push(symbol),
            2..10 => self.line.extend([b'0' + count as u8, symbol]),
            _ => self.line.extend(count.to_string().bytes().chain([symbol])),
        }
        if self.line.len() > LINE_WIDTH {
            self.end_line(start)
        } else {
            Ok(())
        }
    }

    fn end_line(&mut self, length: usize) -> Result<()> {
        self.out.push(self.line.drain(..length).as_slice())?;
        self.out.push(b"\n")
    }
}
