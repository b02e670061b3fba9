//! Moving, cutting and combining.

use num_bigint::BigInt;

use super::{BigRect, BigUniverse};
use crate::error::Result;
use crate::plane::geometry::Rect;
use crate::plane::patch::Op;
use crate::quadtree::{Editor, Node, Quadtree};
use crate::universe::Universe;
use crate::work::progress::Meter;

impl BigUniverse {
    /// A copy that is moved `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// As [`fill`](Self::fill).
    pub fn translated(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Result<Self> {
        let shift = [dx.into(), dy.into()];
        if let (None, [Ok(dx), Ok(dy)]) = (&self.far, shift.each_ref().map(i64::try_from)) {
            match self.near.translated(dx, dy) {
                Err(error) if self.can_go_further(&error) => {}
                moved => return moved.map(|near| self.with_near(near)),
            }
        }
        let tree = self.tree()?;
        self.with_tree(Quadtree::build_tall(self.near.budget(), |editor| {
            let root = editor.imported(&tree)?;
            editor.big_shifted(root, &shift)
        })?)
    }

    /// A copy that is moved so that the top-left corner of its bounds is (0, 0).
    ///
    /// # Errors
    /// As [`fill`](Self::fill).
    pub fn normalized(&self) -> Result<Self> {
        let bounds = self.bounds().unwrap_or_default();
        self.translated(-bounds.x, -bounds.y)
    }

    /// The `(dx, dy)` for which these cells equal `other.translated(dx, dy)`, if there is one.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn offset_from(&self, other: &Self) -> Result<Option<(BigInt, BigInt)>> {
        let [own, theirs] = [self, other].map(|life| life.bounds().unwrap_or_default());
        let (dx, dy) = (own.x - theirs.x, own.y - theirs.y);
        let is_same = match (&self.far, &other.far) {
            (None, None) => self.near.is_translation_of(&other.near)?,
            _ if (own.width, own.height) != (theirs.width, theirs.height) => false,
            // The far one moves, since the other may be held to a finite grid.
            (Some(_), _) => self.translated(-&dx, -&dy)? == *other,
            (None, _) => other.translated(dx.clone(), dy.clone())? == *self,
        };
        Ok(is_same.then_some((dx, dy)))
    }

    /// The cells that lie in `area`, each where it was.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn cropped(&self, area: &BigRect) -> Result<Self> {
        match self.parts() {
            (near, None) => Ok(self.with_near(near.cropped(area.on_plane())?)),
            (near, Some(tree)) => self.with_tree(Quadtree::build_tall(near.budget(), |editor| {
                editor.big_cropped(tree, &area.ends())
            })?),
        }
    }

    /// Kills the cells of `area`.
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn erase(&mut self, area: &BigRect) -> Result<()> {
        match self.far {
            None => self.near.erase(area.on_plane()),
            Some(_) => self.change(|editor, root| editor.big_masked(root, Op::Minus, &area.ends())),
        }
    }

    /// Brings every cell of `area` to life.
    ///
    /// # Errors
    /// If one lies beyond the [limit](crate::limits::MAX_BIG_BITS) or off the rule's finite grid, or
    /// they pass the memory budget.
    pub fn fill(&mut self, area: &BigRect) -> Result<()> {
        match area.narrow() {
            _ if area.width.bits().min(area.height.bits()) == 0 => Ok(()),
            Some(area) if self.far.is_none() && Rect::PLANE.covers(area) => self.near.fill(area),
            _ => self.change(|editor, root| editor.big_masked(root, Op::Or, &area.ends())),
        }
    }

    /// As [`Universe::union_with`].
    ///
    /// # Errors
    /// As [`Universe::union_with`].
    pub fn union_with(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::Or, Universe::union_with, other)
    }

    /// As [`Universe::intersect_with`].
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn intersect_with(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::And, Universe::intersect_with, other)
    }

    /// As [`Universe::xor_with`].
    ///
    /// # Errors
    /// As [`Universe::xor_with`].
    pub fn xor_with(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::Xor, Universe::xor_with, other)
    }

    /// As [`Universe::subtract`].
    ///
    /// # Errors
    /// If the work would pass the memory budget.
    pub fn subtract(&mut self, other: &Self) -> Result<()> {
        self.combine(Op::Minus, Universe::subtract, other)
    }

    fn combine(
        &mut self,
        op: Op,
        ordinary: fn(&mut Universe, &Universe) -> Result<()>,
        other: &Self,
    ) -> Result<()> {
        match (&self.far, &other.far, op) {
            (None, None, _) => ordinary(&mut self.near, &other.near),
            // No far cell can come in, so this works on a finite grid too.
            (None, _, Op::And | Op::Minus) => {
                ordinary(&mut self.near, &other.cropped(&Rect::PLANE.into())?.near)
            }
            _ => self.combine_tree(op, &*other.tree()?),
        }
    }

    pub(crate) fn combine_tree(&mut self, op: Op, other: &Quadtree) -> Result<()> {
        self.change(|editor, root| {
            let theirs = editor.imported(other)?;
            editor.combined(op, root, theirs)
        })
    }

    /// Replaces the root of the tall tree by what `change` makes of it.
    fn change(&mut self, change: impl Fn(&mut Editor<'_>, Node) -> Result<Node>) -> Result<()> {
        let (near, far) = self.raise(&mut Meter::silent())?;
        far.restart_steps();
        let outcome = far.tree_mut().edit(near.budget(), change);
        self.lower();
        outcome
    }
}
