//! What a subcommand's error means.

use std::error::Error;
use std::io;

use clap::error::ErrorKind::ArgumentConflict;
use lifeplane::ErrorKind;

/// What a subcommand returns. `main` picks the exit status from the error.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Options that do not go together, which ends the program with status 2.
pub fn usage(message: &str) -> Box<dyn Error> {
    clap::Error::raw(ArgumentConflict, format!("{message}\n")).into()
}

/// Whether the reader of standard output went away. The error of any other output has its path.
pub fn is_closed_stdout(error: &(dyn Error + 'static)) -> bool {
    let unnamed = |error: &&lifeplane::Error| error.path().is_none();
    let within = error
        .downcast_ref()
        .filter(unnamed)
        .and_then(lifeplane::Error::io_error);
    within.or(error.downcast_ref()).map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}

/// Whether a larger `--memory` would help. It would not if it was the system that refused.
pub fn is_over_budget(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref().map(lifeplane::Error::kind) == Some(ErrorKind::OutOfMemory)
        && error.to_string().contains("memory budget")
}

/// The message, with the option that it concerns.
pub fn describe(error: &(dyn Error + 'static)) -> String {
    match is_over_budget(error) {
        true => format!("{error} (--memory sets the budget)"),
        false => error.to_string(),
    }
}
