//! A census as a table for people.

use lifeplane::analysis::{Census, Soups};

use crate::settle::label;
use crate::shared::failure::Outcome;
use crate::shared::output::{self, printable};

pub fn print(census: &Census) -> Outcome {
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
