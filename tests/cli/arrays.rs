//! Arrays in and out, `--bounded`, `--window`, `--from` and rule files.

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, lifeplane, with_stdin};

fn rows(args: &[&str]) -> Value {
    let args = [args, &["-o", "-", "--format", "json"]].concat();
    lifeplane(&args).success().parse().unwrap()
}

#[test]
fn bounded_answers_the_array_problem() {
    let board = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]";
    let next = json!([[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    assert_eq!(rows(&["run", board, "--bounded", "-g", "1"]), next);
    assert_eq!(
        rows(&["run", "[[1,1],[1,0]]", "--bounded", "-g", "1"]),
        json!([[1, 1], [1, 1]])
    );
    assert_eq!(
        rows(&["run", "[[1,1,1]]", "--bounded", "-g", "1"]),
        json!([[0, 1, 0]])
    );
    assert_eq!(
        rows(&["run", "[[1,1,1]]", "--bounded", "-g", "1", "--rule", "B/S1"]),
        json!([[1, 0, 1]])
    );

    let folder = Folder::new();
    let [from, to] = ["board.json", "next.npy"].map(|name| folder.file(name));
    fs::write(&from, board).unwrap();
    lifeplane(&["run", &from, "--bounded", "-g", "1", "-o", &to]).success();
    assert_eq!(rows(&["run", &to, "--bounded"]), next);
    lifeplane(&["run", "3o!", "--bounded"]).assert_fails(1, "matrix or a picture");
}

#[test]
fn a_window_gives_its_size_to_a_matrix_and_crops_the_rest() {
    let on_the_plane = rows(&["run", "[[1,1,1]]", "-g", "1", "--window", "0,-1,3,3"]);
    assert_eq!(on_the_plane, json!([[0, 1, 0], [0, 1, 0], [0, 1, 0]]));
    let cropped = lifeplane(&["convert", "3o!", "-", "--window", "-5,0,7,1"]).success();
    assert!(cropped.ends_with("\n2o!\n"), "{cropped}");
    lifeplane(&["run", "glider", "--window", "0,0,1,1"]).assert_fails(2, "-o");
}

#[test]
fn from_settles_two_columns() {
    let run = |from: &[&str]| with_stdin(&[&["run", "-", "--json"], from].concat(), b"1,1\n1,0\n");
    let guessed = run(&[]);
    assert!(
        guessed.state()["population"] == "2" && guessed.stderr.contains("matrix"),
        "{guessed:?}"
    );
    for (format, population) in [("matrix", "3"), ("csv", "3"), ("coordinates", "2")] {
        let settled = run(&["--from", format]);
        assert!(
            settled.state()["population"] == population && settled.stderr.is_empty(),
            "{settled:?}"
        );
    }
}

#[test]
fn a_rule_file_rescues_a_pattern_whose_rule_is_refused() {
    let (folder, pattern) = (Folder::new(), "x = 2, y = 1, rule = Unheard\n2o!");
    let path = folder.file("Mine.rule");
    lifeplane(&["run", pattern]).assert_fails(1, "`Unheard`");
    lifeplane(&["run", pattern, "--rule", &path]).assert_fails(1, "Mine.rule");
    fs::write(
        &path,
        "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n0110000001",
    )
    .unwrap();
    let state = lifeplane(&[
        "run",
        pattern,
        "--rule",
        &format!("{path}:T9"),
        "-g",
        "1",
        "--json",
    ])
    .state();
    assert_eq!(
        (&state["rule"], &state["population"]),
        (&json!("B2/S012345678:T9,9"), &json!("6"))
    );
}

#[test]
fn a_dark_picture_is_warned_of_and_read_with_an_option() {
    let folder = Folder::new();
    let path = folder.file("a.png");
    lifeplane(&["render", "glider", "--zoom", "1", "-o", &path]).success();
    let plain = lifeplane(&["run", &path, "--json"]);
    assert!(plain.stderr.contains("--dark-ground"), "{plain:?}");
    let dark = lifeplane(&["run", &path, "--dark-ground", "--json"]);
    assert!(
        dark.state()["population"] == "5" && dark.stderr.is_empty(),
        "{dark:?}"
    );
}

#[test]
fn a_rule_file_with_birth_on_0_is_warned_of() {
    let folder = Folder::new();
    let path = folder.file("Mine.rule");
    let table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0000000001";
    fs::write(&path, table).unwrap();
    let run = lifeplane(&["run", "glider", "--rule", &path]);
    assert!(run.stderr.contains("Golly gives other cells"), "{run:?}");
}
