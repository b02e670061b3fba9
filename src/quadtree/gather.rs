//! Writing patches into a tree. They are gathered into whole leaves first, so that a path from the
//! root is copied once for a batch of leaves and not once for each patch.

use super::editor::{Editor, Place, SCRATCH_PARTS};
use super::{Id, LEAF_LEVEL, Node, Quadtree, Rows};
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::memory::hash::Map;
use crate::plane::geometry::{BLOCK_ORIGIN, Point};
use crate::plane::patch::{Patch, Stroke, Supply, try_each};
use crate::work::costs;
use crate::work::progress::{Meter, Unit};

/// Leaves at their columns and rows.
type Batch = [(Point, Rows)];

/// What a leaf of a batch takes: its rows, its entry in the index, and its place and id.
const BATCH_BYTES_PER_LEAF: usize = 256;

/// Hands over the leaves that the patches touch, in batches that fit the budget's scratch space.
/// A leaf may come again in a later batch, with other cells.
fn for_each_batch(
    patches: &Supply<'_>,
    budget: Budget,
    meter: &mut Meter<'_>,
    mut write: impl FnMut(&Batch, &mut Meter<'_>) -> Result<()>,
) -> Result<()> {
    let most = budget.share(SCRATCH_PARTS).bytes() / BATCH_BYTES_PER_LEAF;
    let mut batch: Vec<(Point, Rows)> = Vec::new();
    let mut index: Map<Point, usize> = Map::default();
    try_each(patches, |patch| {
        meter.count(Unit::Cells, || patch.population().into());
        let y = patch.y - BLOCK_ORIGIN.y;
        for piece in (Patch { y, ..patch }).pieces(1 << LEAF_LEVEL) {
            index.make_room(1)?;
            let i = *index.entry(piece.square).or_insert(batch.len());
            if i == batch.len() {
                batch.make_room(1)?;
                batch.push((piece.square, [0; 32]));
                meter.charge(costs::CONVERSION / 2)?;
            }
            let rows = &mut batch[i].1;
            piece.rows().for_each(|(y, row)| rows[y] |= row as u32);
        }
        // The next patch may add nine leaves. Where the system refuses a larger batch, this one will do.
        if batch.len() > most || batch.make_room(9).and(index.make_room(9)).is_err() {
            write(&batch, meter)?;
            batch.clear();
            index.clear();
        }
        Ok(())
    })?;
    drop(index);
    write(&batch, meter)
}

impl Editor<'_> {
    /// The root of the patches' cells.
    pub fn gathered(&mut self, patches: &Supply<'_>) -> Result<Node> {
        let mut root = Node::EMPTY_ROOT;
        for_each_batch(
            patches,
            self.budget,
            &mut Meter::silent(),
            |batch, meter| {
                root = self.with_leaves(root, Stroke::Set, batch, meter)?;
                Ok(())
            },
        )?;
        Ok(root)
    }

    fn with_leaves(
        &mut self,
        root: Node,
        stroke: Stroke,
        batch: &Batch,
        meter: &mut Meter<'_>,
    ) -> Result<Node> {
        /// So many leaves go in at a time, in a millisecond or two, so that a caller can cancel.
        const AT_ONCE: usize = 1 << 14;
        let mut nodes: Vec<(Place, Id)> = Vec::new();
        batch.chunks(AT_ONCE).try_fold(root, |root, leaves| {
            nodes.clear();
            nodes.make_room(leaves.len())?;
            for (place, rows) in leaves {
                nodes.push((place.wide(), self.leaf(rows)?));
                meter.charge(costs::CONVERSION / 2)?;
            }
            self.with_nodes(root, stroke.into(), LEAF_LEVEL, &mut nodes)
        })
    }
}

impl Quadtree {
    /// The tree of the patches' cells, which lie on the plane.
    pub fn from_patches(
        patches: &Supply<'_>,
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let mut tree = Self::new();
        tree.refill(patches, budget, meter)?;
        Ok(tree)
    }

    /// Replaces the cells by those of the patches, or by none if it fails. The results stay.
    pub fn refill(
        &mut self,
        patches: &Supply<'_>,
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.root = Node::EMPTY_ROOT;
        self.root = self.written(Stroke::Set, patches, budget, meter)?;
        Ok(())
    }

    /// Sets or toggles the patches' cells, which lie on the plane: all of them or none.
    pub fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()> {
        self.with_room(budget, |tree| {
            tree.root = tree.written(stroke, patches, budget, &mut Meter::silent())?;
            Ok(())
        })
    }

    /// The root after the patches. When the table is full, the earlier batches' garbage is freed.
    fn written(
        &mut self,
        stroke: Stroke,
        patches: &Supply<'_>,
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Node> {
        let (first, mut root) = (self.root, self.root);
        for_each_batch(patches, budget, meter, |batch, meter| {
            let mut editor = Editor::new(&mut self.table, budget);
            root = match editor.with_leaves(root, stroke, batch, meter) {
                Err(error) if error.is_out_of_memory() && root != first => {
                    editor.table.collect_garbage(&[first.id, root.id], meter)?;
                    editor.with_leaves(root, stroke, batch, meter)?
                }
                outcome => outcome?,
            };
            Ok(())
        })?;
        Ok(root)
    }
}
