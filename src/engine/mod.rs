//! The engines: ways to hold cells and run them. They differ in speed, never in cells.

mod run;
mod set;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

pub use run::Progress;
pub(crate) use run::{Budget, Run};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect};
use crate::patch::Patch;

/// The algorithm that runs a [`Universe`](crate::Universe). It changes the speed, never the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Engine {
    /// Moves between [`Tiles`](Self::Tiles) and [`HashLife`](Self::HashLife) as the pattern runs.
    #[default]
    Auto,
    /// The hash set of [`Pattern`](crate::Pattern): the slow and plain reference.
    Set,
    /// Bitmap tiles stepped in vector registers: the fastest on chaos.
    Tiles,
    /// A quadtree that remembers results: the fastest on guns, breeders and machines.
    HashLife,
    /// A [`Board`](crate::Board). It runs every finite grid, and nothing else.
    Board,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Set => "set",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::Board => "board",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        [
            Self::Auto,
            Self::Set,
            Self::Tiles,
            Self::HashLife,
            Self::Board,
        ]
        .into_iter()
        .find(|engine| engine.to_string().eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let message = format!("no engine is called `{name}`: try auto, set, tiles or hashlife");
            Error::new(ErrorKind::InvalidInput, message)
        })
    }
}

/// Takes patches one at a time, and may stop the supply.
pub(crate) type Visitor<'a> = dyn FnMut(Patch<'_>) -> ControlFlow<()> + 'a;

/// Rows of up to 64 cells, each with the position of its bit 0.
pub(crate) type Words<'a> = Box<dyn Iterator<Item = (Point, u64)> + Send + Sync + 'a>;

/// What every engine does. After any error its cells are whole.
pub(crate) trait Simulator {
    /// Brings the patch's live cells to life. They all lie on the plane.
    fn add(&mut self, patch: Patch<'_>, budget: Budget) -> Result<()>;

    /// Kills a live cell.
    fn remove(&mut self, cell: Point, budget: Budget) -> Result<()>;

    fn contains(&self, cell: Point) -> bool;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect>;

    /// Hands over every live cell of `area` once, and perhaps some near it, without allocating.
    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()>;

    fn words(&self) -> Words<'_>;

    fn memory_used(&self) -> usize;

    /// Runs until `run` has no generations left.
    fn advance(&mut self, run: &mut Run<'_>) -> Result<()>;
}
