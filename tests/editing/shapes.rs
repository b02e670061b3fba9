//! The ends of the plane, finite grids, other rules, and the forms that no release may change.

use lifeplane::analysis::{Finder, Limits};
use lifeplane::limits::MAX_COORDINATE as EDGE;
use lifeplane::{Engine, ErrorKind, Pattern, Rect, Symmetry, Universe, patterns};

use crate::{ENGINES, fault, on, under};

#[test]
fn edits_reach_the_ends_of_the_plane_and_no_further() {
    let corners = Pattern::from([
        (-EDGE, -EDGE),
        (EDGE, -EDGE),
        (EDGE, EDGE),
        (EDGE - 1, EDGE),
    ]);
    for engine in ENGINES {
        let mut life = on(engine, &corners);
        for symmetry in Symmetry::ALL {
            let turned = life.transformed(symmetry).unwrap();
            assert_eq!(
                turned.to_pattern().unwrap(),
                corners.transformed(symmetry).unwrap()
            );
            assert_eq!(turned.digest().unwrap(), life.digest().unwrap());
        }
        for (dx, dy) in [(1, 0), (0, -1), (i64::MAX, i64::MIN)] {
            assert_eq!(fault(life.translated(dx, dy)), ErrorKind::OutOfRange);
        }
        assert_eq!(fault(life.normalized()), ErrorKind::OutOfRange);
        assert_eq!(
            fault(life.fill(Rect::new(EDGE, 0, 2, 1))),
            ErrorKind::OutOfRange
        );
        assert_eq!(
            fault(life.metafied(&life, &life, (u64::MAX, 1))),
            ErrorKind::OutOfRange
        );
        assert_eq!(life.components(1).flatten().count(), 3);
        assert_eq!(
            Finder::new(Pattern::from([(0, 0)]))
                .unwrap()
                .find_in(&life)
                .unwrap()
                .len(),
            2
        );
        life.crop(Rect::new(i64::MIN, i64::MIN, u64::MAX, u64::MAX))
            .unwrap();
        life.erase(Rect::new(0, i64::MIN, u64::MAX, u64::MAX))
            .unwrap();
        assert_eq!(life.to_pattern().unwrap(), Pattern::from([(-EDGE, -EDGE)]));

        let opposite = life.transformed(Symmetry::Rotate180).unwrap();
        assert_eq!(
            life.offset_from(&opposite).unwrap(),
            Some((i64::MIN, i64::MIN))
        );
        assert_eq!(fault(opposite.offset_from(&life)), ErrorKind::OutOfRange);
        assert!(opposite.is_translation_of(&life).unwrap());
    }
}

#[test]
fn cells_beyond_the_plane_are_refused_and_never_dropped() {
    let beyond = Universe::from(Pattern::from([(0, 0), (i64::MAX, 0)]));
    let mut life = Universe::from(patterns::block());
    assert_eq!(fault(beyond.translated(0, 1)), ErrorKind::OutOfRange);
    assert_eq!(fault(beyond.digest()), ErrorKind::OutOfRange);
    assert_eq!(fault(life.union_with(&beyond)), ErrorKind::OutOfRange);
    assert_eq!(fault(&beyond & &life), ErrorKind::OutOfRange);
    assert!(beyond.components(1).any(|component| component.is_err()));
    assert!(!beyond.is_subset(&life));
}

#[test]
fn a_finite_grid_refuses_cells_that_would_leave_it() {
    let corner = patterns::block().translated(-5, -5).unwrap();
    let mut life = under("B3/S23:T10,10", &corner);
    let outside = Universe::from(patterns::block().translated(4, 0).unwrap());
    assert_eq!(fault(life.translated(-1, 0)), ErrorKind::OutOfRange);
    assert_eq!(
        fault(life.transformed(Symmetry::FlipX)),
        ErrorKind::OutOfRange
    );
    assert_eq!(
        fault(life.fill(Rect::new(0, 0, 6, 1))),
        ErrorKind::OutOfRange
    );
    assert_eq!(fault(life.xor_with(&outside)), ErrorKind::OutOfRange);
    assert_eq!(
        fault(life.metafied(&outside, &outside, (2, 2))),
        ErrorKind::OutOfRange
    );
    assert_eq!(fault(life.rewound(1)), ErrorKind::Unsupported);
    life.subtract(&outside).unwrap();
    assert_eq!(life.offset_from(&outside).unwrap(), Some((-9, -5)));
    assert_eq!(
        (life.to_pattern().unwrap(), life.active_engine()),
        (corner, Engine::Board)
    );
}

