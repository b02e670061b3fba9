//! Replacing every cell of a rectangle by a tile.
//!
//! Each distinct square of cells, down to a single one, is built once from its four quarters.

use super::editor::{Editor, place_of_child};
use super::{Id, LEAF_LEVEL, Node, Quadtree};
use crate::error::Result;
use crate::memory::hash::Map;
use crate::plane::geometry::{BLOCK_ORIGIN, Rect, Symmetry};
use crate::plane::patch::Op;

/// A square of cells, of which the first `size` columns and rows get tiles. Below leaf level it is
/// the top-left part of a leaf.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    id: Id,
    level: u32,
    size: (u64, u64),
}

/// What a single dead and a single live cell become, and how the quarters of a square are joined.
struct Tiling<T, J> {
    tiles: [T; 2],
    nothing: T,
    /// Takes the level of the quarters.
    join: J,
}

impl Editor<'_> {
    /// The root of the union, over the bounds of `cells`, of `tiles[state]` shifted by `pitch` times
    /// the cell. `tile_area` holds both tiles, and the result must lie on the plane.
    pub fn metafied(
        &mut self,
        cells: &Quadtree,
        tiles: [&Quadtree; 2],
        tile_area: Rect,
        pitch: [i128; 2],
    ) -> Result<Node> {
        let Some(bounds) = cells.bounds().filter(|_| !tile_area.is_empty()) else {
            return Ok(Node::EMPTY_ROOT);
        };
        let root = self.at_centre(cells, bounds)?;
        let square = Square {
            id: self.table.children(root.id)[3],
            level: root.level - 1,
            size: (bounds.width(), bounds.height()),
        };
        let tiles = [
            self.at_centre(tiles[0], tile_area)?,
            self.at_centre(tiles[1], tile_area)?,
        ];
        let level = pitch[0].ilog2();
        let is_a_node =
            pitch == [1 << level; 2] && tiles.iter().all(|tile| tile.level <= level + 1);
        let tiled = match is_a_node {
            true => self.tiled_by_nodes(square, tiles, level)?,
            false => self.tiled_by_shifts(square, tiles, pitch)?,
        };
        let [corner, within, centre] =
            [bounds.top_left(), tile_area.top_left(), BLOCK_ORIGIN].map(|at| at.wide());
        self.shifted(
            tiled,
            [0, 1].map(|i| corner[i] * pitch[i] + within[i] - centre[i]),
        )
    }

    /// The root of a tree's cells, moved so that `area` starts at the centre. If that holds them
    /// all, they are then in the root's south-east child.
    fn at_centre(&mut self, tree: &Quadtree, area: Rect) -> Result<Node> {
        let (corner, centre) = (area.top_left().wide(), BLOCK_ORIGIN.wide());
        self.moved(
            tree,
            Symmetry::Identity,
            [0, 1].map(|i| centre[i] - corner[i]),
        )
    }

    /// For tiles that are each one node of `level`, so that joining four is making a branch.
    fn tiled_by_nodes(&mut self, square: Square, tiles: [Node; 2], level: u32) -> Result<Node> {
        let [off, on] = [
            self.padded(tiles[0], level + 1)?,
            self.padded(tiles[1], level + 1)?,
        ];
        let tiling = Tiling {
            tiles: [off, on].map(|root| self.table.children(root.id)[3]),
            nothing: Id::EMPTY,
            join: |editor: &mut Self, quarters, _| editor.branch(quarters),
        };
        let id = self.with_memo(|editor, memo| editor.tiled(&tiling, square, memo))?;
        self.with_nodes(
            Node::EMPTY_ROOT,
            Op::Or,
            square.level + level,
            &mut [([0, 0], id)],
        )
    }

    fn tiled_by_shifts(
        &mut self,
        square: Square,
        tiles: [Node; 2],
        pitch: [i128; 2],
    ) -> Result<Node> {
        let join = |editor: &mut Self, quarters: [Node; 4], level: u32| {
            let mut quarters = (0..).zip(quarters).filter(|(_, root)| root.id != Id::EMPTY);
            quarters.try_fold(Node::EMPTY_ROOT, |joined, (i, root)| {
                let shift = [0, 1].map(|axis| (place_of_child(i)[axis] << level) * pitch[axis]);
                let root = editor.shifted(root, shift)?;
                editor.combined(Op::Or, joined, root)
            })
        };
        let nothing = Node::EMPTY_ROOT;
        let tiling = Tiling {
            tiles,
            nothing,
            join,
        };
        self.with_memo(|editor, memo| editor.tiled(&tiling, square, memo))
    }

    fn tiled<T: Copy>(
        &mut self,
        tiling: &Tiling<T, impl Fn(&mut Self, [T; 4], u32) -> Result<T>>,
        square: Square,
        memo: &mut Map<Square, T>,
    ) -> Result<T> {
        if square.size.0 == 0 || square.size.1 == 0 {
            return Ok(tiling.nothing);
        } else if square.level == 0 {
            return Ok(tiling.tiles[usize::from(square.id != Id::EMPTY)]);
        } else if let Some(&tiled) = memo.get(&square) {
            return Ok(tiled);
        }
        let mut quarters = [tiling.nothing; 4];
        for (i, tiled) in quarters.iter_mut().enumerate() {
            let quarter = self.quarter(square, i)?;
            *tiled = self.tiled(tiling, quarter, memo)?;
        }
        let tiled = (tiling.join)(self, quarters, square.level - 1)?;
        self.remember(memo, square, tiled)
    }

    fn quarter(&mut self, square: Square, i: usize) -> Result<Square> {
        let (level, column, row) = (square.level - 1, i % 2, i / 2);
        let id = if level >= LEAF_LEVEL {
            self.table.children(square.id)[i]
        } else {
            let (from, side, mut rows) = (self.table.rows(square.id), 1 << level, [0; 32]);
            for y in 0..side {
                rows[y] = from[y + row * side] >> (column * side) & ((1 << side) - 1);
            }
            self.leaf(&rows)?
        };
        let part = |length: u64, half: usize| {
            length
                .saturating_sub((half as u64) << level)
                .min(1 << level)
        };
        let size = (part(square.size.0, column), part(square.size.1, row));
        Ok(Square { id, level, size })
    }
}
