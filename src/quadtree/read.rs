//! Questions about a tree, answered from its distinct nodes and never by listing its cells.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::{Id, LEAF_LEVEL, Node, NodeTable, Quadtree};
use crate::error::Result;
use crate::memory::hash::Map;
use crate::memory::remember;
use crate::plane::geometry::{BLOCK_ORIGIN, Point, Rect};
use crate::plane::patch::{Patch, Visitor};

/// A node, and the position of its top-left cell.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub node: Node,
    pub x: i128,
    pub y: i128,
}

impl Placed {
    pub fn root(node: Node) -> Self {
        let half = 1_i128 << (node.level - 1);
        Self {
            node,
            x: -half,
            y: i128::from(BLOCK_ORIGIN.y) - half,
        }
    }

    pub fn children(self, table: &NodeTable) -> [Self; 4] {
        let (ids, level) = (table.children(self.node.id), self.node.level - 1);
        [0, 1, 2, 3].map(|i| Self {
            node: Node { id: ids[i], level },
            x: self.x + ((i as i128 & 1) << level),
            y: self.y + ((i as i128 >> 1) << level),
        })
    }

    pub fn meets(self, area: Rect) -> bool {
        let (first, last) = (area.top_left(), area.bottom_right());
        let side = 1_i128 << self.node.level;
        (self.x <= last.x.into() && self.x + side > first.x.into())
            && (self.y <= last.y.into() && self.y + side > first.y.into())
    }
}

