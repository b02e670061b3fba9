//! How a pattern is to be read, and what came of it. `load` has the calls that read one.

use super::{Format, Warning};
use crate::limits::DEFAULT_MEMORY_BUDGET;
use crate::rule::Rule;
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

/// What a [`Loader`] found: a [`Universe`], or a `BigUniverse` if that was asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<U = Universe> {
    /// The cells, with the rule, generation, name, author and comments that came with them.
    pub universe: U,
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
        self.format = Some(match format {
            Format::PlainRle | Format::History => Format::Rle,
            _ => format,
        });
        self
    }

    /// Gives this rule to a file whose own is refused. Its cells must still have two states.
    #[must_use]
    pub fn fallback_rule(mut self, rule: Rule) -> Self {
        self.fallback_rule = Some(rule);
        self
    }

    /// Loads a matrix or a picture as a finite plane of its own size, which is centred on the origin
    /// as every [`Grid`](crate::rule::Grid) is. Any other file is refused, unless its rule names a grid already.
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
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}
