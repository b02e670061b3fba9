//! Input at a limit is taken, and input past one is refused by a message that names it.

use std::io::{self, Read};

use lifeplane::ErrorKind::{self, LimitExceeded, OutOfMemory, OutOfRange};
use lifeplane::format::{Format, Loader};
use lifeplane::limits::{
    MAX_APGCODE_CELLS, MAX_BOARD_CELLS, MAX_COMMENT_BYTES, MAX_COORDINATE, MAX_GZIP_BYTES,
    MAX_LINE_BYTES, MAX_LIVE_RUN, MAX_MACROCELL_LEVEL, MAX_TEXT_BYTES, MAX_TEXT_CELLS,
};
use lifeplane::{Engine, Error, Pattern, Universe, patterns};

use crate::{cells, gzip, load, refusal};

#[track_caller]
fn assert_names(error: Error, kind: ErrorKind, limit: impl ToString) {
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(&limit.to_string()), "{error}");
}

/// A macrocell file that repeats a leaf and then a node up to a level. `@` is the node before.
fn tower(leaf: &str, node: &str, top: u32) -> String {
    let nodes =
        (4..=top).map(|level| format!("{level} {}\n", node.replace('@', &(level - 3).to_string())));
    format!("[M2]\n{leaf}\n{}", nodes.collect::<String>())
}

#[test]
fn counts_and_coordinates() {
    assert_names(refusal("1000000000000000o!"), LimitExceeded, MAX_LIVE_RUN);
    assert_names(
        refusal(format!("{}bo!", "9".repeat(60))),
        LimitExceeded,
        "2^63",
    );
    assert_names(
        refusal("x = 1, y = 1, rule = B3/S23:T2000000000,5000000000\no!"),
        LimitExceeded,
        MAX_BOARD_CELLS,
    );
    assert_names(
        refusal(format!("#CXRLE Gen={}\no!", "9".repeat(60))),
        OutOfRange,
        "2^128",
    );
    for text in [
        format!("#Life 1.06\n{} 0", i64::MAX),
        format!("#Life 1.06\n0 -{}", "9".repeat(60)),
        format!("#Life 1.05\n#P {MAX_COORDINATE} 0\n**"),
        format!("#CXRLE Pos={},0\no!", i64::MIN),
        format!("{0}b{0}b{0}b{0}bo!", 1_u64 << 62),
        format!("o{0}${0}$o!", 1_u64 << 63),
        tower("*$", "@ 0 0 0", 64),
        tower("*$", "@ 0 0 0", MAX_MACROCELL_LEVEL),
    ] {
        assert_names(refusal(text), OutOfRange, "2^62");
    }
}

#[test]
fn long_runs_are_counted_before_they_take_memory() {
    let text = format!("{MAX_LIVE_RUN}o100$").repeat(1000);
    let error = Loader::new()
        .memory_budget(1 << 20)
        .read(text.as_bytes())
        .unwrap_err();
    assert_names(error, LimitExceeded, MAX_TEXT_CELLS);

    let expected: Pattern = (3..5003).map(|x| (x, 0)).chain([(0, 1)]).collect();
    assert_eq!("3b5000o$o!".parse::<Pattern>().unwrap(), expected);
}

#[test]
fn the_corners_of_the_plane_are_saved_and_loaded() {
    let ends = [-MAX_COORDINATE, MAX_COORDINATE];
    let corners: Pattern = ends.iter().flat_map(|&x| ends.map(|y| (x, y))).collect();
    let universe = Universe::from(&corners);
    for format in [
        Format::Rle,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ] {
        assert_eq!(
            cells(&load(universe.to_text(format).unwrap()).universe),
            corners
        );
    }
    assert_names(
        universe.to_text(Format::Plaintext).unwrap_err(),
        LimitExceeded,
        MAX_LINE_BYTES,
    );
    assert_names(
        universe.to_text(Format::Apgcode).unwrap_err(),
        LimitExceeded,
        MAX_APGCODE_CELLS,
    );
}

#[test]
fn deep_and_solid_trees() {
    assert_names(
        refusal(tower("*$", "@ 0 0 0", 100_000)),
        LimitExceeded,
        MAX_MACROCELL_LEVEL,
    );
    let text = tower(&"********$".repeat(8), "@ @ @ @", 50);
    let mut solid = load(&text).universe;
    assert_eq!(solid.population(), 1 << 100);
    assert_eq!(
        load(solid.to_text(Format::Macrocell).unwrap())
            .universe
            .population(),
        1 << 100
    );
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
        Format::Apgcode,
    ] {
        assert_names(
            solid.to_text(format).unwrap_err(),
            LimitExceeded,
            MAX_TEXT_CELLS,
        );
    }
    assert_eq!(text.parse::<Pattern>().unwrap_err().kind(), LimitExceeded);
    assert!(solid.set_engine(Engine::Set).is_err());
}

#[test]
fn a_run_past_the_limit_is_written_in_parts() {
    let row = load(tower("********$", "@ @ 0 0", 25)).universe;
    assert!(
        row.to_text(Format::Rle)
            .unwrap()
            .ends_with("\n16777216o16777216o!\n")
    );
}

#[test]
fn text_without_end() {
    let endless = |start: &'static str, byte| {
        Loader::new()
            .read(start.as_bytes().chain(io::repeat(byte)))
            .unwrap_err()
    };
    assert_names(
        endless("x = 1, y = 1\n", b'b'),
        LimitExceeded,
        MAX_LINE_BYTES,
    );
    assert_names(endless("", b'\n'), LimitExceeded, MAX_COMMENT_BYTES);
    let comments = format!("#C {}\n", "-".repeat(1000)).repeat(5000);
    assert_names(refusal(comments + "o!"), LimitExceeded, MAX_COMMENT_BYTES);
    assert_names(
        refusal("#r Life:T9\n#r Life:T8\n".repeat(99) + "o!"),
        LimitExceeded,
        "limit of 8",
    );
    let bomb = gzip(&[b'\n'; 1 << 20]).repeat(2000);
    assert_names(refusal(bomb), LimitExceeded, MAX_GZIP_BYTES);
}

#[test]
fn a_picture_of_a_vast_box_is_refused_before_it_is_written() {
    let universe = Universe::from(Pattern::from([(0, 0), (1 << 20, 1 << 20)]));
    let mut text = Vec::new();
    assert_names(
        universe.write(&mut text, Format::Plaintext).unwrap_err(),
        LimitExceeded,
        MAX_TEXT_BYTES,
    );
    assert!(text.is_empty());
}

#[test]
fn the_memory_budget_holds_while_loading() {
    let soup = Universe::from(Pattern::soup(1024, 512, 0.1, 1).unwrap());
    for format in [Format::Rle, Format::Macrocell] {
        let text = soup.to_text(format).unwrap();
        let error = Loader::new()
            .memory_budget(32 << 10)
            .read(text.as_bytes())
            .unwrap_err();
        assert_names(error, OutOfMemory, "32 KiB");
    }
}

#[test]
fn a_gun_has_no_apgcode() {
    let error = Universe::from(patterns::gosper_gun())
        .to_text(Format::Apgcode)
        .unwrap_err();
    assert_names(error, LimitExceeded, MAX_APGCODE_CELLS);
}
