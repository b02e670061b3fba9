//! Moving, cutting and combining cells in whichever engine holds them.
//!
//! A tree is edited as a tree. The other engines are *flat*: they can list their cells, and are
//! edited patch by patch. A result is in the engine of `self`, and after an error `self` is unchanged.

use std::ops::ControlFlow;

use super::finite::Finite;
use super::tiles::Tiles;
use super::{Storage, set};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect, Symmetry};
use crate::plane::patch::{Op, Patch, Stroke, Supply, Visitor, try_each};
use crate::quadtree::{LEAF_LEVEL, Quadtree};
use crate::work::progress::Meter;

impl Storage {
    /// About how many leaves, or the same area of tiles, it would take to list the cells.
    pub fn listed_size(&self) -> u128 {
        match self {
            Self::HashLife(cells) => cells.tree().occupied_leaves(),
            Self::Tiles(tiles) => tiles.size().leaves as u128,
            Self::Board(cells) => cells.leaves() as u128,
            _ => self.simulator().population(),
        }
    }

    /// The same for a full rectangle.
    pub fn listed_size_of(area: Rect) -> u128 {
        let leaves = |length: u64| u128::from(length.div_ceil(1 << LEAF_LEVEL));
        leaves(area.width()) * leaves(area.height())
    }

    /// The cells turned about (0, 0) and then shifted.
    pub fn moved(&self, symmetry: Symmetry, shift: [i128; 2], budget: Budget) -> Result<Self> {
        self.check_range()?;
        if let Some(bounds) = self.simulator().bounds() {
            self.check_area(bounds.moved(symmetry, shift)?)?;
        }
        if let Some(tree) = self.own_tree() {
            return Ok(
                Quadtree::build(budget, |editor| editor.moved(tree, symmetry, shift))?.into(),
            );
        }
        self.collect(budget, &|visit| {
            self.patches(&mut |patch| patch.visit_moved(symmetry, shift, visit))
        })
    }

    pub fn cropped(&self, area: Rect, budget: Budget) -> Result<Self> {
        self.check_range()?;
        if let Some(tree) = self.own_tree() {
            return Ok(Quadtree::build(budget, |editor| editor.cropped(tree, area))?.into());
        }
        self.collect(budget, &|visit| match area.intersection(Rect::PLANE) {
            Some(area) => (self.simulator())
                .for_each_patch(area, &mut |patch| patch.visit_cropped(area, visit)),
            None => ControlFlow::Continue(()),
        })
    }

    /// Makes the cells `self op area`.
    pub fn mask(&mut self, op: Op, area: Rect, budget: Budget) -> Result<()> {
        let stroke = stroke_of(op);
        if area.is_empty() && op != Op::And {
            return Ok(());
        } else if stroke.is_some() {
            self.check_area(area)?;
        }
        if let Self::HashLife(cells) = self {
            return (cells.tree_mut()).edit(budget, |editor, root| editor.masked(root, op, area));
        }
        let Some(stroke) = stroke else {
            let inside = self.cropped(area, budget)?;
            return self.keep_or_drop(op, inside, budget);
        };
        self.check_room(Self::listed_size_of(area), || area.area(), budget)?;
        self.write(stroke, area, &|visit| visit_rectangle(area, visit), budget)
    }

    /// Makes the cells `self op other`.
    pub fn combine(&mut self, op: Op, other: &Self, budget: Budget) -> Result<()> {
        other.check_range()?;
        if let Self::HashLife(cells) = self
            && (other.own_tree().is_some() || stroke_of(op).is_none())
        {
            let other = other.tree(budget, &mut Meter::silent())?;
            return cells.tree_mut().edit(budget, |editor, root| {
                let other = editor.imported(&other)?;
                editor.combined(op, root, other)
            });
        }
        let Some(stroke) = stroke_of(op) else {
            self.check_range()?;
            let shared = self.collect(budget, &|visit| self.shared_patches(other, visit))?;
            return self.keep_or_drop(op, shared, budget);
        };
        if let Some(tree) = other.own_tree() {
            self.check_room(tree.occupied_leaves(), || tree.population(), budget)?;
        }
        self.write_cells_of(stroke, other, budget)
    }

