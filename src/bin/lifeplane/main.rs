//! The `lifeplane` command: a thin shell around the library.

mod census;
mod completions;
mod convert;
mod find;
mod identify;
mod plot;
mod render;
mod run;
mod settle;
mod shared;
mod view;

use std::error::Error;
use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use lifeplane::ErrorKind;

/// What a subcommand returns. `main` picks the exit status from the error.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Conway's Game of Life on a plane without borders
#[derive(Parser)]
#[command(version, after_help = after_help())]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Convert(convert::Args),
    Identify(identify::Args),
    Settle(settle::Args),
    Find(find::Args),
    Census(census::Args),
    Render(render::Args),
    Plot(plot::Args),
    View(view::Args),
    Completions(completions::Args),
}

fn after_help() -> String {
    let names: Vec<_> = lifeplane::patterns::names().collect();
    format!(
        "\
Examples:
  lifeplane run gosper-gun -g 2^40
  lifeplane convert pattern.rle pattern.mc.gz
  lifeplane identify 'bo$2bo$3o!'
  lifeplane render pulsar -o pulsar.gif
  lifeplane view acorn

Built-in patterns: {}

Exit status: 0 done, 1 bad input or a limit reached, 2 bad usage, 130 interrupted",
        names.join(", ")
    )
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Convert(args) => convert::execute(args),
        Command::Identify(args) => identify::execute(args),
        Command::Settle(args) => settle::execute(args),
        Command::Find(args) => find::execute(args),
        Command::Census(args) => census::execute(args),
        Command::Render(args) => render::execute(args),
        Command::Plot(args) => plot::execute(args),
        Command::View(args) => view::execute(args),
        Command::Completions(args) => completions::execute(args),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit()
    } else if is_interruption(&*error) {
        ExitCode::from(shared::progress::INTERRUPTED)
    } else if io_kind(&*error) == Some(io::ErrorKind::BrokenPipe) {
        // The reader, such as `head`, has all that it wants.
        ExitCode::SUCCESS
    } else {
        let is_budget = library_kind(&*error) == Some(ErrorKind::OutOfMemory);
        let advice = if is_budget { " (--memory sets it)" } else { "" };
        shared::output::note(format_args!("error: {error}{advice}"));
        ExitCode::FAILURE
    }
}

fn is_interruption(error: &(dyn Error + 'static)) -> bool {
    library_kind(error) == Some(ErrorKind::Cancelled)
        || io_kind(error) == Some(io::ErrorKind::Interrupted)
}

fn library_kind(error: &(dyn Error + 'static)) -> Option<ErrorKind> {
    error.downcast_ref().map(lifeplane::Error::kind)
}

fn io_kind(error: &(dyn Error + 'static)) -> Option<io::ErrorKind> {
    let within = error.downcast_ref().and_then(lifeplane::Error::io_error);
    within.or(error.downcast_ref()).map(io::Error::kind)
}
