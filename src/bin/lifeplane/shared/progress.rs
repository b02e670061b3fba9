//! Long work: a progress bar on a terminal after the first second, and a stop for signals.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use lifeplane::BigUniverse;
use lifeplane::big::BigUint;

use super::signals::{self, Deferral};

/// The length of the bar, since a count of generations outgrows the `u64` that it takes.
const STEPS: u64 = 10_000;

/// Breaks once a signal has come. As an observer, that makes the library fail with `Cancelled`.
pub fn until_signalled() -> ControlFlow<()> {
    match signals::status() {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    }
}

/// Follows a piece of work. The bar is cleared when it is dropped.
pub struct Bar {
    total: BigUint,
    unit: &'static str,
    /// When to draw next, or `None` if standard error is no terminal.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
    /// A signal must wait until the bar is cleared.
    _deferral: Deferral,
}

impl Bar {
    /// For `total` of something such as `generations`.
    pub fn new(total: u128, unit: &'static str) -> Self {
        Self::big(total.into(), unit)
    }

    pub fn big(total: BigUint, unit: &'static str) -> Self {
        let due = io::stderr()
            .is_terminal()
            .then(|| Instant::now() + Duration::from_secs(1));
        Self {
            total,
            unit,
            due,
            bar: None,
            _deferral: Deferral::new(),
        }
    }

    /// As [`update`](Self::update), for work that learns its length as it goes.
    pub fn follow(&mut self, progress: lifeplane::Progress) -> ControlFlow<()> {
        self.total = progress.total.into();
        self.update(progress.done)
    }

    /// Shows how much is done, and breaks after a signal.
    pub fn update(&mut self, done: u128) -> ControlFlow<()> {
        self.update_big(&done.into())
    }

    pub fn update_big(&mut self, done: &BigUint) -> ControlFlow<()> {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + Duration::from_millis(100));
            let bar = self.bar.get_or_insert_with(|| {
                // A bar as wide as the terminal would wrap when `^C` is echoed, and stay behind.
                let style = ProgressStyle::with_template("{bar:20} {percent:>3}% {msg}");
                ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
            });
            bar.set_message(match done.bits() {
                0 => "working".to_owned(),
                _ => format!("{} of {} {}", short(done), short(&self.total), self.unit),
            });
            let position = done * STEPS / self.total.clone().max(1_u8.into());
            bar.set_position(position.try_into().unwrap_or(STEPS));
        }
        until_signalled()
    }

    /// Prints something without tearing the bar.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(print),
            _ => print(),
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// A number that is too long for the line is rounded down, as in `1.26e30`.
fn short(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=20 => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}

/// Advances with a progress bar, until done or signalled.
pub fn advance(universe: &mut BigUniverse, generations: &BigUint) -> lifeplane::Result<()> {
    let mut bar = Bar::big(generations.clone(), "generations");
    universe.advance_with(generations.clone(), |done| bar.update_big(done))
}
