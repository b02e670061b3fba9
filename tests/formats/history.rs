//! Writing the live cells and their envelope as LifeHistory.

use lifeplane::format::{Format, WarningKind};
use lifeplane::{Engine, ErrorKind, Pattern, Universe, patterns};

/// It must never change, and must always load.
const BLINKER: &str = include_str!("release-0.3/blinker-history.rle");

pub fn history(start: &Universe, generations: u128) -> (Universe, String) {
    let (end, mut text) = (start.advanced(generations).unwrap(), Vec::new());
    (end.write_history(&mut text, &start.envelope(generations).unwrap())).unwrap();
    (end, String::from_utf8(text).unwrap())
}

#[test]
fn the_saved_form_is_kept() {
    let (end, text) = history(&patterns::blinker().into(), 1);
    assert_eq!(text, BLINKER);
    assert_eq!(BLINKER.parse::<Universe>().unwrap(), end);
}

#[test]
fn both_layers_read_back_under_any_engine_and_rule() {
    let hexagonal_map = "MAPFgFoF2gXgH5oF4B+gH4A6A";
    for rule in [
        "Life",
        "Life:T90,70",
        "B36/S23",
        "B2-a/S12",
        "B2/S34H",
        "W30",
        hexagonal_map,
    ] {
        for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
            let soup = Pattern::soup(70, 9, 0.4, 3).unwrap();
            let mut start = Universe::from(soup.translated(-35, -5).unwrap());
            start.set_rule(rule.parse().unwrap()).unwrap();
            start.set_engine(engine).unwrap();
            let (end, text) = history(&start, 20);
            let read: Universe = text.parse().unwrap();
            assert_eq!(
                (&read, read.rule(), read.generation()),
                (&end, end.rule(), 20)
            );

            let (header, rows) = text.split_at(text.find("History").unwrap());
            let all_alive = format!("{header}{}", rows.replace('B', "A"));
            assert_eq!(
                all_alive.parse::<Universe>().unwrap(),
                start.envelope(20).unwrap()
            );
        }
    }
}

#[test]
fn other_rules_are_warned_of_and_birth_on_0_is_refused() {
    let mut life = Universe::from(patterns::glider());
    assert_eq!(life.write(Vec::new(), Format::History).unwrap(), []);
    life.set_rule("HighLife".parse().unwrap()).unwrap();
    let warnings = life.write(Vec::new(), Format::History).unwrap();
    assert_eq!(warnings[0].kind(), WarningKind::Ambiguous);
    life.set_rule("AntiLife".parse().unwrap()).unwrap();
    let error = life.to_text(Format::History).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}
