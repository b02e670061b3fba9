use lifeplane::limits::MAX_COORDINATE;
use lifeplane::{ErrorKind, Pattern, Rect, Symmetry, patterns};

use crate::properties::{after, check, crowded};

#[test]
fn stepping_commutes_with_translation_and_symmetry() {
    fn property(cells: Vec<(i8, i8)>, dx: i64, dy: i64) {
        let (start, dx, dy) = (crowded(&cells), dx / 4, dy / 4);
        let end = after(start.clone(), 3);
        let moved = start.translated(dx, dy).unwrap();
        assert!(moved.is_translation_of(&start));
        assert_eq!(moved.normalized().unwrap(), start.normalized().unwrap());
        assert_eq!(after(moved, 3), end.translated(dx, dy).unwrap());
        for symmetry in Symmetry::ALL {
            let turned = start.transformed(symmetry).unwrap();
            assert_eq!(turned.transformed(symmetry.inverse()).unwrap(), start);
            assert_eq!(after(turned, 3), end.transformed(symmetry).unwrap());
        }
    }
    check(property as fn(_, _, _));
}

#[test]
fn the_eight_images_of_an_l() {
    let l = Pattern::from([(0, 0), (0, 1), (0, 2), (1, 2)]);
    let pictures = Symmetry::ALL.map(|symmetry| l.transformed(symmetry).unwrap().to_string());
    let expected = [
        "O.\nO.\nOO",
        "OOO\nO..",
        "OO\n.O\n.O",
        "..O\nOOO",
        ".O\n.O\nOO",
        "OO\nO.\nO.",
        "OOO\n..O",
        "O..\nOOO",
    ];
    assert_eq!(pictures, expected);
}

#[test]
fn cropping_leaves_cells_in_place() {
    let cropped = patterns::glider().cropped(Rect::new(1, 1, 2, 5));
    assert_eq!(cropped, Pattern::from([(2, 1), (1, 2), (2, 2)]));
    assert!(patterns::glider().cropped(Rect::new(1, 1, 0, 5)).is_empty());
}

#[test]
fn translations_are_told_apart_at_the_ends_of_i64() {
    let (min, max) = (i64::MIN, i64::MAX);
    let low = Pattern::from([(min, min), (min + 1, min)]);
    assert!(low.is_translation_of(&Pattern::from([(max - 1, max), (max, max)])));
    assert!(!low.is_translation_of(&Pattern::from([(max, 0), (min, 1)])));
    assert!(!Pattern::from([(0, 0)]).is_translation_of(&low));
    assert!(Pattern::new().is_translation_of(&Pattern::new()));
    assert_eq!(low.normalized().unwrap(), Pattern::from([(0, 0), (1, 0)]));
}

#[test]
fn nothing_leaves_the_coordinate_range() {
    let at_the_limit = patterns::blinker().translated(0, MAX_COORDINATE).unwrap();
    let wide = Pattern::from([(-MAX_COORDINATE, 0), (MAX_COORDINATE, 0)]);
    let beyond = Pattern::from([(i64::MIN, i64::MAX)]);
    let mut stepped = at_the_limit.clone();
    let errors = [
        at_the_limit.translated(0, 1).unwrap_err(),
        at_the_limit.translated(0, i64::MAX).unwrap_err(),
        wide.normalized().unwrap_err(),
        beyond.transformed(Symmetry::FlipX).unwrap_err(),
        beyond.clone().step().unwrap_err(),
        stepped.step().unwrap_err(),
    ];
    assert_eq!(errors.map(|e| e.kind()), [ErrorKind::OutOfRange; 6]);
    assert_eq!(stepped, at_the_limit);
}

#[test]
fn pictures_and_debug_stay_small() {
    assert_eq!(Pattern::new().to_string(), ".");
    assert_eq!(Pattern::from([(i64::MAX, i64::MAX)]).to_string(), "O");
    assert_eq!(
        Pattern::from([(0, 0), (1 << 60, 0)]).to_string(),
        "2 cells in 1152921504606846977×1 at (0, 0), too large to draw"
    );
    let blinker = format!("{:?}", patterns::blinker());
    assert_eq!(blinker, "Pattern {(0, 0), (1, 0), (2, 0)}");
    let full = format!("{:?}", Pattern::soup(50, 50, 1.0, 0).unwrap());
    assert!(full.contains("len: 2500") && full.len() < 120, "{full}");
}
