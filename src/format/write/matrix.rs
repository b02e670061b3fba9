//! The formats that have an entry for every cell of a rectangle: plaintext, CSV, JSON and `.npy`.

use super::comments::{self, Tags};
use super::{Output, rows};
use crate::error::Result;
use crate::limits::{self, MAX_LINE_BYTES};
use crate::plane::geometry::Rect;
use crate::universe::Universe;

/// How a row is written.
struct Style {
    /// The bytes for a dead and for a live cell.
    cells: [u8; 2],
    has_commas: bool,
    /// What stands between two rows, and after the last.
    between: &'static [u8],
    end: &'static [u8],
}

/// Text has no way to write a rectangle without cells, so it gets one dead cell.
fn with_a_cell(area: Rect) -> Rect {
    if area.is_empty() {
        Rect::new(0, 0, 1, 1)
    } else {
        area
    }
}

pub(super) fn write_picture(
    universe: &Universe,
    area: Rect,
    out: &mut Output<'_, '_>,
) -> Result<()> {
    let style = Style {
        cells: *b".O",
        has_commas: false,
        between: b"\n",
        end: b"\n",
    };
    style.check(area, out)?;
    comments::write(
        universe.metadata(),
        Tags(["!Name: ", "!Author: ", "! "]),
        out,
    )?;
    style.write(universe, with_a_cell(area), out)
}

pub(super) fn write_csv(universe: &Universe, area: Rect, out: &mut Output<'_, '_>) -> Result<()> {
    let style = Style {
        cells: *b"01",
        has_commas: true,
        between: b"\n",
        end: b"\n",
    };
    style.check(area, out)?;
    style.write(universe, with_a_cell(area), out)
}

pub(super) fn write_json(universe: &Universe, area: Rect, out: &mut Output<'_, '_>) -> Result<()> {
    if area.is_empty() {
        return out.push(b"[]\n");
    }
    let style = Style {
        cells: *b"01",
        has_commas: true,
        between: b"],\n [",
        end: b"]]\n",
    };
    style.check(area, out)?;
    out.push(b"[[")?;
    style.write(universe, area, out)
}

pub(super) fn write_npy(universe: &Universe, area: Rect, out: &mut Output<'_, '_>) -> Result<()> {
    /// With the ten bytes before it, this aligns the cells as NumPy does.
    const HEADER_BYTES: u16 = 118;
    let style = Style {
        cells: [0, 1],
        has_commas: false,
        between: b"",
        end: b"",
    };
    style.check(area, out)?;
    out.push(b"\x93NUMPY\x01\x00")?;
    out.push(&HEADER_BYTES.to_le_bytes())?;
    let (rows, columns) = (area.height(), area.width());
    let header =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    writeln!(out, "{header:0$}", usize::from(HEADER_BYTES) - 1)?;
    if area.is_empty() {
        Ok(())
    } else {
        style.write(universe, area, out)
    }
}

impl Style {
    fn cell_bytes(&self) -> usize {
        1 + usize::from(self.has_commas)
    }

    /// Refuses at once what could not be read again.
    fn check(&self, area: Rect, out: &Output<'_, '_>) -> Result<()> {
        let margin = if self.has_commas {
            self.between.len()
        } else {
            0
        };
        let row = u128::from(area.width()) * self.cell_bytes() as u128;
        limits::check(
            row + margin as u128,
            MAX_LINE_BYTES,
            "bytes in a row of cells",
        )?;
        out.expect(
            (row + self.between.len() as u128 - u128::from(self.has_commas))
                * u128::from(area.height()),
        )
    }

    /// `area` holds every live cell, and is not empty.
    fn write(&self, universe: &Universe, area: Rect, out: &mut Output<'_, '_>) -> Result<()> {
        let ([dead, alive], cell_bytes) = (self.cells, self.cell_bytes());
        let mut blank = [dead, b','][..cell_bytes].repeat(area.width() as usize);
        blank.truncate(blank.len() + 1 - cell_bytes);
        let (mut row, mut y) = (blank.clone(), area.top_left().y);
        let mut move_to = |row: &mut Vec<u8>, next: i64| -> Result<()> {
            while y < next {
                out.push(row)?;
                out.push(self.between)?;
                row.copy_from_slice(&blank);
                y += 1;
            }
            Ok(())
        };
        rows::for_each_run(universe, |first, length| {
            move_to(&mut row, first.y)?;
            let cells = row[first.x.abs_diff(area.top_left().x) as usize * cell_bytes..].iter_mut();
            cells
                .step_by(cell_bytes)
                .take(length as usize)
                .for_each(|cell| *cell = alive);
            Ok(())
        })?;
        move_to(&mut row, area.bottom_right().y)?;
        out.push(&row)?;
        out.push(self.end)
    }
}
