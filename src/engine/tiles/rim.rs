//! The tiles at the edges of a finite grid.
//!
//! A tile whose window lies within the grid runs as on the plane. The others make up the *rim*. They
//! see cells that are not their neighbours', so they never sleep, and have a slower visit of their own.
//! No tile lies wholly off the grid, and no cell off it is alive.

use super::stepper::visit_cost;
use super::store::{MISSING, SIDE, Slab, Store, patch, places_in, tile_area};
use crate::engine::Run;
use crate::engine::window::ROUND;
use crate::error::Result;
use crate::kernel::EdgeWindow;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::rule::Surface;
use crate::work::costs;

#[derive(Clone)]
pub(super) struct Rim {
    surface: Surface,
    tiles: Vec<u32>,
    /// The places that live cells are seen from, across the edges.
    facing: Vec<Point>,
}

impl Rim {
    pub fn new(surface: Surface) -> Self {
        Self {
            surface,
            tiles: Vec::new(),
            facing: Vec::new(),
        }
    }

    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    fn is_near_an_edge(&self, area: Rect) -> bool {
        !self.surface.area().covers(area.expanded(ROUND.into()))
    }

    fn note_new_tiles(&mut self, store: &mut Store) -> Result<()> {
        store.take_new(|tile, place| {
            if self.is_near_an_edge(tile_area(place)) {
                self.tiles.make_room(1)?;
                self.tiles.push(tile);
            }
            Ok(())
        })
    }

    /// Finds its tiles again, after some were freed or all got new numbers.
    pub fn after_sweep(&mut self, store: &mut Store) {
        self.tiles.clear();
        store.renew();
    }

    /// Creates the tiles that see a live cell across an edge, and tells how long the round may be.
    pub fn prepare(&mut self, store: &mut Store, budget: Budget) -> Result<u32> {
        self.note_new_tiles(store)?;
        // What lies across a twisted edge is right for only one generation.
        let reach = if self.surface.edges.is_twisted() {
            1
        } else {
            ROUND
        };
        let mut longest = ROUND;
        for &tile in &self.tiles {
            let slab = store.slab();
            let cells = patch(slab.now(tile), slab.place(tile).unwrap_or_default());
            let Some(bounds) = cells.bounds()?.filter(|&live| self.is_near_an_edge(live)) else {
                continue;
            };
            longest = reach;
            let mut last = None;
            (self.surface).for_each_beyond(bounds.expanded(reach.into()), reach, |from, _| {
                let is_new = |&place: &Point| {
                    last.replace(place) != Some(place) && slab.find(place).is_none()
                };
                self.facing.extend(places_in(from).filter(is_new));
            });
            while let Some(place) = self.facing.pop() {
                store.tile_at(place, budget)?;
            }
        }
        self.note_new_tiles(store)?;
        Ok(longest)
    }

    pub fn visit(&self, store: &mut Store, generations: u32, run: &mut Run<'_, '_>) -> Result<()> {
        let cost = costs::EDGE_VISIT + visit_cost(run.kernel, generations);
        for &tile in &self.tiles {
            let slab = store.slab();
            let mut window = slab.window_of(tile, slab.place(tile).unwrap_or_default());
            let mut trace = store.is_tracing().then_some(window.rows);
            let at_edge = EdgeWindow {
                surface: self.surface,
                corner: window.area().top_left(),
                rows: &mut window.rows,
                trace: trace.as_mut(),
            };
            at_edge.advance(
                run.kernel,
                run.generation,
                generations,
                |from, left, rows| read(slab, from, left, rows),
            );
            store.write_next(tile, &window.rows[ROUND as usize..]);
            if let Some(trace) = &trace {
                store.add_to_trace(tile, &trace[ROUND as usize..]);
            }
            run.counts.visits += 1;
            run.meter.charge(cost)?;
        }
        Ok(())
    }
}

/// Adds to `rows` the cells of a small rectangle, with its left side at the column `left`.
fn read(slab: &Slab, from: Rect, left: u32, rows: &mut [u64]) {
    let (first, last) = (from.top_left(), from.bottom_right());
    for place in places_in(from) {
        let cells = slab.now(slab.find(place).unwrap_or(MISSING)).as_flattened();
        let (x, y) = (first.x.max(place.x * SIDE), first.y.max(place.y * SIDE));
        let mask = u64::MAX >> (63 - (last.x - x));
        let (down, up) = (
            (x - place.x * SIDE) as u32 + ROUND,
            left + (x - first.x) as u32,
        );
        let rows = rows[(y - first.y) as usize..].iter_mut();
        for (row, cells) in rows.zip(&cells[(y - place.y * SIDE) as usize..]) {
            *row |= (cells >> down & mask) << up;
        }
    }
}
