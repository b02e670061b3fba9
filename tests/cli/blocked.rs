//! Signals while a command waits for a reader or a writer that never comes, or for a slow soup. A
//! command that missed its signal would never end, so no test needs a clock.

use std::fs::{self, File};
use std::io::Read;
use std::process::Child;
use std::time::Duration;

use crate::{Finished, Folder, send, wait_until};

/// Starts the program beside a pipe, which nothing has opened.
fn start(folder: &Folder, pipe: &str, words: &str) -> Child {
    let child = folder
        .command(&format!("mkfifo {pipe}"), words)
        .spawn()
        .unwrap();
    wait_until(|| status_of(&child).contains("lifeplane"));
    child
}

fn status_of(child: &Child) -> String {
    fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap()
}

/// Sends SIGTERM once the program has long been asleep, and reads nothing until it has ended.
fn stop_when_blocked(child: Child) -> Finished {
    let is_asleep = |_| {
        std::thread::sleep(Duration::from_millis(10));
        status_of(&child).contains("State:\tS")
    };
    wait_until(|| (0..10).all(is_asleep));
    stop(child)
}

fn stop(child: Child) -> Finished {
    send("TERM", &child);
    wait_until(|| status_of(&child).contains("State:\tZ"));
    let finished = Finished::from(child.wait_with_output().unwrap());
    assert_eq!(finished.status, Some(143), "{}", finished.stderr);
    finished
}

#[test]
fn every_command_stops_while_a_pipe_has_nobody_at_its_other_end() {
    for (pipe, words) in [
        ("a.rle", "convert glider a.rle"),
        ("a.rle", "edit glider --advance 4 -o a.rle"),
        ("a.rle", "identify pulsar --envelope a.rle"),
        ("a.rle", "find glider glider --extract -o a.rle"),
        ("a.gif", "render pulsar -o a.gif"),
        ("a.svg", "plot acorn -g 100 -o a.svg"),
        ("a.rle", "run a.rle -g 1"),
        ("a.rle", "edit glider --advance 4 --or a.rle"),
        ("a.json", "census --merge a.json"),
    ] {
        let folder = Folder::new();
        stop_when_blocked(start(&folder, pipe, words));
        assert_eq!(folder.names(), [pipe], "{words}");
    }
}

#[test]
fn work_that_a_pipe_does_not_take_is_rescued() {
    let folder = Folder::new();
    let run = stop_when_blocked(start(&folder, "a.rle", "run r-pentomino -g 1103 -o a.rle"));
    assert!(run.stderr.contains("kept in a.rle.partial.mc"), "{run:?}");
    assert_eq!(
        folder.run("run a.rle.partial.mc --json").state()["population"],
        "116"
    );

    let words = "census --seed demo --soups 20 --threads 1 --json";
    stop_when_blocked(start(&folder, "c.json", &format!("{words} -o c.json")));
    assert_eq!(
        folder.read("c.json.partial.json"),
        folder.run(words).success()
    );
}

#[test]
fn a_run_is_saved_though_its_report_is_not_read() {
    for streams in ["", "2>&1"] {
        let folder = Folder::new();
        let words = format!("run glider -g 1e18 --every 4 -o a.rle {streams}");
        stop_when_blocked(start(&folder, "unused", &words));
        let saved = folder.run("run a.rle --json").state();
        assert!(saved["generation"] != "0" && saved["population"] == "5");
    }
    let words = "run 'o2000$2000bo!' -o - --format plaintext";
    stop_when_blocked(start(&Folder::new(), "unused", words));
}

#[test]
fn a_pipe_that_is_read_gets_the_whole_file() {
    let folder = Folder::new();
    for name in ["a.cells", "a.cells.gz"] {
        let child = start(&folder, name, &format!("run 'o500$500bo!' -o {name}"));
        fs::write(folder.file("copy"), fs::read(folder.file(name)).unwrap()).unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
        assert_eq!(
            fs::read(folder.file("copy")).unwrap()[0] == 0x1f,
            name.ends_with(".gz")
        );
        assert_eq!(folder.run("run copy --json").state()["bounds"][2], "500");
    }
}

#[test]
fn a_broken_pipe_on_a_named_output_is_a_failure() {
    for (pipe, words) in [
        ("a.cells", "convert 'o2000$2000bo!' a.cells"),
        (
            "a.cells",
            "run 'o2000$2000bo!' -o /dev/fd/3 --format plaintext 3>a.cells",
        ),
        (
            "a.svg",
            "render acorn -g 500 --rule B2/S --zoom 1 --window -300,-300,600,600 -o a.svg",
        ),
    ] {
        let folder = Folder::new();
        let child = folder
            .command(&format!("mkfifo {pipe}"), words)
            .spawn()
            .unwrap();
        wait_until(|| !folder.names().is_empty());
        File::open(folder.file(pipe))
            .unwrap()
            .read_exact(&mut [0])
            .unwrap();
        let finished = Finished::from(child.wait_with_output().unwrap());
        assert!(
            finished.status == Some(1) && finished.stderr.contains("Broken pipe"),
            "{words}: {finished:?}"
        );
    }
}

#[test]
fn a_census_stops_within_a_soup() {
    for rule in ["B37/S23", "B2/S"] {
        let folder = Folder::new();
        let words = format!(
            "census --seed demo --soups 1e6 --rule {rule} --max-generations 1e12 \
             --max-population 1e12 -o c.json --json"
        );
        let child = start(&folder, "unused", &words);
        // A fifth of a second of work shows that the search has begun.
        wait_until(|| {
            let figures = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            figures.split(' ').nth(13).unwrap().parse::<u64>().unwrap() >= 20
        });
        assert_eq!(stop(child).stdout, folder.read("c.json"));
    }
}
