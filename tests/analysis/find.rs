use std::collections::HashSet;

use lifeplane::analysis::{Finder, Limits};
use lifeplane::{ErrorKind, Pattern, Rect, Symmetry, Universe, patterns};

use crate::{advanced, beside, check, pattern, under};

#[test]
fn a_match_needs_a_dead_border() {
    let blocks = Finder::new(patterns::block()).unwrap();
    let with_cell_at = |x, y| blocks.find(&beside(&patterns::block(), &pattern("o!"), x, y));
    for (x, y) in (-2..4).flat_map(|x| (-2..4).map(move |y| (x, y))) {
        let is_border =
            Rect::new(-1, -1, 4, 4).contains((x, y)) && !Rect::new(0, 0, 2, 2).contains((x, y));
        assert_eq!(
            with_cell_at(x, y).len(),
            usize::from(!is_border),
            "({x}, {y})"
        );
    }
}

#[test]
fn matches_name_the_phase_and_the_orientation() {
    let loafer = patterns::loafer().translated(7, -3).unwrap();
    let one_phase = Finder::new(&loafer).unwrap();
    let any_phase = Finder::any_phase(&loafer, Limits::default()).unwrap();
    for (phase, symmetry) in
        (0..7).flat_map(|phase| Symmetry::ALL.map(|symmetry| (phase, symmetry)))
    {
        let place = |cells: &Pattern| {
            advanced(cells, phase)
                .transformed(symmetry)
                .unwrap()
                .translated(1 << 61, -99)
                .unwrap()
        };
        let mut scene = place(&loafer);
        assert_eq!(one_phase.find(&scene).len(), usize::from(phase == 0));
        let [found] = any_phase.find(&scene)[..] else {
            panic!("not one match")
        };
        assert_eq!(
            (found.phase, found.symmetry, Some(found.bounds)),
            (phase, symmetry, scene.bounds())
        );

        let replacement = patterns::glider().translated(30, 1).unwrap();
        assert_eq!(any_phase.replace(&mut scene, &replacement).unwrap(), 1);
        assert_eq!(scene, place(&replacement));
    }
}

#[test]
fn overlapping_matches_are_replaced_once() {
    let mut row = pattern("obobo!");
    let pairs = Finder::new(pattern("obo!")).unwrap();
    assert_eq!(pairs.find(&row).len(), 2);
    assert_eq!(pairs.replace(&mut row, &Pattern::new()).unwrap(), 1);
    assert_eq!(row, Pattern::from([(4, 0)]));
}

#[test]
fn a_rule_limits_the_orientations() {
    let (falling, rising) = (pattern("o$bo!"), pattern("bo$o!"));
    assert_eq!(Finder::new(&falling).unwrap().find(&rising).len(), 1);
    assert_eq!(
        Finder::new(under("B2/S34H", falling))
            .unwrap()
            .find(&rising)
            .len(),
        0
    );
}

#[test]
fn bad_requests_change_nothing() {
    assert_eq!(
        Finder::new(Pattern::new()).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    let error = Finder::any_phase(patterns::diehard(), Limits::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    let wide = Pattern::from([(-(1 << 62), 0), (1 << 62, 0)]);
    assert_eq!(
        Finder::new(wide).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );

    let at_the_edge = patterns::block().translated((1 << 62) - 1, 0).unwrap();
    let mut scene = at_the_edge.clone();
    let blocks = Finder::new(patterns::block()).unwrap();
    assert_eq!(
        blocks
            .replace(&mut scene, &patterns::pulsar())
            .unwrap_err()
            .kind(),
        ErrorKind::OutOfRange
    );
    assert_eq!(scene, at_the_edge);
}

#[test]
fn only_the_dead_cells_that_are_given_matter() {
    /// Tries every place and orientation, one cell at a time.
    fn property(seed: u64, live: u16, dead: u16) {
        let cells = |bits: u16| {
            (0..16)
                .filter(move |i| bits >> i & 1 == 1)
                .map(|i| (i % 4 - 1, i / 4 - 40))
        };
        let live: Pattern = cells(live & 0x660 | 0x20).collect();
        let dead: Pattern = cells(dead).collect();
        let soup = Pattern::soup(40, 12, 0.25, seed).unwrap();
        let mut expected = HashSet::new();
        for symmetry in Symmetry::ALL {
            let [live, dead] =
                [&live, &(&dead - &live)].map(|cells| cells.transformed(symmetry).unwrap());
            let first = live.iter().min().unwrap();
            for cell in &soup {
                let [live, dead] = [&live, &dead].map(|cells| {
                    cells
                        .translated(cell.x - first.x, cell.y - first.y)
                        .unwrap()
                });
                if live.is_subset(&soup) && dead.is_disjoint(&soup) {
                    expected.insert(live);
                }
            }
        }
        let finder = Finder::new(&live).unwrap().with_dead(&dead).unwrap();
        let life = Universe::from(&soup);
        assert_eq!(finder.find(&soup).len(), expected.len());
        assert_eq!(finder.count_in(&life).unwrap(), expected.len() as u128);
        let all: Pattern = expected.into_iter().flatten().collect();
        assert_eq!(finder.cells_in(&life).unwrap(), all.into());
    }
    check(60, property as fn(u64, u16, u16));
    let far = Pattern::from([(i64::MIN, 0)]);
    let error = Finder::new(patterns::block())
        .unwrap()
        .with_dead(&far)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
}
