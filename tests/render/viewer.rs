//! The viewer, driven in a tmux server of its own: `cargo test --test render -- --ignored`.

use std::process::Command;
use std::time::{Duration, Instant};

use lifeplane::{Pattern, Universe};
use tempfile::TempDir;

/// Runs the viewer, then reports its status and whether the terminal's settings are as before.
const SCRIPT: &str = r#"
before=$(stty -g)
sh -c 'echo $$ > pid; exec "$0" view "$@"' "$@"
status=$?
[ "$(stty -g)" = "$before" ] && echo "status $status, settings restored"
read -r line
"#;

struct Session(TempDir);

impl Session {
    /// `files` are names and contents, to be put in the viewer's folder.
    fn start(arguments: &str, files: &[(&str, &str)]) -> Self {
        let session = Self(tempfile::tempdir().unwrap());
        for (name, text) in files.iter().chain(&[("script", SCRIPT)]) {
            std::fs::write(session.0.path().join(name), text).unwrap();
        }
        let mut command = vec!["new-session", "-d", "-x", "100", "-y", "30"];
        command.extend(["sh", "script", env!("CARGO_BIN_EXE_lifeplane")]);
        command.extend(arguments.split_whitespace());
        session.tmux(&command);
        session.expect("? help");
        session
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command
            .current_dir(self.0.path())
            .args(["-u", "-S", "socket", "-f", "/dev/null"]);
        let output = command.args(arguments).output().expect("tmux is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Presses keys, which are named as tmux names them and separated by spaces.
    fn press(&self, keys: &str) -> &Self {
        let keys = keys.split(' ');
        self.tmux(&["send-keys"].into_iter().chain(keys).collect::<Vec<_>>());
        self
    }

    fn until(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Self {
        let began = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if holds(&screen) {
                return self;
            }
            assert!(began.elapsed().as_secs() < 20, "no {what} in\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn expect(&self, text: &str) -> &Self {
        self.until(text, |screen| screen.contains(text))
    }

    fn expect_exit(&self, status: u8) {
        self.expect(&format!("status {status}, settings restored"));
        let modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag}";
        assert_eq!(self.tmux(&["display-message", "-p", modes]), "0 0 1\n");
    }

    fn pid(&self) -> String {
        let pid = std::fs::read_to_string(self.0.path().join("pid")).unwrap();
        pid.trim().to_owned()
    }

    fn saved(&self, name: &str) -> Universe {
        Universe::load(self.0.path().join(name)).unwrap()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

fn signal(name: &str, pid: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", r#"kill -s "$0" "$1""#, name, pid]);
    kill.output().unwrap().status.success()
}

#[test]
#[ignore = "needs tmux"]
fn it_steps_both_ways_and_plays() {
    let viewer = Session::start("r-pentomino", &[]);
    viewer
        .expect("generation 0   population 5   engine ")
        .expect("rule B3/S23");
    viewer.press(&["]"; 10].join(" ")).expect("speed 1024");
    viewer
        .press("N")
        .press(&["n"; 80].join(" "))
        .expect("generation 1,104 ");
    viewer
        .press("b")
        .expect("generation 1,103   population 116 ");
    viewer.press("B").expect("generation 79 ");
    viewer.press("r").expect("generation 0   population 5 ");
    viewer
        .press("Space")
        .expect("playing")
        .expect("population 116 ");
    viewer.press("Space").expect("paused");
    viewer.press("q").expect_exit(0);
}

#[test]
#[ignore = "needs tmux"]
fn it_pans_zooms_fits_and_follows() {
    let viewer = Session::start("bo$2bo$3o!", &[]);
    let is_shown = |screen: &str| screen.matches('█').count() == 10;
    viewer.expect("██████").expect("zoom 2:1   at (1, 1)");
    viewer.press("Right j L").expect("at (5, 4)");
    viewer.press("- - -").expect("zoom 1:4");
    viewer
        .press(&["]"; 20].join(" "))
        .press("N")
        .expect("generation 1,048,576 ");
    viewer
        .press("Escape")
        .until("empty field", |screen| !screen.contains(['█', '▀', '▄']));
    viewer.press("f").expect("zoom 2:1   at (262145, 262145)");
    viewer
        .press("F N")
        .expect("following (524289, 524289)")
        .until("glider", is_shown);
    viewer.press("?").expect("back to the start");
    viewer.tmux(&["resize-window", "-x", "3", "-y", "2"]);
    viewer
        .press("n")
        .tmux(&["resize-window", "-x", "120", "-y", "40"]);
    viewer
        .expect("generation 2,097,153 ")
        .until("glider", is_shown);
}

#[test]
#[ignore = "needs tmux"]
fn it_edits_and_saves_without_replacing_a_file_unasked() {
    let viewer = Session::start("3o!", &[("old.rle", "o!")]);
    // The cursor kills the middle cell, and a click makes one two rows below it.
    viewer.press("t").expect("population 2 ");
    viewer
        .press("\x1b[<0;51;17M\x1b[<0;51;17m")
        .expect("population 3 ");
    viewer
        .press("n")
        .expect("population 1 ")
        .press("b")
        .expect("population 3 ");
    viewer.press("s old.rle Enter").expect("old.rle exists");
    assert_eq!(viewer.saved("old.rle").population(), 1);
    viewer.press("Enter").expect("saved old.rle");
    let cells = viewer.saved("old.rle").to_pattern().unwrap();
    assert_eq!(cells, Pattern::from([(0, 0), (2, 0), (1, 2)]));
    viewer.press("s no/new.rle Enter").expect("no/new.rle: ");
}

#[test]
#[ignore = "needs tmux"]
fn it_answers_during_a_step_that_would_never_end() {
    let viewer = Session::start("gosper-gun --engine tiles", &[]);
    viewer
        .press(&["]"; 50].join(" "))
        .press("N")
        .expect("stepping");
    viewer.press("- -").expect("zoom 1:2").expect("stepping");
    viewer.press("Space").expect("paused");
    viewer.until("progress", |screen| !screen.contains("generation 0 "));
    viewer
        .press("N")
        .expect("stepping")
        .press("q")
        .expect_exit(0);
}

#[test]
#[ignore = "needs tmux"]
fn it_restores_the_terminal_after_ctrl_c_and_signals() {
    Session::start("acorn", &[])
        .press("Space C-c")
        .expect_exit(130);
    for (name, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let viewer = Session::start("acorn", &[]);
        assert!(signal(name, &viewer.pid()));
        viewer.expect_exit(status);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_name_sends_no_command_to_the_terminal() {
    let file = "#N A\x1b]2;taken\x07\x1b[2JB\nx = 1, y = 1\no!";
    let viewer = Session::start("named.rle", &[("named.rle", file)]);
    viewer.expect("generation 0").expect("2;taken");
    assert_ne!(
        viewer.tmux(&["display-message", "-p", "#{pane_title}"]),
        "taken\n"
    );
}

#[test]
#[ignore = "needs tmux"]
fn it_starts_empty_and_goes_to_a_generation() {
    let viewer = Session::start("", &[]);
    viewer.expect("generation 0   population 0 ");
    viewer.press("t L t L t").expect("population 3 ");
    viewer.press("g 1 e 6").expect("go to: 1e6");
    viewer
        .press("Enter")
        .expect("generation 1,000,000   population 3 ");
    viewer
        .press("g 7 Enter")
        .expect("generation 7   population 3 ");
    viewer.press("g x Enter").until("error", |screen| {
        !screen.contains("? help") && !screen.contains("go to")
    });
    viewer.press("q").expect_exit(0);
}
