//! Taking over the cells of a tree, whose ships may be too many to give each a tile.

use std::ops::ControlFlow;

use super::Carrier;
use crate::engine::Setup;
use crate::engine::ships::Ship;
use crate::engine::tiles::store::Store;
use crate::engine::window::{ROUND, Window};
use crate::error::Result;
use crate::kernel::Kernel;
use crate::memory::MakeRoom;
use crate::memory::hash::Map;
use crate::plane::geometry::{BLOCK_ORIGIN, Point, Rect};
use crate::plane::patch::{Op, Patch, Stroke, try_each};
use crate::quadtree::{LEAF_LEVEL, Quadtree};
use crate::work::costs;
use crate::work::progress::{Meter, Unit, Work};

/// A leaf with more live cells than this is not searched.
const MOST_CELLS_IN_A_LEAF: u64 = 100;

impl Carrier {
    /// Carries the free ships of a tree, and writes its other cells on the tiles.
    pub fn take_tree(
        &mut self,
        tree: &Quadtree,
        store: &mut Store,
        setup: Setup<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        // The cells that ships have taken from leaves which are still to come.
        let mut taken: Map<Point, [u64; 32]> = Map::default();
        try_each(&|visit| tree.for_each_patch(Rect::PLANE, visit), |leaf| {
            let area = Rect::new(leaf.x, leaf.y, 32, 32);
            let (mut rest, mut work) = (Window::around(area), costs::CONVERSION);
            rest.combine(Op::Or, leaf);
            if let Some(rows) = &taken.remove(&area.top_left()) {
                rest.combine(Op::Minus, Patch { rows, ..leaf });
            }
            let population = leaf.population();
            while population <= MOST_CELLS_IN_A_LEAF
                && !setup.kernel.alternates()
                && let Some(ship) = self.first_ship(&rest, area, tree, setup.kernel, &mut work)
                // Part of it may be on the tiles already, from a leaf that was not searched.
                && let bounds = self.fleet.cells(ship).1
                && (area.covers(bounds) || store.slab().is_dead(bounds))
                && self.carry(ship, store.slab(), setup)
            {
                work += costs::LIFT;
                let cells = self.fleet.cells(ship).0;
                rest.combine(Op::Minus, cells);
                let y = cells.y - BLOCK_ORIGIN.y;
                for piece in (Patch { y, ..cells }).pieces(1 << LEAF_LEVEL) {
                    let (x, y) = (piece.square.x << LEAF_LEVEL, piece.square.y << LEAF_LEVEL);
                    let corner = Point::new(x, y + BLOCK_ORIGIN.y);
                    if corner != area.top_left() {
                        taken.make_room(1)?;
                        let rows = taken.entry(corner).or_insert([0; 32]);
                        piece.rows().for_each(|(y, row)| rows[y] |= row);
                    }
                }
            }
            if rest.rows != [0; 64] {
                let budget = setup.budget.less(self.fleet.memory_used());
                store.write(Stroke::Set, &|visit| visit(rest.patch()), budget)?;
                self.mark_new_tiles(store, setup.budget)?;
            }
            meter.count(Unit::Cells, || population.into());
            meter.charge(work)
        })
    }

    /// The ship that has the first cell of what is left of a leaf.
    fn first_ship(
        &mut self,
        rest: &Window,
        leaf: Rect,
        tree: &Quadtree,
        kernel: &Kernel,
        work: &mut Work,
    ) -> Option<Ship> {
        let cluster = rest.cluster(rest.first_in(leaf)?);
        *work += costs::CLUSTER;
        if leaf.covers(rest.bounds_of(cluster).expanded(2)) {
            return self.fleet.identify(rest, cluster, kernel, work);
        }
        *work += 2 * costs::WINDOW;
        let (window, cluster) = rest.recentred(cluster, |area| {
            let mut window = Window::around(area);
            let _ = tree.for_each_patch(area.expanded(ROUND.into()), &mut |patch| {
                window.combine(Op::Or, patch);
                ControlFlow::Continue(())
            });
            window
        });
        self.fleet.identify(&window, cluster, kernel, work)
    }
}
