//! Progress and cancellation.

use std::ops::ControlFlow;

use lifeplane::{Engine, ErrorKind};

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
