//! Finding every place where some cells occur, and putting cells at every such place.
//!
//! The places are themselves the live cells of a tree, so both take a pass over distinct blocks
//! for each 32×32 piece of the cells, however many places there are.

use super::block::{Block, places_reading};
use super::editor::{Editor, LEAF_SIDE, Place, Source};
use super::{Id, LEAF_LEVEL, Node, Quadtree, Rows};
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::hash::Map;
use crate::plane::patch::{Op, ones};

/// Cells that are to be alive or dead, at offsets from an *anchor*.
pub(crate) struct Stencil {
    /// Those with the most live cells come first, since they rule out the most.
    pieces: Vec<Piece>,
}

#[derive(Default)]
struct Piece {
    /// From the anchor to its top-left cell: a whole number of leaves.
    offset: [i128; 2],
    live: Rows,
    dead: Rows,
}

impl Stencil {
    /// A cell that is in both lists is to be alive.
    pub fn new(
        live: impl Iterator<Item = [i128; 2]>,
        dead: impl Iterator<Item = [i128; 2]>,
    ) -> Result<Self> {
        let mut pieces: Map<(i64, i64), Piece> = Map::default();
        for (cell, is_alive) in live.map(|at| (at, true)).chain(dead.map(|at| (at, false))) {
            let place = cell.map(|at| (at >> LEAF_LEVEL) as i64);
            let [x, y] = cell.map(|at| (at & (LEAF_SIDE - 1)) as usize);
            pieces.make_room(1)?;
            let piece = pieces.entry(place.into()).or_default();
            piece.offset = cell.map(|at| at & -LEAF_SIDE);
            piece.live[y] |= u32::from(is_alive) << x;
            piece.dead[y] |= 1 << x & !piece.live[y];
        }
        let mut list = Vec::new();
        list.make_room(pieces.len())?;
        list.extend(pieces.into_values());
        list.sort_by_cached_key(|piece| std::cmp::Reverse(cells(&piece.live).count()));
        Ok(Self { pieces: list })
    }
}

fn cells(rows: &Rows) -> impl Iterator<Item = (u32, usize)> {
    (0..32).flat_map(|y| ones(rows[y].into()).map(move |x| (x, y)))
}

impl Piece {
    /// Those of a leaf's anchors at which the piece occurs. `window` starts at the piece's offset.
    fn filter(&self, mut anchors: Rows, window: &[u64; 64]) -> Rows {
        for (rows, flip) in [(&self.live, 0), (&self.dead, !0)] {
            for (x, y) in cells(rows) {
                let mut left = 0;
                for (anchors, row) in anchors.iter_mut().zip(&window[y..y + 32]) {
                    *anchors &= (row >> x) as u32 ^ flip;
                    left |= *anchors;
                }
                if left == 0 {
                    return anchors;
                }
            }
        }
        anchors
    }

    /// A leaf of the piece's copies. Their anchors are in `window`, which starts one leaf before
    /// the piece's negated offset.
    fn copies(&self, window: &[u64; 64]) -> Rows {
        let mut rows = [0; 32];
        for (x, y) in cells(&self.live) {
            for (row, anchors) in rows.iter_mut().zip(&window[32 - y..]) {
                *row |= (anchors >> (32 - x)) as u32;
            }
        }
        rows
    }
}

/// One pass. Each new leaf is `leaf` of an earlier one and of the source's window at `offset`.
struct Pass<'a, F> {
    source: Source<'a>,
    root: Node,
    offset: [i128; 2],
    leaf: F,
}

impl Editor<'_> {
    /// The root of the anchors at which the stencil, which has a live cell, occurs in another tree.
    pub fn matches(&mut self, tree: &Quadtree, stencil: &Stencil) -> Result<Node> {
        let mut anchors: Option<Vec<(Place, Id)>> = None;
        for piece in &stencil.pieces {
            let pass = Pass {
                source: Some(&tree.table),
                root: tree.root,
                offset: piece.offset,
                leaf: |anchors, window: &[u64; 64]| piece.filter(anchors, window),
            };
            anchors = Some(self.pass(&pass, anchors)?);
        }
        let (level, mut anchors) = (tree.root.level - 1, anchors.unwrap_or_default());
        self.with_nodes(Node::EMPTY_ROOT, Op::Or, level, &mut anchors)
    }

    /// `onto`, with the stencil's live cells added at each of the anchors.
    pub fn stamped(&mut self, onto: Node, anchors: Node, stencil: &Stencil) -> Result<Node> {
        stencil.pieces.iter().try_fold(onto, |onto, piece| {
            let pass = Pass {
                source: None,
                root: anchors,
                offset: piece.offset.map(|at| -at - LEAF_SIDE),
                leaf: |_, window: &[u64; 64]| piece.copies(window),
            };
            let mut copies = self.pass(&pass, None)?;
            self.with_nodes(onto, Op::Or, anchors.level - 1, &mut copies)
        })
    }

    /// The new nodes that are not empty, of the level of the source's children. If there are
    /// `earlier` ones, only their live cells are looked at, and otherwise all that see a live cell.
    fn pass(
        &mut self,
        pass: &Pass<'_, impl Fn(Rows, &[u64; 64]) -> Rows>,
        earlier: Option<Vec<(Place, Id)>>,
    ) -> Result<Vec<(Place, Id)>> {
        let Pass { root, offset, .. } = *pass;
        let squares: Vec<(Place, Option<Id>)> = match earlier {
            Some(nodes) => nodes.into_iter().map(|(at, id)| (at, Some(id))).collect(),
            None => places_reading(root, offset).map(|at| (at, None)).collect(),
        };
        self.with_memo(|editor, memo| {
            let mut nodes = Vec::new();
            for (place, earlier) in squares {
                let block = editor.read(pass.source).top_block(root, place, offset);
                let id = editor.square(pass, earlier, block, root.level - 1, memo)?;
                nodes.extend((id != Id::EMPTY).then_some((place, id)));
            }
            Ok(nodes)
        })
    }

    fn square(
        &mut self,
        pass: &Pass<'_, impl Fn(Rows, &[u64; 64]) -> Rows>,
        earlier: Option<Id>,
        block: Block,
        level: u32,
        memo: &mut Map<(Id, Block), Id>,
    ) -> Result<Id> {
        let key = (earlier.unwrap_or_default(), block);
        if earlier == Some(Id::EMPTY) || key == (Id::EMPTY, Block::EMPTY) {
            return Ok(Id::EMPTY);
        }
        if let Some(&id) = memo.get(&key) {
            return Ok(id);
        }
        let source = self.read(pass.source);
        let id = if level == LEAF_LEVEL {
            let rows = earlier.map_or([!0; 32], |id| *self.table.rows(id));
            let rows = (pass.leaf)(rows, &source.window(block));
            self.leaf(&rows)?
        } else {
            let inner = source.inner_blocks(block, level, pass.offset);
            let parts = earlier.map(|id| self.table.children(id));
            self.branch_of(|editor, i| {
                editor.square(pass, parts.map(|ids| ids[i]), inner[i], level - 1, memo)
            })?
        };
        self.remember(memo, key, id)
    }
}
