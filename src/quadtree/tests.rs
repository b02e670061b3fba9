//! What a collection keeps. The engines' tests show only that it keeps enough.

use super::{Id, Store};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};

/// A store with `count` branches, each over a leaf of its own and with the next as its result.
fn chain(count: u32) -> (Store, Vec<Id>) {
    let mut store = Store::new();
    let mut add = |number| {
        let leaf = store.leaf(&[number; 32], Budget::UNLIMITED).unwrap();
        store.branch([leaf; 4], Budget::UNLIMITED).unwrap()
    };
    let branches: Vec<Id> = (1..=count).map(&mut add).collect();
    let builder = store.sole_builder().unwrap();
    branches
        .windows(2)
        .for_each(|pair| builder.note_result(pair[0], pair[1]));
    drop(builder);
    (store, branches)
}

/// Collects, and tells whether that left room and how many leaves are left, the empty one aside.
fn collect(store: &mut Store, roots: &[Id]) -> (bool, usize) {
    let is_roomy = store.collect(roots, &mut |_| Ok(())).unwrap();
    store.rebuild(&mut |_| Ok(())).unwrap();
    (is_roomy, store.leaves.len() - 1)
}

#[test]
fn results_are_kept_while_they_leave_a_quarter_free() {
    let (mut store, branches) = chain(125);
    assert_eq!(store.leaves.capacity(), 128);
    assert_eq!(collect(&mut store, &[branches[30]]), (true, 95));
    assert_eq!(
        store.sole_builder().unwrap().result(branches[100]),
        branches[101]
    );
    let leaf = store.leaf(&[101; 32], Budget::UNLIMITED).unwrap();
    assert_eq!(
        store.branch([leaf; 4], Budget::UNLIMITED).unwrap(),
        branches[100]
    );
}

#[test]
fn beyond_that_only_the_roots_keep_theirs() {
    let (mut store, branches) = chain(125);
    assert_eq!(collect(&mut store, &[branches[29]]), (true, 2));
    let builder = store.sole_builder().unwrap();
    assert!(builder.has_result(branches[29]) && !builder.has_result(branches[30]));
}

#[test]
fn a_store_that_is_all_in_use_says_so() {
    let (mut store, branches) = chain(125);
    assert_eq!(collect(&mut store, &branches), (false, 125));
}

#[test]
fn a_cancelled_collection_frees_nothing() {
    let (mut store, branches) = chain(5000);
    let cancel = &mut |_| Err(Error::new(ErrorKind::Cancelled, "cancelled"));
    assert!(store.collect(&[branches[10]], cancel).is_err());
    assert_eq!(store.leaves.len(), 5001);
}
