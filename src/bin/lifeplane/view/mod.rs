//! `lifeplane view`.

mod app;
mod camera;
mod field;
mod history;
mod player;
mod saver;
mod screen;
mod terminal;
mod worker;

use std::ffi::c_int;
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use signal_hook::consts::{SIGINT, TERM_SIGNALS};

use crate::Outcome;
use crate::render::Subject;
use crate::shared::progress;
use app::{App, Notice};
use field::Palette;
use player::Player;
use terminal::Terminal;
use worker::{Stepped, Worker};

/// How often signals, saves and the progress of a step are looked at.
const TICK: Duration = Duration::from_millis(100);

/// Watch and edit a pattern in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane view gosper-gun
  lifeplane view breeder.rle -g 1e6

Space plays, [ and ] change the speed, ? lists every key, and q quits.")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
}

/// What wakes the screen's thread.
enum Message {
    Input(io::Result<Event>),
    Stepped(Stepped),
}

enum Exit {
    Quit,
    Signal(c_int),
}

pub fn execute(args: Args) -> Outcome {
    terminal::check()?;
    let universe = args.subject.load()?;

    let signal = catch_signals()?;
    let (sender, messages) = mpsc::channel();
    let player = Player::new(universe, Worker::spawn(sender.clone()));
    let mut terminal = Terminal::open(sender)?;
    let mut app = App::new(player, screen::dots(terminal.area()));
    let exit = run(&mut app, &mut terminal, &messages, &signal);
    drop(terminal);

    if let Some(Notice::Error(failure)) = app.saver.finish() {
        return Err(failure.into());
    }
    match exit? {
        Exit::Quit => Ok(()),
        Exit::Signal(SIGINT) => Err(progress::interruption()),
        Exit::Signal(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
    }
}

/// A number that is 0 until a signal asks the program to end, and then that signal.
fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    let caught = Arc::default();
    let mut signals = TERM_SIGNALS.to_vec();
    #[cfg(unix)]
    signals.push(signal_hook::consts::SIGHUP);
    for signal in signals {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    Ok(caught)
}

fn run(
    app: &mut App,
    terminal: &mut Terminal,
    messages: &Receiver<Message>,
    signal: &AtomicUsize,
) -> io::Result<Exit> {
    let palette = Palette::detect();
    let mut is_stale = true;
    loop {
        if let signal @ 1.. = signal.load(Ordering::Relaxed) {
            return Ok(Exit::Signal(signal as c_int));
        }
        terminal.check()?;
        if let Some(notice) = app.saver.poll() {
            (app.notice, is_stale) = (Some(notice), true);
        }
        let is_stepping = app.player.job().is_some();
        app.player.start_step_if_due();
        if std::mem::take(&mut is_stale) || is_stepping {
            terminal.draw(|frame| screen::draw(frame, app, palette))?;
        }
        let first = messages.recv_timeout(app.player.wait().unwrap_or(TICK).min(TICK));
        for message in first.into_iter().chain(messages.try_iter()) {
            is_stale = true;
            match message {
                Message::Stepped(stepped) => app.on_stepped(stepped),
                Message::Input(event) => {
                    if let ControlFlow::Break(exit) = handle(app, event?) {
                        return Ok(exit);
                    }
                }
            }
        }
    }
}

fn handle(app: &mut App, event: Event) -> ControlFlow<Exit> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => {}
        Event::Key(key)
            if (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL) =>
        {
            return ControlFlow::Break(Exit::Signal(SIGINT));
        }
        Event::Key(key) => return app.on_key(key).map_break(|()| Exit::Quit),
        Event::Mouse(mouse) => {
            if let Some(row) = mouse.row.checked_sub(screen::LINES_ABOVE) {
                app.on_mouse(mouse, row);
            }
        }
        _ => {}
    }
    ControlFlow::Continue(())
}
