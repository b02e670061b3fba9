//! `lifeplane plot`.

use std::path::{Path, PathBuf};

use lifeplane::big::BigUint;
use lifeplane::render::{ImageFormat, Plot, Sampling, Scale, Theme};

use crate::render::{image_format, theme};
use crate::shared::failure::Outcome;
use crate::shared::input::Input;
use crate::shared::numbers;
use crate::shared::options::EngineOptions;
use crate::shared::progress::Bar;
use crate::shared::signals::Deferral;
use crate::shared::stream::is_stream;

/// Chart the population over time
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane plot acorn -g 6000 -o acorn.svg
  lifeplane plot gosper-gun -g 2^40 --log -o gun.png

`lifeplane run INPUT -g N --every K --csv` prints the series that --every K draws.")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The generations to add: 1000, 1_000, 1e12 or 2^100
    #[arg(short, long, value_name = "N", value_parser = numbers::big_count)]
    generations: BigUint,

    #[command(flatten)]
    engine: EngineOptions,

    /// The chart to write: .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The generations between samples [default: up to about 2,000 samples, spread to suit the axis]
    #[arg(long, value_name = "K", value_parser = numbers::positive_count)]
    every: Option<u128>,

    /// Make both axes logarithmic
    #[arg(long)]
    log: bool,

    /// Make the axis of generations logarithmic
    #[arg(long)]
    log_x: bool,

    /// Make the axis of population logarithmic
    #[arg(long)]
    log_y: bool,

    /// The line above the chart [default: the pattern's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The colours
    #[arg(long, default_value = "dark", value_parser = theme())]
    theme: Theme,
}

pub fn execute(args: Args) -> Outcome {
    if image_format(&args.output)? == ImageFormat::Gif {
        return Err("a plot cannot be a GIF: try .svg or .png".into());
    }
    let mut universe = args.input.load()?;
    args.engine.apply(&mut universe)?;
    let [across, up] = [args.log_x, args.log_y].map(|log| match log || args.log {
        true => Scale::Logarithmic,
        false => Scale::Linear,
    });
    let sampling = match (args.every, across) {
        (Some(generations), _) => Sampling::Every(generations),
        (None, Scale::Logarithmic) => Sampling::Logarithmic,
        (None, _) => Sampling::Linear,
    };
    let mut bar = Bar::big(args.generations.clone(), "generations");
    let plot = Plot::record_big_with(&mut universe, args.generations, sampling, |done| {
        bar.update_big(done)
    })?;
    drop(bar);
    let given = Path::new(&args.input.input).file_name().unwrap_or_default();
    let title = (args.title.or(universe.metadata().name.clone()))
        .unwrap_or_else(|| given.to_string_lossy().into_owned());
    let plot = plot.generation_scale(across).population_scale(up);
    // A stream may block, and a file is not to be left half written.
    let _deferral = (!is_stream(&args.output)).then(Deferral::new);
    Ok(plot.title(title).theme(args.theme).save(&args.output)?)
}
