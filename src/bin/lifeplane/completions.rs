//! `lifeplane completions`.

use std::io::{self, Write};

use clap_complete::Shell;

/// Print a script that completes this command in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(lifeplane completions bash)
  lifeplane completions fish > ~/.config/fish/completions/lifeplane.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn execute(args: Args, mut program: clap::Command) -> crate::shared::failure::Outcome {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "lifeplane", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
