//! The `lifeplane` command: a thin shell around the library.

mod census;
mod convert;
mod identify;
mod plot;
mod render;
mod run;
mod settle;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// What a subcommand returns.
type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Conway's Game of Life on a plane without borders.
#[derive(Parser)]
#[command(version)]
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
    Census(census::Args),
    Render(render::Args),
    Plot(plot::Args),
    View(view::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Convert(args) => convert::execute(args),
        Command::Identify(args) => identify::execute(args),
        Command::Settle(args) => settle::execute(args),
        Command::Census(args) => census::execute(args),
        Command::Render(args) => render::execute(args),
        Command::Plot(args) => plot::execute(args),
        Command::View(args) => view::execute(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
