//! Random edits, rule changes, steps and cancellations, replayed on a universe and on a pattern.

use std::cell::Cell;
use std::ops::ControlFlow;

use quickcheck::{Arbitrary, Gen, QuickCheck};

use super::{TUNINGS, assert_holds, assert_looks_like, backends, formation, naive};
use crate::engine::{Counts, Storage, Tuning};
use crate::work::threads::Threads;
use crate::{Backend, Engine, ErrorKind, Pattern, Point, Rule, Symmetry, Universe, patterns};

const RULES: [&str; 14] = [
    "B3/S23",
    "B3/S23",
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B2/S34H",
    "B3/S023V",
    "B3-j4c/S2-i34q",
    "B2-a/S12",
    // Birth on 0, with a background that is alive and one that alternates.
    "B0123478/S01234678",
    "B0124/S01235",
    "B3/S23:T300,200",
    "B3/S23:K250*,260",
    "B0124/S01235:P290,230",
];

/// The reference is slow, so a script ends when its pattern has grown past this.
const MOST_CELLS: usize = 1500;

#[derive(Clone, Debug)]
enum Action {
    Paste(Pattern),
    Insert(Point),
    /// Kills the live cell of this rank.
    Remove(usize),
    Advance {
        generations: u8,
        times: u8,
    },
    /// Advances, and cancels at the observer's call of this number.
    Cancel {
        generations: u8,
        call: u8,
    },
    SetRule(Rule),
    Switch(Engine),
    Clone,
    Clear,
    /// Goes through every view.
    Look,
}

impl Arbitrary for Action {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below = |limit: u64| {
            u64::arbitrary(g)
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(32)
                % limit
        };
        let (x, y) = (below(160) as i64 - 80, below(160) as i64 - 80);
        let symmetry = Symmetry::ALL[below(8) as usize];
        let paste = |cells: Pattern| {
            Self::Paste(
                cells
                    .transformed(symmetry)
                    .unwrap()
                    .translated(x, y)
                    .unwrap(),
            )
        };
        match below(45) {
            0..4 => {
                paste(Pattern::soup(1 + below(20), 1 + below(20), 0.4, below(1 << 32)).unwrap())
            }
            4..10 => paste([
                patterns::glider,
                patterns::lwss,
                patterns::blinker,
                patterns::pulsar,
                patterns::block,
            ][below(5) as usize]()),
            10..12 => Self::Insert(Point::new(x, y)),
            12..16 => Self::Remove(below(1 << 16) as usize),
            16..22 => Self::Advance {
                generations: below(18) as u8,
                times: 1 + below(5) as u8,
            },
            22..27 => Self::Advance {
                generations: 8 * below(16) as u8,
                times: 1,
            },
            27..29 => Self::Advance {
                generations: below(100) as u8,
                times: 1,
            },
            29..32 => Self::Cancel {
                generations: below(100) as u8,
                call: below(6) as u8,
            },
            32..34 => Self::SetRule(RULES[below(RULES.len() as u64) as usize].parse().unwrap()),
            34..38 => {
                Self::Switch([Engine::Set, Engine::Tiles, Engine::HashLife][below(3) as usize])
            }
            38 => Self::Clone,
            39 => Self::Clear,
            40..43 => {
                let ship = [patterns::glider, patterns::lwss][below(2) as usize]();
                let ship = ship.transformed(symmetry).unwrap();
                let ships = formation(&ship, 2 + below(8) as i64);
                Self::Paste(ships.translated(x, y).unwrap())
            }
            _ => Self::Look,
        }
    }
}

struct Replay {
    life: Universe,
    reference: Pattern,
    generation: u128,
}

impl Replay {
    fn apply(&mut self, action: Action) {
        let Self {
            life, reference, ..
        } = self;
        let fits = |cells: &Pattern, rule: &Rule| {
            (rule.grid()).is_none_or(|grid| cells.iter().all(|cell| grid.rect().contains(cell)))
        };
        match action {
            Action::Paste(cells) if !fits(&cells, life.rule()) => {
                assert_eq!(
                    life.paste(&cells).unwrap_err().kind(),
                    ErrorKind::OutOfRange
                );
            }
            Action::SetRule(rule) if !fits(reference, &rule) => {
                assert_eq!(
                    life.set_rule(rule).unwrap_err().kind(),
                    ErrorKind::OutOfRange
                );
            }
            Action::Paste(cells) => {
                life.paste(&cells).unwrap();
                *reference |= cells;
            }
            Action::Insert(cell) => assert_eq!(life.insert(cell).unwrap(), reference.insert(cell)),
            Action::Remove(rank) => {
                let mut cells: Vec<Point> = reference.iter().collect();
                cells.sort();
                let cell = cells
                    .get(rank % (cells.len() + 1))
                    .copied()
                    .unwrap_or_default();
                assert_eq!(life.remove(cell).unwrap(), reference.remove(cell));
            }
            Action::Advance { generations, times } => {
                let target = life.generation() + u128::from(generations) * u128::from(times);
                (0..times).for_each(|_| life.advance(generations.into()).unwrap());
                assert_eq!(life.generation(), target);
            }
            Action::Cancel { generations, call } => {
                let mut calls = 0..call;
                let target = life.generation() + u128::from(generations);
                let observer = |_| {
                    calls
                        .next()
                        .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
                };
                match life.advance_with(generations.into(), observer) {
                    Ok(()) => assert_eq!(life.generation(), target),
                    Err(error) => {
                        assert!(error.kind() == ErrorKind::Cancelled && life.generation() < target)
                    }
                }
            }
            Action::SetRule(rule) => life.set_rule(rule).unwrap(),
            // A forced engine takes the cells back, and Auto carries on from the other.
            Action::Switch(engine) => {
                let own = life.engine();
                life.set_engine(engine).unwrap();
                let is_finite = life.rule().grid().is_some();
                assert_eq!(
                    life.active_engine(),
                    if is_finite { Engine::Board } else { engine }
                );
                life.set_engine(own).unwrap();
            }
            Action::Look => {
                assert_looks_like(life, reference);
                let mut seen = SEEN.get();
                seen.ships |=
                    matches!(&life.cells, Storage::Tiles(tiles) if tiles.size().ships > 2);
                seen.grid |= life.rule().grid().is_some() && !life.is_empty();
                seen.birth_on_0 |= life.rule().next_state(0) && !life.is_empty();
                SEEN.set(seen);
            }
            Action::Clone => *life = life.clone(),
            Action::Clear => {
                life.clear();
                *reference = Pattern::new();
            }
        }
        let rule = life.rule();
        for now in std::mem::replace(&mut self.generation, life.generation())..life.generation() {
            match rule.grid().is_some() || rule.alternates() {
                true => *reference = naive::step(reference, rule, now),
                false => reference.step_under(rule).unwrap(),
            }
        }
        assert_holds(life, reference);
    }
}

