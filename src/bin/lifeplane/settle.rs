//! `lifeplane settle`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lifeplane::Rule;
use lifeplane::analysis::{self, Ash, Fate, Identity, Limits, Object, Reason};

use crate::identify;
use crate::shared::failure::Outcome;
use crate::shared::input::{self, Input};
use crate::shared::limits::{self, LimitOptions};
use crate::shared::output;
use crate::shared::progress::Bar;

/// Find when a pattern settles, and the objects that it leaves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane settle r-pentomino
  lifeplane settle acorn --list --json
  lifeplane settle far-collision.rle --max-generations 1e15

The exit status is 1 if the pattern grows for ever, or is not seen to settle within the limits.")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,

    /// List every object with its position
    #[arg(long)]
    list: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Outcome {
    let universe = input::ordinary(args.input.load()?, "settle")?;
    let limits = args.limits.or(Limits::default());
    let mut bar = Bar::new(0, "generations");
    let fate = analysis::settle_or_identify(&universe, limits, |progress| bar.follow(progress))?;
    drop(bar);
    match &fate {
        _ if args.json => output::json(&Answer::of(&fate, limits, args.list))?,
        Ok(ash) => print(ash, universe.rule(), args.list)?,
        Err(identity) if identity.growth().is_none() => output::line("unknown")?,
        Err(identity) => identify::print(identity, &universe, limits)?,
    }
    let Err(identity) = fate else {
        return Ok(());
    };
    Err(match limits::reason(&identity, limits) {
        Some(reason) => format!("it is not seen to settle, as {reason}"),
        None => format!("it never settles: it is a {}", identity.kind()),
    }
    .into())
}

fn print(ash: &Ash, rule: &Rule, is_listed: bool) -> Outcome {
    output::line(format_args!(
        "generation  {}\npopulation  {}\nobjects     {}",
        ash.generation(),
        ash.population(),
        ash.objects().len()
    ))?;
    if is_listed {
        for object in ash.objects() {
            let place = object.bounds().top_left().to_string();
            output::line(format_args!(
                "{place:>16}  {}",
                label(object.apgcode(), rule)
            ))?;
        }
        return Ok(());
    }
    let mut counts = Vec::from_iter(ash.counts());
    counts.sort_by_key(|&(_, count)| Reverse(count));
    for (apgcode, count) in counts {
        output::line(format_args!("{count:>10}  {}", label(apgcode, rule)))?;
    }
    Ok(())
}

/// The apgcode, and the name if there is one.
pub fn label(apgcode: &str, rule: &Rule) -> String {
    match analysis::common_name(apgcode, rule) {
        Some(name) => format!("{apgcode} ({name})"),
        None => identify::shortened(apgcode),
    }
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    fate: &'static str,
    generation: Option<String>,
    population: Option<String>,
    objects: Option<BTreeMap<&'a str, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<Listed<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<identify::Answer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason_code: Option<Reason>,
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    bounds: [String; 4],
    period: u64,
    displacement: (i64, i64),
}

impl<'a> Answer<'a> {
    fn of(fate: &'a Result<Ash, Identity>, limits: Limits, is_listed: bool) -> Self {
        let ash = fate.as_ref().ok();
        let grower = (fate.as_ref().err()).filter(|identity| identity.growth().is_some());
        let listed = |object: &'a Object| Listed {
            apgcode: object.apgcode(),
            name: object.name(),
            bounds: output::corners(object.bounds()),
            period: object.period(),
            displacement: object.displacement(),
        };
        Self {
            fate: Fate::name_of(fate),
            generation: ash.map(|ash| ash.generation().to_string()),
            population: ash.map(|ash| ash.population().to_string()),
            objects: ash.map(Ash::counts),
            list: ash
                .filter(|_| is_listed)
                .map(|ash| ash.objects().iter().map(listed).collect()),
            identity: grower.map(|identity| identify::Answer::of(identity, limits, None)),
            reason: (fate.as_ref().err()).and_then(|identity| limits::reason(identity, limits)),
            reason_code: fate.as_ref().err().and_then(Identity::reason),
        }
    }
}
