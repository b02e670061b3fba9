//! The tiles at the edges of a finite grid.
//!
//! A tile whose window lies within the grid runs as on the plane. The others make up the *rim*. They
//! see cells that are not their neighbours', so they never sleep, and have a slower visit of their own.
//! No tile lies wholly off the grid, and no cell off it is alive.

use super::Tiles;
use super::grid::{
    BORDER, Cells, Grid, INSIDE, MISSING, SIDE, live_sides, patch, places_in, tile_area,
};
use crate::budget::Budget;
use crate::costs;
use crate::engine::Run;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::kernel::EdgeWindow;
use crate::rule::Surface;

#[derive(Clone)]
pub(super) struct Rim {
    surface: Surface,
    area: Rect,
    pub tiles: Vec<u32>,
    /// Whether a live cell was within a border's width of an edge when the round began.
    is_touched: bool,
    /// The places that live cells are seen from, across the edges.
    facing: Vec<Point>,
}

impl Rim {
    pub fn new(surface: Surface) -> Self {
        Self {
            surface,
            area: surface.area(),
            tiles: Vec::new(),
            is_touched: false,
            facing: Vec::new(),
        }
    }

    pub fn is_off(&self, place: Point) -> bool {
        self.area.intersection(tile_area(place)).is_none()
    }

    /// Notes a new tile.
    pub fn add(&mut self, tile: u32, place: Point) {
        if !self.area.covers(tile_area(place).expanded(BORDER.into())) {
            self.tiles.push(tile);
        }
    }

    /// Finds its tiles again, after some were freed or renumbered.
    pub fn relist(&mut self, grid: &Grid) {
        self.tiles.clear();
        grid.tiles().for_each(|(tile, place)| self.add(tile, place));
    }

    pub fn needs_single_steps(&self) -> bool {
        self.is_touched && self.surface.edges.is_twisted()
    }

    /// Lists the places that face live cells and have no tile.
    fn look_across(&mut self, grid: &Grid) {
        self.is_touched = false;
        self.facing.clear();
        for &tile in &self.tiles {
            let cells = patch(grid.now(tile), grid.place(tile).unwrap_or_default());
            let Some(bounds) = cells.bounds().ok().flatten() else {
                continue;
            };
            self.is_touched |= !self.area.covers(bounds.expanded(BORDER.into()));
            let reach = if self.surface.edges.is_twisted() {
                1
            } else {
                BORDER
            };
            let mut last = None;
            (self.surface).for_each_beyond(bounds.expanded(reach.into()), reach, |from, _| {
                let is_new = |&place: &Point| {
                    last.replace(place) != Some(place) && grid.find(place).is_none()
                };
                self.facing.extend(places_in(from).filter(is_new));
            });
        }
    }
}

impl Tiles {
    /// No cells, on a finite grid.
    pub fn on(surface: Surface) -> Self {
        Self {
            rim: Some(Rim::new(surface)),
            ..Self::default()
        }
    }

    /// Creates the tiles that see a live cell across an edge.
    pub(super) fn create_across(&mut self, budget: Budget) -> Result<()> {
        if let Some(rim) = &mut self.rim {
            rim.look_across(&self.grid);
        }
        while let Some(place) = self.rim.as_mut().and_then(|rim| rim.facing.pop()) {
            self.tile_at(place, budget)?;
        }
        Ok(())
    }

    pub(super) fn visit_rim(&mut self, generations: u32, run: &mut Run<'_, '_>) -> Result<()> {
        let Some(Rim { surface, tiles, .. }) = &self.rim else {
            return Ok(());
        };
        let (copy, grid) = (1 - self.grid.present, &mut self.grid);
        let cost = costs::EDGE_VISIT + super::round::visit_cost(run.kernel, generations);
        for &tile in tiles {
            let mut window = grid.window_of(tile, grid.place(tile).unwrap_or_default());
            let at_edge = EdgeWindow {
                surface: *surface,
                corner: window.area().top_left(),
                rows: &mut window.rows,
            };
            let now = run.meter.progress.generation;
            at_edge.advance(run.kernel, now, generations, |from, left, rows| {
                read(grid, from, left, rows)
            });

            let mut changes = Cells::default();
            let cells = grid.cells[copy][tile as usize]
                .as_flattened_mut()
                .iter_mut();
            let new = &window.rows[BORDER as usize..];
            for ((old, change), new) in cells.zip(changes.as_flattened_mut()).zip(new) {
                (*change, *old) = (*old ^ new & INSIDE, new & INSIDE);
            }
            self.memo.forget(copy, &[tile]);
            self.totals.note(copy, &[tile]);
            let sides = live_sides(&changes);
            self.wake_set
                .wake_sides(tile, &grid.links[tile as usize], sides);
            run.counts.visits += 1;
            run.meter.charge(cost)?;
        }
        Ok(())
    }
}

/// Adds to `rows` the cells of a small rectangle, with its left side at the column `left`.
fn read(grid: &Grid, from: Rect, left: u32, rows: &mut [u64]) {
    let (first, last) = (from.top_left(), from.bottom_right());
    for place in places_in(from) {
        let cells = grid.now(grid.find(place).unwrap_or(MISSING)).as_flattened();
        let (x, y) = (first.x.max(place.x * SIDE), first.y.max(place.y * SIDE));
        let mask = u64::MAX >> (63 - (last.x - x));
        let (down, up) = (
            (x - place.x * SIDE) as u32 + BORDER,
            left + (x - first.x) as u32,
        );
        let rows = rows[(y - first.y) as usize..].iter_mut();
        for (row, cells) in rows.zip(&cells[(y - place.y * SIDE) as usize..]) {
            *row |= (cells >> down & mask) << up;
        }
    }
}
