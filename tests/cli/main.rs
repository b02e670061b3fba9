//! The `lifeplane` command: what all subcommands share, and `run` and `convert`.
#![cfg(feature = "cli")]

mod convert;
mod input;
mod run;
#[cfg(unix)]
mod stopping;
mod usage;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifeplane");

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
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
}
