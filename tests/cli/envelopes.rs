//! `run --envelope` and `--format history`.

use lifeplane::{Universe, patterns};

use crate::Folder;

#[test]
fn the_envelope_is_saved_alone_and_behind_the_cells() {
    let folder = Folder::new();
    let words = "run r-pentomino -g 1103 --every 400 --envelope e.mc --format history -o h.rle.gz";
    folder.run(words).success();
    let load = |name| Universe::load(folder.file(name)).unwrap();
    assert_eq!(
        (load("e.mc").population(), load("e.mc").generation()),
        (8403, 1103)
    );
    assert_eq!(
        load("h.rle.gz"),
        patterns::r_pentomino().advanced(1103).unwrap().into()
    );
    let acorn = folder.run("run acorn -g 5206 --envelope -").success();
    assert_eq!(acorn.parse::<Universe>().unwrap().population(), 57_659);

    let printed = |more| {
        folder
            .run(&format!("run blinker -g 2^70 --format history {more}"))
            .success()
    };
    assert!(printed("").ends_with("rule = LifeHistory\n.B$3A$.B!\n"));
    assert!(printed("-o - --window 1,-1,5,2").ends_with("\nB$2A!\n"));
}

#[test]
fn what_cannot_be_gathered_is_refused_before_the_run() {
    let folder = Folder::new();
    for (more, status, cause) in [
        ("--envelope e.rle --rule B0/S", 1, "no envelope"),
        ("--format history -o h.rle --rule AntiLife", 1, "birth on 0"),
        (
            "--envelope e.rle --until 2^128",
            1,
            "before generation 2^128",
        ),
        ("--envelope e.gif", 1, "names no pattern format"),
        ("--envelope e.rle -o e.rle", 2, "the same file"),
        (
            "--envelope e.rle -o a.rle --checkpoint 5",
            2,
            "--checkpoint",
        ),
    ] {
        folder
            .run(&format!("run glider {more}"))
            .assert_fails(status, cause);
    }
    assert!(folder.names().is_empty());
}
