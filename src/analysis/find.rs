//! Finding and replacing a sub-pattern.

use super::catalogue::scratch_universe;
use super::cells::{minus, plus, sorted_cells};
use super::limits::Limits;
use super::orbit::Orbit;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect, Symmetry};
use crate::hash::Set;
use crate::limits;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::universe::Universe;

const MAX_TARGET_CELLS: u64 = 1 << 18;
const MAX_TARGET_SIDE: u64 = 1 << 32;

/// Looks for a target whose live cells are alive and whose border, the cells beside them, is dead.
///
/// It tries every orientation that the target's rule allows: all eight under Life.
///
/// ```
/// use lifeplane::analysis::{Finder, Limits};
/// use lifeplane::{Pattern, Universe, patterns};
///
/// let mut life = Universe::from(patterns::r_pentomino());
/// life.advance(1103)?;
/// let mut ash = life.to_pattern()?;
///
/// let gliders = Finder::any_phase(patterns::glider(), Limits::default())?;
/// assert_eq!(gliders.find(&ash).len(), 6);
/// gliders.replace(&mut ash, &Pattern::new())?;
/// assert_eq!(ash.len(), 116 - 6 * 5);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder {
    rule: Rule,
    /// The first cell of the target as it was given.
    origin: Point,
    forms: Vec<Form>,
}

/// The target in one phase and orientation.
#[derive(Clone, Debug)]
struct Form {
    phase: u64,
    symmetry: Symmetry,
    /// Sorted, and relative to the first.
    live: Vec<Point>,
    /// Where the first lies when the target's own first cell began at the origin.
    anchor: Point,
}

/// A place where a [`Finder`] found its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Match {
    /// The smallest rectangle that holds the live cells.
    pub bounds: Rect,
    /// How many generations the target was advanced: the fewest that fit.
    pub phase: u64,
    /// How it was then turned or mirrored: the first of [`Symmetry::ALL`] that fits.
    pub symmetry: Symmetry,
}

impl Finder {
    /// Looks for the target in the phase in which it is given.
    ///
    /// # Errors
    /// If the target is empty, has over 2^18 cells, or is over 2^32 cells across.
    pub fn new(target: impl Into<Universe>) -> Result<Self> {
        let target = target.into();
        let (origin, cells) = target_cells(&target)?;
        Self::from_phases(target.rule().without_grid(), origin, &[cells])
    }

