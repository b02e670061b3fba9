use lifeplane::rule::Edges;
use lifeplane::{Board, ErrorKind, Pattern, Point, Rule, patterns};

use crate::check;

/// Soups of seed 1 that fill the grid, and bgolly's populations at generations 1, 2, 11 and 41.
#[test]
fn finite_grids_run_as_in_golly() {
    for (text, populations) in [
        ("B3/S23:P70,50", [953, 931, 622, 334]),
        ("B3/S23:T70,50", [916, 892, 597, 351]),
        ("B3/S23:T70+9,50", [917, 879, 627, 405]),
        ("B3/S23:T70-1,50", [917, 872, 560, 461]),
        ("B3/S23:T70,50+7", [927, 907, 574, 439]),
        ("B3/S23:T70,50-23", [912, 912, 559, 255]),
        ("B36/S23:T130+129,131", [5638, 5376, 4323, 2699]),
        ("B34e/S23-a:T9,7+3", [31, 16, 0, 0]),
        ("B2/S12:T5+2,3", [1, 0, 0, 0]),
        ("B13/S02:T2,9+4", [5, 7, 6, 6]),
        ("B13/S02:T11+3,1", [4, 8, 0, 0]),
        ("B2/S34H:P33,20", [245, 220, 134, 45]),
    ] {
        let rule: Rule = text.parse().unwrap();
        let grid = rule.grid().unwrap();
        let mut board = Board::soup(grid.rect().width(), grid.rect().height(), 0.5, 1).unwrap();
        board.set_edges(grid.edges());
        let found = [1, 1, 9, 30].map(|generations| {
            board.advance(&rule, generations).unwrap();
            board.population()
        });
        assert_eq!(found, populations, "{text}");
    }
}

/// One generation by the reference: the board and a ring of what lies beyond it, then cropped.
fn step_on_the_plane(board: &Board, rule: &Rule) -> Board {
    let (width, height) = (board.width() as i64, board.height() as i64);
    let is_alive = |&Point { x, y }: &Point| {
        let (x, y) = match board.edges() {
            Edges::Dead => return board.contains((x, y)),
            Edges::WrapShiftedX(shift) => (x + y.div_euclid(height) * (shift % width), y),
            Edges::WrapShiftedY(shift) => (x, y + x.div_euclid(width) * (shift % height)),
            _ => (x, y),
        };
        board.contains((x.rem_euclid(width), y.rem_euclid(height)))
    };
    let ringed = (-1..=height).flat_map(|y| (-1..=width).map(move |x| Point::new(x, y)));
    let mut plane: Pattern = ringed.filter(is_alive).collect();
    plane.step_under(rule).unwrap();
    let mut next = board.clone();
    plane.window_into(board.rect(), &mut next).unwrap();
    next
}

#[test]
fn every_size_edge_and_rule_equals_the_reference() {
    const SIDES: [u64; 12] = [1, 2, 3, 7, 20, 47, 48, 49, 62, 64, 65, 131];
    const RULES: [&str; 4] = ["B3/S23", "B36/S23", "B13/S02", "B2-a3i/S12k4"];
    fn property(seed: u64, shift: i64, generations: u8) {
        let pick = |place: u32, choices: usize| (seed >> place) as usize % choices;
        let rule: Rule = RULES[pick(0, 4)].parse().unwrap();
        let mut board = Board::soup(SIDES[pick(8, 12)], SIDES[pick(24, 12)], 0.4, seed).unwrap();
        let shifted = [Edges::WrapShiftedX(shift), Edges::WrapShiftedY(shift)];
        board.set_edges([Edges::Dead, Edges::Wrap, shifted[0], shifted[1]][pick(2, 4)]);
        let steps = 0..generations % 20;
        let expected = steps.fold(board.clone(), |board, _| step_on_the_plane(&board, &rule));
        board.advance(&rule, (generations % 20).into()).unwrap();
        assert_eq!(board, expected);
    }
    check(300, property as fn(_, _, _));
}

#[test]
fn settled_and_empty_boards_reach_any_generation() {
    let mut blinker = Board::from_rows(&[[0, 1, 0]; 3]).unwrap();
    blinker.advance(&Rule::LIFE, u128::MAX).unwrap();
    assert_eq!(blinker.to_string(), "...\nOOO\n...");
    let mut nothing = Board::new(0, 5).unwrap();
    nothing.set_edges(Edges::WrapShiftedX(1));
    nothing.advance(&Rule::LIFE, u128::MAX).unwrap();
    assert!(nothing.is_empty());
}

#[test]
fn a_rule_for_another_grid_is_refused() {
    let mut board = patterns::glider()
        .window(lifeplane::Rect::new(0, 0, 8, 8))
        .unwrap();
    let start = board.clone();
    for rule in ["B3/S23:P8,9", "B3/S23:T8,8"] {
        let error = board.step_under(&rule.parse().unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
    assert_eq!(board, start);
}
