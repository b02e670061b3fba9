//! Plaintext: a picture of `.` and `O`.

use super::comments::{self, Tags};
use super::{Output, rows};
use crate::error::Result;
use crate::limits::{self, MAX_LINE_BYTES};
use crate::universe::Universe;

pub(super) fn write(universe: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    let bounds = universe.bounds().unwrap_or_default();
    limits::check(
        bounds.width().into(),
        MAX_LINE_BYTES,
        "cells in a row of plaintext",
    )?;
    out.expect(bounds.area() + u128::from(bounds.height()))?;
    comments::write(
        universe.metadata(),
        Tags(["!Name: ", "!Author: ", "! "]),
        out,
    )?;
    if bounds.is_empty() {
        return out.push(b".\n");
    }
    // Rows are padded, since some readers need a rectangle.
    let (corner, end) = (bounds.top_left(), bounds.bottom_right().x + 1);
    let mut next = corner;
    rows::for_each_run(universe, |first, length| {
        while next.y < first.y {
            out.repeat(b'.', end.abs_diff(next.x))?;
            out.push(b"\n")?;
            next = (corner.x, next.y + 1).into();
        }
        out.repeat(b'.', first.x.abs_diff(next.x))?;
        next.x = first.x + length as i64;
        out.repeat(b'O', length)
    })?;
    out.repeat(b'.', end.abs_diff(next.x))?;
    out.push(b"\n")
}
