//! Long work: a progress bar on a terminal after the first second, and Ctrl-C.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use lifeplane::Universe;
use signal_hook::consts::SIGINT;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// The length of the bar, since a count of generations outgrows the `u64` that it takes.
const STEPS: u64 = 10_000;

/// Set by Ctrl-C. From its first use on, Ctrl-C no longer ends the program by itself.
static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    // If this fails, Ctrl-C just keeps its usual effect.
    let _ = signal_hook::flag::register(SIGINT, Arc::clone(&flag));
    flag
});

/// Whether Ctrl-C has been pressed since the first [`Meter`] was made.
pub fn is_interrupted() -> bool {
    static SECOND_PRESS: Once = Once::new();
    let is_set = INTERRUPT.load(Ordering::Relaxed);
    if is_set {
        // A later press ends the program at once. Some tools send the first signal twice.
        SECOND_PRESS.call_once(|| {
            let _ = thread::Builder::new().spawn(|| {
                thread::sleep(Duration::from_secs(1));
                let flag = Arc::clone(&INTERRUPT);
                signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), flag)
            });
        });
    }
    is_set
}

/// Follows a piece of work. The bar is cleared when it is dropped.
pub struct Meter {
    total: u128,
    unit: &'static str,
    /// When to draw next, or `None` if standard error is no terminal.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Meter {
    /// For `total` of something such as `generations`. It starts to catch Ctrl-C.
    pub fn new(total: u128, unit: &'static str) -> Self {
        LazyLock::force(&INTERRUPT);
        let due = io::stderr()
            .is_terminal()
            .then(|| Instant::now() + Duration::from_secs(1));
        Self {
            total,
            unit,
            due,
            bar: None,
        }
    }

    /// Shows how much is done, and breaks after Ctrl-C. The library then fails with
    /// `ErrorKind::Cancelled`, which `main` turns into the exit status 130.
    pub fn update(&mut self, done: u128) -> ControlFlow<()> {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + Duration::from_millis(100));
            let bar = self.bar.get_or_insert_with(|| {
                // A bar as wide as the terminal would wrap when `^C` is echoed, and stay behind.
                let style = ProgressStyle::with_template("{bar:20} {percent:>3}% {msg}");
                ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
            });
            bar.set_message(format!("{done} of {} {}", self.total, self.unit));
            bar.set_position((done as f64 / self.total as f64 * STEPS as f64) as u64);
        }
        if is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Prints something without tearing the bar.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(print),
            _ => print(),
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Advances with a progress bar, until done or Ctrl-C.
pub fn advance(universe: &mut Universe, generations: u128) -> lifeplane::Result<()> {
    let mut meter = Meter::new(generations, "generations");
    universe.advance_with(generations, |progress| meter.update(progress.done))
}

/// The failure that stands for Ctrl-C, where the library has not reported it.
pub fn interruption() -> Box<dyn std::error::Error> {
    io::Error::from(io::ErrorKind::Interrupted).into()
}