#[derive(Clone, Copy)]
struct Setup {
    engine: Engine,
    backend: Backend,
    threads: Threads,
    tuning: &'static Tuning,
    budget: usize,
}

/// The states that have met every view.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    ships: bool,
    grid: bool,
    birth_on_0: bool,
}

thread_local! {
    /// Quickcheck takes plain functions, which capture nothing.
    static SETUP: Cell<Option<Setup>> = const { Cell::new(None) };
    static COUNTS: Cell<Counts> = Cell::default();
    static SEEN: Cell<Seen> = Cell::default();
}

fn replay(script: Vec<Action>) {
    let setup = SETUP.get().unwrap();
    let mut life = Universe::new();
    life.set_engine(setup.engine).unwrap();
    life.set_backend(setup.backend).unwrap();
    // Half of the scripts start under one of the rules, and the rest under Life.
    if let Some(rule) = RULES.get(script.len() % (2 * RULES.len())) {
        life.set_rule(rule.parse().unwrap()).unwrap();
    }
    (life.threads, life.tuning, life.counts) = (setup.threads, setup.tuning, COUNTS.get());
    let mut replay = Replay {
        life,
        reference: Pattern::new(),
        generation: 0,
    };
    for action in script {
        // A tiny budget is meant for the tree, and other engines need more.
        let needs_room = replay.life.rule().grid().is_some()
            || matches!(
                action,
                Action::Switch(_) | Action::SetRule(_) | Action::Look
            );
        (replay.life).set_memory_budget(if needs_room { 1 << 30 } else { setup.budget });
        replay.apply(action);
        if replay.reference.len() > MOST_CELLS {
            break;
        }
    }
    COUNTS.set(replay.life.counts);
}

/// Replays under each tuning, and tells which paths the small thresholds led to.
fn check(setup: Setup, scripts: u64, seed: u64) -> Counts {
    let [small, _] = TUNINGS.map(|tuning| {
        SETUP.set(Some(Setup { tuning, ..setup }));
        let mut checker = QuickCheck::new()
            .rng(Gen::from_size_and_seed(40, seed))
            .tests(scripts);
        checker.quickcheck(replay as fn(Vec<Action>));
        COUNTS.take()
    });
    small
}

fn plain(engine: Engine) -> Setup {
    Setup {
        engine,
        backend: Backend::Portable,
        threads: Threads::new(1),
        tuning: &Tuning::SMALL,
        budget: 1 << 30,
    }
}

#[test]
fn tiles_equal_the_pattern_on_every_back_end() {
    for backend in backends() {
        let setup = Setup {
            backend,
            ..plain(Engine::Tiles)
        };
        let counts = check(setup, 60, backend as u64);
        assert!(
            counts.ships_landed > 0 && counts.memo_hits > 0,
            "{counts:?}"
        );
    }
    let seen = SEEN.get();
    assert!(seen.ships && seen.grid && seen.birth_on_0, "{seen:?}");
}

#[test]
fn hashlife_equals_the_pattern_on_every_back_end() {
    for (seed, backend) in (10..).zip(backends()) {
        check(
            Setup {
                backend,
                ..plain(Engine::HashLife)
            },
            30,
            seed,
        );
    }
}

#[test]
fn auto_equals_the_pattern_with_switches_forced_at_random() {
    assert!(check(plain(Engine::Auto), 100, 20).challenges > 0);
}

#[test]
fn the_set_engine_equals_the_pattern() {
    check(plain(Engine::Set), 20, 30);
}

#[cfg(feature = "threads")]
#[test]
fn threads_change_nothing() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        for size in [2, 3] {
            let setup = Setup {
                threads: Threads::in_own_pool(size),
                ..plain(engine)
            };
            let counts = check(setup, 20, 40 + size as u64);
            // On a busy machine, the caller may finish every small job before a helper wakes.
            let mut more = (100..200).map(|seed| check(setup, 5, seed));
            assert!(
                counts.helped > 0 || more.any(|counts| counts.helped > 0),
                "{engine} on {size}"
            );
        }
    }
}

#[test]
fn collection_under_a_tiny_budget_changes_nothing() {
    for size in [1, 2] {
        let setup = Setup {
            threads: Threads::in_own_pool(size),
            budget: 96 << 10,
            ..plain(Engine::HashLife)
        };
        assert!(check(setup, 50, 50 + size as u64).collections > 0);
    }
}
