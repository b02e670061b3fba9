//! Runs other programs, and times them out.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;

/// No program may take longer over loading, or over what follows its stepping.
const PATIENCE: Duration = Duration::from_secs(120);

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let done = command
        .output()
        .map_err(|error| format!("cannot run {name}: {error}"))?;
    if !done.status.success() {
        let complaint = String::from_utf8_lossy(&done.stderr);
        return Err(format!("{command:?} failed: {complaint}").into());
    }
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}

/// A limit on the time between two lines of a program's output.
pub struct Limit {
    pub seconds: f64,
    /// Stepping starts at the first line that holds this, or with the program if there is none.
    pub after: Option<&'static str>,
    /// Stepping is over at the next line that holds this.
    pub until: &'static str,
}

pub struct Finished {
    pub lines: Vec<String>,
    pub wall_seconds: f64,
    pub peak_mib: f64,
}

/// Runs a program under GNU time. Gives `None` if it passed the limit and was killed.
pub fn watch(command: &Command, limit: Limit) -> Result<Option<Finished>> {
    let start = Instant::now();
    // The shell tells its process id and then becomes the program, so that can be killed alone.
    let mut child = Command::new("time")
        .args(["-f", "\n%M", "sh", "-c", "echo $$; exec \"$@\"", "sh"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot run GNU time: {error}"))?;
    let stdout = child.stdout.take().ok_or("no standard output")?;
    let mut stderr = child.stderr.take().ok_or("no standard error")?;
    let (sender, printed) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(stdout).lines().map_while(|line| line.ok());
        lines.try_for_each(|line| sender.send(line))
    });
    let complaints = thread::spawn(move || {
        let mut text = String::new();
        stderr.read_to_string(&mut text).map(|_| text)
    });

    let id: u32 = printed.recv()?.parse()?;
    let lines = collect(&printed, limit);
    if lines.is_none() {
        // This fails if the program has just ended by itself, which is as good.
        let _ = output(Command::new("sh").args(["-c", &format!("kill -KILL {id}")]));
    }
    let status = child.wait()?;
    let wall_seconds = start.elapsed().as_secs_f64();
    let complaints = complaints.join().map_err(|_| "lost standard error")??;
    let Some(lines) = lines else {
        return Ok(None);
    };
    if !status.success() {
        return Err(format!("{command:?} failed: {} {complaints}", lines.join(" ")).into());
    }
    let peak_kib: f64 = complaints.lines().last().unwrap_or_default().parse()?;
    Ok(Some(Finished {
        lines,
        wall_seconds,
        peak_mib: peak_kib / 1024.0,
    }))
}

/// All the lines, unless they come too late.
fn collect(printed: &mpsc::Receiver<String>, mut limit: Limit) -> Option<Vec<String>> {
    let allowed = Duration::from_secs_f64(limit.seconds);
    let mut deadline = Instant::now() + limit.after.map_or(allowed, |_| PATIENCE);
    let mut lines = Vec::new();
    loop {
        let line = match printed.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return Some(lines),
            Err(RecvTimeoutError::Timeout) => return None,
        };
        if limit.after.take_if(|mark| line.contains(*mark)).is_some() {
            deadline = Instant::now() + allowed;
        } else if limit.after.is_none() && line.contains(limit.until) {
            deadline = Instant::now() + PATIENCE;
        }
        lines.push(line);
    }
}
