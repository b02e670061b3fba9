//! Macrocell files, written straight from the quadtree.

use super::comments::{self, HASH_TAGS};
use super::{Job, Output};
use crate::error::Result;
use crate::memory::hash::Map;
use crate::memory::remember;
use crate::quadtree::{Id, LEAF_LEVEL, NodeTable, Quadtree, Rows};

pub(super) fn write(job: Job<'_>, tree: &Quadtree, out: &mut Output<'_, '_>) -> Result<()> {
    let (universe, generation) = (job.universe, job.generation());
    writeln!(out, "[M2] (lifeplane)\n#R {}", universe.rule())?;
    if generation != "0" {
        writeln!(out, "#G {generation}")?;
    }
    comments::write(universe.metadata(), HASH_TAGS, out)?;
    let mut writer = Writer {
        table: &tree.table,
        out,
        count: 0,
        nodes: Map::default(),
        sixteens: Map::default(),
        eights: Map::default(),
    };
    writer.node(tree.root().id, tree.root().level).map(drop)
}

/// Writes each distinct node once, after its children, and remembers its number. 0 is empty.
/// Short of memory, it writes some again, and the file is longer but as good.
struct Writer<'a, 'b, 'm> {
    table: &'a NodeTable,
    out: &'a mut Output<'b, 'm>,
    count: u32,
    nodes: Map<Id, u32>,
    sixteens: Map<(u32, u32, u32, u32), u32>,
    eights: Map<u64, u32>,
}

impl Writer<'_, '_, '_> {
    fn node(&mut self, id: Id, level: u32) -> Result<u32> {
        if id == Id::EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.nodes.get(&id) {
            return Ok(number);
        }
        let table = self.table;
        let children = try_four(|i| match level {
            LEAF_LEVEL => self.sixteen(table.rows(id), i % 2 * 16, i / 2 * 16),
            _ => self.node(table.children(id)[i], level - 1),
        })?;
        let number = self.branch(level, children)?;
        Ok(remember(&mut self.nodes, id, number))
    }

    // Its rows would otherwise take room on the stack at every level of the recursion.
    #[inline(never)]
    fn sixteen(&mut self, rows: &Rows, x: usize, y: usize) -> Result<u32> {
        let children = try_four(|i| {
            let (x, y) = (x + i % 2 * 8, y + i / 2 * 8);
            self.eight(std::array::from_fn(|row| (rows[y + row] >> x) as u8))
        })?;
        if children == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.sixteens.get(&<(u32, u32, u32, u32)>::from(children)) {
            return Ok(number);
        }
        let number = self.branch(4, children)?;
        Ok(remember(&mut self.sixteens, children.into(), number))
    }

    fn eight(&mut self, rows: [u8; 8]) -> Result<u32> {
        let key = u64::from_le_bytes(rows);
        let Some(last_cell) = key.checked_ilog2() else {
            return Ok(0);
        };
        if let Some(&number) = self.eights.get(&key) {
            return Ok(number);
        }
        for row in &rows[..=last_cell as usize / 8] {
            let cells: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            self.out.push(&cells[..8 - row.leading_zeros() as usize])?;
            self.out.push(b"$")?;
        }
        self.out.push(b"\n")?;
        self.count += 1;
        Ok(remember(&mut self.eights, key, self.count))
    }

    fn branch(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> Result<u32> {
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }
}

fn try_four(mut number: impl FnMut(usize) -> Result<u32>) -> Result<[u32; 4]> {
    Ok([number(0)?, number(1)?, number(2)?, number(3)?])
}
