//! Far generations and far cells.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use lifeplane::big::{BigInt, BigUint};
use lifeplane::{BigUniverse, Engine, ErrorKind, Pattern, Symmetry, Universe, patterns};

use crate::{Cells, SPACEFILLER, assert_holds, assert_refused, big, far, moved, of_cells, two_to};

fn ten_to_the_40_and_7() -> BigUint {
    BigUint::from(10_u8).pow(40) + 7_u8
}

#[test]
fn the_gosper_gun_at_2_to_the_100() {
    let gun = big(patterns::gosper_gun()).advanced(two_to(100)).unwrap();
    assert_eq!(
        gun.population().to_string(),
        "211275100038038233582783867604"
    );
    assert_eq!(gun.generation(), two_to(100));
}

#[test]
fn a_glider_at_2_to_the_200_has_moved_by_2_to_the_198() {
    for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
        let mut glider = big(patterns::glider());
        glider
            .set_engine_with(engine, |_| ControlFlow::Continue(()))
            .unwrap();
        let later = glider.advanced(two_to(200)).unwrap();
        assert_eq!(later, glider.translated(far(198), far(198)).unwrap());
        assert_ne!(later, glider.translated(far(198), far(198) + 1).unwrap());
        assert_holds(&later, &moved(&patterns::glider(), &far(198), &far(198)));
    }
}

#[test]
fn the_spacefiller_follows_its_published_formula() {
    let filler: BigUniverse = SPACEFILLER.parse().unwrap();
    for (t, constant) in [(ten_to_the_40_and_7(), 580_u32), (two_to(300) + 5_u8, 608)] {
        let expected = ((&t + 17_u8).pow(2) + constant) / 4_u8;
        assert_eq!(filler.advanced(t).unwrap().population(), expected);
    }
}

/// Its first thousands of generations are too much work for a leap.
#[test]
fn the_puffer_train_has_the_population_that_bgolly_gives() {
    let train = big(patterns::puffer_train()).advanced(ten_to_the_40_and_7());
    assert_eq!(
        train.unwrap().population().to_string(),
        "31428571428571428571428571428571428572352"
    );
}

fn step(cells: &Cells) -> Cells {
    let mut counts = BTreeMap::<_, u8>::new();
    for (x, y) in cells {
        for i in (0..9).filter(|&i| i != 4) {
            *counts
                .entry((x + (i % 3 - 1), y + (i / 3 - 1)))
                .or_default() += 1;
        }
    }
    let lives = |(cell, count): &(_, u8)| *count == 3 || (*count == 2 && cells.contains(cell));
    counts
        .into_iter()
        .filter(lives)
        .map(|(cell, _)| cell)
        .collect()
}

#[test]
fn clusters_at_the_corners_of_i64_step_across_them() {
    let mut cells = Cells::new();
    for (x, dx) in [(i64::MIN, 0), (i64::MAX, -2)] {
        for (y, dy) in [(i64::MIN, 0), (i64::MAX, -2)] {
            let (x, y) = (BigInt::from(x) + dx, BigInt::from(y) + dy);
            cells.extend(moved(&patterns::r_pentomino(), &x, &y));
        }
    }
    let lines: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    let mut life: BigUniverse = format!("#Life 1.06\n{lines}").parse().unwrap();
    for generations in [1_u8, 1, 8, 50] {
        life.advance(generations).unwrap();
        cells = (0..generations).fold(cells, |cells, _| step(&cells));
        assert_holds(&life, &cells);
    }
    let bounds = life.bounds().unwrap();
    assert!(bounds.x < i64::MIN.into() && bounds.y < i64::MIN.into());
    assert!(bounds.width > two_to(64) + 9_u8 && bounds.height > two_to(64) + 9_u8);
}

#[test]
fn every_engine_lets_a_glider_off_the_old_plane_and_back() {
    let edge = far(62) - 5;
    for engine in [Engine::Auto, Engine::Set, Engine::Tiles, Engine::HashLife] {
        let mut life = of_cells(&moved(&patterns::glider(), &edge, &0.into()));
        life.set_engine_with(engine, |_| ControlFlow::Continue(()))
            .unwrap();
        life.advance(100_u8).unwrap();
        assert_holds(
            &life,
            &moved(&patterns::glider(), &(&edge + 25), &25.into()),
        );
        assert_refused(life.as_universe(), ErrorKind::OutOfRange, "2^62");

        let back = patterns::glider().transformed(Symmetry::Rotate180).unwrap();
        life.xor_with(&life.clone()).unwrap();
        life.insert_cells(moved(&back, &(&edge + 20), &0.into()))
            .unwrap();
        life.advance(200_u8).unwrap();
        life.advance(4_u8).unwrap();
        assert_holds(&life, &moved(&back, &(&edge - 31), &(-51).into()));
        assert_eq!(life.as_universe().unwrap().generation(), 304);
        assert!(engine == Engine::Auto || life.active_engine() == engine);
    }
}

