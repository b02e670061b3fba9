//! `lifeplane census`.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use lifeplane::analysis::{Census, Soups};
use lifeplane::format::Format;
use lifeplane::{ErrorKind, Universe};

use crate::Outcome;
use crate::identify::{LimitOptions, count};
use crate::settle::label;
use crate::shared::output::{self, printable};
use crate::shared::progress::Meter;

/// Room for millions of kinds of object.
const MAX_SAVED_BYTES: u64 = 1 << 30;

/// Count the objects that random 16×16 soups leave
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane census --seed demo --soups 2000
  lifeplane census --seed demo --first 1e6 --soups 1e6 --json > part-2.json
  lifeplane census --merge part-1.json part-2.json
  lifeplane census --seed demo --show 17 | lifeplane settle -

Ctrl-C stops the search and prints the result for the soups done so far.")]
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

    #[command(flatten)]
    limits: LimitOptions,

    /// Search nothing, but add up results saved by --json; `-` is standard input
    #[arg(long, value_name = "FILE", num_args = 1..,
          conflicts_with_all = ["seed", "soups", "first", "rule", "LimitOptions"])]
    merge: Vec<PathBuf>,

    /// Search nothing, but print soup number I as RLE
    #[arg(long, value_name = "I", value_parser = count,
          conflicts_with_all = ["soups", "first", "merge", "json"])]
    show: Option<u64>,

    /// Print one JSON object, which --merge reads
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Outcome {
    let Some(seed) = args.seed else {
        return print(&merge(&args.merge)?, args.json);
    };
    let limits = args.limits.or(Census::DEFAULT_LIMITS);
    let mut census = Census::with_rule(seed, args.rule.parse()?, limits)?;
    if let Some(number) = args.show {
        let mut soup = Universe::from(census.soup(number));
        soup.set_rule(*census.rule())?;
        soup.write(io::stdout().lock(), Format::Rle)?;
        return Ok(());
    }
    let soups = args.soups.unwrap_or_default();
    let end = args
        .first
        .checked_add(soups)
        .ok_or("--first and --soups must add up to less than 2^64")?;
    census.set_threads(args.threads);
    let mut meter = Meter::new(soups.into(), "soups");
    let outcome = census.search_with(args.first..end, |progress| {
        meter.update(progress.done.into())
    });
    drop(meter);
    if outcome
        .as_ref()
        .err()
        .is_none_or(|error| error.kind() == ErrorKind::Cancelled)
    {
        print(&census, args.json)?;
    }
    Ok(outcome?)
}

fn merge(paths: &[PathBuf]) -> Outcome<Census> {
    let mut total = None;
    for path in paths {
        merge_file(path, &mut total)
            .map_err(|error| printable(&format!("{}: {error}", path.display())))?;
    }
    Ok(total.ok_or("there is nothing to merge")?)
}

/// A file may hold several results, as when GNU parallel gathers them.
fn merge_file(path: &Path, total: &mut Option<Census>) -> Outcome {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    let mut source = BufReader::new(source.take(MAX_SAVED_BYTES));
    let mut parts = 0;
    let merged: Outcome = serde_json::Deserializer::from_reader(&mut source)
        .into_iter()
        .try_for_each(|part| {
            parts += 1;
            match total {
                Some(total) => total.merge(&part?)?,
                None => *total = Some(part?),
            }
            Ok(())
        });
    match parts {
        _ if source.get_ref().limit() == 0 => {
            Err("it passes the limit of 1 GiB: merge it in pieces".into())
        }
        0 => Err("it holds no census".into()),
        _ => merged,
    }
}

fn print(census: &Census, is_json: bool) -> Outcome {
    if is_json {
        return Ok(output::json(census)?);
    }
    let seed = printable(census.seed());
    let name = |soup: u64| format!("{seed}{soup}");
    let describe = |soups: &Soups| {
        let samples: Vec<_> = soups.samples.iter().copied().map(name).collect();
        format!("{}  {}", soups.count, samples.join(" "))
            .trim_end()
            .to_owned()
    };
    let ranges = census
        .searched()
        .iter()
        .map(|range| format!("  {} to {}", name(range.start), name(range.end - 1)));
    let objects: u128 = census
        .objects()
        .map(|(_, tally)| u128::from(tally.count))
        .sum();
    output::line(format_args!(
        "soups       {}{}\nobjects     {objects}  {:.2} a soup\ngrowing     {}\nunsettled   {}",
        census.soups(),
        ranges.collect::<Vec<_>>().join(","),
        objects as f64 / census.soups().max(1) as f64,
        describe(census.growing()),
        describe(census.unsettled()),
    ))?;

    let last = census.searched().last().map_or(0, |range| range.end);
    let width = name(last).chars().count().clamp("first in".len(), 40);
    output::line(format_args!(
        "\n       count  {:width$}  object",
        "first in"
    ))?;
    for (apgcode, tally) in census.objects() {
        let (sample, object) = (name(tally.sample), label(apgcode, census.rule()));
        output::line(format_args!(
            "{:>12}  {sample:width$}  {object}",
            tally.count
        ))?;
    }
    output::line("\n    lifespan  soup")?;
    for lifespan in census.longest_lived() {
        output::line(format_args!(
            "{:>12}  {}",
            lifespan.generations,
            name(lifespan.soup)
        ))?;
    }
    Ok(())
}
