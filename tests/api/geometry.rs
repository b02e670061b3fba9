use std::fmt::Display;

use lifeplane::{Point, Rect, Symmetry};

use crate::{Pair, Plain};

#[test]
fn point() {
    signatures! {
        const { Point::new(0, 0) } => Point;
        Point::new => fn(i64, i64) -> Point;
        |x, y| Point { x, y } => fn(i64, i64) -> Point;
    }
    implements!(Point => Plain + Default + Ord + Display + From<Pair>);
    implements!(Pair => From<Point>);
    assert!(Point::new(9, 0) < Point::new(0, 1), "reading order");
}

#[test]
fn rect() {
    signatures! {
        Rect::new => fn(i64, i64, u64, u64) -> Rect;
        Rect::from_corners => fn(Pair, Point) -> Rect;
        Rect::top_left => fn(Rect) -> Point;
        Rect::bottom_right => fn(Rect) -> Point;
        Rect::width => fn(Rect) -> u64;
        Rect::height => fn(Rect) -> u64;
        Rect::area => fn(Rect) -> u128;
        Rect::is_empty => fn(Rect) -> bool;
        Rect::contains => fn(Rect, Pair) -> bool;
        Rect::intersection => fn(Rect, Rect) -> Option<Rect>;
        Rect::union => fn(Rect, Rect) -> Rect;
        Rect::expanded => fn(Rect, u64) -> Rect;
    }
    implements!(Rect => Plain + Default + Display);
    const RECT: Rect = Rect::new(1, 2, 3, 4);
    let corners = const { (RECT.top_left(), RECT.bottom_right()) };
    assert_eq!(corners, (Point::new(1, 2), Point::new(3, 5)));
    let size = const { (RECT.width(), RECT.height(), RECT.area(), RECT.is_empty()) };
    assert_eq!(size, (3, 4, 12, false));
}

#[test]
fn symmetry() {
    use Symmetry::*;
    signatures! {
        Symmetry::inverse => fn(Symmetry) -> Symmetry;
        const { Identity.inverse() } => Symmetry;
    }
    implements!(Symmetry => Plain + Default + Ord);
    let all = [
        Identity,
        Rotate90,
        Rotate180,
        Rotate270,
        FlipX,
        FlipY,
        Transpose,
        AntiTranspose,
    ];
    assert_eq!(Symmetry::ALL, all);
}

#[test]
fn arithmetic() {
    use std::ops::{Add, AddAssign, Sub, SubAssign};
    implements!(Point => Add<Output = Point> + Sub<Output = Point> + AddAssign + SubAssign);
    implements!(Point => Add<Pair, Output = Point> + Sub<Pair, Output = Point>);
    implements!(Point => AddAssign<Pair> + SubAssign<Pair>);
    signatures! {
        Rect::center => fn(Rect) -> Point;
        const { Rect::new(0, 0, 1, 1).center() } => Point;
    }
}