    /// Looks for a still life, an oscillator or a spaceship in any of its phases.
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the target does not repeat within [`Limits::period`].
    pub fn any_phase(target: impl Into<Universe>, limits: Limits) -> Result<Self> {
        let target = target.into();
        let rule = target.rule().without_grid();
        let (origin, cells) = target_cells(&target)?;
        let Some(orbit) = Orbit::trace(&cells, limits.period(), &mut scratch_universe(&rule)?)?
        else {
            let message = format!(
                "the target has no phases: it is not seen to repeat within the period limit of {}",
                limits.period()
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        let cells = orbit.phases.iter().map(|phase| phase.len() as u128).sum();
        limits::check(cells, MAX_TARGET_CELLS, "cells in the phases of a target")?;
        Self::from_phases(rule, origin, &orbit.phases)
    }

    fn from_phases(rule: Rule, origin: Point, phases: &[Vec<Point>]) -> Result<Self> {
        let symmetries = rule.symmetries();
        let mut seen = Set::default();
        let mut forms = Vec::new();
        for (phase, cells) in (0..).zip(phases) {
            for &symmetry in &symmetries {
                let turned = cells.iter().map(|&cell| symmetry.apply(cell));
                let (anchor, live) = anchored(turned.collect::<Result<_>>()?);
                if seen.insert(live.clone()) {
                    forms.push(Form {
                        phase,
                        symmetry,
                        live,
                        anchor,
                    });
                }
            }
        }
        Ok(Self {
            rule,
            origin,
            forms,
        })
    }

    /// Every match, in reading order of their first cells.
    pub fn find(&self, pattern: &Pattern) -> Vec<Match> {
        let matches = self
            .occurrences(pattern)
            .into_iter()
            .map(|(first, form)| Match {
                bounds: Rect::around(form.cells_from(first)).unwrap_or_default(),
                phase: form.phase,
                symmetry: form.symmetry,
            });
        matches.collect()
    }

    /// Replaces every match, and tells how many there were. Of two that share a cell, only the
    /// first is replaced.
    ///
    /// Draw the replacement where it should stand relative to the target as that was given. It is
    /// advanced, turned and moved just as the target was for each match.
    ///
    /// # Errors
    /// If a cell would lie beyond ±2^62, or there would be too many for a [`Pattern`]. Nothing has
    /// then changed.
    pub fn replace(&self, pattern: &mut Pattern, replacement: &Pattern) -> Result<usize> {
        let mut result = pattern.clone();
        let mut found = self.occurrences(pattern);
        found.retain(|&(first, form)| {
            form.cells_from(first).all(|cell| result.contains(cell))
                && form.cells_from(first).all(|cell| result.remove(cell))
        });
        found.sort_by_key(|(_, form)| form.phase);

        let mut replacement = replacement.clone();
        let (mut phase, mut total) = (0, result.len() as u128);
        for same_phase in found.chunk_by(|a, b| a.1.phase == b.1.phase) {
            while phase < same_phase[0].1.phase {
                replacement.step_under(&self.rule)?;
                phase += 1;
            }
            total += same_phase.len() as u128 * replacement.len() as u128;
            limits::check(total, limits::MAX_PATTERN_CELLS, "cells after replacing")?;
            for &(first, form) in same_phase {
                let origin = form.symmetry.apply(self.origin)?;
                for cell in replacement.iter() {
                    let cell = form.symmetry.apply(cell)?;
                    let place = |axis: fn(Point) -> i64| {
                        let [cell, first, origin, anchor] =
                            [cell, first, origin, form.anchor].map(|point| i128::from(axis(point)));
                        cell + first - origin - anchor
                    };
                    result.insert(Point::checked(
                        place(|point| point.x),
                        place(|point| point.y),
                    )?);
                }
            }
        }
        *pattern = result;
        Ok(found.len())
    }

    /// Each form that occurs, with the place of its first cell.
    fn occurrences(&self, pattern: &Pattern) -> Vec<(Point, &Form)> {
        let mut found = Vec::new();
        for first in pattern.iter().filter(|&cell| Rect::PLANE.contains(cell)) {
            // The four neighbours that come earlier in reading order are border in every form.
            if NEIGHBOURS[..4]
                .iter()
                .all(|&step| !pattern.contains(plus(first, step)))
            {
                let forms = self.forms.iter().filter(|form| form.occurs(pattern, first));
                found.extend(forms.map(|form| (first, form)));
            }
        }
        found.sort_by_key(|&(first, _)| first);
        found
    }
}

const NEIGHBOURS: [Point; 8] = [
    Point::new(-1, -1),
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(-1, 0),
    Point::new(1, 0),
    Point::new(-1, 1),
    Point::new(0, 1),
    Point::new(1, 1),
];

impl Form {
    fn cells_from(&self, first: Point) -> impl Iterator<Item = Point> {
        self.live.iter().map(move |&cell| plus(first, cell))
    }

    fn occurs(&self, pattern: &Pattern, first: Point) -> bool {
        let is_alive = |cell: Point| pattern.contains(plus(first, cell));
        let mut beside = self
            .live
            .iter()
            .flat_map(|&cell| NEIGHBOURS.map(|step| plus(cell, step)));
        self.live.iter().all(|&cell| is_alive(cell))
            && beside.all(|cell| !is_alive(cell) || self.live.binary_search(&cell).is_ok())
    }
}

fn target_cells(target: &Universe) -> Result<(Point, Vec<Point>)> {
    let Some(bounds) = target.bounds() else {
        return Err(Error::new(
            ErrorKind::InvalidInput,
            "the target has no live cell to look for",
        ));
    };
    limits::check(target.population(), MAX_TARGET_CELLS, "cells in a target")?;
    let side = bounds.width().max(bounds.height());
    limits::check(side.into(), MAX_TARGET_SIDE, "cells across a target")?;
    Ok(anchored(sorted_cells(target)))
}

/// The first cell in reading order, and all of them sorted and relative to it.
fn anchored(mut cells: Vec<Point>) -> (Point, Vec<Point>) {
    cells.sort_unstable();
    let first = cells[0];
    cells
        .iter_mut()
        .for_each(|cell| *cell = minus(*cell, first));
    (first, cells)
}
