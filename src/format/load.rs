//! The public ways to read a pattern.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;

use super::{Format, Warning, read};
use crate::error::{Error, Result};
use crate::limits::DEFAULT_MEMORY_BUDGET;
use crate::pattern::Pattern;
use crate::progress::{Meter, Progress, Unit, unobserved};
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
    memory_budget: usize,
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
        }
    }

    /// Sets the universe's [memory budget](Universe::set_memory_budget), which then holds while
    /// it loads too.
    #[must_use]
    pub fn memory_budget(mut self, bytes: usize) -> Self {
        self.memory_budget = bytes;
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
    /// As [`Universe::load`], and [`Cancelled`](crate::ErrorKind::Cancelled) if the observer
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
            self.read_metered(&mut file, meter)
        });
        loaded.map_err(|error| error.in_file(path))
    }

    /// Reads from a byte slice or any other reader, which needs no buffer of its own.
    ///
    /// # Errors
    /// As [`Universe::load`].
    pub fn read(&self, mut reader: impl Read) -> Result<Loaded> {
        self.read_metered(&mut reader, &mut Meter::silent())
    }

    fn read_metered(&self, reader: &mut dyn Read, meter: &mut Meter<'_>) -> Result<Loaded> {
        let mut universe = Universe::new();
        universe.set_memory_budget(self.memory_budget);
        read::read(reader, universe, meter)
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Universe {
    /// Reads a file in any [`Format`], gzipped or not, whatever its extension.
    ///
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

/// Parses the cells of RLE, a picture or any other [`Format`]. Blank text is the empty pattern.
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
        if text.trim().is_empty() {
            return Ok(Self::new());
        }
        text.parse::<Universe>()?.to_pattern()
    }
}
