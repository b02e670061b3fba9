//! `BigUniverse`: against a plain set of big integers, published figures and Golly.
#![cfg(feature = "big")]

mod files;
mod golly;
mod limits;
#[path = "../support/naive.rs"]
mod naive;
#[cfg(feature = "images")]
mod pictures;
mod properties;
mod running;
#[path = "../support/views.rs"]
mod views;

use std::collections::BTreeSet;

use lifeplane::big::{BigInt, BigUint};
use lifeplane::{BigUniverse, ErrorKind, Pattern, Result, Universe};

type Cells = BTreeSet<(BigInt, BigInt)>;

/// From Alan Hensel's collection. Hartmut Holzwart, 1998.
const SPACEFILLER: &str = "x = 49, y = 26
20b3o3b3o$19bo2bo3bo2bo$4o18bo3bo18b4o$o3bo17bo3bo17bo3bo$o8bo12bo3bo
12bo8bo$bo2bo2b2o2bo25bo2b2o2bo2bo$6bo5bo7b3o3b3o7bo5bo$6bo5bo8bo5bo8b
o5bo$6bo5bo8b7o8bo5bo$bo2bo2b2o2bo2b2o4bo7bo4b2o2bo2b2o2bo2bo$o8bo3b2o
4b11o4b2o3bo8bo$o3bo9b2o17b2o9bo3bo$4o11b19o11b4o$16bobo11bobo$19b11o$
19bo9bo$20b9o$24bo$20b3o3b3o$22bo3bo2$21b3ob3o$21b3ob3o$20bob2ob2obo$
20b3o3b3o$21bo5bo!";

fn two_to(exponent: u32) -> BigUint {
    BigUint::from(1_u8) << exponent
}

/// 2 to a power, as a coordinate.
fn far(exponent: u32) -> BigInt {
    two_to(exponent).into()
}

fn big(cells: Pattern) -> BigUniverse {
    Universe::from(cells).into()
}

fn moved(cells: &Pattern, dx: &BigInt, dy: &BigInt) -> Cells {
    cells
        .iter()
        .map(|cell| (dx + cell.x, dy + cell.y))
        .collect()
}

fn of_cells(cells: &Cells) -> BigUniverse {
    let mut life = BigUniverse::new();
    life.insert_cells(cells.iter().cloned()).unwrap();
    life
}

#[track_caller]
fn assert_holds(life: &BigUniverse, expected: &Cells) {
    assert_eq!(life.cells().collect::<Cells>(), *expected);
    assert_eq!(life.population(), expected.len().into());
    assert_eq!(life.is_empty(), expected.is_empty());
    assert!(expected.iter().all(|cell| life.contains(cell.clone())));
    let span = |ats: BTreeSet<&BigInt>| {
        let (first, last) = (*ats.first()?, *ats.last()?);
        Some((first.clone(), BigUint::try_from(last - first + 1).unwrap()))
    };
    let across = span(expected.iter().map(|cell| &cell.0).collect());
    let down = span(expected.iter().map(|cell| &cell.1).collect());
    let bounds = (life.bounds()).map(|area| ((area.x, area.width), (area.y, area.height)));
    assert_eq!(bounds, across.zip(down));
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, kind: ErrorKind, words: &str) {
    let error = outcome.unwrap_err();
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{error:?}"
    );
}
