//! Cells far from each other, and at the ends of space and time.

use lifeplane::limits::MAX_COORDINATE;
use lifeplane::{Engine, ErrorKind, Pattern, Symmetry, Universe, patterns};

use crate::{ALL, FAST, advanced, universe};

#[test]
fn a_glider_stops_at_the_last_generation_that_fits() {
    for symmetry in [
        Symmetry::Identity,
        Symmetry::FlipX,
        Symmetry::FlipY,
        Symmetry::Rotate180,
    ] {
        let near = MAX_COORDINATE - 150;
        let start = patterns::glider()
            .translated(near, near - 40)
            .unwrap()
            .transformed(symmetry)
            .unwrap();
        let (mut last, mut generations) = (start.clone(), 0);
        while last.step().is_ok() {
            generations += 1;
        }
        for engine in ALL {
            let mut life = universe(&start, engine);
            let error = life.advance(1 << 70).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::OutOfRange, "{engine}");
            assert_eq!(
                (life.generation(), life.to_pattern().unwrap()),
                (generations, last.clone()),
                "{engine}"
            );
            assert_eq!(life.step().unwrap_err().kind(), ErrorKind::OutOfRange);
        }
    }
}

#[test]
fn a_glider_crosses_the_whole_plane() {
    let start = patterns::glider()
        .translated(-MAX_COORDINATE, -MAX_COORDINATE)
        .unwrap();
    let ends = FAST.map(|engine| {
        let mut life = universe(&start, engine);
        assert_eq!(
            life.advance(u128::MAX).unwrap_err().kind(),
            ErrorKind::OutOfRange
        );
        // It is three cells high, and first reaches a new row in the generation after each fourth.
        assert_eq!(life.generation(), 4 * ((1 << 63) - 2), "{engine}");
        life.to_pattern().unwrap()
    });
    let corner = MAX_COORDINATE - 2;
    assert!(
        ends.iter()
            .all(|end| *end == patterns::glider().translated(corner, corner).unwrap())
    );
}

#[test]
fn cells_off_the_plane_are_refused() {
    for cell in [(i64::MAX, 0), (0, i64::MIN), (MAX_COORDINATE + 1, 0)] {
        for engine in ALL {
            let mut life = universe(&patterns::block(), engine);
            assert_eq!(life.insert(cell).unwrap_err().kind(), ErrorKind::OutOfRange);
            assert!(!life.contains(cell) && !life.remove(cell).unwrap());
        }
        let mut life = Universe::from(Pattern::from([cell]));
        assert_eq!(life.step().unwrap_err().kind(), ErrorKind::OutOfRange);
        assert_eq!(
            life.set_engine(Engine::HashLife).unwrap_err().kind(),
            ErrorKind::OutOfRange
        );
        assert!(life.remove(cell).unwrap());
        life.step().unwrap();
    }
}

#[test]
fn the_generation_never_wraps() {
    for engine in FAST {
        let mut life = advanced(&patterns::blinker(), engine, u128::MAX - 1);
        assert_eq!(life.to_pattern().unwrap(), patterns::blinker());
        assert_eq!(life.advance(2).unwrap_err().kind(), ErrorKind::OutOfRange);
        life.step().unwrap();
        assert_eq!(life.generation(), u128::MAX);
    }
}

#[test]
fn two_gliders_far_apart_fly_on() {
    let pair = |shift| {
        patterns::glider().translated(shift, shift).unwrap()
            | patterns::glider()
                .translated(shift - (1 << 60), shift)
                .unwrap()
    };
    for engine in ALL {
        assert_eq!(
            advanced(&pair(0), engine, 400).to_pattern().unwrap(),
            pair(100)
        );
    }
    for engine in FAST {
        assert_eq!(
            advanced(&pair(0), engine, 1 << 50).to_pattern().unwrap(),
            pair(1 << 48)
        );
    }
}

#[test]
fn scattered_blinkers_and_a_tall_line_run_like_the_pattern() {
    let blinkers: Pattern = (0..3 * 900)
        .map(|i| (((i / 3 % 30) << 32) + i % 3, (i / 90) << 32))
        .collect();
    let line: Pattern = (0..5000).map(|y| (0, y)).collect();
    for start in [blinkers, line] {
        let mut expected = start.clone();
        (0..11).for_each(|_| expected.step().unwrap());
        for engine in FAST {
            assert_eq!(
                advanced(&start, engine, 11).to_pattern().unwrap(),
                expected,
                "{engine}"
            );
        }
    }
}
