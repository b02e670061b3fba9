//! The `lifeplane` command: a thin shell around the library.

mod census;
mod completions;
mod convert;
mod edit;
mod find;
mod identify;
mod plot;
mod render;
mod run;
mod settle;
mod shared;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use shared::{failure, output, signals};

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
    Edit(edit::Args),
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
  lifeplane edit gun.mc --transform flip-y --shift -4,11 --or eater -o both.mc
  lifeplane identify 'bo$2bo$3o!'
  lifeplane render pulsar -o pulsar.gif
  lifeplane view acorn

Built-in patterns: {}

Exit status: 0 done, 1 bad input or a limit reached, 2 bad usage, 128 + n after signal n",
        names.join(", ")
    )
}

fn main() -> ExitCode {
    signals::catch_usual();
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Convert(args) => convert::execute(args),
        Command::Edit(args) => edit::execute(args),
        Command::Identify(args) => identify::execute(args),
        Command::Settle(args) => settle::execute(args),
        Command::Find(args) => find::execute(args),
        Command::Census(args) => census::execute(args),
        Command::Render(args) => render::execute(args),
        Command::Plot(args) => plot::execute(args),
        Command::View(args) => view::execute(args),
        Command::Completions(args) => completions::execute(args, Cli::command()),
    };
    let status = match outcome {
        Ok(()) => 0,
        // The reader, such as `head`, has all that it wants.
        Err(error) if failure::is_closed_stdout(&*error) => 0,
        Err(error) => {
            if let Some(usage) = error.downcast_ref::<clap::Error>() {
                usage.exit()
            }
            output::note(format_args!("error: {}", failure::describe(&*error)));
            1
        }
    };
    ExitCode::from(signals::status().unwrap_or(status))
}
