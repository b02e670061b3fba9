//! `lifeplane find`.

use std::ffi::OsString;
use std::path::PathBuf;

use lifeplane::Symmetry;
use lifeplane::analysis::{Finder, Limits};

use crate::identify::count;
use crate::shared::destination::FormatOption;
use crate::shared::failure::Outcome;
use crate::shared::input::Input;
use crate::shared::output;

/// Find a sub-pattern with its dead border in any orientation, and replace it if asked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane find ash.rle block
  lifeplane find ash.rle glider --any-phase --json
  lifeplane find ash.rle beehive --replace block -o blocks.rle
  lifeplane find ash.rle glider --any-phase --replace '!' -o no-gliders.rle")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// What to look for, in any form that INPUT takes. It runs under the rule of INPUT
    target: OsString,

    /// Also find the other phases of an oscillator or a spaceship
    #[arg(long)]
    any_phase: bool,

    /// Look for no longer period of the target, up to 2^20 [default: 4096]
    #[arg(long, value_name = "N", value_parser = count, requires = "any_phase")]
    max_period: Option<u64>,

    /// Put this in place of each match, where it stands relative to the target; `!` is nothing
    #[arg(long, value_name = "PATTERN", requires = "output")]
    replace: Option<OsString>,

    /// Write the pattern after --replace, or print it with `-`
    #[arg(short, long, value_name = "FILE", requires = "replace")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Outcome {
    let destination = args.format.destination(args.output.as_deref())?;
    let mut universe = args.input.load()?;
    let mut target = Input::named(args.target).load()?;
    target.set_rule(universe.rule().without_grid())?;
    let finder = if args.any_phase {
        let limits = Limits::default();
        Finder::any_phase(
            target,
            limits.with_period(args.max_period.unwrap_or(limits.period())),
        )?
    } else {
        Finder::new(target)?
    };
    let mut cells = universe.to_pattern()?;
    let matches = finder.find(&cells);

    if let Some((replacement, destination)) = args.replace.zip(destination) {
        finder.replace(&mut cells, &Input::named(replacement).load()?.to_pattern()?)?;
        universe.clear();
        universe.paste(&cells)?;
        destination.save(&universe)?;
        if destination.is_stdout() && !args.json {
            return Ok(());
        }
    }
    if args.json {
        let matches = matches.iter().map(|found| Found {
            bounds: output::corners(found.bounds),
            phase: found.phase,
            symmetry: found.symmetry,
        });
        return Ok(output::json(&Answer {
            count: matches.len(),
            matches: matches.collect(),
        })?);
    }
    output::line(format_args!("matches  {}", matches.len()))?;
    for found in matches {
        output::line(format_args!(
            "{}, phase {}, {:?}",
            found.bounds, found.phase, found.symmetry
        ))?;
    }
    Ok(())
}

#[derive(serde::Serialize)]
struct Answer {
    count: usize,
    matches: Vec<Found>,
}

#[derive(serde::Serialize)]
struct Found {
    bounds: [String; 4],
    phase: u64,
    symmetry: Symmetry,
}
