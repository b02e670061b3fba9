//! The public ways to read a pattern.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;

use super::{Format, Warning, read};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::DEFAULT_MEMORY_BUDGET;
use crate::pattern::Pattern;
use crate::progress::{Meter, Progress, Unit, unobserved};
use crate::rule::{self, Edges, Grid, Rule};
use crate::universe::Universe;

/// Reads a pattern in any [`Format`], and tells what was odd about it.
///
/// ```
/// use lifeplane::format::{Format, Loader, WarningKind};
///
/// let pasted = "x = 3, y = 3\nbo$2bo$3o";
/// let loaded = Loader::new().memory_budget(64 << 20).read(pasted.as_bytes())?;
/// assert_eq!((loaded.format, loaded.universe.population()), (Format::Rle, 5));
/// assert_eq!(loaded.warnings[0].kind(), WarningKind::MaybeTruncated);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loader {
    pub(super) memory_budget: usize,
    pub(super) format: Option<Format>,
    pub(super) fallback_rule: Option<Rule>,
    pub(super) is_bounded: bool,
    pub(super) has_dark_ground: bool,
}

/// What a [`Loader`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, with the rule, generation, name, author and comments that came with them.
    pub universe: Universe,
    /// The format that the content turned out to have.
    pub format: Format,
    /// What was odd about the input: at most one warning of each kind.
    pub warnings: Vec<Warning>,
}

impl Loader {
    /// A loader with the default memory budget.
    pub fn new() -> Self {
        Self {
            memory_budget: DEFAULT_MEMORY_BUDGET,
            format: None,
            fallback_rule: None,
            is_bounded: false,
            has_dark_ground: false,
        }
    }

    /// Sets the universe's [memory budget](Universe::set_memory_budget), which then holds while
    /// it loads too.
    #[must_use]
    pub fn memory_budget(mut self, bytes: usize) -> Self {
        self.memory_budget = bytes;
        self
    }

    /// Reads this format, and does not guess. That settles two columns of 0 and 1:
    /// [`Csv`](Format::Csv) and [`Json`](Format::Json) stand for any matrix, and
    /// [`Life106`](Format::Life106) for any list of coordinates.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Gives this rule to a file whose own is refused. Its cells must still have two states.
    #[must_use]
    pub fn fallback_rule(mut self, rule: Rule) -> Self {
        self.fallback_rule = Some(rule);
        self
    }

    /// Loads a matrix or a picture as a finite plane of its own size, which is centred on the origin
    /// as every [`Grid`] is. Any other file is refused, unless its rule names a grid already.
    ///
    /// ```
    /// use lifeplane::format::Loader;
    ///
    /// let mut life = Loader::new().bounded().read(&b"[[1, 1, 1], [0, 0, 0]]"[..])?.universe;
    /// life.step()?;
    /// assert_eq!((life.rule().to_string(), life.population()), ("B3/S23:P3,2".into(), 2));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    #[must_use]
    pub fn bounded(mut self) -> Self {
        self.is_bounded = true;
        self
    }

    /// Reads a PNG image as light cells on a dark ground: a pixel is alive unless it has the
    /// darkest colour or is transparent. Without this, the ground is white.
    #[must_use]
    pub fn dark_ground(mut self) -> Self {
        self.has_dark_ground = true;
        self
    }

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
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Loaded> {
        let path = path.as_ref();
        let loaded = Meter::observe(Unit::Bytes, &mut observer, |meter| {
            let mut file = File::open(path)?;
            meter.expect(file.metadata()?.len().into());
            self.read_metered(&mut file, Some(path), meter)
        });
        loaded.map_err(|error| error.in_file(path))
    }

    /// Reads from a byte slice or any other reader, which needs no buffer of its own.
    ///
    /// # Errors
    /// As [`Universe::load`].
    pub fn read(&self, mut reader: impl Read) -> Result<Loaded> {
        self.read_metered(&mut reader, None, &mut Meter::silent())
    }

    fn read_metered(
        &self,
        reader: &mut dyn Read,
        path: Option<&Path>,
        meter: &mut Meter<'_>,
    ) -> Result<Loaded> {
        let (mut loaded, size) = read::read(reader, path, self, meter)?;
        let rule = *loaded.universe.rule();
        if self.is_bounded && rule.grid().is_none() {
            let Some((width @ 1.., height @ 1..)) = size else {
                let message = "only a matrix or a picture with some cells has a size to be bounded by: \
                               name a finite grid in the rule, as in B3/S23:P30,20";
                return Err(Error::new(ErrorKind::Unsupported, message));
            };
            let grid = Grid::new(width, height, Edges::Dead)?;
            let corner = grid.rect().top_left();
            loaded.universe = loaded.universe.translated(corner.x, corner.y)?;
            loaded.universe.set_rule(rule.with_grid(grid))?;
        }
        Ok(loaded)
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

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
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
