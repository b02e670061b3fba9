//! Edits, steps, engine changes, cancellations and saves, replayed against `Pattern`.
#![no_main]

#[path = "../../tests/support/naive.rs"]
mod naive;
#[path = "../../tests/support/views.rs"]
mod views;

use std::ops::ControlFlow;

use lifeplane::format::Format;
use lifeplane::limits::MAX_COORDINATE;
use lifeplane::{Backend, Engine, ErrorKind, Pattern, Point, Symmetry, Universe, patterns};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Tiles, Engine::HashLife, Engine::Set];
const RULES: [&str; 11] = [
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B2/S34H",
    "B1/S1V",
    "B3/S2-i34q",
    "B0123478/S01234678",
    "B0124/S01235",
    "B3/S23:T300,200",
    "B3/S23:K250*,260",
    "B0124/S01235:P290,230",
];
const BUDGETS: [usize; 4] = [8 << 10, 24 << 10, 80 << 10, 1 << 30];
const CENTRES: [i64; 4] = [0, 1 << 32, MAX_COORDINATE - 300, 300 - MAX_COORDINATE];

/// The reference is slow, so a script ends after it has stepped this many cells.
const MOST_WORK: usize = 30_000;

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

/// Tells whether a call succeeded. It may fail only at a limit, or when cancelled.
fn succeeded<T>(outcome: lifeplane::Result<T>) -> bool {
    use ErrorKind::{Cancelled, OutOfMemory, OutOfRange};
    match outcome {
        Ok(_) => true,
        Err(error) if matches!(error.kind(), Cancelled | OutOfMemory | OutOfRange) => false,
        Err(error) => panic!("{error}"),
    }
}

/// Does one action to both, except that it leaves stepping the reference to the caller.
fn apply(life: &mut Universe, reference: &mut Pattern, centre: i64, [action, a, b, c]: [u8; 4]) {
    let place = |byte: u8| centre + 2 * i64::from(byte as i8);
    match action % 16 {
        0 | 1 | 14 => {
            let ships = [
                patterns::glider,
                patterns::lwss,
                patterns::blinker,
                patterns::r_pentomino,
            ];
            let part = pick(&ships, c)()
                .transformed(pick(&Symmetry::ALL, c >> 2))
                .unwrap();
            // Several make a formation, whose patches overlap.
            let copies = if action % 16 == 14 { 2 + c / 32 } else { 1 };
            let part: Pattern = (0..i64::from(copies))
                .flat_map(|i| part.translated(place(a) + 12 * i, place(b) + i % 3))
                .flatten()
                .collect();
            if succeeded(life.paste(&part)) {
                *reference |= part;
            }
        }
        2 => {
            let near = reference.iter().min().unwrap_or(Point::new(centre, centre));
            let cell = Point::new(near.x + i64::from(a % 5) - 2, near.y + i64::from(b % 5));
            if reference.contains(cell) {
                reference.retain(|own| own != cell || !succeeded(life.remove(cell)));
            } else if succeeded(life.insert(cell)) {
                reference.insert(cell);
            }
        }
        3 => drop(succeeded(life.advance(u128::from(a % 20)))),
        // Under the other rules, a long run would explode.
        4 | 5 if *life.rule() != lifeplane::Rule::LIFE => drop(succeeded(life.advance(8))),
        4 | 5 => drop(succeeded(life.advance(8 * u128::from(a % 80)))),
        6 => {
            let mut calls = 0..b % 16;
            let observer = |_| {
                calls
                    .next()
                    .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            };
            succeeded(life.advance_with(u128::from(a % 40), observer));
        }
        7 | 8 => drop(succeeded(life.set_engine(pick(&ENGINES, a)))),
        9 => drop(succeeded(life.set_rule(pick(&RULES, a).parse().unwrap()))),
        10 => life.set_memory_budget(pick(&BUDGETS, a)),
        11 => {
            life.set_threads(1 + usize::from(a % 3));
            assert_eq!(
                life.set_backend(pick(Backend::ALL, b)).is_ok(),
                pick(Backend::ALL, b).is_supported()
            );
        }
        12 => *life = life.clone(),
        13 => {
            life.set_memory_budget(1 << 30);
            views::assert_looks_like(life, reference);
        }
        _ => {
            life.set_memory_budget(1 << 30);
            let saved: Universe = life
                .to_text(pick(&[Format::Rle, Format::Macrocell], a))
                .unwrap()
                .parse()
                .unwrap();
            assert_eq!(
                (saved.generation(), saved.rule()),
                (life.generation(), life.rule())
            );
            *life = saved;
            life.set_threads(1);
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&centre, script)) = bytes.split_first() else {
        return;
    };
    let (mut life, mut reference, mut work) = (Universe::new(), Pattern::new(), 0);
    life.set_threads(1);
    for &action in script.as_chunks().0.iter().take(40) {
        let before = life.generation();
        if centre & 0x80 == 0 {
            life.use_small_thresholds();
        }
        apply(&mut life, &mut reference, pick(&CENTRES, centre), action);
        for now in before..life.generation() {
            reference = naive::step(&reference, life.rule(), now);
            work += reference.len();
            if work > MOST_WORK {
                return;
            }
        }
        views::assert_holds(&life, &reference);
    }
});
