//! The engine of finite planes and tori: a [`Board`], centred on the origin.

use std::ops::ControlFlow;

use super::{Run, Simulator, Words};
use crate::budget::Budget;
use crate::dense::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect};
use crate::patch::{Stroke, Supply, Visitor, try_each};
use crate::rule::Grid;

#[derive(Clone)]
pub(crate) struct Finite {
    board: Board,
    grid: Grid,
}

/// Fails unless the box of some live cells lies on the grid.
pub(super) fn check_inside(bounds: Rect, grid: Grid) -> Result<()> {
    let area = grid.rect();
    if bounds.intersection(area) == Some(bounds) {
        return Ok(());
    }
    let message = format!("live cells in {bounds} would lie off the rule's finite grid, {area}");
    Err(Error::new(ErrorKind::OutOfRange, message))
}

impl Finite {
    pub fn new(grid: Grid, budget: Budget) -> Result<Self> {
        let (width, height) = (grid.rect().width(), grid.rect().height());
        budget.check(
            Board::memory_to_step(width, height)
                .try_into()
                .unwrap_or(usize::MAX),
        )?;
        let mut board = Board::new(width, height)?;
        board.set_edges(grid.edges());
        Ok(Self { board, grid })
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn clear(&mut self) {
        self.board.clear();
    }

    fn origin(&self) -> Point {
        self.grid.rect().top_left()
    }

    fn on_board(&self, cell: Point) -> Point {
        let origin = self.origin();
        Point::new(
            cell.x.saturating_sub(origin.x),
            cell.y.saturating_sub(origin.y),
        )
    }

    fn on_plane(&self, cell: Point) -> Point {
        Point::new(cell.x + self.origin().x, cell.y + self.origin().y)
    }
}

impl Simulator for Finite {
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, _: Budget) -> Result<()> {
        try_each(patches, |patch| {
            self.board.write_patch(stroke, self.origin(), patch);
            Ok(())
        })
    }

    fn contains(&self, cell: Point) -> bool {
        self.board.contains(self.on_board(cell))
    }

    fn population(&self) -> u128 {
        self.board.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let bounds = self.board.bounds()?;
        Some(Rect::from_corners(
            self.on_plane(bounds.top_left()),
            self.on_plane(bounds.bottom_right()),
        ))
    }

    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.board.for_each_patch(self.origin(), area, visit)
    }

    fn words(&self) -> Words<'_> {
        Box::new(
            self.board
                .words()
                .map(|(start, word)| (self.on_plane(start), word)),
        )
    }

    fn memory_used(&self) -> usize {
        2 * self.board.memory_used()
    }

    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()> {
        let between_reports = self.board.work_between_reports(run.kernel);
        let meter = &mut *run.meter;
        self.board
            .run(run.kernel, meter.remaining(), |generations| {
                meter.completed(generations);
                if meter.remaining() > 0 {
                    meter.charge(between_reports)
                } else {
                    Ok(())
                }
            })
    }
}
