//! `lifeplane run`.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lifeplane::big::{BigRect, BigUint};
use lifeplane::format::Format;
use lifeplane::{BigUniverse, ErrorKind};

use crate::shared::destination::{Destination, FormatOption};
use crate::shared::envelope::Envelope;
use crate::shared::failure::{self, Outcome, usage};
use crate::shared::input::Input;
use crate::shared::numbers;
use crate::shared::options::EngineOptions;
use crate::shared::output::{self, quoted};
use crate::shared::partial::Partial;
use crate::shared::progress::Bar;
use crate::shared::report::{Report, Style};
use crate::shared::signals;

/// Run a pattern for any number of generations
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane run gosper-gun -g 2^40
  lifeplane run breeder.rle -g 1e12 -o later.mc.gz
  lifeplane run acorn -g 5000 --every 100 --csv
  lifeplane run 'b2o$2o$bo!' -g 1103 --json
  lifeplane run acorn -g 5206 --envelope envelope.rle
  lifeplane run r-pentomino -g 1103 --format history -o history.rle
  lifeplane run board.json --bounded -g 1 -o next.json
  lifeplane run big.mc --until 1e9 --checkpoint 600 -o end.mc
  lifeplane run end.mc.partial.mc --until 1e9 --checkpoint 600 -o end.mc

Ctrl-C, SIGTERM and SIGHUP stop the run and write -o at the generation reached. If the run or the
save fails, the pattern goes to FILE.partial.mc. Run either file to carry on.")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The generations to add: 1000, 1_000, 1e12 or 2^100
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::big_count)]
    generations: BigUint,

    /// Run up to this generation, wherever the pattern starts
    #[arg(long, value_name = "GENERATION", value_parser = numbers::big_count, conflicts_with = "generations")]
    until: Option<BigUint>,

    #[command(flatten)]
    engine: EngineOptions,

    /// Report at the start and after every K generations, as well as at the end
    #[arg(long, value_name = "K", value_parser = numbers::positive_big_count)]
    every: Option<BigUint>,

    /// Write the final pattern (.rle, .mc, .cells, .lif, .l06, .apg, .json, .csv or .npy, each also with .gz), or
    /// print it with `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,

    /// Write every cell that is alive in some generation of the run to this pattern file. To have
    /// them behind the live cells in -o, give --format history
    #[arg(long, value_name = "FILE")]
    envelope: Option<PathBuf>,

    /// Save the pattern to FILE.partial.mc this often, and remove that once -o FILE is written
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, requires = "output")]
    checkpoint: Option<Duration>,

    /// Print one JSON object a line, the final state last
    #[arg(long)]
    json: bool,

    /// Print the generation and the population as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    fn has_envelope(&self) -> bool {
        self.envelope.is_some() || self.format.format == Some(Format::History)
    }
}

