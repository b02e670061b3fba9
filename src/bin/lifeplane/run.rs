//! `lifeplane run`.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lifeplane::Universe;

use crate::Outcome;
use crate::shared::input::Input;
use crate::shared::numbers;
use crate::shared::options::EngineOptions;
use crate::shared::output::{self, Destination, FormatOption};
use crate::shared::progress::{self, Meter};

/// Run a pattern for any number of generations
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane run gosper-gun -g 2^40
  lifeplane run breeder.rle -g 1e12 -o later.mc.gz
  lifeplane run acorn -g 5000 --every 100 --csv
  lifeplane run 'b2o$2o$bo!' -g 1103 --json

Ctrl-C stops the run and writes -o at the generation reached. Run that file to carry on.")]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The generations to add: 1000, 1_000, 1e12 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::count)]
    generations: u128,

    #[command(flatten)]
    engine: EngineOptions,

    /// Report at the start and after every K generations, as well as at the end
    #[arg(long, value_name = "K", value_parser = numbers::positive_count)]
    every: Option<u128>,

    /// Write the final pattern (.rle, .mc, .cells, .lif, .l06 or .apg, each also with .gz), or
    /// print it with `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,

    /// Print one JSON object a line, the final state last
    #[arg(long)]
    json: bool,

    /// Print the generation and the population as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn execute(args: Args) -> Outcome {
    let destination = args
        .output
        .as_deref()
        .map(|path| Destination::new(path, args.format.format));
    let destination = destination.transpose()?;
    let mut run = Run {
        universe: args.input.load()?,
        stepping: Duration::ZERO,
    };
    let mut report = Report::new(&args, destination.as_ref());

    let is_interrupted = match run.advance(&args, &mut report) {
        Ok(()) => false,
        Err(error) if crate::is_interruption(&*error) => true,
        Err(error) => return Err(error),
    };
    let saved = destination
        .map(|destination| destination.save(&run.universe))
        .transpose();
    let printed = report.print(&run);
    saved?;
    if is_interrupted {
        output::note(format_args!(
            "interrupted at generation {}",
            run.universe.generation()
        ));
        return Err(progress::interruption());
    }
    Ok(printed?)
}

struct Run {
    universe: Universe,
    /// All the time since loading, except for counting, printing and saving.
    stepping: Duration,
}

impl Run {
    /// Runs to the end, and reports every state of a series but the last.
    fn advance(&mut self, args: &Args, report: &mut Report) -> Outcome {
        let mut meter = Meter::new(args.generations, "generations");
        self.timed(|universe| args.engine.apply(universe))?;
        let mut done = 0;
        while done < args.generations {
            if meter.update(done).is_break() {
                return Err(progress::interruption());
            }
            if args.every.is_some() {
                meter.suspend(|| report.print(self))?;
            }
            let step = args.every.unwrap_or(u128::MAX).min(args.generations - done);
            self.timed(|universe| {
                universe.advance_with(step, |now| meter.update(done + now.done))
            })?;
            done += step;
        }
        Ok(())
    }

    fn timed<T>(&mut self, work: impl FnOnce(&mut Universe) -> T) -> T {
        let start = Instant::now();
        let value = work(&mut self.universe);
        self.stepping += start.elapsed();
        value
    }
}

#[derive(Clone, Copy)]
enum Style {
    Json,
    Csv,
    Table,
    Summary,
    Silent,
}

struct Report {
    style: Style,
    /// The generation that was printed last.
    printed: Option<u128>,
    /// Whether there is still a file to write when nobody reads the report any more.
    outlives_reader: bool,
}

impl Report {
    fn new(args: &Args, destination: Option<&Destination<'_>>) -> Self {
        let style = match args {
            Args { json: true, .. } => Style::Json,
            Args { csv: true, .. } => Style::Csv,
            Args { every: Some(_), .. } => Style::Table,
            _ if destination.is_some_and(Destination::is_stdout) => Style::Silent,
            _ => Style::Summary,
        };
        let outlives_reader = destination.is_some_and(|destination| !destination.is_stdout());
        Self {
            style,
            printed: None,
            outlives_reader,
        }
    }

    fn print(&mut self, run: &Run) -> io::Result<()> {
        let before = self.printed.replace(run.universe.generation());
        if before == self.printed {
            return Ok(());
        }
        match self.print_state(run, before.is_none()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                self.style = Style::Silent;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn print_state(&self, run: &Run, is_first: bool) -> io::Result<()> {
        let universe = &run.universe;
        let generation = universe.generation();
        let heading = |text| if is_first { output::line(text) } else { Ok(()) };
        match self.style {
            Style::Silent => Ok(()),
            Style::Json => output::json(&State::of(run)),
            Style::Csv => {
                heading("generation,population")?;
                output::line(format_args!("{generation},{}", universe.population()))
            }
            Style::Table => {
                heading("    generation      population")?;
                output::line(format_args!(
                    "{generation:>14}  {:>14}",
                    universe.population()
                ))
            }
            Style::Summary => output::line(format_args!(
                "generation  {generation}\npopulation  {}\nbounds      {}\nrule        {}\n\
                 engine      {}\ntime        {:.1?}",
                universe.population(),
                universe
                    .bounds()
                    .map_or("none".to_owned(), |bounds| bounds.to_string()),
                universe.rule(),
                universe.active_engine(),
                run.stepping,
            )),
        }
    }
}

/// A line of `--json`. Large numbers are strings, since they outgrow a double.
#[derive(serde::Serialize)]
struct State {
    generation: String,
    population: String,
    bounds: Option<[String; 4]>,
    rule: String,
    engine: String,
    step_seconds: f64,
}

impl State {
    fn of(Run { universe, stepping }: &Run) -> Self {
        Self {
            generation: universe.generation().to_string(),
            population: universe.population().to_string(),
            bounds: universe.bounds().map(output::corners),
            rule: universe.rule().to_string(),
            engine: universe.active_engine().to_string(),
            step_seconds: stepping.as_secs_f64(),
        }
    }
}
