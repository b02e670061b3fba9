//! Single cells, and the rectangles and points that a game picks them by.

use lifeplane::{ErrorKind, Pattern, Point, Rect, Universe, patterns};

use crate::{ENGINES, fault, on, under};

#[test]
fn a_cell_is_set_and_toggled_on_every_engine() {
    let block = patterns::block();
    let on_a_torus = under("B3/S23:T20,20", &block);
    for mut life in ENGINES
        .map(|engine| on(engine, &block))
        .into_iter()
        .chain([on_a_torus])
    {
        for (cell, is_alive) in [
            ((0, 0), true),
            ((1, 0), false),
            ((5, 5), true),
            ((6, 6), false),
        ] {
            life.set(cell, is_alive).unwrap();
        }
        assert!(life.toggle((-3, 2)).unwrap() && !life.toggle((0, 1)).unwrap());
        assert_eq!(fault(life.toggle((i64::MAX, 0))), ErrorKind::OutOfRange);
        assert_eq!(fault(life.set((0, i64::MIN), true)), ErrorKind::OutOfRange);
        life.set((0, i64::MIN), false).unwrap();
        let expected = Pattern::from([(0, 0), (1, 1), (5, 5), (-3, 2)]);
        assert_eq!(life.to_pattern().unwrap(), expected);
    }
}

#[test]
fn a_rectangle_may_be_empty_or_reach_past_the_plane() {
    let soup = Pattern::soup(200, 200, 0.3, 1).unwrap();
    let beyond = Pattern::from([(i64::MAX, i64::MIN), (0, 0)]);
    let states = ENGINES.map(|engine| (on(engine, &soup), &soup)).into_iter();
    for (life, cells) in states.chain([(Universe::from(&beyond), &beyond)]) {
        for area in [
            Rect::new(5, 5, 0, 9),
            Rect::new(5, 5, 9, 0),
            Rect::new(33, 31, 65, 2),
            Rect::new(i64::MAX, i64::MIN, u64::MAX, u64::MAX),
            Rect::new(i64::MIN, i64::MIN, u64::MAX, u64::MAX),
            Rect::new(i64::MIN, i64::MIN, 0, 0),
        ] {
            let inside: Pattern = cells.iter().filter(|&cell| area.contains(cell)).collect();
            assert_eq!(life.cells_in(area).collect::<Pattern>(), inside, "{area}");
            assert_eq!(life.population_in(area), inside.len() as u128, "{area}");
        }
    }
}

#[test]
fn points_and_centres_stop_at_the_ends_of_i64() {
    let corner = Point::new(i64::MAX, i64::MIN);
    assert_eq!(corner + Point::new(1, -1), corner);
    assert_eq!(Point::new(1, -2) - (i64::MIN, i64::MAX), corner);
    let mut point = Point::new(2, 3);
    point -= (5, 1);
    assert_eq!(point, Point::new(-3, 2));
    assert_eq!(Rect::new(-15, -2, 30, 5).center(), Point::new(0, 0));
    let vast = Rect::new(9, i64::MIN, u64::MAX, u64::MAX);
    assert_eq!(vast.center(), Point::new(i64::MAX, -1));
}