pub fn execute(mut args: Args) -> Outcome {
    let is_history = args.format.format == Some(Format::History);
    if is_history && args.output.is_none() {
        args.output = Some("-".into());
    }
    if args.has_envelope() && args.checkpoint.is_some() {
        return Err(usage(
            "--checkpoint keeps no envelope, so it cannot go with --envelope or --format history",
        ));
    } else if args.envelope.is_some() && args.envelope == args.output {
        return Err(usage("--envelope and -o name the same file"));
    }
    let destination = args
        .format
        .destination(args.output.as_deref(), &args.input)?;
    let envelope_file = (args.envelope.as_deref()).map(|path| Destination::new(path, None));
    let envelope_file = envelope_file.transpose()?;
    let file = destination.as_ref().and_then(Destination::path);
    let partial = Partial::beside(file, "mc", args.checkpoint)?;
    let style = match args {
        Args { json: true, .. } => Style::Json,
        Args { csv: true, .. } => Style::Csv,
        Args { every: Some(_), .. } => Style::Table,
        _ if destination
            .iter()
            .chain(&envelope_file)
            .any(Destination::is_stdout) =>
        {
            Style::Silent
        }
        _ => Style::Summary,
    };
    let universe = args.input.load()?;
    let generations = generations(&args, universe.generation())?;
    let envelope = args
        .has_envelope()
        .then(|| Envelope::of(&universe, &generations, is_history));
    let has_file = file.is_some() || envelope_file.as_ref().is_some_and(|to| !to.is_stdout());
    let mut run = Run {
        start: universe.generation(),
        generations,
        args: &args,
        envelope: envelope.transpose()?,
        universe,
        stepping: Duration::ZERO,
        report: Report::new(style, has_file),
        partial,
    };
    run.warn_of_old_checkpoint();

    signals::defer_to_the_end();
    // After a hang-up, or if nobody reads, printing fails too: that is still the signal's stop.
    if let Err(error) = run.advance()
        && signals::status().is_none()
    {
        return Err(run.rescue(error, file));
    }
    let envelope = run.envelope.take().map(|envelope| envelope.cells.into());
    let saved = (destination.as_ref()).map_or(Ok(()), |to| {
        to.save_with_envelope(&run.universe, envelope.as_ref())
    });
    let envelope_saved = (envelope_file.zip(envelope)).map(|(to, cells)| to.save_whole(&cells));
    let outcome = match saved {
        Ok(()) => {
            run.finish();
            Ok(())
        }
        // Another try would be refused in the same way, but a macrocell file holds anything.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::LimitExceeded | ErrorKind::Unsupported
            ) =>
        {
            let macrocell = file.map(|file| file.with_extension("mc"));
            Err(run.rescue(error.into(), macrocell.as_deref()))
        }
        Err(error) => Err(run.rescue(error.into(), file)),
    };
    let printed = run.report.print(&run.universe, run.stepping);
    outcome?;
    envelope_saved.transpose()?;
    Ok(printed?)
}

/// The generations to add to a pattern that stands at `start`.
fn generations(args: &Args, start: BigUint) -> Outcome<BigUint> {
    let Some(until) = &args.until else {
        return Ok(args.generations.clone());
    };
    if *until < start {
        return Err(
            format!("--until {until} lies before the pattern's generation, {start}").into(),
        );
    }
    Ok(until - start)
}

struct Run<'a> {
    args: &'a Args,
    universe: BigUniverse,
    envelope: Option<Envelope>,
    start: BigUint,
    generations: BigUint,
    /// All the time since loading, except for counting, printing and saving.
    stepping: Duration,
    report: Report,
    partial: Option<Partial>,
}