    /// The number of cells that are alive in both.
    pub fn shared_population(&self, other: &Self) -> u128 {
        match (self, other) {
            (Self::HashLife(a), Self::HashLife(b)) => a.tree().shared_population(b.tree()),
            (Self::Set(cells), other) | (other, Self::Set(cells)) => {
                let shared = cells
                    .iter()
                    .filter(|&cell| other.simulator().contains(cell));
                shared.count() as u128
            }
            _ => {
                let mut count = 0;
                let _ = self.shared_patches(other, &mut |patch| {
                    count += u128::from(patch.population());
                    ControlFlow::Continue(())
                });
                count
            }
        }
    }

    /// Fills `rows` with the strip, 64 cells wide, whose top-left cell is `corner`.
    pub fn read_strip(&self, corner: Point, rows: &mut [u64]) {
        rows.fill(0);
        let strip = Rect::new(corner.x, corner.y, 64, rows.len() as u64);
        if let Some(area) = strip.intersection(Rect::PLANE) {
            let _ = self.simulator().for_each_patch(area, &mut |patch| {
                patch.combine_into(Op::Or, corner, rows);
                ControlFlow::Continue(())
            });
        }
    }

    fn patches(&self, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        self.simulator().for_each_patch(Rect::PLANE, visit)
    }

    /// Hands over the cells that are alive in both, of which one must be flat.
    fn shared_patches(&self, other: &Self, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        // A set is slow to read by strips, and a tree may be too large to list.
        let cost_of_listing = |cells: &Self| match cells {
            Self::Set(_) => 0,
            Self::HashLife(_) => u128::MAX,
            _ => cells.listed_size(),
        };
        let (listed, read) = match cost_of_listing(self) <= cost_of_listing(other) {
            true => (self, other),
            false => (other, self),
        };
        listed.patches(&mut |patch| {
            let corner = Point::new(patch.x, patch.y);
            let rows = &mut [0; 64][..patch.rows.len()];
            match patch.rows {
                [1] => rows[0] = read.simulator().contains(corner).into(),
                _ => read.read_strip(corner, rows),
            }
            (rows.iter_mut().zip(patch.rows)).for_each(|(row, own)| *row &= own);
            visit(Patch { rows, ..patch })
        })
    }

    /// Keeps only `part` of the cells for `And`, and only the others for `Minus`.
    fn keep_or_drop(&mut self, op: Op, part: Self, budget: Budget) -> Result<()> {
        if op == Op::Minus {
            return self.write_cells_of(Stroke::Toggle, &part, budget);
        }
        *self = part;
        Ok(())
    }

    fn write_cells_of(&mut self, stroke: Stroke, other: &Self, budget: Budget) -> Result<()> {
        other.simulator().bounds().map_or(Ok(()), |bounds| {
            self.write(stroke, bounds, &|visit| other.patches(visit), budget)
        })
    }

    /// Refuses at once what a flat engine would refuse only after it had filled the budget.
    fn check_room(&self, leaves: u128, cells: impl Fn() -> u128, budget: Budget) -> Result<()> {
        match self {
            Self::Tiles(_) | Self::Board(_) => budget.check(Tiles::least_memory(leaves)),
            Self::Set(own) => set::check_room(cells().saturating_sub(own.len() as u128), budget),
            _ => Ok(()),
        }
    }

    /// The patches' cells in a new flat engine of this kind.
    fn collect(&self, budget: Budget, patches: &Supply<'_>) -> Result<Self> {
        let mut cells = match self {
            Self::Set(_) => Self::Set(Pattern::new()),
            Self::Board(cells) => Self::Board(Finite::new(cells.grid())),
            _ => Self::default(),
        };
        try_each(patches, |patch| {
            (cells.simulator_mut()).write(Stroke::Set, &|visit| visit(patch), budget)
        })?;
        Ok(cells)
    }
}

/// The stroke that does the operation, if it is one that can bring cells to life.
fn stroke_of(op: Op) -> Option<Stroke> {
    match op {
        Op::Or => Some(Stroke::Set),
        Op::Xor => Some(Stroke::Toggle),
        Op::And | Op::Minus => None,
    }
}

/// Hands over every cell of a rectangle on the plane.
fn visit_rectangle(area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
    let (first, last) = (area.top_left(), area.bottom_right());
    for y in (first.y..=last.y).step_by(64) {
        for x in (first.x..=last.x).step_by(64) {
            let [width, height] = [last.x.abs_diff(x), last.y.abs_diff(y)].map(|d| d.min(63) + 1);
            let rows = &[u64::MAX >> (64 - width); 64][..height as usize];
            visit(Patch { x, y, rows })?;
        }
    }
    ControlFlow::Continue(())
}
