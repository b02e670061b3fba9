//! `--checkpoint` and `--until`: work that is killed at any moment ends as if it never had been.

use std::time::Duration;

use lifeplane::{Pattern, Universe};

use crate::{Folder, wait_until};

/// Runs `words` until it has written a new `partial`, and kills it a moment later. Tells whether
/// it was still running.
fn kill_after_checkpoint(folder: &Folder, words: &str, partial: &str, moment: u64) -> bool {
    let read = || std::fs::read(folder.file(partial)).ok();
    let before = read();
    let mut child = folder.command("", words).spawn().unwrap();
    wait_until(|| read() != before);
    std::thread::sleep(Duration::from_micros(moment));
    child.kill().unwrap();
    child.wait().unwrap().code().is_none()
}

#[test]
fn a_killed_run_carries_on_to_the_same_file() {
    for engine in ["tiles", "hashlife", "auto"] {
        let folder = Folder::new();
        let mut soup = Universe::from(Pattern::soup(400, 400, 0.4, 1).unwrap());
        soup.set_rule("B36/S23".parse().unwrap()).unwrap();
        soup.metadata_mut().name = Some("a soup".into());
        soup.save(folder.file("start.rle")).unwrap();

        let options = format!("--engine {engine} --checkpoint 0.001 -o end.rle");
        let mut input = "start.rle";
        for moment in [0, 700, 3000] {
            // It must not end first, however fast the machine is.
            let words = format!("run {input} --until 1e15 --every 7 {options} >/dev/null");
            assert!(kill_after_checkpoint(
                &folder,
                &words,
                "end.rle.partial.mc",
                moment
            ));
            input = "end.rle.partial.mc";
        }
        let reached = folder.run(&format!("run {input} --json")).state();
        let reached: u64 = reached["generation"].as_str().unwrap().parse().unwrap();
        let until = reached + 301;
        folder
            .run(&format!("run start.rle -g {until} -o whole.rle"))
            .success();
        folder
            .run(&format!("run {input} --until {until} {options}"))
            .success();
        assert_eq!(folder.read("end.rle"), folder.read("whole.rle"), "{engine}");
        assert!(!folder.names().contains(&input.into()));
    }
}

#[test]
fn checkpoints_leave_a_series_as_it_was() {
    let folder = Folder::new();
    let series = "run acorn -g 600 --every 250 --engine set --csv -o a.rle";
    let plain = folder.run(series).success();
    assert_eq!(
        folder
            .run(&format!("{series} --checkpoint 0.002"))
            .success(),
        plain
    );
    assert_eq!(folder.names(), ["a.rle"]);
}

#[test]
fn a_killed_census_carries_on_by_the_same_command() {
    let folder = Folder::new();
    let census = |soups: u64| format!("census --seed demo --first 5 --soups {soups} --json");
    let words = |soups| format!("{} -o c.json --checkpoint 0.01", census(soups));
    for moment in [0, 700, 3000] {
        assert!(kill_after_checkpoint(
            &folder,
            &words(1 << 40),
            "c.json.partial.json",
            moment
        ));
    }
    let done = folder
        .run("census --merge c.json.partial.json --json")
        .state();
    let done = done["soups"].as_u64().unwrap();

    for other in [words(done - 1), words(done).replace("demo", "other")] {
        folder
            .run(&other)
            .assert_fails(1, "c.json.partial.json is from another search");
    }
    let resumed = folder.run(&words(done + 100));
    assert!(
        resumed.stderr.contains(&format!("after the {done} soups")),
        "{resumed:?}"
    );
    assert_eq!(
        folder.read("c.json"),
        folder.run(&census(done + 100)).success()
    );
    assert!(!folder.names().contains(&"c.json.partial.json".into()));
}

#[test]
fn until_counts_from_the_generation_of_the_input() {
    let folder = Folder::new();
    folder.run("run r-pentomino -g 1000 -o a.rle").success();
    let end = folder.run("run a.rle --until 1103 --json").state();
    assert_eq!(
        (&end["generation"], &end["population"]),
        (&"1103".into(), &"116".into())
    );
    folder
        .run("run a.rle --until 999")
        .assert_fails(1, "before the pattern's generation, 1000");
    folder
        .run("run a.rle --until 2000 -g 1")
        .assert_fails(2, "--until");
    folder
        .run("run a.rle --checkpoint 1")
        .assert_fails(2, "--output");
    folder
        .run("run a.rle --checkpoint 1 -o -")
        .assert_fails(2, "needs -o with a file");
    folder
        .run("run a.rle --checkpoint 0 -o b.rle")
        .assert_fails(2, "above 0");
}
