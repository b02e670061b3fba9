//! `lifeplane identify`, and the limits that the analysis subcommands share.

use std::collections::BTreeMap;

use lifeplane::Rule;
use lifeplane::analysis::{self, Identity, Kind, Limits};

use crate::shared::failure::Outcome;
use crate::shared::input::Input;
use crate::shared::{numbers, output};

/// Tell a still life, an oscillator, a spaceship, a gun or a puffer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane identify 'bo$2bo$3o!'
  lifeplane identify gosper-gun --json
  lifeplane identify big-gun.rle --max-period 1e5 --max-generations 1e8")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct LimitOptions {
    /// Give up after this many generations [default: 1e6, and 2^18 in a census]
    #[arg(long, value_name = "N", value_parser = count)]
    max_generations: Option<u64>,

    /// Look for no longer period, up to 2^20 [default: 4096]
    #[arg(long, value_name = "N", value_parser = count)]
    max_period: Option<u64>,

    /// Give up on more live cells than this [default: 1e6, and 1e5 in a census]
    #[arg(long, value_name = "N", value_parser = count)]
    max_population: Option<u64>,
}

impl LimitOptions {
    pub fn or(&self, defaults: Limits) -> Limits {
        defaults
            .with_generations(self.max_generations.unwrap_or(defaults.generations()))
            .with_period(self.max_period.unwrap_or(defaults.period()))
            .with_population(self.max_population.unwrap_or(defaults.population()))
    }
}

/// A count that fits in 64 bits.
pub fn count(text: &str) -> Result<u64, String> {
    u64::try_from(numbers::count(text)?).map_err(|_| "it must be less than 2^64".to_owned())
}

pub fn describe_limits(limits: Limits) -> String {
    format!(
        "--max-generations {}, --max-period {} and --max-population {}",
        limits.generations(),
        limits.period(),
        limits.population()
    )
}

pub fn execute(args: Args) -> Outcome {
    let universe = args.input.load()?;
    let (rule, start) = (*universe.rule(), universe.generation());
    let limits = args.limits.or(Limits::default());
    let identity = analysis::identify(universe, limits)?;
    if args.json {
        return Ok(output::json(&Answer::of(&identity))?);
    }
    print(&identity, &rule)?;
    if let Some(generation) = identity.generation().filter(|&first| first > start) {
        output::line(format_args!("from          generation {generation}"))?;
    }
    if identity.kind() == Kind::Unknown {
        output::note(format_args!(
            "It is no one object within {}. If it falls into several, `lifeplane settle` lists them.",
            describe_limits(limits)
        ));
    }
    Ok(())
}

pub fn print(identity: &Identity, rule: &Rule) -> Outcome {
    let moves = identity.displacement().filter(|&shift| shift != (0, 0));
    let emitted = identity.emits().map(|(apgcode, count)| {
        let name = analysis::common_name(apgcode, rule).unwrap_or(apgcode);
        ("emits", Some(format!("{count} × {name}")))
    });
    let facts = [
        ("kind", Some(identity.kind().to_string())),
        ("name", identity.name().map(str::to_owned)),
        ("period", identity.period().map(|period| period.to_string())),
        (
            "displacement",
            moves.map(|(dx, dy)| format!("({dx}, {dy})")),
        ),
        ("speed", identity.speed()),
        ("apgcode", identity.apgcode().map(str::to_owned)),
    ];
    for (label, value) in facts.into_iter().chain(emitted) {
        if let Some(value) = value {
            output::line(format_args!("{label:<14}{value}"))?;
        }
    }
    Ok(())
}

#[derive(serde::Serialize)]
pub struct Answer<'a> {
    kind: Kind,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    generation: Option<String>,
    emits: BTreeMap<&'a str, u64>,
}

impl<'a> Answer<'a> {
    pub fn of(identity: &'a Identity) -> Self {
        Self {
            kind: identity.kind(),
            period: identity.period(),
            displacement: identity.displacement(),
            speed: identity.speed(),
            apgcode: identity.apgcode(),
            name: identity.name(),
            generation: identity.generation().map(|first| first.to_string()),
            emits: identity.emits().collect(),
        }
    }
}
