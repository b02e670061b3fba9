//! Everything works at the limit, and is refused past it.

use lifeplane::ErrorKind::{LimitExceeded, OutOfRange};
use lifeplane::big::BigRect;
use lifeplane::format::Format;
use lifeplane::limits::MAX_BIG_BITS;
use lifeplane::{BigUniverse, Pattern, Place, patterns};

use crate::{assert_holds, assert_refused, big, far, moved, two_to};

fn limit() -> String {
    format!("2^{MAX_BIG_BITS}")
}

/// A main thread on Windows has this much stack, and other threads have twice as much.
#[test]
fn the_tallest_tree_needs_no_more_than_a_mebibyte_of_stack() {
    let work = || {
        let edge = far(MAX_BIG_BITS) - 1_u8;
        let mut life = big(patterns::glider());
        life.advance(two_to(MAX_BIG_BITS - 1)).unwrap();
        let there = far(MAX_BIG_BITS - 3);
        let mut cells = moved(&patterns::glider(), &(&there + 1), &(&there + 1));
        life.advance(4_u8).unwrap();
        for corner in [(edge.clone(), edge.clone()), (-&edge, -&edge)] {
            life.set(corner.clone(), true).unwrap();
            cells.insert(corner);
        }
        life.union_with(&life.clone()).unwrap();
        assert_holds(&life, &cells);
        for format in [Format::Macrocell, Format::Rle, Format::Life106] {
            assert_eq!(
                life.to_text(format).unwrap().parse().ok().as_ref(),
                Some(&life)
            );
        }
        assert_eq!(life.overview(None).unwrap().universe.population(), 3);
        let inner = life.cropped(&BigRect::new(
            0,
            0,
            two_to(MAX_BIG_BITS - 1),
            two_to(MAX_BIG_BITS - 1),
        ));
        let home = inner.unwrap().translated(-&there - 1, -&there - 1);
        assert_eq!(home.unwrap(), big(patterns::glider()));
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}

#[test]
fn numbers_past_the_limit_are_refused_and_change_nothing() {
    let (mut life, past) = (big(patterns::glider()), far(MAX_BIG_BITS) + 1);
    for exponent in [MAX_BIG_BITS, 99_999_999] {
        assert_refused(life.advance(two_to(exponent)), OutOfRange, &limit());
        assert_refused(life.set_generation(two_to(exponent)), OutOfRange, &limit());
        assert_refused(life.translated(far(exponent), 0), OutOfRange, &limit());
        assert_refused(life.set((0, far(exponent) + 1), true), OutOfRange, &limit());
        assert!(!life.contains((far(exponent), 0)));
    }
    let cells = [(9.into(), 9), (past, 0)];
    assert_refused(life.insert_cells(cells), OutOfRange, &limit());
    assert_eq!(
        (life.generation(), life),
        (0_u8.into(), big(patterns::glider()))
    );
}

#[test]
fn a_run_stops_whole_before_a_cell_passes_the_limit() {
    let column = Pattern::from([(0, 0), (0, 1), (0, 2)]);
    let mut blinker = big(column.clone())
        .translated(far(MAX_BIG_BITS) - 1, 0)
        .unwrap();
    assert_refused(blinker.advance(1_u8), OutOfRange, &limit());
    assert_holds(
        &blinker,
        &moved(&column, &(far(MAX_BIG_BITS) - 1), &0.into()),
    );
}

#[test]
fn files_past_the_limit_are_refused_at_their_line() {
    let (past, endless) = (two_to(MAX_BIG_BITS + 2).to_string(), "9".repeat(1_000_000));
    for number in [past, endless] {
        for text in [
            format!("#Life 1.06\n0 -{number}"),
            format!("#C\n#CXRLE Pos={number},0\no!"),
            format!("#C\n#CXRLE Gen={number}\no!"),
            format!("[M2]\n#G {number}\n*$"),
            format!("x = 0, y = 0\no{number}bo!"),
        ] {
            let outcome = text.parse::<BigUniverse>();
            let place = outcome.as_ref().unwrap_err().place();
            assert!(
                matches!(place, Some(Place::Text { line: 2, .. })),
                "{place:?}"
            );
            assert_refused(outcome, OutOfRange, &limit());
        }
    }
    let nodes = (4..1_000_000).map(|level| format!("{level} {} 0 0 0\n", level - 3));
    let tower: String = ["[M2]\n*$\n".to_owned()].into_iter().chain(nodes).collect();
    assert_refused(tower.parse::<BigUniverse>(), LimitExceeded, "levels");
    let run = "x = 0, y = 0\n18446744073709551616o!".parse::<BigUniverse>();
    assert_refused(run, LimitExceeded, "one run");
}
