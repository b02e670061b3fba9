//! The exact text of each format.

use lifeplane::format::{Format, WarningKind};
use lifeplane::{ErrorKind, Pattern, Universe, patterns};

use crate::{cells, kinds, load};

fn text(pattern: &Pattern, format: Format) -> String {
    Universe::from(pattern).to_text(format).unwrap()
}

#[test]
fn a_small_pattern_in_each_format() {
    let pattern = Pattern::from([(-1, 1), (0, 1), (2, 4)]);
    for (format, expected) in [
        (
            Format::Rle,
            "#CXRLE Pos=-1,1 Gen=0\nx = 4, y = 4, rule = B3/S23\n2o3$3bo!\n",
        ),
        (Format::Plaintext, "OO..\n....\n....\n...O\n"),
        (Format::Life105, "#Life 1.05\n#N\n#P -1 1\n**\n.\n.\n...*\n"),
        (Format::Life106, "#Life 1.06\n-1 1\n0 1\n2 4\n"),
        (
            Format::Macrocell,
            "[M2] (lifeplane)\n#R B3/S23\n.......*$\n4 0 1 0 0\n5 0 2 0 0\n*$$$..*$\n4 4 0 0 0\n5 5 0 0 0\n6 0 0 3 6\n",
        ),
    ] {
        assert_eq!(text(&pattern, format), expected);
    }
}

#[test]
fn the_empty_pattern_in_each_format() {
    let empty = Pattern::new();
    assert!(text(&empty, Format::Rle).ends_with("\nx = 0, y = 0, rule = B3/S23\n!\n"));
    assert_eq!(text(&empty, Format::Apgcode), "xs0_0\n");
    for format in crate::SHAPE_FORMATS.into_iter().chain([Format::Apgcode]) {
        let loaded = load(text(&empty, format));
        assert_eq!((loaded.format, loaded.universe.population()), (format, 0));
    }
}

#[test]
fn rle_wraps_between_items_at_70_columns() {
    let text = text(&Pattern::soup(400, 40, 0.1, 1).unwrap(), Format::Rle);
    let lines: Vec<&str> = text.lines().skip(2).collect();
    for line in &lines[..lines.len() - 1] {
        assert!(
            (67..=70).contains(&line.len()) && line.ends_with(['b', 'o', '$']),
            "{line}"
        );
    }
    assert!(lines.len() > 50);
}

/// The codes are those that Catagolue publishes.
#[test]
fn apgcodes_are_canonical() {
    for (pattern, code) in [
        (patterns::block(), "xs4_33"),
        (patterns::loaf(), "xs7_2596"),
        (patterns::glider(), "xq4_153"),
        (patterns::lwss(), "xq4_6frc"),
        (patterns::pentadecathlon(), "xp15_4r4z4r4"),
        (
            patterns::pulsar(),
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        ),
    ] {
        assert_eq!(text(&pattern, Format::Apgcode).trim_end(), code);
        assert_eq!(
            text(&code.parse().unwrap(), Format::Apgcode).trim_end(),
            code
        );
    }
}

#[test]
fn gaps_in_apgcodes() {
    for (gap, digits) in [
        (2, "w"),
        (3, "x"),
        (4, "y0"),
        (39, "yz"),
        (40, "yz0"),
        (83, "yzyzy1"),
    ] {
        let blocks = &patterns::block() | &patterns::block().translated(2 + gap, 0).unwrap();
        let code = format!("xs8_33{digits}33");
        assert_eq!(cells(&load(&code).universe), blocks);
        if gap < 5 {
            continue;
        }
        assert_eq!(text(&blocks, Format::Apgcode).trim_end(), code);
    }
}

#[test]
fn lost_comments_and_orientation_are_warned_of() {
    let universe = load("#N Glider\nbo$2bo$3o!").universe;
    let lost = |format| kinds(&universe.write(Vec::new(), format).unwrap());
    assert_eq!(lost(Format::Life106), [WarningKind::MetadataLost]);
    assert_eq!(
        lost(Format::Apgcode),
        [WarningKind::MetadataLost, WarningKind::PositionLost]
    );
    assert_eq!(
        universe.to_text(Format::MCell).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

/// Saves at the edge of what Golly reads back, each with some words of its warning if it gets one.
pub fn saves_for_golly() -> Vec<(Universe, Format, Option<&'static str>)> {
    use Format::{Life105, Macrocell, PlainRle, Plaintext, Rle};
    let under = |rule: &str| {
        let mut life = Universe::from(Pattern::soup(9, 9, 0.5, 1).unwrap());
        life.set_rule(rule.parse().unwrap()).unwrap();
        life
    };
    let blocks = |width: u64| format!("2o{0}b2o$2o{0}b2o!", width - 4).parse().unwrap();
    let hexagonal_map = "MAPFnqR3kLxgH5oK4B+zH4a6A";
    vec![
        (under("B2o/S2m34H"), Rle, Some("as MAP")),
        (under("B2o/S2m34H"), PlainRle, Some("as MAP")),
        (under("B2o/S2m34H"), Life105, Some("as MAP")),
        (under("B2o/S2m34H"), Macrocell, Some("as MAP")),
        (under("B2/S34H"), Macrocell, None),
        (under("B03/S23"), Macrocell, Some("alternates")),
        (under("B03/S23"), Rle, None),
        (under("B0123478/S34678"), Macrocell, None),
        (under("MAPF3yK2Q"), Macrocell, Some("upside down")),
        (under(hexagonal_map), Macrocell, None),
        (under("MAPF3yK2Q"), Rle, None),
        (under("MAPaZaWaQ"), Macrocell, None),
        (under("W30"), Macrocell, None),
        (under("Life:T2000000001,40"), Rle, Some("2,000,000,000")),
        (under("Life:T2000000000,40"), Rle, None),
        (blocks(20_000), Plaintext, Some("20,000")),
        (blocks(19_999), Plaintext, None),
    ]
}

#[test]
fn what_golly_cannot_read_back_is_warned_of() {
    for (life, format, words) in saves_for_golly() {
        let warnings = life.write(Vec::new(), format).unwrap();
        let found = warnings
            .iter()
            .find(|warning| warning.kind() == WarningKind::Ambiguous);
        let message = found.map(ToString::to_string).unwrap_or_default();
        assert!(
            words.map_or(message.is_empty(), |words| message.contains(words)),
            "{life:?} as {format}: {message}"
        );
        if let Some(start) = message.find("as MAP") {
            assert_eq!(message[start + 3..].parse().ok(), Some(*life.rule()));
        }
    }
}
