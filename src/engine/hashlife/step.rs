//! One step, through every stop for memory or for threads.

use std::sync::atomic::AtomicBool;

use super::length::Length;
use super::recursion::{Recursion, Report};
use crate::engine::Run;
use crate::error::Result;
use crate::quadtree::{Id, Node, NodeWriter, Quadtree};
use crate::work::costs;
use crate::work::progress::Work;
use crate::work::threads::Team;

/// The exponent of the base case's full step. A shorter step needs as much memory and as much time.
pub(super) const LEAF_EXPONENT: u32 = 4;

/// A step that has needed this many collections is thrashing, and a shorter one would be faster.
const MOST_COLLECTIONS: u32 = 16;

/// The same for a step that cannot be shortened, whose failure ends the run.
const MOST_COLLECTIONS_AT_LEAF_EXPONENT: u32 = 64;

/// A step gets this many times the threads whenever it has gone on for this many times as long.
const TEAM_GROWTH: usize = 4;

pub(super) enum Outcome {
    Done {
        collections: u32,
    },
    /// The run's pause came first. The tree is as it was, but knows more results.
    Paused,
}

/// How one descent from the root ended.
enum Descent {
    Finished(Node),
    Paused,
    /// The step has gone on for long enough to be worth more threads.
    WantsThreads,
    /// A writer found no free slot. These are the nodes that the recursion was using.
    TableFull(Vec<Id>),
}

/// Advances the tree by a step. On any error it stays as it was.
pub(super) fn step(tree: &mut Quadtree, length: Length, run: &mut Run<'_, '_>) -> Result<Outcome> {
    let mut step = Step {
        length,
        started_at: run.meter.work,
        collections: 0,
        has_compacted: false,
    };
    loop {
        let team = step.team(tree, run)?;
        match step.descend(tree, team.as_ref(), run)? {
            Descent::Finished(root) => {
                tree.set_root(root)?;
                let collections = step.collections;
                return Ok(Outcome::Done { collections });
            }
            Descent::Paused => return Ok(Outcome::Paused),
            Descent::WantsThreads => {}
            Descent::TableFull(in_use) => step.make_room(tree, team, in_use, run)?,
        }
    }
}

struct Step {
    length: Length,
    /// The work on the meter when the step began.
    started_at: Work,
    collections: u32,
    has_compacted: bool,
}

impl Step {
    /// The threads that the step's work so far can keep busy, and the work at which it is more.
    fn threads_wanted(&self, run: &Run<'_, '_>) -> (usize, Work) {
        let (mut threads, mut work) = (1, run.tuning.node_work_before_threads);
        while run.meter.work - self.started_at >= work {
            (threads, work) = (threads * TEAM_GROWTH, work * TEAM_GROWTH as Work);
        }
        (threads, self.started_at + work)
    }

    /// The helpers for the next descent, if it is time for them and the table has room for them.
    ///
    /// Each writer claims free slots ahead of need. In a nearly full table one would find them all
    /// claimed by the others, and take the table for full.
    fn team(&self, tree: &mut Quadtree, run: &mut Run<'_, '_>) -> Result<Option<Team>> {
        let Some(team) = run.threads.gather_up_to(self.threads_wanted(run).0) else {
            return Ok(None);
        };
        while !tree.table.has_room_for(team.size()) {
            if !tree.table.grow(team.size(), run.budget)? {
                return Ok(None);
            }
            run.counts.crowded += 1;
        }
        Ok(Some(team))
    }

    fn descend(
        &self,
        tree: &mut Quadtree,
        team: Option<&Team>,
        run: &mut Run<'_, '_>,
    ) -> Result<Descent> {
        let limit = match self.threads_wanted(run) {
            (threads, until) if threads == team.map_or(1, Team::size) => until.min(run.pause_at),
            _ => run.pause_at,
        };
        tree.table.rebuild(team, run.meter)?;
        let reports = self.recurse(tree, team, limit, run)?;
        run.counts.helped += u64::from(reports.iter().skip(1).any(|report| report.has_worked));
        if let Some(root) = reports.iter().find_map(|report| report.root) {
            run.meter.charge(reports[0].unreported + costs::STEP)?;
            return Ok(Descent::Finished(root));
        }
        Ok(match run.meter.work {
            work if work >= run.pause_at => Descent::Paused,
            work if work >= limit => Descent::WantsThreads,
            _ => Descent::TableFull(reports.into_iter().flat_map(|r| r.in_use).collect()),
        })
    }

    /// Runs the recursion on every thread until one stops or the meter reaches `limit`. This
    /// thread's report comes first. There is none if the table has no memory yet.
    fn recurse(
        &self,
        tree: &mut Quadtree,
        team: Option<&Team>,
        limit: Work,
        run: &mut Run<'_, '_>,
    ) -> Result<Vec<Report>> {
        let (root, kernel, tuning) = (tree.root(), run.kernel_now(), run.tuning);
        let stop = team.map(|_| AtomicBool::new(false));
        let recurse =
            |thread, writer: NodeWriter<'_>, report_work: &mut dyn FnMut(Work) -> bool| {
                Recursion::new(writer, kernel, tuning, stop.as_ref(), report_work).step(
                    root,
                    self.length,
                    thread,
                )
            };
        let mut outcome = Ok(());
        let mut report_work = |work| {
            outcome = run.meter.charge(work);
            outcome.is_ok() && run.meter.work < limit
        };
        let Some(team) = team else {
            let writer = tree.table.writer();
            let report = writer.map(|writer| recurse(0, writer, &mut report_work));
            return outcome.map(|()| Vec::from_iter(report));
        };
        let mut writers: Vec<_> = tree.table.writers(team.size()).collect();
        let own_writer = writers.swap_remove(0);
        let mut reports: Vec<Report> = (0..team.size()).map(|_| Report::default()).collect();
        let jobs = ((1..).zip(writers).zip(&mut reports[1..])).map(|((thread, writer), report)| {
            move || *report = recurse(thread, writer, &mut |_| true)
        });
        reports[0] = team.join(jobs, || recurse(0, own_writer, &mut report_work));
        outcome.map(|()| reports)
    }

    /// Grows the table, or else collects its garbage, or else repacks it.
    fn make_room(
        &mut self,
        tree: &mut Quadtree,
        team: Option<Team>,
        mut in_use: Vec<Id>,
        run: &mut Run<'_, '_>,
    ) -> Result<()> {
        let writers = team.map_or(1, |team| team.size());
        // The slots that a team has left may be enough for one writer: `team` sees to that.
        let is_only_crowded = writers > 1 && !tree.table.has_room_for(writers);
        if is_only_crowded || tree.table.grow(writers, run.budget)? {
            return Ok(());
        }
        let can_be_shortened = self.length.rounded_up() > LEAF_EXPONENT;
        let most = match can_be_shortened {
            true => MOST_COLLECTIONS,
            false => MOST_COLLECTIONS_AT_LEAF_EXPONENT,
        };
        self.collections += 1;
        if self.collections > most {
            return Err(run.budget.exceeded());
        }
        run.counts.collections += 1;
        in_use.push(tree.root().id);
        if tree.table.collect_garbage(&in_use, run.meter)? {
            return Ok(());
        }
        // Neither arena can shrink, so one may hold budget that the other needs. A new table
        // splits it afresh.
        if can_be_shortened || std::mem::replace(&mut self.has_compacted, true) {
            return Err(run.budget.exceeded());
        }
        *tree = tree.compacted(run.budget.share(4))?;
        Ok(())
    }
}
