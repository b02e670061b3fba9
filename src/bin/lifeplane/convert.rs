//! `lifeplane convert`.

use std::path::PathBuf;

use crate::shared::destination::FormatOption;
use crate::shared::failure::Outcome;
use crate::shared::input::Input;

/// Write a pattern in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane convert gosper-gun gun.cells
  lifeplane convert big.rle big.mc.gz
  lifeplane convert 'bo$2bo$3o!' - --format apgcode")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The file to write (.rle, .mc, .cells, .lif, .l06, .apg, .json, .csv or .npy, each also with .gz), or `-` for
    /// standard output
    output: PathBuf,

    #[command(flatten)]
    format: FormatOption,
}

pub fn execute(args: Args) -> Outcome {
    let destination = args.format.destination_at(&args.output, &args.input)?;
    Ok(destination.save(&args.input.load()?)?)
}
