//! What a load or a save has to say when it succeeds.

use std::fmt;

use crate::error::{Place, Printable};
use crate::rule::Rule;

/// Something that was odd about a file, or that a format could not hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    kind: WarningKind,
    message: String,
    place: Option<Place>,
}

/// The cause of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Text around the pattern was taken for prose, and skipped.
    TextIgnored,
    /// The input may have been cut short.
    MaybeTruncated,
    /// The input could be read in more than one way, and the likeliest was taken. Or a file that
    /// was saved may be read in another way.
    Ambiguous,
    /// Cells in a state that affects their neighbours were loaded as dead.
    StatesLost,
    /// Live cells outside the rule's finite grid were dropped.
    CellsLost,
    /// The format cannot hold the rule, and the file will load as Life.
    RuleLost,
    /// The format cannot hold the position, or the orientation and phase.
    PositionLost,
    /// The format cannot hold the generation, and the file will load at 0.
    GenerationLost,
    /// The format cannot hold the name, author and comments.
    MetadataLost,
    /// The marks and the history of a rule such as LifeHistory were dropped. They change no cell.
    MarksLost,
}

impl Warning {
    pub(super) fn new(kind: WarningKind, message: impl Into<String>, place: Option<Place>) -> Self {
        Self {
            kind,
            message: message.into(),
            place,
        }
    }

    /// Golly emulates birth on 0 for the notations, but under a table it leaves some empty space
    /// empty and fills the rest, so there is no result of its own to agree with.
    pub(super) fn of_table(rule: &Rule) -> Option<Self> {
        rule.next_state(0).then(|| {
            let message = format!(
                "the rule table has birth on 0, for which Golly gives other cells: \
                 it runs here as {} does in both programs",
                rule.without_grid()
            );
            Self::new(WarningKind::Ambiguous, message, None)
        })
    }

    /// The cause. The wording may change.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The first place in the input that it is about, if it is about one.
    pub fn place(&self) -> Option<Place> {
        self.place
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place {
            write!(f, "{place}: ")?;
        }
        Printable(&self.message).fmt(f)
    }
}
