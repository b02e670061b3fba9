//! The engines: ways to hold cells and run them. They differ in speed, never in cells.

mod algebra;
mod auto;
mod finite;
mod hashlife;
mod run;
mod set;
mod storage;
mod tiles;
mod tuning;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

pub(crate) use auto::Auto;
pub(crate) use run::{Counts, Run};
pub(crate) use storage::Storage;
pub(crate) use tiles::{BEST_INTERVAL, CHEAPEST_SPOT};
pub(crate) use tuning::Tuning;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect};
use crate::patch::{Stroke, Supply, Visitor};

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

/// Rows of up to 64 cells, each with the position of its bit 0.
pub(crate) type Words<'a> = Box<dyn Iterator<Item = (Point, u64)> + Send + Sync + 'a>;

/// Takes the top-left cell of a block, which may lie off the plane, and its population.
pub(crate) type BlockVisitor<'a> = dyn FnMut([i128; 2], u128) + 'a;

/// What every engine does. After any error its cells are whole.
pub(crate) trait Simulator {
    /// Sets or toggles the patches' live cells, which lie on the plane: all of them or none. A cell
    /// that is toggled must come only once.
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()>;

    fn contains(&self, cell: Point) -> bool;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect>;

    /// Hands over every live cell of `area` once, and perhaps some near it, in patches of up to 64
    /// rows and without allocating.
    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()>;

    fn words(&self) -> Words<'_>;

    /// Counts the cells of each [block](crate::geometry::BLOCK_ORIGIN) of side 2^`level` that
    /// meets `area` and is not empty, if that is quicker than handing them over. Tells whether
    /// it did.
    fn count_blocks(&self, _area: Rect, _level: u32, _visit: &mut BlockVisitor<'_>) -> bool {
        false
    }

    fn memory_used(&self) -> usize;

    /// Drops whatever was learned under a rule that no longer holds.
    fn forget_rule(&mut self) {}

    /// Runs until the meter has no generations left, or calls for a pause.
    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()>;
}
