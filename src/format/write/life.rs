//! Life 1.05, which has blocks of rows, and Life 1.06, which lists coordinates.

use std::collections::BTreeMap;

use super::comments::{self, Tags};
use super::{Output, rows};
use crate::error::Result;
use crate::plane::geometry::Point;
use crate::rule::Rule;
use crate::universe::Universe;

/// The side of a block. Its rows fit in the 80 columns that the format allows.
const BLOCK: u64 = 64;

pub(super) const COORDINATES_HEADER: &[u8] = b"#Life 1.06\n";

pub(super) fn write_blocks(universe: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    writeln!(out, "#Life 1.05")?;
    comments::write(
        universe.metadata(),
        Tags(["#D Name: ", "#D Author: ", "#D "]),
        out,
    )?;
    writeln!(out, "{}", rule_line(universe.rule()))?;
    let corner = universe.bounds().unwrap_or_default().top_left();
    let mut band = Band {
        corner,
        blocks: BTreeMap::new(),
    };
    rows::for_each_run(universe, |first, length| {
        if first.y.abs_diff(band.corner.y) >= BLOCK {
            band.write(out)?;
            band.corner.y = first.y;
        }
        let (start, row) = (
            first.x.abs_diff(corner.x),
            first.y.abs_diff(band.corner.y) as usize,
        );
        for x in start..start + length {
            band.blocks
                .entry(x / BLOCK)
                .or_default()
                .push_cell(row, x % BLOCK);
        }
        Ok(())
    })?;
    band.write(out)
}

/// Older programs know only `#N` for Life, and survival/birth for other rules.
fn rule_line(rule: &Rule) -> String {
    let text = rule.to_string();
    let is_plain = |list: &str| list.bytes().all(|byte| byte.is_ascii_digit());
    match text[1..].split_once("/S") {
        _ if *rule == Rule::LIFE => "#N".to_owned(),
        Some((birth, survival)) if is_plain(birth) && is_plain(survival) => {
            format!("#R {survival}/{birth}")
        }
        _ => format!("#R {text}"),
    }
}

/// A row of blocks, by their column.
struct Band {
    corner: Point,
    blocks: BTreeMap<u64, Block>,
}

#[derive(Default)]
struct Block {
    first_row: usize,
    rows: Vec<u64>,
}

impl Block {
    fn push_cell(&mut self, row: usize, column: u64) {
        if self.rows.is_empty() {
            self.first_row = row;
        }
        self.rows.resize(row - self.first_row + 1, 0);
        self.rows[row - self.first_row] |= 1 << column;
    }
}

impl Band {
    fn write(&mut self, out: &mut Output<'_, '_>) -> Result<()> {
        for (column, block) in std::mem::take(&mut self.blocks) {
            let margin = block
                .rows
                .iter()
                .fold(0, |all, row| all | row)
                .trailing_zeros();
            let x = self
                .corner
                .x
                .saturating_add_unsigned(column * BLOCK + u64::from(margin));
            writeln!(out, "#P {x} {}", self.corner.y + block.first_row as i64)?;
            for row in block.rows.iter().map(|row| row >> margin) {
                for bit in 0..=row.checked_ilog2().unwrap_or(0) {
                    out.push(if row >> bit & 1 == 1 { b"*" } else { b"." })?;
                }
                out.push(b"\n")?;
            }
        }
        Ok(())
    }
}

pub(super) fn write_coordinates(universe: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    // A line grows with the distance of the cells, which many cells cannot avoid.
    let population = universe.population();
    out.expect(population * u128::from(2 + population.checked_ilog10().unwrap_or(0)))?;
    out.push(COORDINATES_HEADER)?;
    rows::for_each_run(universe, |Point { x, y }, length| {
        (x..x + length as i64).try_for_each(|x| writeln!(out, "{x} {y}"))
    })
}