#[test]
fn the_left_operand_gives_the_rule_and_the_generation() {
    let high = under("B36/S23", &patterns::block()).advanced(5).unwrap();
    let life = Universe::from(patterns::glider());
    for (left, right) in [(&high, &life), (&life, &high)] {
        let both = (left | right).unwrap();
        assert_eq!(
            (both.rule(), both.generation()),
            (left.rule(), left.generation())
        );
    }
}

#[test]
fn a_turned_pattern_runs_as_before_under_the_symmetries_of_its_rule() {
    let soup = under("B2/S34H", &Pattern::soup(12, 12, 0.4, 1).unwrap());
    let commutes = |&symmetry: &Symmetry| {
        let turned_first = soup.transformed(symmetry).unwrap().advanced(3).unwrap();
        turned_first == soup.advanced(3).unwrap().transformed(symmetry).unwrap()
    };
    let kept: Vec<Symmetry> = Symmetry::ALL.into_iter().filter(commutes).collect();
    assert_eq!((kept.len(), &kept), (4, &soup.rule().symmetries()));
}

/// The digests come from a script that follows the definition in docs/editing.md.
#[test]
fn digests_and_canonical_forms_never_change() {
    for (cells, digest, canonical) in [
        (
            Pattern::new(),
            "96a01e6b435b11ab3359c9bb87ce0223466f1de49448524da0d501bdeefa96ec",
            Pattern::new(),
        ),
        (
            patterns::glider(),
            "4229fdbea78e9d1657d661c2336d74e28de9aa2d68420e52fbeab6f00858a1f4",
            Pattern::from([(0, 0), (1, 0), (1, 2), (2, 0), (2, 1)]),
        ),
        (
            Pattern::from([(0, 0), (33, -5), (1000, 70), (-(1 << 40), 3)]),
            "5da27be2be134c68580aeec921c80b3e23de7b3b28b625d90e19497bde158d64",
            Pattern::from([
                (0, 8),
                (1099511627776, 5),
                (1099511627809, 0),
                (1099511628776, 75),
            ]),
        ),
    ] {
        let life = Universe::from(cells);
        assert_eq!(
            life.digest()
                .unwrap()
                .map(|byte| format!("{byte:02x}"))
                .concat(),
            digest
        );
        assert_eq!(life.canonical().unwrap().to_pattern().unwrap(), canonical);
    }
}

#[test]
fn a_match_tells_where_a_ship_is_going() {
    for (ship, period) in [
        (patterns::glider(), 4),
        (patterns::lwss(), 4),
        (patterns::loafer(), 7),
    ] {
        let finders = [
            Finder::new(&ship),
            Finder::any_phase(&ship, Limits::default()),
        ];
        for (symmetry, finder) in Symmetry::ALL
            .into_iter()
            .flat_map(|s| finders.iter().map(move |f| (s, f)))
        {
            let mut cells = ship.transformed(symmetry).unwrap();
            let found = finder.as_ref().unwrap().find(&cells)[0];
            (0..period).for_each(|_| cells.step().unwrap());
            let (from, to) = (found.bounds.top_left(), cells.bounds().unwrap().top_left());
            assert_eq!(found.displacement, Some((to.x - from.x, to.y - from.y)));
        }
    }
    let blinker = patterns::blinker();
    assert_eq!(
        Finder::new(&blinker).unwrap().find(&blinker)[0].displacement,
        None
    );
}
