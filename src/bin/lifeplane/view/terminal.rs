//! Taking over the terminal, and giving it back.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole terminal, in raw mode. Dropping it, or a panic on any thread, restores the terminal.
pub struct Terminal(std::mem::ManuallyDrop<DefaultTerminal>);

pub fn check() -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => Ok(()),
        false => Err(io::Error::other(
            "the viewer needs a terminal: `lifeplane render` writes text or a picture",
        )),
    }
}

impl Terminal {
    /// Takes the terminal, and sends on what the user does for as long as `send` says so.
    pub fn open(
        send: impl Fn(io::Result<event::Event>) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        let print_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            print_panic(info);
        }));
        // Ratatui's own drop panics when it cannot report that the terminal has hung up.
        let terminal = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let screen = Self(std::mem::ManuallyDrop::new(terminal));
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Reading never returns once the terminal has hung up, so it has a thread to itself.
        thread::spawn(move || while send(event::read()) {});
        Ok(screen)
    }

    pub fn area(&mut self) -> ratatui::layout::Rect {
        self.0.get_frame().area()
    }

    /// Fails once the terminal has hung up, or a panic has given it back.
    pub fn check(&self) -> io::Result<()> {
        match TAKEN.load(Ordering::SeqCst) {
            true => check(),
            false => Err(io::Error::other("the viewer has stopped after a panic")),
        }
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut ratatui::Frame<'_>)) -> io::Result<()> {
        self.0.draw(paint).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // There is nobody to tell if the terminal has gone.
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
