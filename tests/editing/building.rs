//! Building from parts: symmetries, text and files, and going back in time.

use lifeplane::format::{Format, WarningKind};
use lifeplane::{Board, ErrorKind, Pattern, Symmetry, Universe, patterns};

use crate::{fault, under};

#[test]
fn symmetries_compose_as_turning_twice_does() {
    let acorn = patterns::acorn();
    for (first, second) in Symmetry::ALL
        .into_iter()
        .flat_map(|a| Symmetry::ALL.map(|b| (a, b)))
    {
        let twice = acorn
            .transformed(first)
            .unwrap()
            .transformed(second)
            .unwrap();
        let once = acorn
            .iter()
            .map(|cell| first.then(second).apply(cell).unwrap());
        assert_eq!(twice, once.collect());
    }
}

#[test]
fn a_pattern_is_saved_and_loaded_but_never_loses_a_rule() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cells) = (
        folder.path().join("a.mc.gz"),
        patterns::acorn().translated(-9, 4).unwrap(),
    );
    assert!(cells.save(&path).unwrap().is_empty());
    assert_eq!(Pattern::load(&path).unwrap(), cells);

    let high = under("B36/S23", &cells);
    high.save(&path).unwrap();
    assert_eq!(fault(Pattern::load(&path)), ErrorKind::Unsupported);
    let parsed = Pattern::parse_with_rule(&high.to_text(Format::Rle).unwrap());
    assert_eq!(parsed.unwrap(), (cells, *high.rule()));
    assert_eq!(
        fault(Pattern::from([(i64::MAX, 0)]).to_text(Format::Rle)),
        ErrorKind::OutOfRange
    );
}

#[test]
fn plain_rle_has_no_position_and_says_so() {
    let mut life = under("B36/S23", &patterns::glider()).advanced(4).unwrap();
    life.metadata_mut().name = Some("Glider".to_owned());
    let mut text = Vec::new();
    let lost = life.write(&mut text, Format::PlainRle).unwrap();
    let saved = "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    assert_eq!(String::from_utf8(text).unwrap(), saved);
    let kinds = Vec::from_iter(lost.iter().map(|warning| warning.kind()));
    assert_eq!(
        kinds,
        [WarningKind::PositionLost, WarningKind::GenerationLost]
    );
    assert_eq!(
        saved.parse::<Universe>().unwrap(),
        life.normalized().unwrap()
    );

    // On a finite grid it is loaded into the middle.
    for corner in [-1, 0] {
        let life = under(
            "B3/S23:T9,9",
            &patterns::glider().translated(corner, corner).unwrap(),
        );
        let lost = life.write(Vec::new(), Format::PlainRle).unwrap();
        let loaded: Universe = life.to_text(Format::PlainRle).unwrap().parse().unwrap();
        assert_eq!(
            (lost.is_empty(), loaded == life),
            (corner == -1, corner == -1)
        );
    }
}

#[test]
fn a_board_becomes_a_universe() {
    let life = Universe::from(Board::soup(70, 9, 0.5, 3).unwrap());
    assert_eq!(
        life.to_pattern().unwrap(),
        Pattern::soup(70, 9, 0.5, 3).unwrap()
    );
}

#[test]
fn ships_go_back_and_the_rest_stays_in_step() {
    let placed = |cells: Pattern, x, y| cells.translated(x, y).unwrap();
    let earlier = placed(patterns::glider(), -60, -60)
        | placed(
            patterns::glider().transformed(Symmetry::Rotate90).unwrap(),
            90,
            -50,
        )
        | placed(patterns::lwss(), 0, 200)
        | placed(patterns::pentadecathlon(), 0, 40)
        | placed(patterns::queen_bee_shuttle(), -100, 40);
    let mut later = earlier.clone();
    for generations in 0..40 {
        assert_eq!(
            later.rewound(generations).unwrap(),
            earlier,
            "{generations}"
        );
        later.step().unwrap();
    }
    let life = Universe::from(patterns::glider()).advanced(10).unwrap();
    assert_eq!(
        [3, 1 << 40].map(|back| life.rewound(back).unwrap().generation()),
        [7, 0]
    );
}

#[test]
fn what_has_no_such_past_is_refused() {
    let past_a_block = patterns::glider() | patterns::block().translated(-20, -20).unwrap();
    assert!(past_a_block.rewound(20).is_ok());
    assert_eq!(fault(past_a_block.rewound(200)), ErrorKind::InvalidInput);
    assert_eq!(
        fault(patterns::r_pentomino().rewound(1)),
        ErrorKind::InvalidInput
    );
    assert_eq!(
        fault(patterns::glider().rewound(u128::MAX)),
        ErrorKind::OutOfRange
    );
}

/// A copy has less spare room than its original, whose sets of tiles it keeps.
#[test]
fn a_copy_of_a_quiet_field_runs_on_as_its_original_does() {
    for side in (14..30).step_by(3) {
        let blocks = (0..side * side).map(|at| (48 * (at % side) + 20, 48 * (at / side) + 20));
        let blocks = blocks.flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
        let mut original = Universe::from(Pattern::from_iter(blocks));
        original.set_engine(lifeplane::Engine::Tiles).unwrap();
        original
            .paste(&patterns::pulsar().translated(40, 40).unwrap())
            .unwrap();
        let mut copy = original.clone();
        for life in [&mut original, &mut copy] {
            life.advance(4000).unwrap();
            life.paste(&Pattern::soup(400, 400, 0.3, 1).unwrap())
                .unwrap();
            life.advance(40).unwrap();
        }
        assert_eq!(copy, original);
    }
}
