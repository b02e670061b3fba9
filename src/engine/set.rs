//! The reference engine: a [`Pattern`] as it is.

use std::ops::ControlFlow;

use super::{Budget, Run, Simulator, Visitor, Words};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::patch::Patch;
use crate::pattern::Pattern;

impl Simulator for Pattern {
    fn add(&mut self, patch: Patch<'_>, _: Budget) -> Result<()> {
        self.extend(patch.cells());
        Ok(())
    }

    fn remove(&mut self, cell: Point, _: Budget) -> Result<()> {
        self.remove(cell);
        Ok(())
    }

    fn contains(&self, cell: Point) -> bool {
        self.contains(cell)
    }

    fn population(&self) -> u128 {
        self.len() as u128
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds()
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        let mut inside = self.iter().filter(|&cell| area.contains(cell));
        inside.try_for_each(|cell| visit(Patch::cell(cell)))
    }

    fn words(&self) -> Words<'_> {
        Box::new(self.iter().map(|cell| (cell, 1)))
    }

    fn memory_used(&self) -> usize {
        self.memory_used()
    }

    fn advance(&mut self, run: &mut Run<'_>) -> Result<()> {
        while run.remaining() > 0 {
            self.step_with(run.rule)?;
            run.completed(1)?;
        }
        Ok(())
    }
}
