//! Building trees from patches, and changing their cells and their roots.

use std::ops::ControlFlow;

use super::{CONVERSION_COST, Id, LEAF_LEVEL, Node, NodeTable, NodeWriter, Quadtree};
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{BLOCK_ORIGIN, Point, Rect};
use crate::hash::{Map, Set};
use crate::patch::{Patch, Piece, Supply, Visitor, try_each};
use crate::progress::{Meter, Unit};

/// Cuts a patch into leaves. Leaf (0, 0) is the first of the root's south-east child.
fn leaf_pieces(patch: Patch<'_>) -> impl Iterator<Item = Piece<'_>> {
    Patch {
        y: patch.y - BLOCK_ORIGIN.y,
        ..patch
    }
    .pieces(1 << LEAF_LEVEL)
}

impl Quadtree {
    /// The tree of some cells, of which `cells_in` hands over those of any area, quickly if it
    /// is small.
    pub fn from_cells(
        cells_in: &dyn Fn(Rect, &mut Visitor<'_>) -> ControlFlow<()>,
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        const BYTES_PER_LEAF: usize = 64;
        let mut places: Set<Point> = Set::default();
        let mut nodes: Vec<(Point, Id)> = Vec::new();
        let mut table = NodeTable::new();
        try_each(&|visit| cells_in(Rect::PLANE, visit), |patch| {
            meter.count(Unit::Cells, || patch.population().into());
            for place in leaf_pieces(patch)
                .map(|piece| piece.square)
                .filter(|&place| places.insert(place))
            {
                let mut rows = [0; 32];
                let area = Rect::new(
                    place.x << LEAF_LEVEL,
                    (place.y << LEAF_LEVEL) + BLOCK_ORIGIN.y,
                    32,
                    32,
                );
                let _ = cells_in(area, &mut |patch| {
                    for piece in leaf_pieces(patch).filter(|piece| piece.square == place) {
                        piece.rows().for_each(|(y, row)| rows[y] |= row as u32);
                    }
                    ControlFlow::Continue(())
                });
                budget.check(BYTES_PER_LEAF * nodes.len() + table.memory_used())?;
                nodes.push((
                    place,
                    table.leaf(&rows, budget.less(BYTES_PER_LEAF * nodes.len()))?,
                ));
                meter.charge(CONVERSION_COST)?;
            }
            Ok(())
        })?;
        drop(places);

        let mut level = LEAF_LEVEL;
        let touches_centre =
            |(place, _): &(Point, Id)| matches!((place.x, place.y), (-1 | 0, -1 | 0));
        while !nodes.iter().all(touches_centre) {
            let mut parents: Map<Point, [Id; 4]> = Map::default();
            for (Point { x, y }, id) in nodes.drain(..) {
                parents.entry(Point::new(x >> 1, y >> 1)).or_default()[child(x, y)] = id;
            }
            for (place, children) in parents {
                nodes.push((place, table.branch(children, budget)?));
                meter.charge(CONVERSION_COST)?;
            }
            level += 1;
        }
        let mut children = [Id::EMPTY; 4];
        for (Point { x, y }, id) in nodes {
            children[child(x + 1, y + 1)] = id;
        }
        let id = table.branch(children, budget)?;
        Ok(Self {
            table,
            root: Node {
                id,
                level: level + 1,
            },
        })
    }

    /// Gives the live cells of the patches, all on the plane, the state `alive`. On an error
    /// nothing has changed.
    pub fn write(&mut self, patches: &Supply<'_>, alive: bool, budget: Budget) -> Result<()> {
        let mut root = self.root;
        try_each(patches, |patch| {
            for piece in leaf_pieces(patch) {
                root = self
                    .table
                    .build(budget, |writer| writer.written_root(root, &piece, alive))?;
            }
            Ok(())
        })?;
        self.root = self.table.build(budget, |writer| writer.trimmed(root))?;
        Ok(())
    }
}

/// The child that the lowest bits of a column and a row choose.
fn child(x: i64, y: i64) -> usize {
    (2 * (y & 1) + (x & 1)) as usize
}

impl NodeWriter<'_> {
    fn written_root(&mut self, mut root: Node, piece: &Piece<'_>, alive: bool) -> Option<Node> {
        let Point { x, y } = piece.square;
        let reach = |root: Node| 1_i64 << (root.level - LEAF_LEVEL - 1);
        while x.max(y) >= reach(root) || x.min(y) < -reach(root) {
            root = self.padded(root)?;
        }
        let leaf = Point::new(x + reach(root), y + reach(root));
        Some(Node {
            id: self.written(root, leaf, piece, alive)?,
            ..root
        })
    }

    /// The node with `piece` written in the leaf at that column and row of it.
    fn written(&mut self, node: Node, leaf: Point, piece: &Piece<'_>, alive: bool) -> Option<Id> {
        if node.level == LEAF_LEVEL {
            let mut rows = *self.rows(node.id);
            for (y, row) in piece.rows() {
                rows[y] = if alive {
                    rows[y] | row as u32
                } else {
                    rows[y] & !row as u32
                };
            }
            return self.leaf(&rows);
        }
        let level = node.level - 1;
        let mut children = self.children(node.id);
        let id = &mut children[child(
            leaf.x >> (level - LEAF_LEVEL),
            leaf.y >> (level - LEAF_LEVEL),
        )];
        *id = self.written(Node { id: *id, level }, leaf, piece, alive)?;
        self.branch(children)
    }

    /// The node of twice the side that has this one in its middle.
    pub fn padded(&mut self, node: Node) -> Option<Node> {
        let mut children = self.children(node.id);
        for (i, id) in children.iter_mut().enumerate() {
            let mut parts = [Id::EMPTY; 4];
            parts[3 - i] = *id;
            *id = self.branch(parts)?;
        }
        Some(Node {
            id: self.branch(children)?,
            level: node.level + 1,
        })
    }

    /// The smallest node above leaf level with the same centre and the same live cells.
    pub fn trimmed(&mut self, node: Node) -> Option<Node> {
        if node.id == Id::EMPTY {
            return Some(Node::EMPTY_ROOT);
        }
        let (mut children, mut level) = (self.children(node.id), node.level);
        while level > Node::EMPTY_ROOT.level {
            let mut parts = children.map(|id| self.children(id));
            let inner = [0, 1, 2, 3].map(|i| std::mem::take(&mut parts[i][3 - i]));
            if parts != [[Id::EMPTY; 4]; 4] {
                break;
            }
            (children, level) = (inner, level - 1);
        }
        Some(Node {
            id: self.branch(children)?,
            level,
        })
    }
}
