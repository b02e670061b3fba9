use crate::{Finished, Folder, command, lifeplane, with_stdin};

#[test]
fn each_kind_of_input() {
    let folder = Folder::new();
    let file = folder.file("with $ and !");
    std::fs::write(&file, ".O\n..O\nOOO").unwrap();
    for input in [
        &file,
        "glider",
        "R_Pentomino",
        "xq4_153",
        "bo$2bo$3o!",
        "5o",
        "x = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_eq!(
            lifeplane(&["run", input, "--json"]).state()["population"],
            "5",
            "{input}"
        );
    }
    assert_eq!(
        with_stdin(&["run", "-", "--json"], b"#Life 1.06\n0 0\n").state()["population"],
        "1"
    );
}

#[test]
fn a_file_comes_before_a_built_in_name() {
    let folder = Folder::new();
    std::fs::write(folder.file("glider"), "2o!").unwrap();
    let output = command(&["run", "glider", "--json"])
        .current_dir(&folder.0)
        .output();
    assert_eq!(Finished::from(output.unwrap()).state()["population"], "2");
}

#[test]
fn what_is_not_found_is_named() {
    for (input, message) in [
        ("gospr-gun", "did you mean `gosper-gun`?"),
        ("gosper", "did you mean `gosper-gun`?"),
        ("gilder", "did you mean `glider`?"),
        ("qqqq", "acorn"),
        ("some/where.rle", "some/where.rle: no such file"),
        ("xq4_153.rle", "no such file"),
        ("\x1b[2J.rle", "\\u{1b}[2J.rle"),
        ("3o$2?!", "line 1, column 5"),
        ("-", "empty"),
    ] {
        lifeplane(&["run", input]).assert_fails(1, message);
    }
    lifeplane(&["run", "glider", "--rule", "B2/S/C3"]).assert_fails(1, "3 states");
}
