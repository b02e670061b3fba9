use std::fmt::Display;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};
use std::str::FromStr;

use lifeplane::iter::{IntoIter, Iter};
use lifeplane::{Board, Error, Pattern, Point, Rect, Result, Rule, Symmetry, patterns};

use crate::Pair;

#[test]
fn methods() {
    signatures! {
        Pattern::new => fn() -> Pattern;
        Pattern::soup => fn(u64, u64, f64, u64) -> Result<Pattern>;
        Pattern::len => fn(&Pattern) -> usize;
        Pattern::is_empty => fn(&Pattern) -> bool;
        Pattern::contains => fn(&Pattern, Pair) -> bool;
        Pattern::insert => fn(&mut Pattern, Pair) -> bool;
        Pattern::remove => fn(&mut Pattern, Pair) -> bool;
        Pattern::retain => fn(&mut Pattern, Box<dyn FnMut(Point) -> bool>);
        Pattern::clear => fn(&mut Pattern);
        Pattern::iter => fn(&Pattern) -> Iter<'_>;
        Pattern::bounds => fn(&Pattern) -> Option<Rect>;
        Pattern::is_subset => fn(&Pattern, &Pattern) -> bool;
        Pattern::is_disjoint => fn(&Pattern, &Pattern) -> bool;
        Pattern::is_translation_of => fn(&Pattern, &Pattern) -> bool;
        Pattern::translated => fn(&Pattern, i64, i64) -> Result<Pattern>;
        Pattern::transformed => fn(&Pattern, Symmetry) -> Result<Pattern>;
        Pattern::cropped => fn(&Pattern, Rect) -> Pattern;
        Pattern::normalized => fn(&Pattern) -> Result<Pattern>;
        Pattern::step => fn(&mut Pattern) -> Result<()>;
        Pattern::step_under => fn(&mut Pattern, &Rule) -> Result<()>;
        Pattern::window => fn(&Pattern, Rect) -> Result<Board>;
        Pattern::window_into => fn(&Pattern, Rect, &mut Board) -> Result<()>;
    }
    let (block, empty) = (patterns::block(), Pattern::new());
    assert_eq!(
        crate::count::<Point>(Pattern::births_since(&block, &empty)),
        4
    );
    assert_eq!(
        crate::count::<Point>(Pattern::deaths_since(&block, &empty)),
        0
    );
}

#[test]
fn traits() {
    implements!(Pattern => Clone + Default + Eq + Hash + Display + FromStr<Err = Error>);
    implements!(Pattern => From<[Pair; 2]> + FromIterator<Pair> + Extend<Pair>);
    implements!(Pattern => From<[Point; 3]> + FromIterator<Point> + Extend<Point>);
    implements!(Pattern => IntoIterator<Item = Point, IntoIter = IntoIter>);
    implements!(&Pattern => IntoIterator<Item = Point, IntoIter = Iter<'static>>);
    implements!(Iter<'_>, IntoIter => ExactSizeIterator<Item = Point> + FusedIterator);
    implements!(Iter<'_> => Clone);
    macro_rules! operators {
        ($($operator:ident $assign:ident),+) => {$(
            implements!(Pattern, &Pattern => $operator<Pattern, Output = Pattern>);
            implements!(Pattern, &Pattern => $operator<&'static Pattern, Output = Pattern>);
            implements!(Pattern => $assign<Pattern> + for<'a> $assign<&'a Pattern>);
        )+};
    }
    operators!(BitOr BitOrAssign, BitAnd BitAndAssign, BitXor BitXorAssign, Sub SubAssign);
}

#[test]
fn every_classic_keeps_its_function_and_its_name() {
    signatures! {
        patterns::by_name => fn(&str) -> Option<Pattern>;
    }
    fn list(names: impl ExactSizeIterator<Item = &'static str> + Clone) -> Vec<&'static str> {
        names.collect()
    }
    let names = list(patterns::names());
    macro_rules! classics {
        ($($function:ident)+) => {$(
            let name = stringify!($function).replace('_', "-");
            assert_eq!(patterns::by_name(&name), Some(patterns::$function()));
            assert!(names.contains(&name.as_str()));
        )+};
    }
    classics! {
        block beehive loaf boat tub eater blinker toad
        beacon pulsar pentadecathlon queen_bee_shuttle glider lwss mwss hwss
        loafer copperhead gosper_gun simkin_gun puffer_train r_pentomino b_heptomino pi_heptomino
        thunderbird diehard acorn rabbits lidka
    }
}
