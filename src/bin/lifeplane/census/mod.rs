//! `lifeplane census`.

mod saved;
mod table;

use std::error::Error;
use std::io;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::time::Duration;

use lifeplane::analysis::Census;
use lifeplane::format::Format;
use lifeplane::{ErrorKind, Universe};

use crate::shared::destination::writable;
use crate::shared::failure::{self, Outcome};
use crate::shared::input;
use crate::shared::limits::{LimitOptions, count};
use crate::shared::numbers;
use crate::shared::output::{self, quoted};
use crate::shared::partial::Partial;
use crate::shared::progress::Bar;
use crate::shared::signals::{self, Deferral};

/// Count the objects that random soups leave
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane census --seed demo --soups 2000
  lifeplane census --seed demo --soups 2000 --symmetry D8_1
  lifeplane census --seed demo --first 1e6 --soups 1e6 -o part-2.json --checkpoint 600
  lifeplane census --merge part-1.json part-2.json
  lifeplane census --seed demo --show 17 | lifeplane settle -

Ctrl-C, SIGTERM and SIGHUP stop the search and give the result for the soups done so far. With
--checkpoint, the same command carries on from where it was stopped or killed.")]
pub struct Args {
    /// Soup number i comes from the SHA-256 of this text followed by i
    #[arg(long, value_name = "PREFIX", required_unless_present = "merge")]
    seed: Option<String>,

    /// How many soups to search
    #[arg(long, value_name = "N", value_parser = count, required_unless_present_any = ["merge", "show"])]
    soups: Option<u64>,

    /// The number of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = count)]
    first: u64,

    /// The most threads to use, or 0 for one on each core
    #[arg(long, value_name = "N", default_value = "0")]
    threads: usize,

    /// The rule
    #[arg(long, value_name = "R", default_value = "B3/S23")]
    rule: String,

    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4,
    /// D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: String,

    #[command(flatten)]
    limits: LimitOptions,

    /// Search nothing, but add up results saved by -o or --json; `-` is standard input
    #[arg(long, value_name = "FILE", num_args = 1..,
          conflicts_with_all = ["seed", "soups", "first", "rule", "symmetry", "LimitOptions"])]
    merge: Vec<PathBuf>,

    /// Search nothing, but print soup number I as RLE
    #[arg(long, value_name = "I", value_parser = count,
          conflicts_with_all = ["soups", "first", "merge", "json", "output"])]
    show: Option<u64>,

    /// Also write the result as JSON, which --merge reads, or only print that with `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Save the search to FILE.partial.json this often, and carry on from that if it is there
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, requires = "output",
          conflicts_with = "merge")]
    checkpoint: Option<Duration>,

    /// Print one JSON object, which --merge reads
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Outcome {
    let file = args.output.as_deref().map(writable).transpose()?.flatten();
    let is_json = args.json || (args.output.is_some() && file.is_none());
    let print = |census: &Census| match is_json {
        true => Ok(output::json(census)?),
        false => table::print(census),
    };
    let Some(seed) = args.seed else {
        let census = saved::merge(&args.merge)?;
        let deferral = Deferral::new();
        file.map_or(Ok(()), |file| saved::save(&census, file))?;
        drop(deferral);
        return print(&census);
    };
    let limits = args.limits.or(Census::DEFAULT_LIMITS);
    let mut census = Census::with_rule(seed, input::rule(&args.rule)?, limits)?;
    census.set_symmetry(&args.symmetry)?;
    if let Some(number) = args.show {
        let mut soup = Universe::from(census.soup(number));
        soup.set_rule(*census.rule())?;
        soup.write(io::stdout().lock(), Format::Rle)?;
        return Ok(());
    }
    let end = (args.first.checked_add(args.soups.unwrap_or_default()))
        .ok_or("--first and --soups must add up to less than 2^64")?;
    let soups = args.first..end;
    census.set_threads(args.threads);
    let mut partial = Partial::beside(file, "json", args.checkpoint)?;
    if let Some(partial) = partial.as_ref().filter(|file| file.has_checkpoints()) {
        resume(&mut census, &soups, partial.path())?;
    }

    signals::defer_to_the_end();
    search(&mut census, &soups, &mut partial)?;
    let saved = match file.map_or(Ok(()), |file| saved::save(&census, file)) {
        Ok(()) if census.soups() < soups.end - soups.start => Ok(()),
        Ok(()) => {
            partial.into_iter().for_each(Partial::finish);
            Ok(())
        }
        Err(error) => Err(rescue(&census, partial.as_ref(), error.into())),
    };
    let printed = print(&census);
    saved.and(printed)
}

/// Adds the checkpoint of an earlier run of the same command, if there is one.
fn resume(census: &mut Census, soups: &Range<u64>, path: &Path) -> Outcome {
    if !path.exists() {
        return Ok(());
    }
    let earlier = saved::merge(&[path])?;
    let fitted = match earlier.searched() {
        [] => Ok(()),
        [done] if done.start == soups.start && done.end <= soups.end => {
            census.merge(&earlier).map_err(|error| error.to_string())
        }
        _ => Err("it holds other soups".to_owned()),
    };
    let path = quoted(path);
    fitted
        .map_err(|why| format!("{path} is from another search ({why}): remove it to start anew"))?;
    let done = census.soups();
    output::note(format_args!("carrying on after the {done} soups in {path}"));
    Ok(())
}

/// Searches the soups that the census lacks, which are the last ones, until done or signalled.
fn search(census: &mut Census, soups: &Range<u64>, partial: &mut Option<Partial>) -> Outcome {
    let mut bar = Bar::new((soups.end - soups.start).into(), "soups");
    loop {
        let done = census.soups();
        let outcome = census.search_with(soups.start + done..soups.end, |progress| {
            bar.update((done + progress.done).into())?;
            // A search drops the soups in hand, so one that is longer than the interval must be let finish.
            match progress.done > 0 && partial.as_ref().is_some_and(Partial::is_due) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        match outcome {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Cancelled => {}
            Err(error) => return Err(rescue(census, partial.as_ref(), error.into())),
        }
        if let Some(partial) = partial.as_mut().filter(|file| file.has_checkpoints()) {
            partial.checkpoint(|path| saved::save(census, path));
        }
        if signals::status().is_some() {
            return Ok(());
        }
    }
}

/// Keeps the soups that are done, and adds to the error where they are.
fn rescue(census: &Census, partial: Option<&Partial>, error: Box<dyn Error>) -> Box<dyn Error> {
    let Some(partial) = partial.filter(|_| census.soups() > 0) else {
        return error;
    };
    let (cause, soups) = (failure::describe(&*error), census.soups());
    match partial.rescue(|path| saved::save(census, path)) {
        Ok(path) => format!(
            "{cause}\nThe result for {soups} soups is kept in {}, which --merge reads",
            quoted(&path)
        ),
        Err(second) => format!("{cause}\nNor could the result be kept: {second}"),
    }
    .into()
}
