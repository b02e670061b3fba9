//! `lifeplane identify`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lifeplane::analysis::{self, Growth, Identity, Kind, Limits, Reason, Statistics, heading};
use lifeplane::{Rule, Universe};

use crate::shared::destination::Destination;
use crate::shared::failure::Outcome;
use crate::shared::input::{self, Input};
use crate::shared::limits::{self, LimitOptions};
use crate::shared::progress::Bar;
use crate::shared::{numbers, output};

/// Statistics take one step for each generation. Past this many cells times generations, which is
/// about a second, they must be asked for.
const MAX_UNASKED_WORK: u128 = 1 << 23;

/// Text shows only the start of an apgcode that is longer than Catagolue's longest.
const MAX_SHOWN: usize = 1300;
const SHOWN_START: usize = 40;

/// Tell a still life, an oscillator, a spaceship, a gun or a puffer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane identify 'bo$2bo$3o!'
  lifeplane identify gosper-gun --json
  lifeplane identify pulsar --envelope envelope.rle
  lifeplane identify gemini.mc.gz --period 33699586
  lifeplane identify big-gun.rle --max-period 1e5 --max-generations 1e8")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,

    /// Search nothing, but check that it comes back after N generations, and find the least period
    #[arg(long, value_name = "N", value_parser = numbers::positive::<u64>, conflicts_with = "LimitOptions")]
    period: Option<u64>,

    /// Give the heat and the other statistics of a still life, an oscillator or a spaceship even if
    /// that takes long
    #[arg(long)]
    statistics: bool,

    /// Write every cell that is alive in some phase to this pattern file
    #[arg(long, value_name = "FILE")]
    envelope: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Outcome {
    let envelope = args
        .envelope
        .as_deref()
        .map(|path| Destination::new(path, None));
    let envelope = envelope.transpose()?;
    let universe = input::ordinary(args.input.load()?, "identify")?;
    let limits = args.limits.or(Limits::default());
    let mut bar = Bar::new(0, "generations");
    let identity = match args.period {
        Some(period) => analysis::check_period_with(&universe, period, |now| bar.follow(now)),
        None => analysis::identify_with(&universe, limits, |now| bar.follow(now)),
    }?;
    let is_periodic = matches!(
        identity.kind(),
        Kind::StillLife | Kind::Oscillator | Kind::Spaceship
    );
    let work = u128::from(identity.period().unwrap_or(0)).saturating_mul(universe.population());
    let is_due = envelope.is_some() || is_periodic && (args.statistics || work <= MAX_UNASKED_WORK);
    let statistics =
        is_due.then(|| analysis::statistics_with(&universe, &identity, |now| bar.follow(now)));
    let mut statistics = statistics.transpose()?;
    drop(bar);

    if let Some((destination, statistics)) = envelope.zip(statistics.as_mut()) {
        destination.save(&std::mem::take(&mut statistics.envelope).into())?;
        if destination.is_stdout() {
            return Ok(());
        }
    }
    if args.json {
        output::json(&Answer::of(&identity, limits, statistics.as_ref()))?;
    } else {
        print(&identity, &universe, limits)?;
        statistics.as_ref().map_or(Ok(()), print_statistics)?;
        print_rule_range(&identity)?;
    }
    if is_periodic && !is_due {
        output::note("heat and volatility would take long: ask for them with --statistics");
    } else if args.statistics && !is_periodic {
        output::warn(format_args!(
            "--statistics needs a still life, an oscillator or a spaceship, and the kind is: {}",
            identity.kind()
        ));
    }
    Ok(())
}

pub fn print(identity: &Identity, start: &Universe, limits: Limits) -> Outcome {
    let moves = identity.displacement().filter(|&shift| shift != (0, 0));
    let emitted = identity.emits().map(|(apgcode, count)| {
        let name = analysis::common_name(apgcode, start.rule()).unwrap_or(apgcode);
        let streams = identity.streams().filter(|stream| stream.0 == apgcode);
        let headings: Vec<_> = (streams.map(|(_, shift, own)| match own == count {
            true => format!(", heading {}", heading(shift)),
            false => format!(", {own} heading {}", heading(shift)),
        }))
        .collect();
        let text = format!("{count} × {}{}", shortened(name), headings.concat());
        ("emits", Some(text))
    });
    let is_known = identity.kind() != Kind::Unknown;
    let growth = identity.growth().map(|growth| match is_known {
        true => growth.to_string(),
        false => format!("{growth} (measured, not proved)"),
    });
    let onset = identity
        .generation()
        .filter(|&first| is_known && first > start.generation());
    let facts = [
        ("kind", Some(identity.kind().to_string())),
        ("reason", limits::reason(identity, limits)),
        ("name", identity.name().map(str::to_owned)),
        ("period", identity.period().map(|period| period.to_string())),
        (
            "displacement",
            moves.map(|(dx, dy)| format!("({dx}, {dy})")),
        ),
        ("speed", identity.speed()),
        ("from", onset.map(|first| format!("generation {first}"))),
        ("growth", growth),
        ("apgcode", identity.apgcode().map(shortened)),
    ];
    print_facts(facts.into_iter().chain(emitted))
}

