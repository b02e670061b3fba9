//! Run-length encoded patterns, with Golly's line for the position and generation.

use std::fmt::Display;

use super::comments::{self, HASH_TAGS};
use super::{Job, Output, rows};
use crate::error::Result;
use crate::limits::MAX_LIVE_RUN;
use crate::plane::geometry::Point;
use crate::universe::Universe;

const LINE_WIDTH: usize = 70;

pub(super) fn write(job: Job<'_>, out: &mut Output<'_, '_>) -> Result<()> {
    let corner = job.universe.bounds().unwrap_or_default().top_left();
    write_position(job, [corner.x, corner.y], out)?;
    write_plain(job.universe, out)
}

pub(super) fn write_position(
    job: Job<'_>,
    [x, y]: [impl Display; 2],
    out: &mut Output<'_, '_>,
) -> Result<()> {
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", job.generation())
}

pub(super) fn write_plain(universe: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    write_runs(universe, universe.rule(), b'b', out, |items, _, length| {
        items.push_live(length, b'o')
    })
}

/// The header and the rows. `push` spells each run of live cells, given its first cell and length.
pub(super) fn write_runs(
    universe: &Universe,
    rule: impl Display,
    dead: u8,
    out: &mut Output<'_, '_>,
    mut push: impl FnMut(&mut Items<'_, '_, '_>, Point, u64) -> Result<()>,
) -> Result<()> {
    let bounds = universe.bounds().unwrap_or_default();
    let corner = bounds.top_left();
    let mut items = Items::after_header(universe, rule, [bounds.width(), bounds.height()], out)?;
    let mut next = corner;
    rows::for_each_run(universe, |first, length| {
        if first.y != next.y {
            items.push(first.y.abs_diff(next.y), b'$')?;
            next.x = corner.x;
        }
        items.push(first.x.abs_diff(next.x), dead)?;
        next = (first.x + length as i64, first.y).into();
        push(&mut items, first, length)
    })?;
    items.finish()
}

/// Counts and symbols, wrapped between items.
pub(super) struct Items<'a, 'b, 'm> {
    out: &'a mut Output<'b, 'm>,
    line: Vec<u8>,
}

impl<'a, 'b, 'm> Items<'a, 'b, 'm> {
    pub fn after_header(
        universe: &Universe,
        rule: impl Display,
        [width, height]: [impl Display; 2],
        out: &'a mut Output<'b, 'm>,
    ) -> Result<Self> {
        comments::write(universe.metadata(), HASH_TAGS, out)?;
        writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
        let line = Vec::new();
        Ok(Self { out, line })
    }

    #[inline]
    pub fn push_live(&mut self, mut length: u64, symbol: u8) -> Result<()> {
        while length > MAX_LIVE_RUN {
            self.push(MAX_LIVE_RUN, symbol)?;
            length -= MAX_LIVE_RUN;
        }
        self.push(length, symbol)
    }

    #[inline]
    pub fn push(&mut self, count: u64, symbol: u8) -> Result<()> {
        let start = self.line.len();
        match count {
            0 => {}
            1 => self.line.push(symbol),
            2..10 => self.line.extend([b'0' + count as u8, symbol]),
            _ => return self.push_long(count, symbol),
        }
        self.wrap_before(start)
    }

    pub fn push_long(&mut self, count: impl Display, symbol: u8) -> Result<()> {
        let start = self.line.len();
        self.line.extend(count.to_string().bytes().chain([symbol]));
        self.wrap_before(start)
    }

    pub fn finish(mut self) -> Result<()> {
        self.push(1, b'!')?;
        self.end_line(self.line.len())
    }

    /// An item that is longer than a line has one of its own.
    #[inline]
    fn wrap_before(&mut self, start: usize) -> Result<()> {
        if self.line.len() > LINE_WIDTH && start > 0 {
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
