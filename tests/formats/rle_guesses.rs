//! Where the RLE reader has to judge: cells or prose, header or comment, and where cells go.

use lifeplane::format::WarningKind;
use lifeplane::{ErrorKind, Pattern};

use crate::{cells, glider, kinds, load, refusal};

#[test]
fn a_lone_row_without_a_header_is_rle() {
    assert_eq!(
        cells(&load("obo!").universe),
        Pattern::from([(0, 0), (2, 0)])
    );
    assert_eq!(
        cells(&load("3o").universe),
        Pattern::from([(0, 0), (1, 0), (2, 0)])
    );
    assert_eq!(
        cells(&load("o$o").universe),
        Pattern::from([(0, 0), (0, 1)])
    );
}

#[test]
fn a_comment_that_only_resembles_a_header_is_a_comment() {
    assert_eq!(
        cells(&load("#C x = 3, y = 3\nbo$2bo$3o!").universe),
        glider()
    );
    let lost = refusal("#C A glider x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    assert_eq!(lost.kind(), ErrorKind::Syntax);
}

#[test]
fn a_header_may_be_wrapped_inside_its_height() {
    let loaded = load("x = 3, y = 1\n0\n, rule = B36/S23\nbo$2bo$3o!");
    assert_eq!(loaded.universe.rule().to_string(), "B36/S23");
    assert_eq!(cells(&loaded.universe), glider());
}

#[test]
fn an_unknown_key_is_passed_over_unless_it_may_be_the_rule() {
    for header in [
        "x = 3, y = 3, h = 7",
        "x = 3, y = 3, rule = B3/S23, speed = c/4",
    ] {
        assert_eq!(
            cells(&load(format!("{header}\nbo$2bo$3o!")).universe),
            glider()
        );
    }
    assert_eq!(
        refusal("x = 3, y = 3, rlue = B36/S23\nbo$2bo$3o!").kind(),
        ErrorKind::Syntax
    );
}

#[test]
fn a_word_after_unfinished_cells_is_prose() {
    let loaded = load("x = 3, y = 3\nbo$2bo$3o\nThanks\n");
    assert_eq!(cells(&loaded.universe), glider());
    assert!(kinds(&loaded.warnings).contains(&WarningKind::TextIgnored));
}

#[test]
fn a_header_too_wide_for_its_grid_puts_the_cells_in_the_corner() {
    // As bgolly places them.
    let loaded = load("x = 30, y = 2, rule = B3/S23:T20,10\n2o$o!");
    assert_eq!(
        cells(&loaded.universe),
        Pattern::from([(-10, -5), (-9, -5), (-10, -4)])
    );
}
