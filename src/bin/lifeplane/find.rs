//! `lifeplane find`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use lifeplane::Symmetry;
use lifeplane::analysis::{Finder, Limits, Match, heading};

use crate::shared::destination::{Destination, FormatOption};
use crate::shared::failure::{self, Outcome};
use crate::shared::input::{self, Input};
use crate::shared::limits::count;
use crate::shared::output;

/// Find a sub-pattern with its dead border in any orientation, and replace it if asked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane find ash.rle block
  lifeplane find ash.rle glider --any-phase --json
  lifeplane find ash.rle block --dead '!'
  lifeplane find huge.mc glider --any-phase --count
  lifeplane find ash.rle glider --any-phase --extract -o gliders.rle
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

    /// Ask for these cells to be dead in place of the border, where they stand relative to the
    /// target. No other cell then matters; `!` is none
    #[arg(long, value_name = "PATTERN")]
    dead: Option<OsString>,

    /// Put this in place of each match, where it stands relative to the target; `!` is nothing
    #[arg(long, value_name = "PATTERN", requires = "output", group = "change")]
    replace: Option<OsString>,

    /// Keep only the cells of the matches
    #[arg(long, requires = "output", group = "change")]
    extract: bool,

    /// Write the pattern after --replace or --extract, or print it with `-`
    #[arg(short, long, value_name = "FILE", requires = "change")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,

    /// Print only the number of matches, which may be more than could be listed
    #[arg(long)]
    count: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Outcome {
    let destination = args
        .format
        .destination(args.output.as_deref(), &args.input)?;
    let mut whole = args.input.load()?;
    let universe = (whole.as_universe()).map_err(|error| format!("find: {error}"))?;
    let other = |name| input::ordinary(args.input.load_other(name)?, "find");
    let mut target = other(&args.target)?;
    target.set_rule(universe.rule().without_grid())?;
    let mut finder = if args.any_phase {
        let limits = Limits::default();
        Finder::any_phase(
            target,
            limits.with_period(args.max_period.unwrap_or(limits.period())),
        )?
    } else {
        Finder::new(target)?
    };
    if let Some(dead) = &args.dead {
        finder = finder.with_dead(&other(dead)?.to_pattern()?)?;
    }
    let is_silent = !args.json && destination.as_ref().is_some_and(Destination::is_stdout);
    let answer = match (is_silent, args.count) {
        (true, _) => None,
        (_, true) => Some((finder.count_in(universe)?, None)),
        _ => {
            let matches = finder.find_in(universe).map_err(advise)?;
            Some((matches.len() as u128, Some(matches)))
        }
    };

    if let Some(destination) = destination {
        match &args.replace {
            Some(replacement) => {
                let replacement = other(replacement)?.to_pattern()?;
                whole.edit(|universe| finder.replace_in(universe, &replacement))?;
            }
            None => {
                whole.edit(|universe| finder.cells_in(universe).map(|cells| *universe = cells))?
            }
        }
        destination.save(&whole)?;
    }
    match answer {
        Some((count, matches)) => Ok(print(count, matches.as_deref(), args.json)?),
        None => Ok(()),
    }
}

fn advise(error: lifeplane::Error) -> String {
    format!("{}; --count needs no list", failure::describe(&error))
}

fn print(count: u128, matches: Option<&[Match]>, is_json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if is_json {
        let matches = matches.map(List);
        serde_json::to_writer(&mut out, &Answer { count, matches })?;
        writeln!(out)?;
        return out.flush();
    }
    writeln!(out, "matches  {count}")?;
    for found in matches.unwrap_or_default() {
        write!(
            out,
            "{}, phase {}, {:?}",
            found.bounds, found.phase, found.symmetry
        )?;
        if let Some((displacement, lane)) = found.displacement.zip(found.lane) {
            write!(out, ", heading {}, lane {lane}", heading(displacement))?;
        }
        match found.timing {
            Some(timing) => writeln!(out, ", timing {timing}")?,
            None => writeln!(out)?,
        }
    }
    out.flush()
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    count: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<List<'a>>,
}

/// Makes each match's JSON as it is written, since all of it together may pass `--memory`.
struct List<'a>(&'a [Match]);

impl serde::Serialize for List<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|found| Found {
            bounds: output::corners(found.bounds),
            phase: found.phase,
            symmetry: found.symmetry,
            displacement: found.displacement,
            heading: found.displacement.map(heading),
            lane: found.lane.map(|lane| lane.to_string()),
            timing: found.timing.map(|timing| timing.to_string()),
        }))
    }
}

#[derive(serde::Serialize)]
struct Found {
    bounds: [String; 4],
    phase: u64,
    symmetry: Symmetry,
    #[serde(skip_serializing_if = "Option::is_none")]
    displacement: Option<(i64, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timing: Option<String>,
}
