use std::fmt::{Debug, Display};
use std::hash::Hash;

use lifeplane::dense::{self, Cell, Difference, IntegerCell, Plane, StepResult};
use lifeplane::rule::Edges;
use lifeplane::{Board, Pattern, Point, Rect, Result, Rule};

use crate::{Pair, Plain, count};

type Rows = Vec<Vec<i32>>;

#[test]
fn board() {
    signatures! {
        dense::Board::new => fn(u64, u64) -> Result<Board>;
        Board::soup => fn(u64, u64, f64, u64) -> Result<Board>;
        Board::width => fn(&Board) -> u64;
        Board::height => fn(&Board) -> u64;
        Board::rect => fn(&Board) -> Rect;
        Board::edges => fn(&Board) -> Edges;
        Board::set_edges => fn(&mut Board, Edges);
        Board::population => fn(&Board) -> u64;
        Board::is_empty => fn(&Board) -> bool;
        Board::bounds => fn(&Board) -> Option<Rect>;
        Board::contains => fn(&Board, Pair) -> bool;
        Board::insert => fn(&mut Board, Pair) -> Result<bool>;
        Board::remove => fn(&mut Board, Pair) -> bool;
        Board::clear => fn(&mut Board);
        Board::step => fn(&mut Board) -> Result<()>;
        Board::step_under => fn(&mut Board, &Rule) -> Result<()>;
        Board::advance => fn(&mut Board, &Rule, u128) -> Result<()>;
        Board::to_pattern => fn(&Board, Pair) -> Result<Pattern>;
        Board::from_rows::<u8> => fn(&[[u8; 3]]) -> Result<Board>;
        Board::from_flat::<bool> => fn(u64, u64, &[bool]) -> Result<Board>;
        Board::to_rows::<i32> => fn(&Board) -> Result<Rows>;
        Board::to_flat::<u8> => fn(&Board) -> Result<Vec<u8>>;
        Board::copy_from_rows::<u8> => fn(&mut Board, &[Vec<u8>]) -> Result<()>;
        Board::copy_from_flat::<u8> => fn(&mut Board, &[u8]) -> Result<()>;
        Board::copy_to_rows::<u8> => fn(&Board, &mut [[u8; 3]]) -> Result<()>;
        Board::copy_to_flat::<u8> => fn(&Board, &mut [u8]) -> Result<()>;
    }
    implements!(Board => Clone + Default + Eq + Hash + Display);
    let (board, empty) = (Board::from_rows(&[[1, 0, 1]]).unwrap(), Board::default());
    assert_eq!(count::<Point>(Board::cells(&board)), 2);
    assert_eq!(count::<Point>(Board::births_since(&board, &empty)), 2);
    assert_eq!(count::<Point>(Board::deaths_since(&board, &empty)), 0);
}

#[test]
fn arrays() {
    type Checked = Result<Option<Difference>>;
    type Step<S> = Box<dyn FnMut(&mut Rows) -> S>;
    signatures! {
        dense::step_markers => fn(&mut Rows) -> Result<()>;
        dense::step_markers => fn(&mut [[u8; 3]]) -> Result<()>;
        dense::step_two_bits => fn(&mut Rows) -> Result<()>;
        dense::step_two_bits => fn(&mut [[u8; 3]]) -> Result<()>;
        dense::cross_check => fn(&Rows, u128, Plane, Step<()>) -> Checked;
        dense::cross_check => fn(&Rows, u128, Plane, Step<Result<()>>) -> Checked;
        [Plane::Cropped, Plane::Unbounded] => [Plane; 2];
    }
    implements!(Plane => Plain);
    implements!(Difference => Plain + Display);
    fields!(Difference {
        generation: u128,
        cell: Point,
        alive_in_array: bool
    });
    implements!((), Result<()> => StepResult);
    implements!(bool => Cell);
    implements!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => IntegerCell);

    fn supertraits<T: Cell>(cell: T) -> impl Copy + PartialEq + Debug + From<bool> {
        cell
    }
    fn is_a_cell<T: IntegerCell>(cell: T) -> impl Cell {
        cell
    }
    supertraits(is_a_cell(0));
}

#[test]
fn check_step() {
    use lifeplane::dense::Counterexample;
    type Step<S> = Box<dyn FnMut(&mut Rows) -> S>;
    signatures! {
        dense::check_step => fn(Step<()>) -> Result<(), Counterexample>;
        dense::check_step => fn(Step<Result<()>>) -> Result<(), Counterexample>;
    }
    implements!(Counterexample => Clone + Eq + std::error::Error);
    fields!(Counterexample {
        board: Rows,
        expected: Rows,
        actual: Option<Rows>
    });
    assert!(dense::check_step(|_| todo!()).is_err());
}
