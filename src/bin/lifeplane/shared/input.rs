//! INPUT: a file, standard input, a built-in name, an apgcode or RLE text.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use lifeplane::big::BigInt;
use lifeplane::format::{self, Format, Loader};
use lifeplane::limits::{DEFAULT_MEMORY_BUDGET, MAX_RULE_FILE_BYTES};
use lifeplane::{BigUniverse, Rule, Universe, patterns};

use super::failure::Outcome;
use super::{numbers, output};

#[derive(clap::Args)]
pub struct Input {
    /// A pattern file, `-` for standard input, a built-in name such as `gosper-gun`, an apgcode,
    /// or the text of RLE or of an array
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub input: OsString,

    /// The rule, in place of the pattern's own: B36/S23, HighLife, B2-a/S12, Life:T64,64, or a
    /// .rule file of Golly's
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// The format of INPUT, where its content leaves a doubt: matrix, coordinates, plaintext, rle
    /// and so on
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,

    /// Take a matrix or a picture for a finite plane of its own size
    #[arg(long)]
    pub bounded: bool,

    /// Take a PNG image for light cells on a dark ground, and not for cells on white
    #[arg(long)]
    dark_ground: bool,

    /// The most memory that the cells may take, such as 512M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    memory: Option<usize>,
}

impl Input {
    /// Another pattern argument, under its own rule and the same `--memory`.
    pub fn load_other(&self, input: &OsStr) -> Outcome<BigUniverse> {
        let other = Self {
            input: input.to_owned(),
            rule: None,
            from: None,
            bounded: false,
            dark_ground: self.dark_ground,
            memory: self.memory,
        };
        other.load()
    }

    /// The pattern under `--rule` and `--memory`. Warnings go to standard error.
    pub fn load(&self) -> Outcome<BigUniverse> {
        let rule = self.rule.as_deref().map(rule).transpose()?;
        let mut universe = self.resolve(rule)?;
        if let Some(mut rule) = rule {
            if let (true, None, Some(grid)) = (self.bounded, rule.grid(), universe.rule().grid()) {
                rule = rule.with_grid(grid);
            }
            centre_on_grid(&mut universe, &rule)?;
            universe.set_rule(rule)?;
        }
        Ok(universe)
    }

    fn loader(&self, budget: usize, rule: Option<Rule>) -> Loader {
        let mut loader = Loader::new().memory_budget(budget);
        if let Some(format) = self.from {
            loader = loader.format(format);
        }
        if let Some(rule) = rule {
            loader = loader.fallback_rule(rule.without_grid());
        }
        if self.dark_ground {
            loader = loader.dark_ground();
        }
        if self.bounded {
            loader.bounded()
        } else {
            loader
        }
    }

    fn resolve(&self, rule: Option<Rule>) -> Outcome<BigUniverse> {
        let budget = self.memory.unwrap_or(DEFAULT_MEMORY_BUDGET);
        let loader = self.loader(budget, rule);
        let (path, text) = (Path::new(&self.input), self.input.to_string_lossy());
        let name = text.replace(['_', ' '], "-").to_lowercase();
        let load = || loader.load_big_with(path, |_| ControlFlow::Continue(()));
        let (loaded, source) = if text == "-" {
            (loader.read_big(io::stdin().lock())?, None)
        } else if path.exists() && !path.is_dir() {
            (load()?, Some(path))
        } else if let Some(pattern) = patterns::by_name(&name) {
            if self.bounded {
                return Ok(loader
                    .read_big(pattern.to_text(Format::Plaintext)?.as_bytes())?
                    .universe);
            }
            let mut universe = BigUniverse::from(Universe::from(pattern));
            universe.set_memory_budget(budget);
            return Ok(universe);
        } else if is_pattern_text(&text) {
            (loader.read_big(text.as_bytes())?, None)
        } else if matches!(path.try_exists(), Ok(false)) {
            return Err(not_found(&text, &name).into());
        } else {
            (load()?, Some(path))
        };
        output::warn_of(source, &loaded.warnings);
        Ok(loaded.universe)
    }
}

