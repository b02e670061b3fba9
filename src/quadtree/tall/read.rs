//! Questions about a tall tree.

use num_bigint::{BigInt, BigUint};

use super::{Position, from_centre};
use crate::memory::MakeRoom;
use crate::memory::hash::Map;
use crate::plane::geometry::BLOCK_ORIGIN;
use crate::quadtree::bits::Bits;
use crate::quadtree::read::Side;
use crate::quadtree::{Id, LEAF_LEVEL, Node, NodeTable, PLANE_LEVEL, Quadtree, Rows};

/// The populations found so far.
#[derive(Default)]
pub(super) struct Populations {
    small: Map<Id, u128>,
    large: Map<Id, BigUint>,
}

impl Populations {
    /// Adds the population of a node to `sum`.
    pub fn add(&mut self, table: &NodeTable, Node { id, level }: Node, sum: &mut BigUint) {
        if level < PLANE_LEVEL || id == Id::EMPTY {
            *sum += table.population(id, &mut self.small);
        } else if let Some(known) = self.large.get(&id) {
            *sum += known;
        } else {
            let (mut own, level) = (BigUint::ZERO, level - 1);
            for id in table.children(id) {
                self.add(table, Node { id, level }, &mut own);
            }
            *sum += &own;
            // A map that cannot grow forgets, since counting cannot fail.
            if self.large.make_room(1).is_err() {
                self.large.clear();
            }
            self.large.insert(id, own);
        }
    }
}

impl Quadtree {
    pub fn big_population(&self) -> BigUint {
        let mut sum = BigUint::ZERO;
        Populations::default().add(&self.table, self.root, &mut sum);
        sum
    }

    /// The top-left cell of the root.
    fn corner(&self) -> Position {
        let half = BigInt::from(1) << (self.root.level - 1);
        [BLOCK_ORIGIN.x - &half, BLOCK_ORIGIN.y - half]
    }

    /// The top-left cell of the box of the live cells, and its width and height.
    pub fn big_bounds(&self) -> Option<(Position, [BigUint; 2])> {
        if self.root.id == Id::EMPTY {
            return None;
        }
        let [left, right, top, bottom] = Side::ALL.map(|side| {
            let mut margin = BigUint::ZERO;
            let skip = |level: u32| margin.set_bit(level.into(), true);
            let in_leaf = self.table.margin(self.root, side, skip);
            margin + in_leaf
        });
        let (side, [x, y]) = (BigUint::from(1_u8) << self.root.level, self.corner());
        let size = [&side - &left - right, side - &top - bottom];
        Some(([x + BigInt::from(left), y + BigInt::from(top)], size))
    }

    pub fn big_contains(&self, cell: &Position) -> bool {
        let [x, y] = &from_centre(cell);
        let top = self.root.level - 1;
        let [column @ (-1 | 0), row @ (-1 | 0)] = [x.above(top), y.above(top)] else {
            return false;
        };
        let child = self.table.children(self.root.id)[(2 * (row + 1) + column + 1) as usize];
        let leaf = (LEAF_LEVEL..top).rev().fold(child, |id, level| {
            self.table.children(id)[2 * Bits::bit(y, level) + Bits::bit(x, level)]
        });
        self.table.rows(leaf)[y.below(LEAF_LEVEL)] >> x.below(LEAF_LEVEL) & 1 == 1
    }

    /// The leaves that are not empty, each with its top-left cell, found as they are asked for.
    pub fn big_leaves(&self) -> impl Iterator<Item = (Position, &Rows)> + Send + Sync {
        let mut pending = vec![(self.root, self.corner())];
        std::iter::from_fn(move || {
            loop {
                let (node, corner) = pending.pop()?;
                if node.id.is_leaf() {
                    return Some((corner, self.table.rows(node.id)));
                }
                let level = node.level - 1;
                let children = self.table.children(node.id).into_iter().enumerate().rev();
                pending.extend(children.filter(|&(_, id)| id != Id::EMPTY).map(|(i, id)| {
                    let at = |axis: usize| &corner[axis] + (BigInt::from(i >> axis & 1) << level);
                    (Node { id, level }, [at(0), at(1)])
                }));
            }
        })
    }
}
