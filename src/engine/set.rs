//! The reference engine: a [`Pattern`] as it is.

use std::ops::ControlFlow;

use super::{Run, Simulator, Words};
use crate::error::Result;
use crate::limits::{self, MAX_PATTERN_CELLS};
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::memory::hash::Map;
use crate::pattern::{Pattern, seen_from};
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Stroke, Supply, Visitor, try_each};
use crate::work::costs;

/// A point and its control byte, in a set that has just doubled.
const BYTES_PER_CELL: usize = 40;

/// Fails unless a set may hold so many cells.
pub(super) fn check_room(cells: u128, budget: Budget) -> Result<()> {
    limits::check(cells, MAX_PATTERN_CELLS, "cells for the set engine")?;
    budget.check((cells as usize).saturating_mul(BYTES_PER_CELL))
}

impl Simulator for Pattern {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        let mut births = 0;
        try_each(patches, |patch| {
            births += patch.cells().filter(|&cell| !self.contains(cell)).count();
            match births {
                0 => Ok(()),
                _ => check_room((self.len() + births) as u128, budget),
            }
        })?;
        self.make_room(births)?;
        try_each(patches, |patch| {
            for cell in patch.cells() {
                if stroke == Stroke::Set || !self.remove(cell) {
                    self.insert(cell);
                }
            }
            Ok(())
        })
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
        let offer = |cell| visit(Patch::cell(cell));
        if area.area() >= self.len() as u128 {
            return (self.iter().filter(|&cell| area.contains(cell))).try_for_each(offer);
        }
        let (first, last) = (area.top_left(), area.bottom_right());
        (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| Point::new(x, y)))
            .filter(|&cell| self.contains(cell))
            .try_for_each(offer)
    }

    fn words(&self) -> Words<'_> {
        Box::new(self.iter().map(|cell| (cell, 1)))
    }

    fn memory_used(&self) -> usize {
        self.memory_used()
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        while run.should_go_on() {
            if self.is_empty() {
                run.completed(run.remaining);
                break;
            }
            *self = next_generation(self, run)?;
            run.completed(1);
        }
        Ok(())
    }
}

/// [`Pattern::step_under`], but within the budget and open to cancellation at every cell.
fn next_generation(cells: &Pattern, run: &mut Run<'_, '_>) -> Result<Pattern> {
    let rule = run.rule.as_stored(run.generation);
    let budget = run.budget.less(cells.memory_used());
    let mut account = |bytes: usize| {
        // A table that doubles holds three times its present size for a moment.
        budget.check(bytes.saturating_mul(3))?;
        run.meter.charge(costs::SET_CELL)
    };
    let mut neighbourhoods: Map<Point, u16> = Map::default();
    for cell in cells {
        account(neighbourhoods.allocation_size())?;
        cell.check_range()?;
        neighbourhoods.make_room(9)?;
        for (near, bit) in seen_from(cell) {
            *neighbourhoods.entry(near).or_default() |= bit;
        }
    }
    let mut next = Pattern::new();
    for (&cell, &neighbourhood) in &neighbourhoods {
        account(neighbourhoods.allocation_size() + next.memory_used())?;
        if rule.next_state(neighbourhood) {
            cell.check_range()?;
            next.make_room(1)?;
            next.insert(cell);
        }
    }
    Ok(next)
}
