//! The `lifeplane` command: what all subcommands share, and `run` and `convert`.
#![cfg(feature = "cli")]

mod arrays;
mod big;
#[cfg(target_os = "linux")]
mod blocked;
#[cfg(unix)]
mod checkpoints;
mod convert;
mod edit;
#[cfg(unix)]
mod envelopes;
mod input;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod rescue;
mod run;
#[cfg(unix)]
mod stopping;
mod usage;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifeplane");

/// Under `nohup` or `&` the tests inherit ignored signals, which the program would rightly ignore too.
fn with_usual_signals(program: &str) -> Command {
    let mut command = Command::new(program);
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            for signal in [libc::SIGINT, libc::SIGHUP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
    command
}

fn command(args: &[&str]) -> Command {
    let mut command = with_usual_signals(PROGRAM);
    command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

#[derive(Debug)]
struct Finished {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Finished {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""));
        self.stdout
    }

    /// The last line of `--json`.
    #[track_caller]
    fn state(&self) -> Value {
        serde_json::from_str(self.stdout.lines().last().expect(&self.stderr)).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert!(
            self.status == Some(status) && self.stdout.is_empty() && self.stderr.contains(message),
            "{self:?}"
        );
    }
}

fn lifeplane(args: &[&str]) -> Finished {
    with_stdin(args, b"")
}

fn with_stdin(args: &[&str], input: &[u8]) -> Finished {
    let mut child = command(args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap().into()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// The names in it, sorted.
    fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let name = |entry: std::fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = entries.map(|entry| name(entry.unwrap())).collect();
        names.sort();
        names
    }

    /// The program with these words, to be run here after some commands of the shell.
    #[cfg(unix)]
    fn command(&self, setup: &str, words: &str) -> Command {
        let mut shell = with_usual_signals("sh");
        let script = format!("{setup}\nexec \"$0\" {words}");
        shell.args(["-c", &script, PROGRAM]).current_dir(&self.0);
        shell.env("TMPDIR", self.0.path());
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        shell
    }

    #[cfg(unix)]
    fn run(&self, words: &str) -> Finished {
        self.command("", words).output().unwrap().into()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }
}

#[cfg(unix)]
fn send(signal: &str, child: &std::process::Child) {
    let script = format!("kill -s {signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

#[cfg(unix)]
#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let is_met = (0..30_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        condition()
    });
    assert!(is_met, "waited for a minute");
}
