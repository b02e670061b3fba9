//! Seeded properties: what is written is read back, and damage never panics.

use lifeplane::format::{Format, Loader, WarningKind};
use lifeplane::{Engine, Pattern, Rule, Universe};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use crate::{SHAPE_FORMATS, cells, kinds, load};

fn check(cases: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(40, 4))
        .tests(cases)
        .quickcheck(property);
}

/// Runs of cells around some far point, under some rule, at some generation.
#[derive(Clone, Debug)]
struct Sample(Universe);

impl Arbitrary for Sample {
    fn arbitrary(source: &mut Gen) -> Self {
        let (left, top) = *source
            .choose(&[(0, 0), (-17, -33), (1 << 40, -(1 << 55))])
            .unwrap();
        let runs = Vec::<(u8, u8, u8)>::arbitrary(source)
            .into_iter()
            .map(|(x, y, length)| {
                let (x, y) = (left + i64::from(x), top + i64::from(y % 90));
                let length = if length % 4 == 0 { length } else { length % 4 };
                (x..x + i64::from(length)).map(move |x| (x, y))
            });
        let mut universe = Universe::from(runs.flatten().collect::<Pattern>());
        let rule = source
            .choose(&["B3/S23", "B2/S", "B/S1", "B2-a/S12", "B2/S34H", "MAPAAD//w"])
            .unwrap();
        universe.set_rule(rule.parse().unwrap()).unwrap();
        universe.set_generation(*source.choose(&[0, 7, u128::MAX]).unwrap());
        universe
            .set_engine(
                *source
                    .choose(&[Engine::Set, Engine::Tiles, Engine::HashLife])
                    .unwrap(),
            )
            .unwrap();
        Self(universe)
    }
}

#[test]
fn whatever_a_format_loses_is_warned_of() {
    fn property(Sample(universe): Sample) {
        for format in SHAPE_FORMATS {
            let mut text = Vec::new();
            let lost = kinds(&universe.write(&mut text, format).unwrap());
            let loaded = load(&text);
            assert_eq!((loaded.format, loaded.warnings), (format, vec![]));
            let again = loaded.universe;
            assert!(cells(&again).is_translation_of(&cells(&universe)));
            assert_eq!(
                again.bounds() != universe.bounds(),
                lost.contains(&WarningKind::PositionLost)
            );
            assert_eq!(
                again.rule() != universe.rule(),
                lost.contains(&WarningKind::RuleLost)
            );
            assert_eq!(
                again.generation() != universe.generation(),
                lost.contains(&WarningKind::GenerationLost)
            );
            // Golly may misread a far position.
            let is_whole = lost.iter().all(|&kind| kind == WarningKind::Ambiguous);
            assert!(is_whole || !matches!(format, Format::Rle | Format::Macrocell));
        }
    }
    check(60, property as fn(_));
}

#[test]
fn no_name_or_comment_changes_the_pattern() {
    fn property(pieces: Vec<(u8, char)>) {
        const TRICKS: [&str; 14] = [
            "\n",
            "\r",
            "\r\n",
            "!",
            "3o$o!",
            "OOO",
            "x = 1, y = 1, rule = B2/S",
            "#R B2/S",
            "XRLE Pos=9,9",
            "\x1b[2J",
            "[/code]",
            "```",
            "\u{2028}",
            "\0",
        ];
        let trick = |&(index, other): &(u8, char)| {
            TRICKS
                .get(usize::from(index % 16))
                .map_or(other.into(), |&trick| trick.to_owned())
        };
        let text: String = pieces.iter().map(trick).collect();
        let mut universe = Universe::from(crate::glider());
        let metadata = universe.metadata_mut();
        (metadata.name, metadata.author) = (Some(text.clone()), Some(text.clone()));
        metadata.comments = vec![text.repeat(20), text];
        for format in SHAPE_FORMATS {
            let text = universe.to_text(format).unwrap();
            assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
            assert!(text.lines().all(|line| line.len() < 9000));
            let loaded = load(text);
            assert_eq!((loaded.format, loaded.warnings), (format, vec![]));
            assert_eq!(
                (cells(&loaded.universe), *loaded.universe.rule()),
                (crate::glider(), Rule::LIFE)
            );
        }
    }
    check(100, property as fn(_));
}

#[test]
fn damage_gives_an_error_or_a_pattern_that_can_be_saved() {
    fn property(Sample(universe): Sample, edits: Vec<(u16, u8)>) {
        for format in SHAPE_FORMATS {
            let mut bytes = universe.to_text(format).unwrap().into_bytes();
            for &(at, byte) in edits.iter().take(3) {
                let at = usize::from(at) % bytes.len();
                bytes[at] = byte;
            }
            if let Ok(loaded) = Loader::new().read(&bytes[..]) {
                let again = load(loaded.universe.to_text(Format::Rle).unwrap()).universe;
                assert_eq!(cells(&again), cells(&loaded.universe));
            }
        }
    }
    check(40, property as fn(_, _));
}

#[test]
fn a_soup_of_many_batches_comes_back() {
    let soup = Universe::from(Pattern::soup(1100, 600, 0.5, 3).unwrap());
    for format in [Format::Rle, Format::Plaintext, Format::Macrocell] {
        assert_eq!(load(soup.to_text(format).unwrap()).universe, soup);
    }
}

#[test]
fn finite_grids_come_back_in_place() {
    let universe =
        load("#CXRLE Pos=-15,7\nx = 3, y = 3, rule = B3/S23:T30,20-2\nbo$2bo$3o!").universe;
    for format in [Format::Rle, Format::Life105, Format::Macrocell] {
        let again = load(universe.to_text(format).unwrap()).universe;
        assert_eq!(
            (again.rule(), cells(&again)),
            (universe.rule(), cells(&universe))
        );
    }
}
