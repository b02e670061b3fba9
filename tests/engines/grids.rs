//! Every grid, and birth on 0, against the naive stepper.

use std::ops::ControlFlow;

use lifeplane::rule::Edges;
use lifeplane::{Backend, Board, Engine, ErrorKind, Pattern, Rect, Rule, Universe, patterns};

use crate::views::{assert_holds, assert_looks_like};
use crate::{ALL, naive, soup};

const GRIDS: [&str; 26] = [
    "P1,1",
    "P47,50",
    "P0,9",
    "P49,0",
    "T1,1",
    "T2,3",
    "T48,48",
    "T53,97",
    "T0,5",
    "T50,0",
    "T30+7,20",
    "T7-2,60",
    "T52,51+50",
    "K1*,1",
    "K50*,21",
    "K50*+1,49",
    "K21,50*",
    "K5,52*+1",
    "K2*+1,2",
    "C1,1",
    "C49,12",
    "C3,100",
    "S1",
    "S2",
    "S20",
    "S57",
];

/// A table without any symmetry. Its ends decide the background: dead, alive or alternating.
fn random_rule(seed: u64, grid: &str) -> Rule {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits = Board::soup(6, 84, 0.4, seed)
        .unwrap()
        .to_rows::<u8>()
        .unwrap();
    let digit =
        |bits: &Vec<u8>| BASE64[bits.iter().fold(0, |all, &bit| all << 1 | usize::from(bit))];
    let middle: String = bits.iter().map(digit).map(char::from).collect();
    let (first, last) = [('B', 'A'), ('h', 'Q'), ('h', 'A')][seed as usize % 3];
    format!("MAP{first}{middle}{last}:{grid}").parse().unwrap()
}

fn universe(cells: &Pattern, rule: Rule) -> Universe {
    let mut life = Universe::from(cells);
    life.set_rule(rule).unwrap();
    life
}

#[track_caller]
fn check(life: &mut Universe, calls: &[u128]) {
    let mut expected = life.to_pattern().unwrap();
    for &generations in calls {
        for generation in life.generation()..life.generation() + generations {
            expected = naive::step(&expected, life.rule(), generation);
        }
        life.advance(generations).unwrap();
        assert_holds(life, &expected);
    }
    assert_looks_like(life, &expected);
}

#[test]
fn random_rules_on_every_grid() {
    for (seed, grid) in (0..).zip(GRIDS.iter().flat_map(|grid| [grid; 3])) {
        let rule = random_rule(seed, grid);
        let area = rule
            .grid()
            .unwrap()
            .rect()
            .intersection(Rect::new(-50, -50, 100, 100))
            .unwrap();
        let mut board = Board::soup(area.width(), area.height(), 0.5, seed).unwrap();
        let mut life = universe(&board.to_pattern(area.top_left()).unwrap(), rule);
        check(&mut life, &[1, 9, 2]);
        if area == rule.grid().unwrap().rect() {
            board.set_edges(rule.grid().unwrap().edges());
            board.advance(&rule, 12).unwrap();
            assert!(
                board.to_pattern(area.top_left()).unwrap() == life.to_pattern().unwrap(),
                "{rule}"
            );
        }
    }
}

#[test]
fn a_few_cells_cross_the_edges_and_corners_of_large_grids() {
    let sides = "2000000000";
    let grids = [
        "PN,N", "TN,N", "TN+100,N", "TN,N-7", "KN*+1,N", "KN,N*", "CN,N", "SN", "T145,146", "S150",
    ];
    for (seed, grid) in (0..).zip(grids.map(|grid| grid.replace('N', sides))) {
        for rule in ["B3/S23", "B03/S23"] {
            let rule: Rule = format!("{rule}:{grid}").parse().unwrap();
            let area = rule.grid().unwrap().rect();
            let (first, last) = (area.top_left(), area.bottom_right());
            let mut life = universe(&Pattern::new(), rule);
            let blob = Pattern::soup(7, 7, 0.5, seed).unwrap();
            life.paste(&blob.translated(first.x, first.y).unwrap())
                .unwrap();
            life.paste(&patterns::glider().translated(last.x - 14, -20).unwrap())
                .unwrap();
            check(&mut life, &[8, 3, 13]);
            life.paste(&blob.translated(30, last.y - 6).unwrap())
                .unwrap();
            check(&mut life, &[if rule.next_state(0) { 9 } else { 200 }]);
            assert!(life.memory_used() < 1 << 20, "{life:?}");
        }
    }
}

