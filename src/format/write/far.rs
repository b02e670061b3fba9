//! Patterns with a cell beyond ±2^62.

use num_bigint::BigInt;

use super::rle::{self, Items};
use super::{Job, Output, cannot_hold, life, losses, macrocell, misreading, too_many_cells};
use crate::big::{BigRect, BigUniverse};
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Format, Warning, WarningKind};
use crate::limits::MAX_TEXT_CELLS;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::plane::geometry::Rect;
use crate::plane::patch::ones;
use crate::quadtree::{Position, Quadtree, Rows};
use crate::work::costs;

type Leaf<'a> = (Position, &'a Rows);

pub(super) fn write(
    job: Job<'_>,
    (cells, tree): (&BigUniverse, &Quadtree),
    mut out: Output<'_, '_>,
) -> Result<Vec<Warning>> {
    let (format, budget) = (job.format, job.universe.budget());
    let mut warnings = losses(job, Rect::default());
    warnings.extend(misreading(format, Rect::PLANE, job.universe.rule()));
    if format == Format::Macrocell {
        macrocell::write(job, tree, &mut out)?;
        return out.finish().map(|()| warnings);
    }
    let (population, bounds) = (cells.population(), cells.bounds().unwrap_or_default());
    if population > MAX_TEXT_CELLS.into() {
        return Err(too_many_cells(format, population));
    }
    let BigRect { x, y, .. } = &bounds;
    let position_lost = (x.bits() + y.bits() > 0).then(|| {
        let what = format!("the position ({x}, {y})");
        cannot_hold(format, WarningKind::PositionLost, &what)
    });
    match format {
        Format::Rle => {
            rle::write_position(job, [x, y], &mut out)?;
            write_runs(job, &bounds, &sorted(tree, budget, &mut out)?, &mut out)?;
        }
        Format::PlainRle => {
            warnings.extend(position_lost);
            write_runs(job, &bounds, &sorted(tree, budget, &mut out)?, &mut out)?;
        }
        Format::Life106 => {
            let leaves = sorted(tree, budget, &mut out)?;
            out.push(life::COORDINATES_HEADER)?;
            for_each_row(&leaves, |[x, y], row| {
                ones(row.into()).try_for_each(|i| writeln!(out, "{} {y}", x + i))
            })?;
        }
        // The others hold no position, so the cells may as well be at the origin.
        _ if !matches!(format, Format::Life105 | Format::History)
            && bounds.width.bits().max(bounds.height.bits()) <= 62 =>
        {
            let job = Job {
                universe: &cells.window(&bounds)?,
                far: None,
                ..job
            };
            let mut warnings = job.write(out)?;
            warnings.retain(|warning| warning.kind() != WarningKind::PositionLost);
            warnings.extend(position_lost);
            return Ok(warnings);
        }
        _ => {
            let message = format!(
                "the {format} format cannot hold these cells, which reach beyond ±2^62: try \
                 macrocell (.mc), RLE or Life 1.06"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    }
    out.finish().map(|()| warnings)
}

/// The leaves that are not empty, in reading order.
fn sorted<'a>(
    tree: &'a Quadtree,
    budget: Budget,
    out: &mut Output<'_, '_>,
) -> Result<Vec<Leaf<'a>>> {
    let leaf_bytes = size_of::<Leaf<'_>>() + 2 * (tree.root().level as usize / 8 + 16);
    let mut leaves = Vec::new();
    for leaf in tree.big_leaves() {
        budget.check(leaves.len().saturating_mul(leaf_bytes))?;
        out.meter.charge(costs::CONVERSION)?;
        leaves.make_room(1)?;
        leaves.push(leaf);
    }
    leaves.sort_unstable_by(|([ax, ay], _), ([bx, by], _)| (ay, ax).cmp(&(by, bx)));
    Ok(leaves)
}

/// Hands over each row of a leaf that has a live cell, with its start, in reading order.
fn for_each_row(
    leaves: &[Leaf<'_>],
    mut visit: impl FnMut([&BigInt; 2], u32) -> Result<()>,
) -> Result<()> {
    for band in leaves.chunk_by(|a, b| a.0[1] == b.0[1]) {
        for i in 0..size_of::<Rows>() / size_of::<u32>() {
            let y = &band[0].0[1] + i;
            for ([x, _], rows) in band.iter().filter(|(_, rows)| rows[i] != 0) {
                visit([x, &y], rows[i])?;
            }
        }
    }
    Ok(())
}

fn write_runs(
    job: Job<'_>,
    bounds: &BigRect,
    leaves: &[Leaf<'_>],
    out: &mut Output<'_, '_>,
) -> Result<()> {
    let mut items = Items::after_header(
        job.universe,
        job.universe.rule(),
        [&bounds.width, &bounds.height],
        out,
    )?;
    let skip = |items: &mut Items<'_, '_, '_>, count: BigInt, symbol| match (&count).try_into() {
        Ok(count) => items.push(count, symbol),
        Err(_) => items.push_long(count, symbol),
    };
    // The cell after the last live one, and the length of the run that it ends, not yet written.
    let (mut next, mut length) = ([bounds.x.clone(), bounds.y.clone()], 0);
    for_each_row(leaves, |[left, y], row| {
        for x in ones(row.into()).map(|i| left + i) {
            if (&x, y) != (&next[0], &next[1]) {
                items.push_live(std::mem::take(&mut length), b'o')?;
                if *y != next[1] {
                    skip(&mut items, y - &next[1], b'$')?;
                    next = [bounds.x.clone(), y.clone()];
                }
                skip(&mut items, &x - &next[0], b'b')?;
            }
            (next[0], length) = (x + 1, length + 1);
        }
        Ok(())
    })?;
    items.push_live(length, b'o')?;
    items.finish()
}
