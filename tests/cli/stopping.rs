//! Ctrl-C, and a reader that goes away.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use crate::{Finished, Folder, command, lifeplane};

/// Starts a series, and waits for its first line.
fn start(args: &[&str]) -> Child {
    let mut child = command(args).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    child
}

#[test]
fn ctrl_c_saves_the_generation_reached() {
    let folder = Folder::new();
    let file = folder.file("a.rle");
    let child = start(&[
        "run",
        "gosper-gun",
        "-g",
        "1e18",
        "--every",
        "1e17",
        "--engine",
        "set",
        "--json",
        "-o",
        &file,
    ]);
    std::thread::sleep(std::time::Duration::from_millis(50));
    let signal = Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status();
    assert!(signal.unwrap().success());
    let finished = Finished::from(child.wait_with_output().unwrap());
    assert_eq!(finished.status, Some(130), "{finished:?}");

    let saved = lifeplane(&["run", &file, "--json"]).state();
    let reached: u64 = saved["generation"].as_str().unwrap().parse().unwrap();
    assert!(finished.stderr.contains(&format!("generation {reached}")));
    let rest = ((1 << 40) - reached).to_string();
    let end = lifeplane(&["run", &file, "-g", &rest, "--json"]).state();
    assert_eq!(end["population"], "183251938004");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start(&["run", "blinker", "-g", "1e18", "--every", "1"]);
    drop(child.stdout.take());
    Finished::from(child.wait_with_output().unwrap()).success();

    let mut child = start(&["convert", "o2000$2000bo!", "-", "--format", "plaintext"]);
    drop(child.stdout.take());
    Finished::from(child.wait_with_output().unwrap()).success();
}

#[test]
fn a_closed_pipe_does_not_cost_the_output_file() {
    let folder = Folder::new();
    let file = folder.file("a.rle");
    let mut child = start(&[
        "run", "blinker", "-g", "5000", "--every", "1", "--json", "-o", &file,
    ]);
    drop(child.stdout.take());
    Finished::from(child.wait_with_output().unwrap()).success();
    assert_eq!(
        lifeplane(&["run", &file, "--json"]).state()["generation"],
        "5000"
    );
}
