//! Connected components, found one at a time by flood fill.

use std::ops::ControlFlow;

use super::{Cells, Universe};
use crate::error::Result;
use crate::limits::{self, MAX_PATTERN_CELLS};
use crate::memory::MakeRoom;
use crate::memory::hash::Map;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::word_cells;

impl Universe {
    /// The groups that the live cells form by hops of up to `reach` in x and in y, each where it
    /// stands. They come in no particular order, and are found as they are asked for.
    ///
    /// A reach of 1 joins cells that touch, and 2 also those that share a neighbour. No hop crosses
    /// the joined edges of a torus.
    ///
    /// ```
    /// use lifeplane::{Universe, patterns};
    ///
    /// let pulsar = Universe::from(patterns::pulsar());
    /// assert_eq!(pulsar.components(1).count(), 12);
    /// assert_eq!(pulsar.components(2).next().transpose()?, Some(patterns::pulsar()));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// The last item is an error if a cell lies beyond ±2^62, a component is too large for a
    /// [`Pattern`], or the work would pass the memory budget.
    pub fn components(&self, reach: u8) -> impl Iterator<Item = Result<Pattern>> + Send + Sync {
        let mut search = Some(Search {
            universe: self,
            reach,
            scan: self.cells(),
            squares: Map::default(),
        });
        std::iter::from_fn(move || {
            let next = search.as_mut()?.next_component().transpose();
            search.take_if(|_| matches!(next, Some(Err(_))));
            next
        })
    }
}

/// Scans the cells, and floods from each that no earlier flood has taken.
struct Search<'a> {
    universe: &'a Universe,
    reach: u8,
    scan: Cells<'a>,
    /// The 64×64 squares that a flood has entered and the scan has not yet finished, by their
    /// top-left cells. Memory so follows the scan's frontier, and not the whole pattern.
    squares: Map<Point, Box<Square>>,
}

struct Square {
    untaken: [u64; 64],
    unscanned: u32,
}

fn corner_of(cell: Point) -> Point {
    Point::new(cell.x & -64, cell.y & -64)
}

impl Search<'_> {
    fn next_component(&mut self) -> Result<Option<Pattern>> {
        while let Some(cell) = self.scan.next() {
            cell.check_range()?;
            let (mut component, mut pending) = (Pattern::new(), Vec::new());
            self.take(Rect::from_corners(cell, cell), &mut pending)?;
            while let Some(cell) = pending.pop() {
                let cells = component.len() as u128 + 1;
                limits::check(cells, MAX_PATTERN_CELLS, "cells in one component")?;
                self.check_budget(component.memory_used() + size_of_val(&pending[..]))?;
                component.make_room(1)?;
                component.insert(cell);
                let near = Rect::from_corners(cell, cell).expanded(self.reach.into());
                self.take(near, &mut pending)?;
            }
            // Once the scan has passed a square's cells, no later component is within their reach.
            if let Some(square) = self.squares.get_mut(&corner_of(cell)) {
                square.unscanned -= 1;
                if square.unscanned == 0 {
                    self.squares.remove(&corner_of(cell));
                }
            }
            if !component.is_empty() {
                return Ok(Some(component));
            }
        }
        Ok(None)
    }

    fn check_budget(&self, bytes: usize) -> Result<()> {
        let squares = self.squares.allocation_size() + self.squares.len() * size_of::<Square>();
        self.universe.budget.check(bytes + squares)
    }

    /// Moves the untaken cells of `area` to `taken`.
    fn take(&mut self, area: Rect, taken: &mut Vec<Point>) -> Result<()> {
        let (first, last) = (corner_of(area.top_left()), area.bottom_right());
        for y in (first.y..=last.y).step_by(64) {
            for x in (first.x..=last.x).step_by(64) {
                let part = area
                    .intersection(Rect::new(x, y, 64, 64))
                    .unwrap_or_default();
                let Some(square) = self.square(part)? else {
                    continue;
                };
                let columns = u64::MAX >> (64 - part.width()) << (part.top_left().x - x);
                for row in part.top_left().y..=part.bottom_right().y {
                    let untaken = &mut square.untaken[(row - y) as usize];
                    taken.make_room(64)?;
                    taken.extend(word_cells(Point::new(x, row), *untaken & columns));
                    *untaken &= !columns;
                }
            }
        }
        Ok(())
    }

    /// The square that holds `part`. One that is not in use is read only if `part` has a live cell,
    /// since the scan may have finished it and would not free it again.
    fn square(&mut self, part: Rect) -> Result<Option<&mut Square>> {
        let corner = corner_of(part.top_left());
        if !self.squares.contains_key(&corner) {
            let found = self.universe.for_each_patch(part, |patch| {
                patch.visit_cropped(part, &mut |inside| match inside.words().next() {
                    Some(_) => ControlFlow::Break(()),
                    None => ControlFlow::Continue(()),
                })
            });
            if found.is_continue() {
                return Ok(None);
            }
            let mut untaken = [0; 64];
            self.universe.cells.read_strip(corner, &mut untaken);
            let unscanned = untaken.iter().map(|row| row.count_ones()).sum();
            self.squares.make_room(1)?;
            (self.squares).insert(corner, Box::new(Square { untaken, unscanned }));
        }
        Ok(self.squares.get_mut(&corner).map(|square| &mut **square))
    }
}
