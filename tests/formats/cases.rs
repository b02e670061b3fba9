//! Files as people save and paste them, and files that earlier releases wrote.
//!
//! The values in `cases/expected.tsv` are model-labelled. Each row says whether bgolly agrees.

use std::fs;

use lifeplane::{Pattern, Point, Universe};

use crate::{cells, fixture, glider};

fn point(text: &str) -> Point {
    let (x, y) = text.split_once(',').unwrap();
    Point::new(x.parse().unwrap(), y.parse().unwrap())
}

fn words_of_refusal(file: &str) -> &[&str] {
    match file {
        "bad_picture_two_live_marks.txt" => {
            &["line 1", "`*` and `#`", "either could be the dead cell"]
        }
        "bad_rule_reversed_range.rle" => &["line 1", "`3..2` is no range"],
        "bad_coordinates_first_row.csv" => &["line 2", "`2x`"],
        "bad_rule_digit.rle" => &["line 1", "B3/S239", "digit 9"],
        "bad_rule_multistate.rle" => &["345/2/4", "only two-state rules"],
        "bad_rle_ellipsis.rle" => &["line 2, column 11", "…"],
        "bad_html_page.rle" => &["line 1", "no known", "HTML"],
        "bad_gzip_truncated.rle.gz" => &["gzip data ends early"],
        "bad_mc_undefined_node.mc" => &["line 4", "node 3 is not defined"],
        "bad_apg_cut_short.txt" => &["`y`", "one more"],
        _ => panic!("no message is expected of {file}"),
    }
}

#[test]
fn every_row_of_the_table_holds() {
    let table = fs::read_to_string(fixture("cases/expected.tsv")).unwrap();
    let files = fs::read_dir(fixture("cases")).unwrap().count();
    assert_eq!(table.lines().count(), files, "a row for each file");
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [
            file,
            result,
            rule,
            generation,
            population,
            shape,
            top_left,
            _,
        ] = fields[..]
        else {
            panic!("{row}");
        };
        let loaded = Universe::load(fixture("cases").join(file));
        if result == "error" {
            let message = loaded.expect_err(file).to_string();
            for word in words_of_refusal(file).iter().chain([&file]) {
                assert!(message.contains(word), "`{word}` is not in: {message}");
            }
            continue;
        }
        let universe = loaded.unwrap();
        assert_eq!(universe.rule().to_string(), rule, "{file}");
        assert_eq!(universe.generation().to_string(), generation, "{file}");
        assert_eq!(universe.population().to_string(), population, "{file}");
        let shape: Pattern = shape
            .split(' ')
            .filter(|cell| *cell != "-")
            .map(point)
            .collect();
        assert_eq!(cells(&universe).normalized().unwrap(), shape, "{file}");
        if top_left != "-" {
            assert_eq!(
                universe.bounds().unwrap().top_left(),
                point(top_left),
                "{file}"
            );
        }
    }
}

#[test]
fn finite_grids_place_patterns_as_bgolly_does() {
    for (file, corner) in [
        ("rule_torus_shift.rle", (-2, -1)),
        ("mcl_board.mcl", (-2, -2)),
    ] {
        let universe = Universe::load(fixture("cases").join(file)).unwrap();
        assert_eq!(universe.bounds().unwrap().top_left(), corner.into());
    }
}

/// Never write these files again: they are what users have on their disks.
#[test]
fn files_of_release_0_1_still_open() {
    let moved = glider().translated(-7, 12).unwrap();
    for (file, pattern, rule, generation, has_metadata) in [
        ("glider.rle", &moved, "B36/S23", 5_000_000_000, true),
        ("glider.rle.gz", &moved, "B36/S23", 5_000_000_000, true),
        ("glider.mc", &moved, "B36/S23", 5_000_000_000, true),
        ("glider.lif", &moved, "B36/S23", 0, true),
        ("glider.l06", &moved, "B3/S23", 0, false),
        ("glider.cells", &glider(), "B3/S23", 0, true),
        (
            "glider.apg",
            &Pattern::from([(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]),
            "B3/S23",
            0,
            false,
        ),
    ] {
        let universe = Universe::load(fixture("release-0.1").join(file)).unwrap();
        assert_eq!(&cells(&universe), pattern, "{file}");
        assert_eq!(universe.rule().to_string(), rule, "{file}");
        assert_eq!(universe.generation(), generation, "{file}");
        if has_metadata {
            let metadata = universe.metadata();
            assert_eq!(metadata.name.as_deref(), Some("Glider"), "{file}");
            assert_eq!(metadata.author.as_deref(), Some("Richard K. Guy"), "{file}");
            assert_eq!(metadata.comments, ["It moves at 45°!"], "{file}");
        }
    }
}

/// Nor these.
#[test]
fn saved_arrays_still_open() {
    for file in ["glider.json", "glider.csv", "glider.npy"] {
        let board = lifeplane::Board::load(fixture("release-0.2").join(file)).unwrap();
        assert_eq!(board.to_string(), ".....\n...O.\n....O\n..OOO", "{file}");
    }
}