impl Run<'_> {
    fn done(&self) -> BigUint {
        self.universe.generation() - &self.start
    }

    /// Runs to the end or a signal, and reports every state of a series but the last.
    fn advance(&mut self) -> Outcome {
        let mut bar = Bar::big(self.generations.clone(), "generations");
        let began = Instant::now();
        self.args.engine.apply(&mut self.universe)?;
        self.stepping += began.elapsed();
        let every = self.args.every.clone().unwrap_or(self.generations.clone());
        while self.done() < self.generations && bar.update_big(&self.done()).is_continue() {
            let since_report = self.done() % &every;
            if self.args.every.is_some() && since_report == BigUint::ZERO {
                bar.suspend(|| self.report.print(&self.universe, self.stepping))?;
            }
            let step = (&every - since_report).min(&self.generations - self.done());
            self.advance_until_checkpoint(step, &mut bar)?;
            if self.done() < self.generations && self.partial.as_ref().is_some_and(Partial::is_due)
            {
                self.checkpoint();
            }
        }
        Ok(())
    }

    /// Advances by `step`, or less if a checkpoint falls due or a signal comes.
    fn advance_until_checkpoint(&mut self, step: BigUint, bar: &mut Bar) -> lifeplane::Result<()> {
        let (began, done) = (Instant::now(), self.done());
        let observer = |more: &BigUint| {
            bar.update_big(&(&done + more))?;
            // An engine drops the part of a step that it has done, so a step that is longer than
            // the interval must be let finish.
            match more.bits() > 0 && self.partial.as_ref().is_some_and(Partial::is_due) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let outcome = match &mut self.envelope {
            Some(envelope) => envelope.advance(&mut self.universe, &step, observer),
            None => self.universe.advance_with(step, observer),
        };
        self.stepping += began.elapsed();
        match outcome {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(()),
            outcome => outcome,
        }
    }

    fn checkpoint(&mut self) {
        if let Some(partial) = self.partial.as_mut().filter(|file| file.has_checkpoints()) {
            with_any_memory(&mut self.universe, |universe| {
                partial.checkpoint(|path| save(universe, path, Format::Macrocell));
            });
        }
    }

    fn warn_of_old_checkpoint(&self) {
        let real = |path: &Path| path.canonicalize().ok();
        if let Some(partial) = self.partial.as_ref().filter(|file| file.has_checkpoints())
            && partial.path().exists()
            && real(partial.path()) != real(self.args.input.input.as_ref())
        {
            output::warn(format_args!(
                "{} holds an earlier run, and will be replaced: give it as INPUT to carry on",
                quoted(partial.path())
            ));
        }
    }

    /// Sees to the checkpoint once `-o` is written, and tells of a stop for a signal.
    fn finish(&mut self) {
        if self.done() == self.generations {
            self.partial.take().into_iter().for_each(Partial::finish);
            return;
        }
        self.checkpoint();
        let generation = self.universe.generation();
        output::note(format_args!("interrupted at generation {generation}"));
    }

    /// Keeps the pattern, and adds to the error how to carry on towards `output`.
    fn rescue(&mut self, error: Box<dyn Error>, output: Option<&Path>) -> Box<dyn Error> {
        let has_advanced = self.done() != BigUint::ZERO;
        let Some((partial, output)) = self.partial.as_ref().zip(output) else {
            return error;
        };
        // The work of an earlier run is worth more than a copy of the input.
        if !has_advanced && partial.path().exists() {
            return error;
        }
        let rescued = with_any_memory(&mut self.universe, |universe| {
            // The tree that a macrocell file needs may not fit beside the tiles, and RLE needs none.
            let as_rle = |path: &Path| save(universe, path, Format::Rle);
            (partial.rescue(|path| save(universe, path, Format::Macrocell)))
                .or_else(|error| partial.with_extension("rle").rescue(as_rle).or(Err(error)))
        });
        let cause = failure::describe(&*error);
        let path = match rescued {
            Ok(path) => quoted(&path),
            Err(second) => {
                return format!(
                    "{cause}
Nor could the pattern be kept: {second}"
                )
                .into();
            }
        };
        let mut command = format!(
            "lifeplane run {path} --until {} -o {}",
            &self.start + &self.generations,
            quoted(output)
        );
        let is_same_output = Some(output) == self.args.output.as_deref();
        if let Some(format) = self.args.format.format.filter(|_| is_same_output) {
            command += &format!(" --format {format}");
        }
        if let Some(BigRect {
            x,
            y,
            width,
            height,
        }) = &self.args.format.window
        {
            command += &format!(" --window={x},{y},{width},{height}");
        }
        if self.args.input.bounded {
            command += " --bounded";
        }
        if failure::is_over_budget(&*error) {
            let more = self.universe.memory_budget().div_ceil(1 << 20) * 4;
            command += &format!(" --memory {more}M");
        }
        let generation = self.universe.generation();
        let but = if self.args.has_envelope() {
            ", without its envelope"
        } else {
            ""
        };
        format!(
            "{cause}
Generation {generation} is kept in {path}{but}. To carry on:
  {command}"
        )
        .into()
    }
}

fn save(universe: &BigUniverse, path: &Path, format: Format) -> lifeplane::Result<()> {
    (universe.save_with(path, format, |_| ControlFlow::Continue(()))).map(drop)
}

/// Lifts the budget for a while. The tree that a macrocell file needs may pass it, and a run that
/// has filled it is the one that most needs saving.
fn with_any_memory<T>(universe: &mut BigUniverse, work: impl FnOnce(&BigUniverse) -> T) -> T {
    let budget = universe.memory_budget();
    universe.set_memory_budget(usize::MAX);
    let outcome = work(universe);
    universe.set_memory_budget(budget);
    outcome
}