#[test]
fn the_generation_passes_2_to_the_128_while_the_cells_stay() {
    let mut blinker = big(patterns::blinker());
    blinker.set_generation(u128::MAX - 1).unwrap();
    blinker.advance(u128::MAX).unwrap();
    assert_eq!(blinker.generation(), two_to(129) - 3_u8);
    assert_eq!(blinker, big(patterns::blinker().advanced(1).unwrap()));
    assert_eq!(blinker.as_universe().unwrap().generation(), 1);
    let back = |near: &mut Universe| near.rewound(6).map(|earlier| *near = earlier);
    blinker.edit(back).unwrap();
    assert_eq!(blinker.generation(), two_to(129) - 9_u8);
}

#[test]
fn a_finite_grid_runs_at_a_late_generation_but_holds_no_far_cell() {
    let mut life = big(patterns::glider());
    life.set_rule("B3/S23:T16,16".parse().unwrap()).unwrap();
    life.set_generation(two_to(200)).unwrap();
    assert_eq!(life.advanced(64_u8).unwrap(), life);
    assert_refused(life.advance(two_to(128)), ErrorKind::Unsupported, "T16,16");
    assert_refused(
        life.set((far(70), 0), true),
        ErrorKind::OutOfRange,
        "T16,16",
    );
    assert_refused(life.translated(far(70), 0), ErrorKind::OutOfRange, "T16,16");
    let mut away = big(patterns::glider()).translated(far(70), 0).unwrap();
    assert_refused(away.set_rule(*life.rule()), ErrorKind::OutOfRange, "T16,16");
}

#[test]
fn a_new_rule_forgets_the_results_of_the_old() {
    let (seed, mut life) = (Pattern::from([(0, 0), (1, 0)]), BigUniverse::new());
    for (rule, population) in [("B3/S23", 0_u8), ("B2/S", 4)] {
        life.insert_cells(moved(&seed, &far(90), &far(90))).unwrap();
        life.set((-far(90), 0), true).unwrap();
        life.set((far(90) + 99, 0), true).unwrap();
        life.set_rule(rule.parse().unwrap()).unwrap();
        life.advance(1_u8).unwrap();
        assert_eq!(life.population(), population.into());
    }
}

#[test]
fn a_cancelled_run_is_whole_and_carries_on() {
    let (mut gun, total) = (big(patterns::gosper_gun()), two_to(100));
    for stop in [20, 80] {
        let (start, mut seen) = (gun.generation(), BigUint::ZERO);
        // Each bit of this takes a step.
        let outcome = gun.advance_with(two_to(99) - 1_u8, |done| {
            assert!(*done >= seen);
            seen = done.clone();
            match done.bits() > stop {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        assert_eq!(gun.generation(), start + seen);
        let place = format!("stopped at generation {}", gun.generation());
        assert_refused(outcome, ErrorKind::Cancelled, &place);
    }
    gun.advance(&total - gun.generation()).unwrap();
    assert_eq!(
        gun.population().to_string(),
        "211275100038038233582783867604"
    );
}

#[test]
fn the_observer_of_a_deep_run_is_called_on_this_thread_and_may_panic() {
    let (mut glider, here) = (big(patterns::glider()), std::thread::current().id());
    let run = std::panic::AssertUnwindSafe(|| {
        glider.advance_with(two_to(400) - 4_u8, |done| match done.bits() {
            ..100 => ControlFlow::Continue(()),
            _ => std::panic::resume_unwind(Box::new(std::thread::current().id())),
        })
    });
    let cause = std::panic::catch_unwind(run).unwrap_err();
    assert_eq!(cause.downcast_ref(), Some(&here));
    let distance = BigInt::from(glider.generation() / 4_u8);
    assert!((97..398).contains(&distance.bits()));
    assert_holds(&glider, &moved(&patterns::glider(), &distance, &distance));
}

#[test]
fn a_run_keeps_to_its_budget() {
    let mut seeds = big(patterns::glider()).translated(far(100), 0).unwrap();
    seeds.set_rule("B2/S".parse().unwrap()).unwrap();
    seeds.set_memory_budget(400 << 10);
    assert_refused(
        seeds.advance(two_to(100)),
        ErrorKind::OutOfMemory,
        "400 KiB",
    );
    let reached = u128::try_from(seeds.generation()).unwrap();
    assert!(reached > 0);
    let expected = patterns::glider().advanced_under(reached, seeds.rule());
    assert_holds(&seeds, &moved(&expected.unwrap(), &far(100), &0.into()));
}

#[test]
fn a_universe_with_cells_off_its_plane_runs_as_a_big_one() {
    let cells = Pattern::from([(i64::MAX, 0), (i64::MAX, 1), (i64::MAX, 2)]);
    let later = big(cells).advanced(1_u8).unwrap();
    let row = Pattern::from([(-1, 1), (0, 1), (1, 1)]);
    assert_holds(&later, &moved(&row, &i64::MAX.into(), &0.into()));
}
