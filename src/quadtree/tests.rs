//! What a collection keeps. The engines' tests show only that it keeps enough.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::{Id, NodeTable};
use crate::memory::budget::Budget;
use crate::work::progress::{Meter, Unit};

/// A table with `count` branches, each over a leaf of its own and with the next as its result.
fn chain(count: u32) -> (NodeTable, Vec<Id>) {
    let mut table = NodeTable::new();
    let mut add = |number| {
        let leaf = table.leaf(&[number; 32], Budget::UNLIMITED).unwrap();
        table.branch([leaf; 4], Budget::UNLIMITED).unwrap()
    };
    let branches: Vec<Id> = (1..=count).map(&mut add).collect();
    let writer = table.writer().unwrap();
    branches
        .windows(2)
        .for_each(|pair| writer.set_result(pair[0], pair[1]));
    drop(writer);
    (table, branches)
}

/// Collects, and tells whether that left room and how many leaves are left, the empty one aside.
fn collect(table: &mut NodeTable, roots: &[Id]) -> (bool, usize) {
    let is_roomy = table.collect_garbage(roots, &mut Meter::silent()).unwrap();
    table.rebuild(None, &mut Meter::silent()).unwrap();
    (is_roomy, table.leaves.len() - 1)
}

#[test]
fn results_are_kept_while_they_leave_a_child_free() {
    let (mut table, branches) = chain(125);
    assert_eq!(table.leaves.capacity(), 128);
    assert_eq!(collect(&mut table, &[branches[30]]), (true, 95));
    assert_eq!(table.writer().unwrap().result(branches[100]), branches[101]);
    let leaf = table.leaf(&[101; 32], Budget::UNLIMITED).unwrap();
    assert_eq!(
        table.branch([leaf; 4], Budget::UNLIMITED).unwrap(),
        branches[100]
    );
}

#[test]
fn beyond_that_only_the_roots_keep_theirs() {
    let (mut table, branches) = chain(125);
    assert_eq!(collect(&mut table, &[branches[29]]), (true, 2));
    let writer = table.writer().unwrap();
    assert!(writer.has_result(branches[29]) && !writer.has_result(branches[30]));
}

#[test]
fn a_table_that_is_all_in_use_says_so() {
    let (mut table, branches) = chain(125);
    assert_eq!(collect(&mut table, &branches), (false, 125));
}

#[test]
fn a_cancelled_collection_frees_nothing() {
    let (mut table, branches) = chain(5000);
    let cancel = &mut |_| ControlFlow::Break(());
    let collect = |meter: &mut Meter<'_>| table.collect_garbage(&[branches[10]], meter);
    assert!(Meter::observe(Unit::Generations, cancel, collect).is_err());
    assert_eq!(table.leaves.len(), 5001);
}

#[test]
fn a_branch_keeps_its_population_until_its_slot_is_used_again() {
    let (mut table, branches) = chain(1);
    let population = |table: &NodeTable, id| table.population(id, &mut Default::default());
    assert_eq!(population(&table, branches[0]), 128);
    assert_eq!(table.populations[branches[0].0 as usize].load(Relaxed), 128);
    collect(&mut table, &[]);
    let full = table.leaf(&[!0; 32], Budget::UNLIMITED).unwrap();
    assert_eq!(
        table.branch([full; 4], Budget::UNLIMITED).unwrap(),
        branches[0]
    );
    assert_eq!(population(&table, branches[0]), 4096);
}
