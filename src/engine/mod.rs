//! The engines: ways to hold cells and run them. They differ in speed, never in cells.

mod algebra;
mod auto;
mod credit;
mod finite;
mod hashlife;
mod run;
#[cfg(test)]
mod scattered;
mod set;
mod ships;
mod storage;
mod tiles;
mod tuning;
mod window;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

pub(crate) use auto::Auto;
#[cfg(feature = "big")]
pub(crate) use hashlife::HashLife;
pub(crate) use run::{Counts, Run, Setup};
#[cfg(test)]
pub(crate) use scattered::Scattered;
pub(crate) use storage::Storage;
pub(crate) use tiles::{BEST_INTERVAL, CHEAPEST_SPOT};
pub(crate) use tuning::Tuning;

use crate::error::{Error, ErrorKind, Result};
use crate::memory::budget::Budget;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, Stroke, Supply, Visitor};

/// The algorithm that runs a [`Universe`](crate::Universe). It changes the speed, never the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Engine {
    /// Moves between [`Tiles`](Self::Tiles) and [`HashLife`](Self::HashLife) as the pattern runs.
    ///
    /// It gives its reasons to the [`log`] crate, at the debug level and with the target `lifeplane::auto`.
    #[default]
    Auto,
    /// The hash set of [`Pattern`](crate::Pattern): the slow and plain reference.
    Set,
    /// Bitmap tiles stepped in vector registers: the fastest on chaos and on glider machines.
    Tiles,
    /// A quadtree that remembers results: the fastest on guns, breeders and periodic machines.
    HashLife,
    /// Tiles between edges. It runs every finite grid, and nothing else.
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

/// Counts the live cells under each pixel of a picture.
pub(crate) trait Tally {
    fn add_patch(&mut self, patch: Patch<'_>);

    /// Spreads `count` cells over the square of side 2^`level` at `corner`, which may lie off the plane.
    fn add_block(&mut self, corner: [i128; 2], level: u32, count: u128);

    /// The level of the largest [blocks](crate::plane::geometry::BLOCK_ORIGIN) that may be added whole.
    fn block_level(&self) -> u32;

    fn is_within_a_pixel(&self, area: Rect) -> bool;
}

fn tally_patches(patches: &Supply<'_>, tally: &mut dyn Tally) {
    let _ = patches(&mut |patch| {
        tally.add_patch(patch);
        ControlFlow::Continue(())
    });
}

/// What every engine does. After any error its cells are whole.
pub(crate) trait Simulator {
    /// Sets or toggles the patches' live cells, which lie on the plane: all of them or none. A cell
    /// that is toggled must come only once.
    fn write(&mut self, stroke: Stroke, patches: &Supply<'_>, budget: Budget) -> Result<()>;

    fn contains(&self, cell: Point) -> bool;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect>;

    /// Hands over every live cell of `area` as [`patch`](crate::plane::patch) says, without allocating.
    fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()>;

    fn words(&self) -> Words<'_>;

    /// Adds every live cell of `area`, and perhaps some near it, in as few pieces as it can.
    fn tally(&self, area: Rect, tally: &mut dyn Tally) {
        tally_patches(&|visit| self.for_each_patch(area, visit), tally);
    }

    fn memory_used(&self) -> usize;

    /// Drops whatever was learned under a rule that is about to change.
    fn forget_rule(&mut self, _: Budget) -> Result<()> {
        Ok(())
    }

    /// Runs until no generations remain, or the run is to pause.
    fn advance(&mut self, run: &mut Run<'_, '_>) -> Result<()>;
}
