//! The one error type.

use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where. Match on [`kind`](Error::kind); the wording may change.
///
/// ```
/// use lifeplane::{ErrorKind, Pattern};
///
/// let error = Pattern::from([(1, 0)]).translated(i64::MAX, 0).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// What was going on, which is shown before the message.
    circumstances: String,
    place: Option<Place>,
    path: Option<PathBuf>,
    io: Option<Arc<io::Error>>,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A pattern or a rule is not well formed.
    Syntax,
    /// The input is well formed, but asks for something that this crate does not do.
    Unsupported,
    /// An argument makes no sense, such as a ragged array.
    InvalidInput,
    /// A cell would lie beyond ±2^62 or off a finite grid, or the generation would pass 2^128.
    /// A `BigUniverse` has a [limit](crate::limits::MAX_BIG_BITS) of its own for both.
    OutOfRange,
    /// The input passes one of the [`limits`](crate::limits).
    LimitExceeded,
    /// The cells do not fit in the memory budget, or the system refused the memory.
    OutOfMemory,
    /// The caller's observer asked to stop.
    Cancelled,
    /// Reading or writing failed.
    Io,
}

/// Where in the input an [`Error`] arose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A character of a text, counted from 1 as editors do.
    Text {
        /// The line, from 1.
        line: usize,
        /// The character within the line, from 1.
        column: usize,
    },
    /// An element of an array, counted from 0 as indices do.
    Array {
        /// The outer index.
        row: usize,
        /// The inner index.
        column: usize,
    },
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            circumstances: String::new(),
            place: None,
            path: None,
            io: None,
        }))
    }

    /// A number is out of range for a [`Universe`](crate::Universe), but need not be for every type.
    pub(crate) fn needs_big(message: impl fmt::Display) -> Self {
        let message = format!("{message} (a BigUniverse goes further)");
        Self::new(ErrorKind::OutOfRange, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        self.kind() == ErrorKind::OutOfMemory
    }

    /// Names the place, replacing any named before.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Puts the circumstances before the message.
    pub(crate) fn after(mut self, circumstances: impl fmt::Display) -> Self {
        self.0.circumstances = format!("{circumstances}: {}", self.0.circumstances);
        self
    }

    /// As [`after`](Self::after), in place of any circumstances that were named before.
    #[cfg(feature = "big")]
    pub(crate) fn only_after(mut self, circumstances: impl fmt::Display) -> Self {
        self.0.circumstances.clear();
        self.after(circumstances)
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line and column of a text, or the row and column of an array, that is at fault.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// The file that was being read or written.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The operating system's error, when the kind is [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", Printable(&path.to_string_lossy()))?;
        }
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        Printable(&self.0.circumstances).fmt(f)?;
        Printable(&self.0.message).fmt(f)
    }
}

/// The kind and the whole message, since this is what `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error")
            .field(&self.kind())
            .field(&self.to_string())
            .finish()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Array { row, column } => write!(f, "row {row}, column {column}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.io = Some(Arc::new(cause));
        error
    }
}

/// Shows a user's text with its control characters escaped, so that it cannot command a terminal.
pub(crate) struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            if character.is_control() {
                character.escape_default().fmt(f)
            } else {
                f.write_char(character)
            }
        })
    }
}
