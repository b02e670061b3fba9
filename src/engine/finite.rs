//! The engine of finite grids: [tiles with a rim](super::tiles), centred on the origin.
//!
//! The tiles count from the grid's corner, so that a small grid takes as few as can be.

use std::ops::ControlFlow;

use super::tiles::Tiles;
use super::{Run, Simulator, Words};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Stroke, Supply, Visitor};
use crate::rule::Grid;

#[derive(Clone)]
pub(crate) struct Finite {
    tiles: Box<Tiles>,
    grid: Grid,
    /// Where the tiles' (0, 0) lies on the plane.
    origin: Point,
}

/// Fails unless the box of some live cells lies on the grid.
pub(super) fn check_inside(bounds: Rect, grid: Grid) -> Result<()> {
    if grid.rect().covers(bounds) {
        return Ok(());
    }
    let area = grid.rect();
    let message = format!("live cells in {bounds} would lie off the rule's finite grid, {area}");
    Err(Error::new(ErrorKind::OutOfRange, message))
}

fn shifted(area: Rect, dx: i64, dy: i64) -> Rect {
    let Point { x, y } = area.top_left();
    Rect::new(x + dx, y + dy, area.width(), area.height())
}

impl Finite {
    pub fn new(grid: Grid) -> Self {
        let surface = grid.surface();
        let [x, y] = [surface.width, surface.height].map(|side| -((side / 2) as i64));
        Self {
            tiles: Box::new(Tiles::on(surface)),
            grid,
            origin: Point::new(x, y),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn leaves(&self) -> usize {
        self.tiles.size().leaves
    }

    /// As [`Tiles::copy_from`], on the same grid.
    pub fn copy_from(&mut self, source: &Self) {
        self.tiles.copy_from(&source.tiles);
    }

    pub fn clear(&mut self) {
        self.tiles.clear();
    }

    pub fn advance_with_envelope(&mut self, run: &mut Run<'_, '_>) -> Result<Self> {
        let mut envelope = Self::new(self.grid);
        (self.tiles).trace(run, Tiles::advance_over_cycles, &mut envelope.tiles)?;
        Ok(envelope)
    }
}

impl Simulator for Finite {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        let origin = self.origin;
        let on_tiles: &Supply<'_> = &|visit| {
            patches(&mut |Patch { x, y, rows }| {
                // A patch without a live cell may lie anywhere.
                match rows.iter().any(|&row| row != 0) {
                    true => visit(Patch {
                        x: x - origin.x,
                        y: y - origin.y,
                        rows,
                    }),
                    false => ControlFlow::Continue(()),
                }
            })
        };
        self.tiles.write(stroke, on_tiles, budget)
    }

    fn contains(&self, cell: Point) -> bool {
        self.grid.rect().contains(cell)
            && (self.tiles).contains(Point::new(cell.x - self.origin.x, cell.y - self.origin.y))
    }

    fn population(&self) -> u128 {
        self.tiles.population()
    }

    fn bounds(&self) -> Option<Rect> {
        Some(shifted(self.tiles.bounds()?, self.origin.x, self.origin.y))
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        let (Some(area), origin) = (self.grid.rect().intersection(area), self.origin) else {
            return ControlFlow::Continue(());
        };
        let area = shifted(area, -origin.x, -origin.y);
        self.tiles
            .for_each_patch(area, &mut |Patch { x, y, rows }| {
                visit(Patch {
                    x: x + origin.x,
                    y: y + origin.y,
                    rows,
                })
            })
    }

    fn words(&self) -> Words<'_> {
        let Point { x, y } = self.origin;
        Box::new((self.tiles.words()).map(move |(at, word)| (Point::new(at.x + x, at.y + y), word)))
    }

    fn memory_used(&self) -> usize {
        self.tiles.memory_used()
    }

    fn forget_rule(&mut self, budget: Budget) -> Result<()> {
        self.tiles.forget_rule(budget)
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        self.tiles.advance_over_cycles(run)
    }
}
