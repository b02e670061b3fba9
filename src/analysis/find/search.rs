//! Searching a tree. The anchors of each form's matches are the live cells of another tree, so a
//! match costs nothing of its own until it is listed.

use super::form::{Form, Match};
use crate::analysis::cells::{group, plus};
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::memory::hash::{Map, Set};
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Op, Patch, try_each};
use crate::quadtree::{Editor, Node, NodeTable, Quadtree};
use crate::rule::Rule;
use crate::work::costs;
use crate::work::progress::Meter;

pub(super) struct Search<'a, 'm> {
    pub rule: &'a Rule,
    /// The first cell of the target as it was given.
    pub origin: Point,
    /// In order of phase.
    pub forms: &'a [Form],
    pub tree: &'a Quadtree,
    pub budget: Budget,
    /// Hears of each pass over the tree, and so may cancel between two.
    pub meter: &'a mut Meter<'m>,
}

/// The anchor of a match, and the index of its form.
type Found = (Point, usize);

fn population(editor: &Editor<'_>, root: Node) -> u128 {
    editor.table().population(root.id, &mut Map::default())
}

impl Search<'_, '_> {
    pub fn count(&mut self) -> Result<u128> {
        let mut count: u128 = 0;
        for twins in self.twins() {
            let mut table = NodeTable::new();
            let mut editor = Editor::new(&mut table, self.budget);
            for anchors in self.anchors_of(&mut editor, &twins)? {
                count = count.saturating_add(population(&editor, anchors));
            }
        }
        Ok(count)
    }

    /// The matches of a universe that stands at `generation`.
    pub fn list(&mut self, generation: u128) -> Result<Vec<Match>> {
        let mut table = NodeTable::new();
        let mut editor = Editor::new(&mut table, self.budget);
        let anchors = self.anchors(&mut editor)?;
        let found = self.in_reading_order(&editor, &anchors, size_of::<Match>())?;
        let mut matches = Vec::new();
        matches.make_room(found.len())?;
        for (at, form) in found {
            matches.push(self.forms[form].match_at(at, generation));
            self.meter.charge(costs::LISTED_CELL)?;
        }
        Ok(matches)
    }

    pub fn cells(&mut self) -> Result<Quadtree> {
        let tree = Quadtree::build(self.budget, |editor| {
            let anchors = self.anchors(editor)?;
            self.cells_at(editor, &anchors)
        })?;
        tree.compacted(self.budget)
    }

    /// The tree after replacing, and the number of matches that were replaced.
    pub fn replaced(&mut self, replacement: &Pattern) -> Result<(Quadtree, u128)> {
        replacement.check_range()?;
        let mut count = 0;
        let tree = Quadtree::build(self.budget, |editor| {
            let mut anchors = self.anchors(editor)?;
            let mut matched = self.cells_at(editor, &anchors)?;
            let cells_if_apart = (self.forms.iter().zip(&anchors))
                .map(|(form, &root)| {
                    population(editor, root).saturating_mul(form.live.len() as u128)
                })
                .fold(0, u128::saturating_add);
            if population(editor, matched) < cells_if_apart {
                anchors = self.without_overlaps(editor, &anchors)?;
                matched = self.cells_at(editor, &anchors)?;
            }
            count = anchors.iter().map(|&root| population(editor, root)).sum();

            let cells = editor.imported(self.tree)?;
            let mut cells = editor.combined(Op::Minus, cells, matched)?;
            let (mut replacement, mut phase) = (replacement.clone(), 0);
            for (form, &anchors) in self.forms.iter().zip(&anchors) {
                if anchors != Node::EMPTY_ROOT {
                    self.meter.report()?;
                    let later = form.phase - std::mem::replace(&mut phase, form.phase);
                    replacement = replacement.advanced_under(later.into(), self.rule)?;
                    let stencil = form.stencil_of(&replacement, self.origin)?;
                    cells = editor.stamped(cells, anchors, &stencil)?;
                }
            }
            Ok(cells)
        })?;
        Ok((tree.compacted(self.budget)?, count))
    }

    /// The indices of the forms, grouped by their live cells. Twins differ in their dead ones.
    fn twins(&self) -> Vec<Vec<usize>> {
        let mut first: Map<&[Point], usize> = Map::default();
        let forms = self.forms.iter().enumerate();
        let labels = forms.map(|(index, form)| *first.entry(&form.live).or_insert(index));
        group(0..self.forms.len(), labels)
    }

