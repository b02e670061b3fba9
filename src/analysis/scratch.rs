//! The universes in which a search runs parts and copies of a pattern.

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::plane::geometry::Point;
use crate::plane::patch::Patch;
use crate::rule::Rule;
use crate::universe::Universe;

/// An empty universe for short runs of small patterns.
pub(super) fn scratch_universe(rule: &Rule) -> Result<Universe> {
    require_plane(rule)?;
    let mut life = Universe::new();
    life.set_engine(Engine::Tiles)?;
    life.set_threads(1);
    life.set_rule(*rule)?;
    Ok(life)
}

/// A [`scratch_universe`] with these cells.
pub(super) fn scratch_with(
    rule: &Rule,
    cells: impl IntoIterator<Item = Point>,
) -> Result<Universe> {
    let mut life = scratch_universe(rule)?;
    for cell in cells {
        life.add_patch(Patch::cell(cell))?;
    }
    Ok(life)
}

pub(super) fn require_plane(rule: &Rule) -> Result<()> {
    if rule.grid().is_none() {
        return rule.refuse_alternation("so only `identify` can follow a pattern");
    }
    let message = format!(
        "objects need the plane without borders, and {rule} is a finite grid: \
         drop the rule's suffix, or ask `identify` for the period"
    );
    Err(Error::new(ErrorKind::Unsupported, message))
}

/// A copy to be run a few generations at a time, which the tile engine does best.
pub(super) fn short_stepper(life: &Universe) -> Result<Universe> {
    let mut copy = life.try_clone()?;
    copy.set_engine(Engine::Tiles)?;
    copy.set_threads(1);
    Ok(copy)
}
