//! The rule that a file names: a spelling, or the name of a table in the file or beside it.
//!
//! A table may come after the cells, so the refusal of a name waits until the end of the file.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::canvas::Canvas;
use super::faults::excerpt;
use super::source::read_up_to;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::limits::{self, MAX_RULE_FILE_BYTES};
use crate::rule::{Rule, States, file};

const MAX_RULES: u64 = 8;

#[derive(Default)]
pub(super) struct NamedRule {
    /// The states that the cells may have under it.
    pub states: States,
    /// Its text without its grid.
    pub name: Option<String>,
    /// Whether it came from a table or a tree.
    pub is_from_file: bool,
    /// The archive that held the pattern, and the pattern's path: where rule files may be.
    #[cfg(feature = "zip")]
    pub archive: Option<super::archive::Archive>,
    path: Option<PathBuf>,
    /// What takes the place of a rule that is refused.
    fallback: Option<Rule>,
    refusal: Option<Error>,
    changes: u128,
}

impl NamedRule {
    pub fn new(path: Option<&Path>, fallback: Option<Rule>) -> Self {
        Self {
            path: path.map(Path::to_owned),
            fallback,
            ..Self::default()
        }
    }

    pub fn set(&mut self, rule: Rule, canvas: &mut Canvas) -> Result<()> {
        // Each may move all the cells to another engine.
        self.changes += 1;
        limits::check(self.changes, MAX_RULES, "rules named in one file")?;
        canvas.flush()?;
        canvas.universe.set_rule(rule)
    }

    /// Sets the rule that `text` spells or names.
    pub fn parse(&mut self, text: &str, place: Place, canvas: &mut Canvas) -> Result<()> {
        let (name, grid) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        let on_grid = match grid {
            "" => Some(Rule::LIFE),
            _ => format!("Life:{grid}").parse().ok(),
        };
        self.name = on_grid.map(|_| name.to_owned());
        (self.states, self.refusal, self.is_from_file) = (States::Two, None, false);
        let refusal = match Rule::parse_with_states(text) {
            Ok((rule, states)) => {
                self.states = states;
                return self.set(rule, canvas);
            }
            Err(refusal) => refusal,
        };
        self.set(on_grid.unwrap_or_default(), canvas)?;
        let table = on_grid.and_then(|_| self.in_file(name));
        self.is_from_file = matches!(table, Some(Ok(_)));
        let rule = table.unwrap_or(Err(refusal));
        self.set_or_refuse(rule.map_err(|error| error.at(place)), canvas)
    }

    /// Sets a rule on the grid that has been named, or notes why there is none.
    pub fn set_or_refuse(&mut self, rule: Result<Rule>, canvas: &mut Canvas) -> Result<()> {
        self.refusal = rule.as_ref().err().cloned();
        let Ok(rule) = rule else { return Ok(()) };
        let grid = rule.grid().or(canvas.universe.rule().grid());
        self.set(grid.map_or(rule, |grid| rule.with_grid(grid)), canvas)
    }

    /// The rule in the file that goes with a name, if there is such a file.
    fn in_file(&mut self, name: &str) -> Option<Result<Rule>> {
        // The name comes from the pattern, and must not lead out of the folders.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+.".contains(c);
        if name.is_empty() || !name.chars().all(is_plain) {
            return None;
        }
        let file = format!("{name}.rule");
        let bytes = self.find(&file)?;
        let rule = bytes.and_then(|bytes| file::parse_text(&String::from_utf8_lossy(&bytes)));
        let message = |cause| format!("rule `{}`: {file}: {cause}", excerpt(name));
        Some(rule.map_err(|cause| Error::new(cause.kind(), message(cause))))
    }

    /// Looks in the archive, beside the pattern, and in the `Rules` folder of a Golly that it is part of.
    fn find(&mut self, file: &str) -> Option<Result<Vec<u8>>> {
        #[cfg(feature = "zip")]
        if let Some(bytes) = self.archive.as_mut().and_then(|zip| zip.rule_file(file)) {
            return Some(bytes);
        }
        let pattern = self.path.as_ref()?.canonicalize().ok()?;
        let collections = pattern.ancestors().filter(|at| at.ends_with("Patterns"));
        let in_golly = collections.map(|folder| folder.with_file_name("Rules").join(file));
        let mut paths = [pattern.with_file_name(file)].into_iter().chain(in_golly);
        let opened = File::open(paths.find(|path| path.is_file())?).map_err(Error::from);
        Some(opened.and_then(|file| read_up_to(file, MAX_RULE_FILE_BYTES, "bytes in a rule file")))
    }

    /// Cells cannot be understood without their rule, so its refusal is the cause of any fault in them.
    pub fn blame(&mut self, error: Error) -> Error {
        match (error.kind(), self.fallback) {
            (ErrorKind::Io | ErrorKind::Cancelled, _) | (_, Some(_)) => error,
            _ => self.refusal.take().unwrap_or(error),
        }
    }

    /// Fails if the rule was refused and nothing takes its place.
    pub fn finish(&mut self, canvas: &mut Canvas) -> Result<()> {
        match (self.refusal.take(), self.fallback) {
            (None, _) => Ok(()),
            (Some(_), Some(fallback)) => self.set_or_refuse(Ok(fallback), canvas),
            (Some(refusal), None) => Err(refusal),
        }
    }
}
