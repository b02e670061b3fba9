//! Counting and listing the part of a tree that lies in a rectangle.

use super::read::Placed;
use super::{Id, NodeTable, Quadtree};
use crate::memory::hash::Map;
use crate::memory::remember;
use crate::plane::geometry::{Point, Rect};

struct Counter<'a> {
    table: &'a NodeTable,
    area: Rect,
    whole: Map<Id, u128>,
    /// By the node and the edges that cut it. An edge cuts all the nodes of one level at the same
    /// position, so a long edge costs only the distinct nodes along it.
    cut: Map<(Id, [bool; 4]), u128>,
}

impl<'a> Counter<'a> {
    fn new(table: &'a NodeTable, area: Rect) -> Self {
        Self {
            table,
            area,
            whole: Map::default(),
            cut: Map::default(),
        }
    }

    /// The area's part of a node, from its corner: left, top, and just past the right and the bottom.
    /// Also whether each of those edges cuts it.
    fn edges(&self, placed: Placed) -> ([i128; 4], [bool; 4]) {
        let (side, [x, y]) = (1 << placed.node.level, self.area.top_left().wide());
        let (left, top) = (x - placed.x, y - placed.y);
        let right = left + i128::from(self.area.width());
        let bottom = top + i128::from(self.area.height());
        (
            [left, top, right, bottom].map(|at| at.clamp(0, side)),
            [left > 0, top > 0, right < side, bottom < side],
        )
    }

    fn count(&mut self, placed: Placed) -> u128 {
        let id = placed.node.id;
        if id == Id::EMPTY || !placed.meets(self.area) {
            return 0;
        }
        let ([left, top, right, bottom], cuts) = self.edges(placed);
        if cuts == [false; 4] {
            return self.table.population(id, &mut self.whole);
        }
        if id.is_leaf() {
            let columns = ((1_u64 << right) - (1 << left)) as u32;
            let rows = self.table.rows(id)[top as usize..bottom as usize].iter();
            return u128::from(rows.map(|row| (row & columns).count_ones()).sum::<u32>());
        }
        if let Some(&count) = self.cut.get(&(id, cuts)) {
            return count;
        }
        let children = placed.children(self.table).into_iter();
        let count = children.map(|child| self.count(child)).sum();
        remember(&mut self.cut, (id, cuts), count)
    }
}

impl Quadtree {
    pub fn population_in(&self, area: Rect) -> u128 {
        Counter::new(&self.table, area).count(Placed::root(self.root))
    }

    /// The rows of each leaf that has a live cell in `area`, and perhaps of some near it.
    pub fn words_in(&self, area: Rect) -> impl Iterator<Item = (Point, u64)> + Send + Sync {
        // An edge may run for 2^60 cells through nodes whose live cells all lie outside it. Counting
        // rules those out together.
        let mut counter = Counter::new(&self.table, area);
        self.words_where(move |branch| {
            counter.edges(branch).1 == [false; 4] || counter.count(branch) > 0
        })
    }
}
