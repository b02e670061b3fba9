//! `lifeplane view`.

mod app;
mod camera;
mod field;
mod history;
mod notice;
mod player;
mod prompt;
mod saver;
mod screen;
mod terminal;
mod worker;

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::render::Subject;
use crate::shared::failure::Outcome;
use crate::shared::input;
use crate::shared::signals;
use app::App;
use field::Palette;
use notice::Notice;
use player::Player;
use terminal::Terminal;
use worker::{Stepped, Worker};

/// How often signals, saves and the progress of a step are looked at.
const TICK: Duration = Duration::from_millis(100);

/// Watch and edit a pattern in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane view
  lifeplane view gosper-gun
  lifeplane view breeder.rle -g 1e6

Without INPUT the plane starts empty. Space plays, [ and ] change the speed,
? lists every key, and q quits.")]
#[command(mut_arg("input", |input| input.required(false).default_value("!").hide_default_value(true)))]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
}

/// What wakes the screen's thread.
enum Message {
    Input(io::Result<Event>),
    Stepped(Stepped),
}

pub fn execute(args: Args) -> Outcome {
    terminal::check()?;
    let universe = input::ordinary(args.subject.load()?, "view")?;

    signals::defer_to_the_end();
    #[cfg(unix)]
    signals::catch(signal_hook::consts::SIGQUIT);
    let (sender, messages) = mpsc::channel();
    let replies = sender.clone();
    let worker = Worker::spawn(move |stepped| replies.send(Message::Stepped(stepped)).is_ok());
    let player = Player::new(universe, worker);
    let mut terminal = Terminal::open(move |event| sender.send(Message::Input(event)).is_ok())?;
    let mut app = App::new(player, screen::dots(terminal.area()));
    let outcome = run(&mut app, &mut terminal, &messages);
    drop(terminal);

    if let Some(Notice::Error(failure)) = app.saver.finish() {
        return Err(failure.into());
    }
    Ok(outcome?)
}

/// Returns when the user quits or a signal comes.
fn run(app: &mut App, terminal: &mut Terminal, messages: &Receiver<Message>) -> io::Result<()> {
    let palette = Palette::detect();
    let mut is_stale = true;
    while signals::status().is_none() {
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
                    if handle(app, event?).is_break() {
                        return Ok(());
                    }
                }
            }
        }
    }
    Ok(())
}

fn handle(app: &mut App, event: Event) -> ControlFlow<()> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => {}
        Event::Key(key)
            if (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL) =>
        {
            signals::note_ctrl_c();
            return ControlFlow::Break(());
        }
        Event::Key(key) => return app.on_key(key),
        Event::Mouse(mouse) => {
            if let Some(row) = mouse.row.checked_sub(screen::LINES_ABOVE) {
                app.on_mouse(mouse, row);
            }
        }
        _ => {}
    }
    ControlFlow::Continue(())
}
