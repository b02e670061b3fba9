//! A source of patches that takes all the freedom that [`Supply`] allows, to test what reads them.

use std::ops::ControlFlow;

use super::{Run, Simulator, Words};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::memory::hash::hash_words;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Stroke, Supply, Visitor};

/// How far beyond the area that was asked for it hands over patches.
const SURPLUS: u64 = 100;

/// A pattern in patches of any height and alignment, which overlap and come in no order.
#[derive(Clone)]
pub(crate) struct Scattered {
    cells: Pattern,
    seed: u64,
    patches: Vec<(Rect, Vec<u64>)>,
}

impl Scattered {
    pub fn new(cells: Pattern, seed: u64) -> Self {
        let random = |Point { x, y }, draw: u64| hash_words(&[x as u64, y as u64, seed, draw]);
        let mut patches: Vec<(Rect, Vec<u64>)> = Vec::new();
        for cell in &cells {
            // A cell joins one of the patches that cover it, or now and then starts its own.
            let covering = (0..patches.len()).filter(|&i| patches[i].0.contains(cell));
            let chosen = covering.min_by_key(|&i| random(cell, 4 + i as u64));
            let index = chosen.filter(|_| random(cell, 0) % 16 > 0);
            let index = index.unwrap_or_else(|| {
                let height = 1 + random(cell, 1) % 64;
                let (left, top) = (random(cell, 2) % 64, random(cell, 3) % height);
                let area = Rect::new(cell.x - left as i64, cell.y - top as i64, 64, height);
                patches.push((area, vec![0; height as usize]));
                patches.len() - 1
            });
            let (area, rows) = &mut patches[index];
            rows[(cell.y - area.top_left().y) as usize] |= 1 << (cell.x - area.top_left().x);
        }
        patches.push((Rect::new(-9, -70, 64, 3), vec![0; 3]));
        patches.sort_by_key(|(area, _)| random(area.top_left(), 0));
        Self {
            cells,
            seed,
            patches,
        }
    }

    fn patches_near(&self, area: Rect) -> impl Iterator<Item = Patch<'_>> + Send + Sync {
        let area = area.expanded(SURPLUS);
        let near = (self.patches.iter()).filter(move |(own, _)| own.intersection(area).is_some());
        near.map(|(area, rows)| {
            let Point { x, y } = area.top_left();
            Patch { x, y, rows }
        })
    }
}

impl Simulator for Scattered {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        self.cells.write(stroke, patches, budget)?;
        *self = Self::new(self.cells.clone(), self.seed);
        Ok(())
    }

    fn contains(&self, cell: Point) -> bool {
        self.cells.contains(cell)
    }

    fn population(&self) -> u128 {
        self.cells.len() as u128
    }

    fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.patches_near(area).try_for_each(visit)
    }

    fn words(&self) -> Words<'_> {
        Box::new(self.patches_near(Rect::PLANE).flat_map(Patch::words))
    }

    fn memory_used(&self) -> usize {
        self.cells.memory_used()
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let outcome = self.cells.advance(run);
        *self = Self::new(self.cells.clone(), self.seed);
        outcome
    }
}
