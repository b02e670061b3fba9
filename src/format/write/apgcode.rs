//! The canonical apgcode of a pattern that repeats.

use super::{Output, cannot_hold};
use crate::error::{Error, ErrorKind, Result};
use crate::format::apgcode::{Canonical, decode};
use crate::format::{Format, Warning, WarningKind};
use crate::limits::MAX_APGCODE_CELLS;
use crate::pattern::Pattern;
use crate::plane::geometry::Point;
use crate::universe::Universe;

/// Returns a warning if the code stands for another position, orientation or phase.
pub(super) fn write(universe: &Universe, out: &mut Output<'_, '_>) -> Result<Option<Warning>> {
    if universe.population() > MAX_APGCODE_CELLS.into() {
        return Err(too_large());
    }
    let pattern = universe.to_pattern()?;
    let rule = universe.rule().without_grid();
    rule.refuse_alternation("which an apgcode cannot hold")?;
    let orientations = rule.orientations();
    let (mut later, mut phases) = (pattern.clone(), Vec::new());
    let (mut cells, mut sides) = (0, 0);
    while phases.is_empty() || !later.is_translation_of(&pattern) {
        if later.is_empty() && !pattern.is_empty() {
            let message = "only a still life, an oscillator or a spaceship has an apgcode, and this pattern dies";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let bounds = later.bounds().unwrap_or_default();
        cells += later.len() as u64;
        sides += u128::from(bounds.width()) + u128::from(bounds.height());
        if cells > MAX_APGCODE_CELLS || sides > (16 * MAX_APGCODE_CELLS).into() {
            return Err(too_large());
        }
        phases.push(later.iter().collect::<Vec<Point>>());
        later.step_under(&rule)?;
    }
    let mut canonical = Canonical::new(&orientations);
    phases.iter().for_each(|phase| canonical.add(phase));
    let code = canonical.finish(later == pattern);
    writeln!(out, "{code}")?;

    let mut decoded = Pattern::new();
    decode(code.split_once('_').unwrap_or_default().1, |cell| {
        decoded.insert(cell);
        Ok(())
    })?;
    let what = "the position, orientation and phase";
    Ok((decoded != pattern).then(|| cannot_hold(Format::Apgcode, WarningKind::PositionLost, what)))
}

fn too_large() -> Error {
    let message = format!(
        "only a still life, an oscillator or a spaceship has an apgcode, and this pattern did not \
         repeat within the limit of {MAX_APGCODE_CELLS} cells over all phases"
    );
    Error::new(ErrorKind::LimitExceeded, message)
}