impl NodeTable {
    /// Visits the nodes of `level` that meet `area` and are not empty.
    fn descend(
        &self,
        placed: Placed,
        level: u32,
        area: Rect,
        visit: &mut impl FnMut(Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if placed.node.id == Id::EMPTY || !placed.meets(area) {
            return ControlFlow::Continue(());
        }
        self.descend_into(placed, level, area, visit)
    }

    /// The same for a node that is such a one, or holds some.
    fn descend_into(
        &self,
        Placed { node, x, y }: Placed,
        level: u32,
        area: Rect,
        visit: &mut impl FnMut(Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if node.level <= level {
            return visit(Placed { node, x, y });
        }
        let (first, last) = (area.top_left().wide(), area.bottom_right().wide());
        let half = 1_i128 << (node.level - 1);
        let (xs, ys) = ([x, x + half], [y, y + half]);
        let columns = [first[0] < xs[1], last[0] >= xs[1]];
        let rows = [first[1] < ys[1], last[1] >= ys[1]];
        for (i, id) in self.children(node.id).into_iter().enumerate() {
            if (id != Id::EMPTY) & columns[i % 2] & rows[i / 2] {
                let node = Node {
                    id,
                    level: node.level - 1,
                };
                let (x, y) = (xs[i % 2], ys[i / 2]);
                self.descend_into(Placed { node, x, y }, level, area, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The leaves of a node that are not empty. `known` holds the counts found so far.
    fn occupied_leaves(&self, id: Id, known: &mut Map<Id, u128>) -> u128 {
        if id == Id::EMPTY || id.is_leaf() {
            return id.is_leaf().into();
        }
        if let Some(&count) = known.get(&id) {
            return count;
        }
        let children = self.children(id).into_iter();
        let count = (children.map(|child| self.occupied_leaves(child, known))).sum();
        remember(known, id, count)
    }

    /// `known` holds the populations found so far that are too large for the table to keep.
    pub fn population(&self, id: Id, known: &mut Map<Id, u128>) -> u128 {
        if id == Id::EMPTY {
            return 0;
        }
        if id.is_leaf() {
            let cells: u32 = self.rows(id).iter().map(|row| row.count_ones()).sum();
            return cells.into();
        }
        let kept = &self.populations[id.0 as usize];
        if let cells @ 1.. = kept.load(Relaxed) {
            return cells.into();
        }
        if let Some(&cells) = known.get(&id) {
            return cells;
        }
        let children = self.children(id).into_iter();
        let cells: u128 = children.map(|child| self.population(child, known)).sum();
        match cells.try_into() {
            Ok(cells) => kept.store(cells, Relaxed),
            Err(_) => _ = remember(known, id, cells),
        }
        cells
    }

    /// Hands over each leaf of a root that meets `area` and is not empty.
    pub fn for_each_patch(
        &self,
        root: Node,
        area: Rect,
        visit: &mut Visitor<'_>,
    ) -> ControlFlow<()> {
        self.descend(Placed::root(root), LEAF_LEVEL, area, &mut |leaf| {
            let rows = self.rows(leaf.node.id).map(u64::from);
            visit(Patch {
                x: leaf.x as i64,
                y: leaf.y as i64,
                rows: &rows,
            })
        })
    }

    /// The box of a root's live cells. Fails if one lies off the plane.
    pub(super) fn bounds(&self, root: Node) -> Result<Option<Rect>> {
        if root.id == Id::EMPTY {
            return Ok(None);
        }
        let Placed { x, y, .. } = Placed::root(root);
        let last = (1_i128 << root.level) - 1;
        let [left, right, top, bottom] = Side::ALL.map(|side| {
            let mut margin = 0;
            let in_leaf = self.margin(root, side, |level| margin += 1 << level);
            margin + i128::from(in_leaf)
        });
        Ok(Some(Rect::from_corners(
            Point::checked(x + left, y + top)?,
            Point::checked(x + last - right, y + last - bottom)?,
        )))
    }

    /// Measures the empty rows or columns on one side of a node that is not empty. `skip` hears
    /// the level of each empty strip of nodes, and the rest, within a leaf, is returned.
    pub(super) fn margin(&self, node: Node, side: Side, mut skip: impl FnMut(u32)) -> u32 {
        let (near, far) = match side {
            Side::Left => ([0, 2], [1, 3]),
            Side::Right => ([1, 3], [0, 2]),
            Side::Top => ([0, 1], [2, 3]),
            Side::Bottom => ([2, 3], [0, 1]),
        };
        // The distinct nodes of the nearest strip that holds a live cell.
        let mut strip = vec![node.id];
        for level in (LEAF_LEVEL..node.level).rev() {
            let halves = |half: [usize; 2]| {
                let ids = strip
                    .iter()
                    .flat_map(|&id| half.map(|i| self.children(id)[i]));
                ids.filter(|&id| id != Id::EMPTY).collect::<Vec<Id>>()
            };
            let mut next = halves(near);
            if next.is_empty() {
                next = halves(far);
                skip(level);
            }
            next.sort_unstable_by_key(|id| id.0);
            next.dedup();
            strip = next;
        }
        let (mut columns, mut rows) = (0_u32, 0_u32);
        for (y, &row) in strip
            .iter()
            .flat_map(|&leaf| self.rows(leaf).iter().enumerate())
        {
            columns |= row;
            rows |= u32::from(row != 0) << y;
        }
        match side {
            Side::Left => columns.trailing_zeros(),
            Side::Right => columns.leading_zeros(),
            Side::Top => rows.trailing_zeros(),
            Side::Bottom => rows.leading_zeros(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];
}

impl Quadtree {
    pub fn population(&self) -> u128 {
        self.table.population(self.root.id, &mut Map::default())
    }

    /// The number of leaves with a live cell, each counted wherever it occurs.
    pub fn occupied_leaves(&self) -> u128 {
        self.table
            .occupied_leaves(self.root.id, &mut Map::default())
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.table.bounds(self.root).ok().flatten()
    }

    pub fn contains(&self, cell: Point) -> bool {
        let mut is_alive = |leaf: Placed| {
            let (x, y) = (i128::from(cell.x) - leaf.x, i128::from(cell.y) - leaf.y);
            match self.table.rows(leaf.node.id)[y as usize] >> x & 1 {
                0 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        let area = Rect::from_corners(cell, cell);
        self.table
            .descend(Placed::root(self.root), LEAF_LEVEL, area, &mut is_alive)
            .is_break()
    }

    /// Hands over each leaf that meets `area` and is not empty.
    pub fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.table.for_each_patch(self.root, area, visit)
    }

    /// Reports the top-left cell and the population of each node of `level`, at least that of a
    /// leaf, that meets `area` and is not empty. A child of a small root stands for its block.
    pub fn for_each_count(&self, area: Rect, level: u32, visit: &mut dyn FnMut([i128; 2], u128)) {
        let mut known = Map::default();
        // The root is centred on a corner of the blocks, so it is no block itself.
        let lowest = level.min(self.root.level - 1);
        let centre = [BLOCK_ORIGIN.x, BLOCK_ORIGIN.y].map(i128::from);
        let _ = self
            .table
            .descend(Placed::root(self.root), lowest, area, &mut |placed| {
                let population = self.table.population(placed.node.id, &mut known);
                let start = |at: i128, centre: i128| ((at - centre) >> level << level) + centre;
                visit(
                    [start(placed.x, centre[0]), start(placed.y, centre[1])],
                    population,
                );
                ControlFlow::Continue(())
            });
    }

    /// The rows of each leaf in turn, found as they are asked for.
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> + Send + Sync {
        self.words_where(|_| true)
    }

    /// The same, but only within the branches that are `wanted`.
    pub(super) fn words_where(
        &self,
        mut wanted: impl FnMut(Placed) -> bool + Send + Sync,
    ) -> impl Iterator<Item = (Point, u64)> + Send + Sync {
        let mut pending = vec![Placed::root(self.root)];
        let leaves = std::iter::from_fn(move || {
            loop {
                let placed = pending.pop()?;
                if placed.node.id.is_leaf() {
                    return Some(placed);
                }
                if placed.node.id != Id::EMPTY && wanted(placed) {
                    pending.extend(placed.children(&self.table).into_iter().rev());
                }
            }
        });
        leaves.flat_map(|leaf| {
            let rows = (leaf.y as i64..).zip(self.table.rows(leaf.node.id));
            rows.map(move |(y, &row)| (Point::new(leaf.x as i64, y), row.into()))
        })
    }
}