    /// A root for each of the twins. A place where several fit belongs to the first.
    fn anchors_of(&mut self, editor: &mut Editor<'_>, twins: &[usize]) -> Result<Vec<Node>> {
        let mut roots = Vec::new();
        for &form in twins {
            self.meter.report()?;
            let mut root = editor.matches(self.tree, &self.forms[form].stencil()?)?;
            for &taken in &roots {
                root = editor.combined(Op::Minus, root, taken)?;
            }
            roots.push(root);
        }
        Ok(roots)
    }

    /// A root for each form.
    fn anchors(&mut self, editor: &mut Editor<'_>) -> Result<Vec<Node>> {
        let mut roots = vec![Node::EMPTY_ROOT; self.forms.len()];
        for twins in self.twins() {
            for (&form, root) in twins.iter().zip(self.anchors_of(editor, &twins)?) {
                roots[form] = root;
            }
        }
        Ok(roots)
    }

    fn cells_at(&mut self, editor: &mut Editor<'_>, anchors: &[Node]) -> Result<Node> {
        let mut cells = Node::EMPTY_ROOT;
        for (form, &anchors) in self.forms.iter().zip(anchors) {
            if anchors != Node::EMPTY_ROOT {
                self.meter.report()?;
                cells = editor.stamped(cells, anchors, &form.stencil()?)?;
            }
        }
        Ok(cells)
    }

    /// Lists the matches, if that and `extra` bytes for each fit in the budget.
    fn in_reading_order(
        &mut self,
        editor: &Editor<'_>,
        anchors: &[Node],
        extra: usize,
    ) -> Result<Vec<Found>> {
        let counts = anchors.iter().map(|&root| population(editor, root));
        let count = counts.fold(0, u128::saturating_add);
        let length = usize::try_from(count).unwrap_or(usize::MAX);
        let budget = self.budget.less(editor.table().memory_used());
        (budget.check(length.saturating_mul(size_of::<Found>() + extra)))
            .map_err(|error| error.after(format_args!("{count} matches are too many to list")))?;

        let mut found = Vec::new();
        found.make_room(length)?;
        // An anchor lies one cell beyond its match, and so perhaps beyond the plane.
        let area = Rect::PLANE.expanded(1);
        for (form, &root) in anchors.iter().enumerate() {
            try_each(
                &|visit| editor.table().for_each_patch(root, area, visit),
                |patch| {
                    found.extend(patch.cells().map(|anchor| (anchor, form)));
                    self.meter.charge(costs::LEAF)
                },
            )?;
        }
        found.sort_unstable_by_key(|&(at, form)| (plus(at, self.forms[form].live[0]), form));
        Ok(found)
    }

    /// The anchors of the matches that share no cell with an earlier one that is kept.
    fn without_overlaps(&mut self, editor: &mut Editor<'_>, anchors: &[Node]) -> Result<Vec<Node>> {
        let found = self.in_reading_order(editor, anchors, size_of::<Point>())?;
        let budget = self.budget.less(size_of_val(&found[..]));
        let mut kept: Vec<Vec<Point>> = vec![Vec::new(); self.forms.len()];
        let mut taken: Set<Point> = Set::default();
        for (anchor, index) in found {
            let form = &self.forms[index];
            (self.meter).charge(costs::SET_CELL * form.live.len() as u64)?;
            if form.cells_at(anchor).all(|cell| !taken.contains(&cell)) {
                if taken.len() + form.live.len() > taken.capacity() {
                    // No later match has a cell before this one's first.
                    let first = plus(anchor, form.live[0]);
                    taken.retain(|&cell| cell > first);
                    taken.make_room(taken.len() + form.live.len())?;
                    budget.check(taken.allocation_size())?;
                }
                taken.extend(form.cells_at(anchor));
                kept[index].make_room(1)?;
                kept[index].push(anchor);
            }
        }
        let gather = |anchors: &Vec<Point>| {
            editor.gathered(&|visit| anchors.iter().try_for_each(|&at| visit(Patch::cell(at))))
        };
        kept.iter().map(gather).collect()
    }
}
