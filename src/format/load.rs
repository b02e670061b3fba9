//! The public ways to read a pattern.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;

#[cfg(doc)]
use super::Format;
use super::Warning;
use super::loader::{Loaded, Loader};
use super::read::{self, Overflow};
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;
use crate::rule::{self, Rule};
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

impl Loader {
    /// Reads a file.
    ///
    /// # Errors
    /// As [`Universe::load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        self.load_with(path, unobserved)
    }

    /// Reads a file, and tells `observer` how many bytes of its text have been read.
    ///
    /// # Errors
    /// As [`Universe::load`], and [`Cancelled`](ErrorKind::Cancelled) if the observer
    /// breaks.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Loaded> {
        Ok(self.load_file(path.as_ref(), None, observer)?.0)
    }

    pub(super) fn load_file(
        &self,
        path: &Path,
        far: Overflow,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(Loaded, Overflow)> {
        let loaded = Meter::observe(Unit::Bytes, &mut observer, |meter| {
            let mut file = File::open(path)?;
            meter.expect(file.metadata()?.len().into());
            read::read(&mut file, Some(path), self, far, meter)
        });
        loaded.map_err(|error| error.in_file(path))
    }

    /// Reads from a byte slice or any other reader, which needs no buffer of its own.
    ///
    /// # Errors
    /// As [`Universe::load`].
    pub fn read(&self, mut reader: impl Read) -> Result<Loaded> {
        Ok(read::read(&mut reader, None, self, None, &mut Meter::silent())?.0)
    }
}

/// Parses a rule as `str::parse` does, and also tells what was odd about it: so far, only that
/// the text is a rule table which Golly runs differently.
///
/// # Errors
/// If the text is no rule, or one that is not supported.
pub fn parse_rule(text: &str) -> Result<(Rule, Vec<Warning>)> {
    let rule = text.parse()?;
    let warning = Warning::of_table(&rule).filter(|_| rule::file::is_rule_file(text));
    Ok((rule, Vec::from_iter(warning)))
}

impl Universe {
    /// Reads a file in any [`Format`], gzipped or not, whatever its extension.
    ///
    /// A rule that is not built in is looked for in `NAME.rule` beside the file.
    /// A [`Loader`] does the same, and also returns the warnings.
    ///
    /// # Errors
    /// If the file cannot be read, is no pattern, is damaged, has a rule that is not supported, or
    /// passes one of the [`limits`](crate::limits) or the memory budget. The error names the line
    /// and column where there is one.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Loader::new().load(path)?.universe)
    }
}

/// Parses text in any [`Format`], with its rule, position, generation and comments.
impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Loader::new().read(text.as_bytes())?.universe)
    }
}

/// Fails for any other rule, which a type that holds only cells would lose.
pub(super) fn require_life(rule: &Rule, holder: &str) -> Result<()> {
    if *rule == Rule::LIFE {
        return Ok(());
    }
    let message = format!("a {holder} cannot keep the rule {rule}: load a Universe");
    Err(Error::new(ErrorKind::Unsupported, message))
}

impl Pattern {
    /// Reads the cells of a file of Life, in any [`Format`].
    ///
    /// # Errors
    /// As [`Universe::load`] and [`Universe::to_pattern`], and if the file names another rule,
    /// which a pattern cannot keep.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let life = Universe::load(&path)?;
        let cells = require_life(life.rule(), "Pattern").and_then(|()| life.to_pattern());
        cells.map_err(|error| error.in_file(path.as_ref()))
    }

    /// Parses text in any [`Format`], and also gives the rule that it names, or else Life.
    ///
    /// ```
    /// use lifeplane::Pattern;
    ///
    /// let text = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";
    /// let (replicator, rule) = Pattern::parse_with_rule(text)?;
    /// assert_eq!(replicator.advanced_under(12, &rule)?.len(), 2 * replicator.len());
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Universe::load`] and [`Universe::to_pattern`].
    pub fn parse_with_rule(text: &str) -> Result<(Self, Rule)> {
        if text.trim().is_empty() {
            return Ok((Self::new(), Rule::LIFE));
        }
        let life: Universe = text.parse()?;
        Ok((life.to_pattern()?, *life.rule()))
    }
}

/// Parses the cells of RLE, a picture or any other [`Format`]. Blank text is the empty pattern.
///
/// A rule in the text is dropped. To keep it, use [`Pattern::parse_with_rule`] or parse a
/// [`Universe`].
///
/// ```
/// use lifeplane::Pattern;
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider, ".O.\n..O\nOOO".parse()?);
/// assert_eq!(glider.len(), 5);
/// # Ok::<(), lifeplane::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::parse_with_rule(text)?.0)
    }
}