fn print_rule_range(identity: &Identity) -> Outcome {
    match identity.rule_range() {
        Ok((min, max)) => print_facts([
            ("min rule", Some(min.to_string())),
            ("max rule", Some(max.to_string())),
        ]),
        // Nobody looks for the range of what has no period.
        Err(_) if identity.period().is_none() => Ok(()),
        Err(why) => Ok(output::line(why)?),
    }
}

fn print_statistics(figures: &Statistics) -> Outcome {
    let (least, most) = (figures.least_population, figures.most_population);
    let population = match least == most {
        true => most.to_string(),
        false => format!("{least} to {most}"),
    };
    let changing = |text: String| (figures.rotor > 0).then_some(text);
    print_facts([
        ("population", Some(population)),
        ("mod", changing(figures.mod_period.to_string())),
        ("heat", changing(format!("{:.1}", figures.heat))),
        ("volatility", changing(format!("{:.2}", figures.volatility))),
        ("rotor", changing(figures.rotor.to_string())),
        ("stator", changing(figures.stator.to_string())),
    ])
}

fn print_facts(facts: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Outcome {
    for (label, value) in facts {
        if let Some(value) = value {
            output::line(format_args!("{label:<14}{value}"))?;
        }
    }
    Ok(())
}

/// The apgcode, or only its start if it is too long to read.
pub fn shortened(apgcode: &str) -> String {
    match apgcode
        .get(..SHOWN_START)
        .filter(|_| apgcode.len() > MAX_SHOWN)
    {
        Some(start) => format!("{start}… ({} characters: see --json)", apgcode.len()),
        None => apgcode.to_owned(),
    }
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
    growth: Option<Growth>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    measured: bool,
    reason: Option<String>,
    reason_code: Option<Reason>,
    min_rule: Option<Rule>,
    max_rule: Option<Rule>,
    no_rule_range: Option<String>,
    streams: Vec<Stream<'a>>,
    #[serde(flatten)]
    figures: Option<Figures>,
}

#[derive(serde::Serialize)]
struct Stream<'a> {
    apgcode: &'a str,
    count: u64,
    displacement: (i64, i64),
    heading: &'static str,
}

#[derive(serde::Serialize)]
struct Figures {
    heat: f64,
    volatility: f64,
    rotor: u128,
    stator: u128,
    least_population: u128,
    most_population: u128,
    r#mod: u64,
}

impl<'a> Answer<'a> {
    pub fn of(identity: &'a Identity, limits: Limits, statistics: Option<&Statistics>) -> Self {
        let range = identity.rule_range();
        let (min_rule, max_rule) = range.as_ref().ok().copied().unzip();
        let stream = |(apgcode, displacement, count)| Stream {
            apgcode,
            count,
            displacement,
            heading: heading(displacement),
        };
        Self {
            kind: identity.kind(),
            period: identity.period(),
            displacement: identity.displacement(),
            speed: identity.speed(),
            apgcode: identity.apgcode(),
            name: identity.name(),
            generation: identity.generation().map(|first| first.to_string()),
            emits: identity.emits().collect(),
            growth: identity.growth(),
            measured: identity.growth().is_some() && identity.kind() == Kind::Unknown,
            reason: limits::reason(identity, limits),
            reason_code: identity.reason(),
            min_rule,
            max_rule,
            no_rule_range: range.err().map(|why| why.to_string()),
            streams: identity.streams().map(stream).collect(),
            figures: statistics.map(|figures| Figures {
                heat: figures.heat,
                volatility: figures.volatility,
                rotor: figures.rotor,
                stator: figures.stator,
                least_population: figures.least_population,
                most_population: figures.most_population,
                r#mod: figures.mod_period,
            }),
        }
    }
}
