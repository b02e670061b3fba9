//! Signals, and a reader that goes away.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::time::Duration;

use crate::{Finished, Folder, command, lifeplane, send, wait_until};

/// Starts a series, and waits for its first line.
fn start(args: &[&str]) -> Child {
    until_first_line(command(args))
}

fn until_first_line(mut command: Command) -> Child {
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    child
}

/// The signals that ask for a stop, and the status that each ends with.
const SIGNALS: &[(&str, i32)] = &[
    ("INT", 130),
    ("TERM", 143),
    #[cfg(target_os = "linux")]
    ("HUP", 129),
];

const ENDLESS_RUN: &str = "run gosper-gun -g 1e18 --every 1e17 --engine set --json -o a.rle";

fn stop(child: Child, signal: &str) -> Finished {
    send(signal, &child);
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_signal_saves_the_generation_reached() {
    for &(signal, status) in SIGNALS {
        let folder = Folder::new();
        let child = until_first_line(folder.command("", ENDLESS_RUN));
        std::thread::sleep(Duration::from_millis(50));
        let finished = stop(child, signal);
        assert_eq!(finished.status, Some(status), "{finished:?}");
        assert_eq!(folder.names(), ["a.rle"]);

        let saved = folder.run("run a.rle --json").state();
        let reached = saved["generation"].as_str().unwrap();
        assert!(finished.stderr.contains(&format!("generation {reached}")));
        let end = folder.run("run a.rle --until 2^40 --json").state();
        assert_eq!(end["population"], "183251938004");
    }
}

#[test]
fn a_signal_makes_a_census_print_and_save() {
    for &(signal, status) in SIGNALS {
        let folder = Folder::new();
        let words = "census --seed demo --soups 1e9 --json -o c.json --checkpoint 0.01";
        let child = folder.command("", words).spawn().unwrap();
        wait_until(|| folder.names().contains(&"c.json.partial.json".into()));
        let finished = stop(child, signal);
        assert_eq!(finished.status, Some(status), "{finished:?}");
        assert!(finished.state()["soups"].as_u64().unwrap() > 0);
        assert_eq!(folder.read("c.json"), finished.stdout);
        assert_eq!(folder.read("c.json.partial.json"), finished.stdout);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_during_a_save_leaves_no_file() {
    // The last is a file of 900 MB, and the first an animation that would take for ever.
    for words in [
        "render gosper-gun --engine set --frames 3 --every 1e15 -o a.gif",
        "convert 'o30000$30000bo!' a.cells",
    ] {
        for (signal, status) in [("TERM", Some(143)), ("KILL", None)] {
            let folder = Folder::new();
            let child = folder.command("", words).spawn().unwrap();
            let is_writing = || {
                let open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
                let mut files = open.filter_map(|entry| entry.ok()?.path().read_link().ok());
                files.any(|file| file.starts_with(folder.file("")))
            };
            wait_until(is_writing);
            std::thread::sleep(Duration::from_millis(20));
            assert_eq!(stop(child, signal).status, status, "{words}");
            assert_eq!(folder.names(), [""; 0], "{words}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_with_nothing_to_save_ends_at_once() {
    let mut child = command(&["identify", "-"]).spawn().unwrap();
    let _open = child.stdin.take();
    let catches_term = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:\t"));
        status.contains("lifeplane")
            && u64::from_str_radix(mask.unwrap(), 16).unwrap() >> 14 & 1 == 1
    };
    wait_until(catches_term);
    std::thread::sleep(Duration::from_millis(50));
    assert_eq!(stop(child, "TERM").status, Some(143));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let mut child = until_first_line(folder.command("trap '' INT HUP", ENDLESS_RUN));
    send("INT", &child);
    send("HUP", &child);
    std::thread::sleep(Duration::from_millis(200));
    assert!(child.try_wait().unwrap().is_none() && folder.names().is_empty());
    assert_eq!(stop(child, "TERM").status, Some(143));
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

#[test]
fn a_signal_saves_the_envelope_of_the_generations_done() {
    let folder = Folder::new();
    let child = until_first_line(folder.command("", &format!("{ENDLESS_RUN} --envelope e.rle")));
    std::thread::sleep(Duration::from_millis(50));
    assert_eq!(stop(child, "INT").status, Some(130));
    let [end, envelope] =
        ["a.rle", "e.rle"].map(|name| lifeplane::Universe::load(folder.file(name)).unwrap());
    let gun = lifeplane::Universe::from(lifeplane::patterns::gosper_gun());
    assert_eq!(envelope, gun.envelope(end.generation()).unwrap());
}
