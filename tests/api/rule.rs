use std::fmt::Display;
use std::str::FromStr;

use lifeplane::rule::{self, Edges, Grid};
use lifeplane::{Error, Rect, Result, Rule};

use crate::Plain;

#[test]
fn items() {
    signatures! {
        rule::Rule::LIFE => Rule;
        Rule::next_state => fn(&Rule, u16) -> bool;
        Rule::grid => fn(&Rule) -> Option<Grid>;
        Rule::with_grid => fn(Rule, Grid) -> Rule;
        Rule::without_grid => fn(Rule) -> Rule;
        Grid::new => fn(u64, u64, Edges) -> Result<Grid>;
        Grid::rect => fn(Grid) -> Rect;
        Grid::edges => fn(Grid) -> Edges;
        [Edges::Dead, Edges::Wrap] => [Edges; 2];
        Edges::WrapShiftedX => fn(i64) -> Edges;
        Edges::WrapShiftedY => fn(i64) -> Edges;
    }
    implements!(Rule => Plain + Default + Display + FromStr<Err = Error>);
    implements!(Grid => Plain + Display);
    implements!(Edges => Plain + Default);
    assert_eq!(
        (Rule::default(), Edges::default()),
        (Rule::LIFE, Edges::Dead)
    );
}

#[test]
fn constant_functions() {
    const fn ask(grid: Grid) -> (Option<Grid>, bool, Rect, Edges) {
        let rule = Rule::LIFE.without_grid().with_grid(grid);
        (
            rule.grid(),
            rule.next_state(0b111),
            grid.rect(),
            grid.edges(),
        )
    }
    let grid = Grid::new(4, 2, Edges::Wrap).unwrap();
    assert_eq!(
        ask(grid),
        (Some(grid), true, Rect::new(-2, -1, 4, 2), Edges::Wrap)
    );
}

#[test]
fn twisted_edges() {
    signatures! {
        [Edges::KleinBottleX { shifted: true }, Edges::KleinBottleY { shifted: false }] => [Edges; 2];
        [Edges::CrossSurface, Edges::Sphere] => [Edges; 2];
    }
}

#[test]
fn transitions() {
    use std::ops::{BitAnd, BitOr, Sub};
    signatures! {
        Rule::transitions => fn(&Rule) -> Result<Vec<&'static str>>;
        Rule::is_subset => fn(&Rule, &Rule) -> bool;
        Rule::random_between => fn(&Rule, &Rule, u64) -> Result<Rule>;
    }
    implements!(Rule => BitOr<Output = Rule> + BitAnd<Output = Rule> + Sub<Output = Rule>);
}
