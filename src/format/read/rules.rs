//! The rule that a file names: a spelling, or the name of a table in the file or beside it.
//!
//! A table may come after the cells, so the refusal of a name waits until the end of the file.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::decode::read_up_to;
use super::lines::{Line, Lines, excerpt};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::format::{Warning, WarningKind};
use crate::limits::{self, MAX_RULE_FILE_BYTES};
use crate::rule::{Rule, States, file};

const MAX_RULES: u64 = 8;

/// Gives the content of the rule file that has some name, if there is one.
pub(super) type RuleFiles = Box<dyn FnMut(&str) -> Option<Result<Vec<u8>>>>;

pub(super) struct Rules {
    pub files: RuleFiles,
    /// What takes the place of a rule that is refused.
    fallback: Option<Rule>,
    /// The last rule's text, without its grid.
    name: Option<String>,
    refusal: Option<Error>,
    named: u128,
}

impl Rules {
    /// Rule files are looked for beside the pattern, and in the `Rules` folder of a Golly that it is part of.
    pub fn new(pattern: Option<&Path>, fallback: Option<Rule>) -> Self {
        let pattern = pattern.map(Path::to_owned);
        let find = move |file: &str| {
            let pattern = pattern.as_ref()?.canonicalize().ok()?;
            let collections = pattern
                .ancestors()
                .filter(|folder| folder.ends_with("Patterns"));
            let in_golly = collections.map(|folder| folder.with_file_name("Rules").join(file));
            let path: PathBuf = [pattern.with_file_name(file)]
                .into_iter()
                .chain(in_golly)
                .find(|path| path.is_file())?;
            let opened = File::open(path).map_err(Error::from);
            Some(
                opened
                    .and_then(|file| read_up_to(file, MAX_RULE_FILE_BYTES, "bytes in a rule file")),
            )
        };
        Self {
            files: Box::new(find),
            fallback,
            name: None,
            refusal: None,
            named: 0,
        }
    }

    /// The rule in the file that goes with a name, if there is such a file.
    fn in_file(&mut self, name: &str) -> Option<Result<Rule>> {
        // The name comes from the pattern, and must not lead out of the folders.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+.".contains(c);
        let file = format!("{name}.rule");
        if name.is_empty() || !name.chars().all(is_plain) {
            return None;
        }
        let rule = (self.files)(&file)?
            .and_then(|bytes| file::parse_text(&String::from_utf8_lossy(&bytes)));
        Some(rule.map_err(|cause| {
            Error::new(
                cause.kind(),
                format!("rule `{}`: {file}: {cause}", excerpt(name)),
            )
        }))
    }

    /// Cells cannot be understood without their rule, so its refusal is the cause of any fault in them.
    pub fn blame(&mut self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Io | ErrorKind::Cancelled => error,
            _ => self
                .refusal
                .take()
                .filter(|_| self.fallback.is_none())
                .unwrap_or(error),
        }
    }
}

impl Builder {
    pub fn set_rule(&mut self, (rule, states): (Rule, States)) -> Result<()> {
        // Each may move all the cells to another engine.
        self.rules.named += 1;
        limits::check(self.rules.named, MAX_RULES, "rules named in one file")?;
        self.states = states;
        self.canvas.flush()?;
        self.canvas.universe.set_rule(rule)
    }

    /// Sets the rule from `text`, a slice of the line.
    pub fn read_rule(&mut self, line: &Line<'_>, text: &str) -> Result<()> {
        self.name_rule(text, line.place_of(text))
    }

    pub fn name_rule(&mut self, text: &str, place: Place) -> Result<()> {
        let (name, grid) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        let on_grid = format!("Life:{grid}").parse::<Rule>().ok();
        (self.rules.name, self.rules.refusal) = (on_grid.map(|_| name.to_owned()), None);
        let refusal = match Rule::parse_with_states(text) {
            Ok(rule) => return self.set_rule(rule),
            Err(refusal) => refusal,
        };
        self.set_rule((on_grid.unwrap_or_default(), States::Two))?;
        let table = on_grid.and_then(|_| self.rules.in_file(name));
        self.warnings
            .extend(table.iter().flatten().filter_map(Warning::of_table));
        self.set_table(
            table
                .unwrap_or(Err(refusal))
                .map_err(|error| error.at(place)),
        )
    }

    /// Sets a rule on the grid that has been named, or notes why there is none.
    pub fn set_table(&mut self, table: Result<Rule>) -> Result<()> {
        self.rules.refusal = table.as_ref().err().cloned();
        let Ok(rule) = table else { return Ok(()) };
        let grid = rule.grid().or(self.canvas.universe.rule().grid());
        self.set_rule((grid.map_or(rule, |grid| rule.with_grid(grid)), self.states))
    }

    /// Looks among the remaining lines for the table of the rule that was named.
    pub fn read_own_table(&mut self, lines: &mut Lines<'_, '_>) -> Result<()> {
        let (mut table, mut bytes) = (Vec::new(), 0);
        while bytes <= 2 * MAX_RULE_FILE_BYTES {
            let line = match lines.next() {
                Ok(Some(line)) => line,
                // Whatever follows a pattern may be as long as it likes.
                Err(error) if error.kind() != ErrorKind::LimitExceeded => return Err(error),
                _ => break,
            };
            bytes += line.whole.len() as u64 + 1;
            let name = line.text.strip_prefix("@RULE").map(str::trim);
            if name.is_some() && !table.is_empty() {
                break;
            } else if !table.is_empty() || (name.is_some() && name == self.rules.name.as_deref()) {
                table.push((line.number, line.text.to_owned()));
            } else if let Some(name) = name {
                self.warn(WarningKind::TextIgnored, Some(line.place()), || {
                    format!(
                        "ignored the table `{}`, since the header does not name that rule",
                        excerpt(name)
                    )
                });
            }
        }
        // Without a table or a tree, it only gives colours or icons to a rule that is known.
        if !table
            .iter()
            .any(|(_, text)| text.starts_with("@TABLE") || text.starts_with("@TREE"))
        {
            return Ok(());
        }
        let name = excerpt(self.rules.name.as_deref().unwrap_or_default());
        match file::parse(table.iter().map(|(number, text)| (*number, &**text))) {
            // Its cells have been read already, as those of the two-state rule that it marks up.
            Err(_) if self.states != States::Two => Ok(()),
            rule => {
                self.warnings
                    .extend(rule.iter().filter_map(Warning::of_table));
                self.set_table(rule.map_err(|error| error.after(format_args!("rule `{name}`"))))
            }
        }
    }

    /// Fails if the rule was refused and nothing takes its place.
    pub fn settle_rule(&mut self) -> Result<()> {
        match (self.rules.refusal.take(), self.rules.fallback) {
            (None, _) => Ok(()),
            (Some(_), Some(fallback)) => self.set_table(Ok(fallback)),
            (Some(refusal), None) => Err(refusal),
        }
    }
}