#[test]
fn birth_on_0_runs_on_every_engine_from_either_parity() {
    let counts = [
        "B03/S23",
        "B0123478/S34678",
        "B013/S1V",
        "B02o/S2m6H",
        "B0124/S",
        "B02-a/S1e",
    ];
    let rules = counts.map(|rule| rule.parse().unwrap()).into_iter();
    for (number, rule) in rules
        .chain([1, 2].map(|seed| random_rule(seed, "")))
        .enumerate()
    {
        for (i, engine) in ALL.into_iter().enumerate() {
            let mut life = universe(&soup(12), rule);
            life.set_engine(engine).unwrap();
            let _ = life.set_backend(Backend::ALL[(number + i) % Backend::ALL.len()]);
            check(&mut life, &[1, 1, 2, 3, 16]);
            life.set_generation(0);
            check(&mut life, &[1, 9]);
        }
    }
}

#[test]
fn an_alternating_rule_sleeps_and_runs_far() {
    let rule: Rule = "B0124/S".parse().unwrap();
    let mut settled = universe(&soup(60), rule);
    settled.advance(1000).unwrap();
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut life = settled.clone();
        life.set_engine(engine).unwrap();
        check(&mut life, &[16, 16, 1, 16, 16, 1, 1, 1, 1, 5, 32]);
    }
    let far = |engine| {
        let mut life = settled.clone();
        life.set_engine(engine).unwrap();
        life.advanced((1 << 16) + 1).unwrap()
    };
    assert!(far(Engine::Tiles) == far(Engine::HashLife) && !settled.is_empty());
}

#[test]
fn what_has_no_generation_refuses_a_rule_that_alternates() {
    let rule: Rule = "B03/S23".parse().unwrap();
    let mut board = Board::soup(9, 9, 0.5, 1).unwrap();
    for error in [soup(9).step_under(&rule), board.step_under(&rule)].map(Result::unwrap_err) {
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("B03/S23"));
    }
    let mut glider = patterns::glider();
    (0..4).for_each(|_| {
        glider
            .step_under(&"B0123478/S01234678".parse().unwrap())
            .unwrap()
    });
    assert_eq!(glider, patterns::glider().translated(1, 1).unwrap());

    board = Board::soup(9, 8, 0.5, 1).unwrap();
    board.set_edges(Edges::Sphere);
    assert!(board.step().unwrap_err().to_string().contains("sphere"));
}

#[test]
fn a_grid_that_repeats_reaches_any_generation() {
    // A glider is back after four generations for each cell of its way.
    for (grid, period) in [("T30,20", 240), ("T6000,6000", 24_000), ("K30*,20", 480)] {
        let start = universe(&patterns::glider(), format!("Life:{grid}").parse().unwrap());
        let generations = 1_000_000_000_007;
        let far = start.advanced(generations).unwrap();
        assert_eq!((far.generation(), far.population()), (generations, 5));
        assert!(
            far == start.advanced(generations % period).unwrap(),
            "{grid}"
        );
    }
}

#[test]
fn a_full_torus_is_the_same_on_any_threads_and_through_cancellations() {
    let mut board = Board::soup(1500, 1400, 0.5, 1).unwrap();
    let mut life = universe(&Pattern::new(), "Life:T1500,1400".parse().unwrap());
    life.paste_board(&board, (-750, -700)).unwrap();
    let mut cancellations = 0;
    while life.generation() < 100 {
        let mut reports = 0;
        let outcome = life.advance_with(100 - life.generation(), |_| {
            reports += 1;
            if reports > cancellations {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        cancellations += u32::from(outcome.is_err());
    }
    board.set_edges(Edges::Wrap);
    board.advance(&Rule::LIFE, 100).unwrap();
    board.set_edges(Edges::Dead);
    assert!(cancellations > 0 && life.window(Rect::new(-750, -700, 1500, 1400)).unwrap() == board);
}
