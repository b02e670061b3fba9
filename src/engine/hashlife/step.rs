//! One step of a power of two generations, through every stop for memory or for threads.

use std::sync::atomic::AtomicBool;

use super::recursion::{Recursion, Report};
use crate::engine::run::UNDER_TEST;
use crate::engine::{Meter, Run, Work};
use crate::error::{Error, Result};
use crate::kernel::Kernel;
use crate::quadtree::{Id, Node, Quadtree};
use crate::threads::Team;

/// Helpers are woken only for a step that one thread has not finished with this much work.
const WORK_BEFORE_THREADS: Work = if UNDER_TEST { 3_000 } else { 300_000 };

/// The exponent of the base case's full step. A shorter step needs as much memory and as much time.
pub(super) const LEAF_EXPONENT: u32 = 4;

/// A step that has needed this many collections is thrashing. One that cannot be shortened gets
/// four times as many.
const MOST_COLLECTIONS: u32 = 16;

/// What a step costs even when its result is known.
const STEP_COST: Work = 200;

/// What it costs to mark a node or to enter it in a table.
const UPKEEP_COST: Work = 8;

pub(super) enum Outcome {
    Done {
        collections: u32,
    },
    /// The run's pause came first. The tree is as it was, but knows more results.
    Paused,
}

/// Advances the tree by 2^`exponent` generations. On any error it stays as it was.
pub(super) fn step(tree: &mut Quadtree, exponent: u32, run: &mut Run<'_>) -> Result<Outcome> {
    let alone_until = run.meter.work + WORK_BEFORE_THREADS;
    let mut collections = 0;
    let mut has_compacted = false;
    loop {
        let (team, limit) = match run.meter.work < alone_until {
            true => (None, alone_until.min(run.meter.pause_at)),
            false => (run.helpers.team(), run.meter.pause_at),
        };
        // A thread that found the free slots all claimed by others would take the table for full.
        let writers = team.map_or(1, Team::size);
        let is_crowded = team.is_some() && !tree.table.has_room_for(writers);
        if is_crowded && tree.table.grow(writers, run.budget)? {
            continue;
        }
        let team = team.filter(|_| !is_crowded);

        tree.table.rebuild(&mut upkeep(&mut run.meter))?;
        let attempt = Attempt {
            exponent,
            kernel: run.kernel,
            meter: &mut run.meter,
            limit,
            cancelled: None,
        };
        let mut in_use = match attempt.run(tree, team)? {
            Ok(root) => {
                tree.set_root(root)?;
                return Ok(Outcome::Done { collections });
            }
            Err(_) if run.meter.work >= run.meter.pause_at => return Ok(Outcome::Paused),
            Err(_) if run.meter.work >= limit => continue,
            Err(in_use) => in_use,
        };

        if (team.is_some() && !tree.table.has_room_for(writers))
            || tree.table.grow(writers, run.budget)?
        {
            continue;
        }
        in_use.push(tree.root().id);
        collections += 1;
        if collections > MOST_COLLECTIONS * if exponent > LEAF_EXPONENT { 1 } else { 4 } {
            return Err(run.budget.exceeded());
        }
        if tree
            .table
            .collect_garbage(&in_use, &mut upkeep(&mut run.meter))?
        {
            continue;
        }
        // The budget may only be badly split between branches and leaves.
        if exponent > LEAF_EXPONENT || std::mem::replace(&mut has_compacted, true) {
            return Err(run.budget.exceeded());
        }
        *tree = tree.compacted(run.budget.less(run.budget.bytes() / 4 * 3))?;
    }
}

fn upkeep<'a>(meter: &'a mut Meter<'_>) -> impl FnMut(usize) -> Result<()> + 'a {
    |records| meter.charge(UPKEEP_COST * records as Work)
}

/// One descent from the root, which lasts until the table is full or the meter reaches `limit`.
struct Attempt<'a, 'm> {
    exponent: u32,
    kernel: &'a Kernel,
    meter: &'a mut Meter<'m>,
    limit: Work,
    cancelled: Option<Error>,
}

impl Attempt<'_, '_> {
    /// The new root, or else the nodes that were in use.
    fn run(mut self, tree: &mut Quadtree, team: Option<&Team>) -> Result<Result<Node, Vec<Id>>> {
        let (root, exponent, kernel) = (tree.root(), self.exponent, self.kernel);
        let mut report_work = |work| {
            self.cancelled = self.meter.charge(work).err();
            self.cancelled.is_none() && self.meter.work < self.limit
        };
        let mut helpers_reports: Vec<Option<Report>> = Vec::new();
        let own_report = if let Some(team) = team {
            let (table, stop) = (&tree.table, &AtomicBool::new(false));
            let descend = move |report_work: &mut dyn FnMut(Work) -> bool| {
                let writer = table.writer()?;
                Some(Recursion::new(writer, kernel, exponent, Some(stop), report_work).step(root))
            };
            helpers_reports.resize_with(team.size() - 1, || None);
            let jobs = helpers_reports
                .iter_mut()
                .map(|report| move || *report = descend(&mut |_| true));
            team.join(jobs, || descend(&mut report_work))
        } else {
            let writer = tree.table.sole_writer();
            writer.map(|writer| {
                Recursion::new(writer, kernel, exponent, None, &mut report_work).step(root)
            })
        };
        if let Some(error) = self.cancelled {
            return Err(error);
        }
        let unreported = own_report.as_ref().map_or(0, |report| report.unreported);

        let mut in_use = Vec::new();
        for report in own_report
            .into_iter()
            .chain(helpers_reports.into_iter().flatten())
        {
            if let Some(root) = report.root {
                self.meter.charge(unreported + STEP_COST)?;
                return Ok(Ok(root));
            }
            in_use.extend(report.in_use);
        }
        Ok(Err(in_use))
    }
}
