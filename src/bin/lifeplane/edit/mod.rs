//! `lifeplane edit`.

mod steps;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Instant;

use lifeplane::{BigUniverse, Symmetry, Universe};

use crate::shared::destination::{Destination, FormatOption};
use crate::shared::failure::{self, Outcome};
use crate::shared::input::Input;
use crate::shared::options::EngineOptions;
use crate::shared::report::{Report, Style};
use crate::shared::{output, progress};
use steps::{Step, Steps, Tiles};

/// Move, turn, cut, combine and metafy patterns of any size
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane edit gosper-gun --advance 26 --transform flip-y --shift -4,11 --or eater -o -
  lifeplane edit galaxy.mc --erase 0,0,16384,16384 -o three-quarters.mc
  lifeplane edit before.mc --xor after.mc
  lifeplane edit glider --metafy otca-off.mc,otca-on.mc --name 'A large glider' -o meta.mc
  lifeplane edit found.rle --digest")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    engine: EngineOptions,

    /// Write the result (.rle, .mc, .cells, .lif, .l06 or .apg, each also with .gz), or print it
    /// with `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,

    /// Print the summary as one JSON object, as `run` does
    #[arg(long)]
    json: bool,

    /// Print in place of the summary a hash that all shifts, turns and mirrors of the result share
    #[arg(long, conflicts_with = "json")]
    digest: bool,

    #[command(flatten)]
    steps: Steps,
}

pub fn execute(args: Args) -> Outcome {
    let destination = args
        .format
        .destination(args.output.as_deref(), &args.input)?;
    let mut universe = args.input.load()?;
    let began = Instant::now();
    args.engine.apply(&mut universe)?;
    for (number, (name, step)) in (1..).zip(&args.steps.0) {
        apply(step, &mut universe, &args.input)
            .map_err(|error| format!("step {number}, --{name}: {}", failure::describe(&*error)))?;
    }
    let taken = began.elapsed();
    (destination.as_ref()).map_or(Ok(()), |to| to.save(&universe))?;
    if args.digest {
        let digits = universe
            .as_universe()?
            .digest()?
            .map(|byte| format!("{byte:02x}"));
        return Ok(output::line(digits.concat())?);
    }
    let style = match args.json {
        true => Style::Json,
        false if destination.as_ref().is_some_and(Destination::is_stdout) => Style::Silent,
        false => Style::Summary,
    };
    Ok(Report::new(style, false).print(&universe, taken)?)
}

fn apply(step: &Step, universe: &mut BigUniverse, input: &Input) -> Outcome {
    match step {
        Step::Shift((dx, dy)) => *universe = universe.translated(dx.clone(), dy.clone())?,
        &Step::Transform(symmetry) => {
            warn_unless_kept(universe, &[symmetry]);
            replace(universe, |near| near.transformed(symmetry))?;
        }
        Step::Normalize => *universe = universe.normalized()?,
        Step::Canonical => {
            warn_unless_kept(universe, &Symmetry::ALL);
            replace(universe, Universe::canonical)?;
        }
        Step::Crop(area) => *universe = universe.cropped(area)?,
        Step::Erase(area) => universe.erase(area)?,
        Step::Fill(area) => universe.fill(area)?,
        Step::Combine(combine, other) => combine(universe, &operand(other, universe, input)?)?,
        Step::Advance(generations) => progress::advance(universe, generations)?,
        &Step::Rewind(generations) => replace(universe, |near| near.rewound(generations))?,
        Step::Metafy(Tiles { off, on, pitch }) => {
            let (off, on) = (
                operand(off, universe, input)?,
                operand(on, universe, input)?,
            );
            let (off, on) = (off.as_universe()?, on.as_universe()?);
            let pitch = pitch.map_or_else(|| usual_pitch(off, on), Ok)?;
            replace(universe, |near| near.metafied(off, on, pitch))?;
        }
        Step::Name(name) => universe.metadata_mut().name = Some(name.clone()),
        Step::Comment(text) => universe.metadata_mut().comments.push(text.clone()),
    }
    Ok(())
}

/// A step that only an ordinary universe can take.
fn replace(
    universe: &mut BigUniverse,
    make: impl FnOnce(&Universe) -> lifeplane::Result<Universe>,
) -> lifeplane::Result<()> {
    universe.edit(|near| make(near).map(|made| *near = made))
}

/// Another pattern, whose cells are to run under the rule of `universe`.
fn operand(name: &OsStr, universe: &BigUniverse, input: &Input) -> Outcome<BigUniverse> {
    let other = input.load_other(name)?;
    let (own, theirs) = (universe.rule().without_grid(), other.rule().without_grid());
    if own != theirs && !other.is_empty() {
        let name = output::printable(&name.to_string_lossy());
        output::warn(format_args!(
            "{name} has the rule {theirs}, but the result keeps {own}"
        ));
    }
    Ok(other)
}

fn warn_unless_kept(universe: &BigUniverse, symmetries: &[Symmetry]) {
    let (rule, kept) = (universe.rule(), universe.rule().symmetries());
    if !symmetries.iter().all(|symmetry| kept.contains(symmetry)) {
        output::warn(format_args!(
            "the rule {rule} is not the same in every direction, so the turned pattern may run \
             differently"
        ));
    }
}

/// The size of the box that holds both tiles. Metapixels are built for a pitch that is a power of
/// two, and overlap or leave a margin of a few cells, so a size within 1% of one is taken as that.
fn usual_pitch(off: &Universe, on: &Universe) -> Outcome<(u64, u64)> {
    let [off, on] = [off, on].map(|tile| tile.bounds().unwrap_or_default());
    let both = off.union(on);
    if both.is_empty() {
        return Err("both tiles are empty".into());
    }
    let snapped = |size: u64| {
        let mut powers = (0..u64::BITS).map(|exponent| 1_u64 << exponent);
        (powers.find(|power| power.abs_diff(size) <= power / 100)).unwrap_or(size)
    };
    let (size, pitch) = (
        (both.width(), both.height()),
        (snapped(both.width()), snapped(both.height())),
    );
    if pitch != size {
        output::note(format_args!(
            "tiles of {}×{} are placed at a pitch of {}×{}",
            size.0, size.1, pitch.0, pitch.1
        ));
    }
    Ok(pitch)
}
