//! Comparing two trees, which have a table each.

use super::{Id, Node, Quadtree};
use crate::memory::hash::Map;
use crate::memory::remember;

impl Quadtree {
    /// The number of cells that are alive in both.
    pub fn shared_population(&self, other: &Self) -> u128 {
        let level = self.root.level.min(other.root.level);
        let pairs = (self.middle(level).into_iter()).zip(other.middle(level));
        let known = &mut Map::default();
        pairs.map(|(a, b)| self.shared(a, other, b, known)).sum()
    }

    /// The children that the root would have if it were cut down to `level`.
    fn middle(&self, level: u32) -> [Id; 4] {
        let Node { id, level: own } = self.root;
        let inner = |ids: [Id; 4], _| [0, 1, 2, 3].map(|i| self.table.children(ids[i])[3 - i]);
        (level..own).fold(self.table.children(id), inner)
    }

    fn shared(&self, a: Id, other: &Self, b: Id, known: &mut Map<(Id, Id), u128>) -> u128 {
        if a == Id::EMPTY || b == Id::EMPTY {
            return 0;
        }
        if a.is_leaf() {
            let pairs = self.table.rows(a).iter().zip(other.table.rows(b));
            return pairs.map(|(a, b)| (a & b).count_ones()).sum::<u32>().into();
        }
        if let Some(&count) = known.get(&(a, b)) {
            return count;
        }
        let pairs = (self.table.children(a).into_iter()).zip(other.table.children(b));
        let count = pairs.map(|(a, b)| self.shared(a, other, b, known)).sum();
        remember(known, (a, b), count)
    }

    /// `matched` holds, for each of our nodes seen so far, the other tree's equal one.
    fn has_equal_node(
        &self,
        id: Id,
        other: &Self,
        other_id: Id,
        matched: &mut Map<Id, Id>,
    ) -> bool {
        if id == Id::EMPTY || other_id == Id::EMPTY {
            return id == other_id;
        }
        if let Some(&earlier) = matched.get(&id) {
            return earlier == other_id;
        }
        remember(matched, id, other_id);
        if id.is_leaf() {
            return self.table.rows(id) == other.table.rows(other_id);
        }
        let mut pairs = self
            .table
            .children(id)
            .into_iter()
            .zip(other.table.children(other_id));
        pairs.all(|(id, other_id)| self.has_equal_node(id, other, other_id, matched))
    }
}

impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        self.root.level == other.root.level
            && self.has_equal_node(self.root.id, other, other.root.id, &mut Map::default())
    }
}
