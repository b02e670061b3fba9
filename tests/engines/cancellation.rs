//! Progress and cancellation.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use lifeplane::{Engine, ErrorKind, Progress};

use crate::{ALL, advanced, large_soup, soup, universe};

#[test]
fn a_run_that_is_cancelled_again_and_again_ends_the_same() {
    for engine in ALL {
        let (cells, total) = if engine == Engine::Set {
            (soup(64), 100)
        } else {
            (soup(512), 1001)
        };
        let mut life = universe(&cells, engine);
        let mut cancellations = 0;
        while life.generation() < total {
            let mut seen = Vec::new();
            let (start, asked) = (life.generation(), total - life.generation());
            let outcome = life.advance_with(asked, |progress| {
                assert_eq!(
                    (progress.generation, progress.total),
                    (start + progress.done, asked)
                );
                seen.push(progress.generation);
                if seen.len() > 2 + cancellations {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert!(seen.is_sorted());
            if let Err(error) = outcome {
                assert_eq!(
                    (error.kind(), seen.last()),
                    (ErrorKind::Cancelled, Some(&life.generation()))
                );
                cancellations += 1;
            }
        }
        assert!(cancellations > 0, "{engine}");
        assert_eq!(life, advanced(&cells, Engine::Tiles, total));
    }
}

#[test]
fn the_observer_is_heard_inside_a_single_step() {
    for (engine, side) in [(Engine::Set, 256), (Engine::HashLife, 4096)] {
        let mut life = large_soup(side);
        life.set_engine(engine).unwrap();
        let mut calls = 0;
        let outcome = life.advance_with(1, |_| {
            calls += 1;
            if calls < 3 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!((life.generation(), &life), (0, &large_soup(side)));
    }
}

#[test]
fn a_panic_in_the_observer_leaves_the_cells_at_their_generation() {
    for engine in ALL {
        let cells = soup(if engine == Engine::Set { 64 } else { 1024 });
        let mut life = universe(&cells, engine);
        let observer = |progress: Progress| match progress.done {
            ..20 => ControlFlow::Continue(()),
            _ => resume_unwind(Box::new("from the observer")),
        };
        let panic = catch_unwind(AssertUnwindSafe(|| life.advance_with(1 << 20, observer)));
        assert_eq!(
            panic.unwrap_err().downcast_ref(),
            Some(&"from the observer")
        );
        assert!(life.generation() >= 20, "{engine}");
        life.advance(24).unwrap();
        assert_eq!(life, advanced(&cells, Engine::Tiles, life.generation()));
    }
}

#[test]
fn a_change_of_engine_counts_cells_and_can_be_cancelled() {
    let start = large_soup(2400);
    for engine in [Engine::Set, Engine::HashLife] {
        let (mut life, mut seen) = (start.clone(), Vec::new());
        let outcome = life.set_engine_with(engine, |progress| {
            seen.push(progress);
            match seen.len() {
                ..2 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        assert!(seen[0].done < seen[1].done && seen[1].done < seen[1].total);
        assert_eq!(seen[1].total, start.population());
        assert_eq!(
            (life.engine(), life.active_engine()),
            (Engine::Auto, Engine::Tiles)
        );
        assert_eq!(life, start);
    }
}