/// The pattern for a command that needs an ordinary universe.
pub fn ordinary(universe: BigUniverse, command: &str) -> Outcome<Universe> {
    let (universe, warning) =
        (universe.into_universe()).map_err(|error| format!("{command}: {error}"))?;
    output::warn_of(None, warning.as_slice());
    Ok(universe)
}

/// `--rule`: a rule's text, or the path of a rule file, perhaps with a grid after it.
pub fn rule(text: &str) -> Outcome<Rule> {
    let parse = |text: &str| -> Outcome<Rule> {
        let (rule, warnings) = format::parse_rule(text)?;
        output::warn_of(None, &warnings);
        Ok(rule)
    };
    let (path, grid) = match text.rsplit_once(".rule:") {
        Some((stem, grid)) => (format!("{stem}.rule"), grid),
        None if text.ends_with(".rule") => (text.to_owned(), ""),
        None => return parse(text),
    };
    let read = || -> Outcome<Rule> {
        let mut bytes = Vec::new();
        File::open(&path)?
            .take(2 * MAX_RULE_FILE_BYTES)
            .read_to_end(&mut bytes)?;
        // The line marks the text as a rule file, whatever it holds, and leaves its numbers alone.
        parse(&format!("{}\n@", String::from_utf8_lossy(&bytes)))
    };
    let rule = read().map_err(|error| format!("{}: {error}", output::printable(&path)))?;
    let grid = format!("Life:{grid}").parse::<Rule>()?.grid();
    Ok(grid.map_or(rule, |grid| rule.with_grid(grid)))
}

/// Whether an argument that names no file was meant as a pattern.
fn is_pattern_text(text: &str) -> bool {
    let has_extension = Path::new(text).extension().is_some() && Format::from_path(text).is_ok();
    let is_apgcode = ["xs", "xp", "xq", "yl", "ov_", "zz_"]
        .iter()
        .any(|kind| text.starts_with(kind))
        && text.contains('_');
    let is_one_row = text.contains('o') && text.bytes().all(|byte| b"0123456789bo".contains(&byte));
    text.contains('\n')
        || (!has_extension && (text.contains(['$', '!', '=', '[']) || is_apgcode || is_one_row))
}

fn not_found(text: &str, name: &str) -> String {
    let shown = output::printable(text);
    let stem = name.split('.').next().unwrap_or(name);
    let likeness = |known: &str| {
        let shares_start = stem.len() >= 4 && (known.starts_with(stem) || known.ends_with(stem));
        strsim::normalized_damerau_levenshtein(stem, known) + if shares_start { 0.4 } else { 0.0 }
    };
    let nearest = patterns::names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|known| likeness(known) >= 0.6) {
        Some(known) => {
            format!("no file or built-in pattern is called `{shown}`: did you mean `{known}`?")
        }
        None if text.contains(['.', '/']) => format!("{shown}: no such file"),
        None => format!(
            "no file or built-in pattern is called `{shown}`. The built-in patterns are {}",
            patterns::names().collect::<Vec<_>>().join(", ")
        ),
    }
}

/// Moves a pattern to the middle of the rule's grid, if it fits there but not where it is.
fn centre_on_grid(universe: &mut BigUniverse, rule: &Rule) -> Outcome {
    let (Some(grid), Some(bounds)) = (rule.grid().map(|grid| grid.rect()), universe.bounds())
    else {
        return Ok(());
    };
    let (Ok(width), Ok(height)) = (u64::try_from(&bounds.width), u64::try_from(&bounds.height))
    else {
        return Ok(());
    };
    let near = universe.as_universe().ok().and_then(Universe::bounds);
    let is_inside = near.is_some_and(|bounds| grid.union(bounds) == grid);
    if is_inside || width > grid.width() || height > grid.height() {
        return Ok(());
    }
    let [x, y] = [width, height].map(|length| -BigInt::from(length / 2));
    universe.set_rule(rule.without_grid())?;
    *universe = universe.translated(&x - &bounds.x, &y - &bounds.y)?;
    output::warn(format_args!(
        "moved the pattern from ({}, {}) to ({x}, {y}), to fit on the finite grid",
        bounds.x, bounds.y
    ));
    Ok(())
}
