//! What `run` and `edit` print: a summary, or a series as a table, CSV or JSON.

use std::io;
use std::time::Duration;

use lifeplane::BigUniverse;
use lifeplane::big::BigUint;

use super::output;

#[derive(Clone, Copy)]
pub enum Style {
    Json,
    Csv,
    Table,
    Summary,
    Silent,
}

pub struct Report {
    style: Style,
    /// The generation that was printed last.
    printed: Option<BigUint>,
    /// Whether there is still a file to write when nobody reads the report any more.
    outlives_reader: bool,
}

impl Report {
    pub fn new(style: Style, outlives_reader: bool) -> Self {
        Self {
            style,
            printed: None,
            outlives_reader,
        }
    }

    pub fn print(&mut self, universe: &BigUniverse, stepping: Duration) -> io::Result<()> {
        let before = self.printed.replace(universe.generation());
        if before == self.printed {
            return Ok(());
        }
        match self.print_state(universe, stepping, before.is_none()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                self.style = Style::Silent;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn print_state(
        &self,
        universe: &BigUniverse,
        stepping: Duration,
        is_first: bool,
    ) -> io::Result<()> {
        let generation = universe.generation();
        let heading = |text| if is_first { output::line(text) } else { Ok(()) };
        match self.style {
            Style::Silent => Ok(()),
            Style::Json => output::json(&State::of(universe, stepping)),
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
                stepping,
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
    fn of(universe: &BigUniverse, stepping: Duration) -> Self {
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
