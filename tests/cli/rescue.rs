//! A run that cannot end as asked keeps its work, and says how to carry on.

use std::fs;

use crate::{Finished, Folder};

/// Runs the command that the message gives.
fn carry_on(folder: &Folder, failed: &Finished) -> Finished {
    assert_eq!(failed.status, Some(1), "{failed:?}");
    let (_, words) = failed
        .stderr
        .split_once("\n  lifeplane ")
        .expect(&failed.stderr);
    folder.run(&format!("{} --json", words.trim()))
}

#[test]
fn a_refused_save_keeps_the_pattern() {
    let folder = Folder::new();
    fs::write(folder.file("my gun.rle"), "old").unwrap();
    let failed = folder.run("run gosper-gun -g 2^40 -o 'my gun.rle'");
    assert_eq!(folder.names(), ["my gun.rle", "my gun.rle.partial.mc"]);
    assert_eq!(folder.read("my gun.rle"), "old");
    assert_eq!(
        carry_on(&folder, &failed).state()["population"],
        "183251938004"
    );
    assert_eq!(
        folder.read("my gun.mc"),
        folder.read("my gun.rle.partial.mc")
    );
}

#[test]
fn a_run_that_fills_its_budget_carries_on_with_more() {
    let run = "run '3o$obo$b2o!' --rule Seeds -g 500 --json";
    for engine in ["auto", "tiles", "hashlife", "set"] {
        let folder = Folder::new();
        folder.run(&format!("{run} -o whole.rle")).success();
        let failed = folder.run(&format!("{run} --engine {engine} --memory 128K -o a.rle"));
        assert_eq!(folder.names(), ["a.rle.partial.mc", "whole.rle"]);
        assert_ne!(
            folder.run("run a.rle.partial.mc --json").state()["generation"],
            "0"
        );
        carry_on(&folder, &failed).success();
        assert_eq!(folder.read("a.rle"), folder.read("whole.rle"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_costs_neither_the_run_nor_its_report() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/full", folder.file("a.rle")).unwrap();
    let failed = folder.run("run r-pentomino -g 1103 -o a.rle --json");
    assert_eq!(
        (failed.status, &failed.state()["population"]),
        (Some(1), &"116".into())
    );
    assert_eq!(
        folder.run("run a.rle.partial.mc --json").state()["population"],
        "116"
    );

    let failed = folder.run("run r-pentomino -g 1103 --every 100 -o b.rle >/dev/full");
    assert_eq!(carry_on(&folder, &failed).state()["population"], "116");
}

#[test]
fn the_temporary_folder_takes_what_the_output_folder_cannot() {
    let folder = Folder::new();
    fs::create_dir(folder.file("a.rle.partial.mc")).unwrap();
    let failed = folder.run("run gosper-gun -g 2^40 -o a.rle");
    assert_eq!(
        carry_on(&folder, &failed).state()["population"],
        "183251938004"
    );
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let long = "a".repeat(300) + ".rle";
    let unwritable = if cfg!(target_os = "linux") {
        "/sys/a.rle"
    } else {
        &long
    };
    for file in [&long, unwritable] {
        for endless in [
            "run gosper-gun -g 1e30 --engine set",
            "census --seed a --soups 1e15",
        ] {
            Folder::new()
                .run(&format!("{endless} -o {file}"))
                .assert_fails(1, file);
        }
    }
}
