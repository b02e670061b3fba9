//! Where does a sub-pattern occur? Finding and replacing it.

mod course;
mod form;
#[cfg(feature = "serde")]
mod saved;
mod search;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::cells::{distance, from_first, listed, minus};
use super::driver::Driver;
use super::limits::Limits;
use super::objects::Orbit;
use super::scratch::scratch_universe;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::memory;
use crate::memory::budget::Budget;
use crate::memory::hash::Set;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::plane::motion::Motion;
use crate::plane::patch::Patch;
use crate::quadtree::Quadtree;
use crate::rule::Rule;
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit, unobserved};
use course::Course;
pub use course::heading;
use form::Form;
pub use form::Match;
use search::Search;

/// A target that is given in one phase is run this long, to see whether it is a spaceship.
const GLANCED_PERIOD: u64 = 256;

const MAX_TARGET_CELLS: u64 = 1 << 18;
const MAX_TARGET_SIDE: u64 = 1 << 32;

/// Looks for a target whose live cells are alive and whose border, the cells beside them, is dead.
///
/// It tries every orientation that the target's rule allows: all eight under Life. To leave some of
/// the border open, or to ask for more room, use [`with_dead`](Self::with_dead).
///
/// | To | In a [`Pattern`] | In a [`Universe`] of any size |
/// |---|---|---|
/// | List the matches | [`find`](Self::find) | [`find_in`](Self::find_in) |
/// | Count them, or get their cells | | [`count_in`](Self::count_in), [`cells_in`](Self::cells_in) |
/// | Replace them | [`replace`](Self::replace) | [`replace_in`](Self::replace_in) |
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
    /// The phases to look for, or for a spaceship all of them, relative to that cell.
    phases: Vec<Vec<Point>>,
    /// How many of those are looked for.
    wanted: usize,
    /// The motion of a spaceship.
    flight: Option<Motion>,
    forms: Vec<Form>,
}

impl Finder {
    /// Looks for the target in the phase in which it is given.
    ///
    /// # Errors
    /// If the target is empty, has over 2^18 cells, or is over 2^32 cells across.
    pub fn new(target: impl Into<Universe>) -> Result<Self> {
        let target = target.into();
        let (origin, cells) = target_cells(&target)?;
        let rule = target.rule().without_grid();
        let orbit = Orbit::trace(
            &cells,
            GLANCED_PERIOD,
            &mut scratch_universe(&rule)?,
            &mut Driver::new(Limits::AUTO, target.population(), &mut Meter::silent()),
        )?;
        match orbit.filter(|orbit| !orbit.motion.is_stationary()) {
            Some(ship) => Self::from_phases(rule, origin, ship.phases, 1, ship.motion),
            None => Self::from_phases(rule, origin, vec![cells], 1, Motion::STILL),
        }
    }

    /// Looks for a still life, an oscillator or a spaceship in any of its phases.
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the target does not repeat within the limits on the period
    /// and the population.
    pub fn any_phase(target: impl Into<Universe>, limits: Limits) -> Result<Self> {
        let target = target.into();
        let rule = target.rule().without_grid();
        let (origin, cells) = target_cells(&target)?;
        let (scratch, meter) = (&mut scratch_universe(&rule)?, &mut Meter::silent());
        let driver = &mut Driver::new(limits, target.population(), meter);
        let Some(orbit) = Orbit::trace(&cells, limits.period(), scratch, driver)? else {
            let message = format!(
                "the target has no phases: it is not seen to repeat within the period limit of {} \
                 and the population limit of {}",
                limits.period(),
                limits.population()
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        let cells = orbit.phases.iter().map(|phase| phase.len() as u128).sum();
        limits::check(cells, MAX_TARGET_CELLS, "cells in the phases of a target")?;
        let wanted = orbit.phases.len();
        Self::from_phases(rule, origin, orbit.phases, wanted, orbit.motion)
    }

    /// Asks for these cells to be dead, in place of the border. No other cell then matters.
    ///
    /// Draw them where they lie relative to the target as that was given. They are turned and moved
    /// with it, and are the same in every phase, apart from those that the phase has alive.
    ///
    /// ```
    /// use lifeplane::analysis::Finder;
    /// use lifeplane::{Pattern, patterns};
    ///
    /// let slab: Pattern = "3o$3o!".parse()?;
    /// let blocks = Finder::new(patterns::block())?;
    /// assert_eq!(blocks.find(&slab).len(), 0);
    /// assert_eq!(blocks.with_dead(&Pattern::new())?.find(&slab).len(), 2);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If they are over 2^18 in all the phases together, or lie over 2^32 cells from the target.
    pub fn with_dead(self, dead: &Pattern) -> Result<Self> {
        let cells = dead.len() as u128 * self.wanted as u128;
        limits::check(cells, MAX_TARGET_CELLS, "dead cells in a target")?;
        let reach = dead.iter().map(|cell| distance(cell, self.origin)).max();
        let reach = reach.unwrap_or(0).into();
        limits::check(reach, MAX_TARGET_SIDE, "cells across a target")?;
        let dead: Vec<_> = dead.iter().map(|cell| minus(cell, self.origin)).collect();
        self.with_forms(Some(&dead))
    }

    fn from_phases(
        rule: Rule,
        origin: Point,
        phases: Vec<Vec<Point>>,
        wanted: usize,
        motion: Motion,
    ) -> Result<Self> {
        let formless = Self {
            rule,
            origin,
            phases,
            wanted,
            flight: (!motion.is_stationary()).then_some(motion),
            forms: Vec::new(),
        };
        formless.with_forms(None)
    }

    fn with_forms(self, dead: Option<&[Point]>) -> Result<Self> {
        let symmetries = self.rule.symmetries();
        let course = |&symmetry| Some(Arc::new(Course::new(&self.phases, self.flight?, symmetry)));
        let courses: Vec<_> = symmetries.iter().map(course).collect();
        let mut seen = Set::default();
        let mut forms = Vec::new();
        for (phase, cells) in (0..).zip(&self.phases[..self.wanted]) {
            for (&symmetry, course) in symmetries.iter().zip(&courses) {
                let form = Form::new(cells, dead, phase, symmetry, course.clone())?;
                if seen.insert((form.live.clone(), form.dead.clone())) {
                    forms.push(form);
                }
            }
        }
        Ok(Self { forms, ..self })
    }

    /// Every match, in reading order of their first cells. Cells beyond ±2^62 count as dead.
    pub fn find(&self, pattern: &Pattern) -> Vec<Match> {
        let meter = &mut Meter::silent();
        let list = |tree| self.search(&tree, Budget::UNLIMITED, meter).list(0);
        memory::or_abort(tree_of(pattern).and_then(list))
    }

    /// Every match in a universe, in reading order of their first cells.
    ///
    /// # Errors
    /// If the search or the list would pass the universe's memory budget.
    pub fn find_in(&self, universe: &Universe) -> Result<Vec<Match>> {
        self.find_in_with(universe, unobserved)
    }

    /// As [`find_in`](Self::find_in), and keeps calling `observer`, which may cancel: at least once
    /// for each phase and orientation. The total is not known.
    ///
    /// # Errors
    /// As [`find_in`](Self::find_in), and [`Cancelled`](ErrorKind::Cancelled) if the observer breaks.
    pub fn find_in_with(
        &self,
        universe: &Universe,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Match>> {
        self.search_in(universe, observer, |search| {
            search.list(universe.generation())
        })
    }

    /// The number of matches, which may be far more than could be listed.
    ///
    /// ```
    /// use lifeplane::analysis::{Finder, Limits};
    /// use lifeplane::{Universe, patterns};
    ///
    /// let gliders = Finder::any_phase(patterns::glider(), Limits::default())?;
    /// let gun = Universe::from(patterns::gosper_gun()).advanced(30_000_000_000)?;
    /// assert_eq!(gliders.count_in(&gun)?, 1_000_000_000);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the search would pass the universe's memory budget.
    pub fn count_in(&self, universe: &Universe) -> Result<u128> {
        self.count_in_with(universe, unobserved)
    }

    /// As [`count_in`](Self::count_in), and calls `observer` as [`find_in_with`](Self::find_in_with) does.
    ///
    /// # Errors
    /// As [`count_in`](Self::count_in), or if the observer breaks.
    pub fn count_in_with(
        &self,
        universe: &Universe,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u128> {
        self.search_in(universe, observer, |search| search.count())
    }

    /// The live cells of all the matches, in a universe that is otherwise like this one.
    ///
    /// # Errors
    /// If the search would pass the universe's memory budget.
    pub fn cells_in(&self, universe: &Universe) -> Result<Universe> {
        self.cells_in_with(universe, unobserved)
    }

    /// As [`cells_in`](Self::cells_in), and calls `observer` as [`find_in_with`](Self::find_in_with) does.
    ///
    /// # Errors
    /// As [`cells_in`](Self::cells_in), or if the observer breaks.
    pub fn cells_in_with(
        &self,
        universe: &Universe,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Universe> {
        universe.with_tree(self.search_in(universe, observer, |search| search.cells())?)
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
        let tree = tree_of(pattern)?;
        let (tree, count) = self
            .search(&tree, Budget::UNLIMITED, &mut Meter::silent())
            .replaced(replacement)?;
        let mut result = Universe::new().with_tree(tree)?.to_pattern()?;
        result.extend(pattern.iter().filter(|&cell| !Rect::PLANE.contains(cell)));
        *pattern = result;
        Ok(count as usize)
    }

    /// As [`replace`](Self::replace), in a universe.
    ///
    /// # Errors
    /// If a cell would lie beyond ±2^62 or off the rule's finite grid, or the work would pass the
    /// memory budget. If any two matches share a cell, the list of them all has to fit in that.
    /// Nothing has then changed.
    pub fn replace_in(&self, universe: &mut Universe, replacement: &Pattern) -> Result<u128> {
        self.replace_in_with(universe, replacement, unobserved)
    }

    /// As [`replace_in`](Self::replace_in), and calls `observer` as [`find_in_with`](Self::find_in_with) does.
    ///
    /// # Errors
    /// As [`replace_in`](Self::replace_in), or if the observer breaks.
    pub fn replace_in_with(
        &self,
        universe: &mut Universe,
        replacement: &Pattern,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u128> {
        let (replaced, count) =
            self.search_in(universe, observer, |search| search.replaced(replacement))?;
        universe.set_tree(replaced)?;
        Ok(count)
    }

    fn search_in<T>(
        &self,
        universe: &Universe,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
        task: impl FnOnce(&mut Search<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        Meter::observe(Unit::Generations, &mut observer, |meter| {
            meter.progress.generation = universe.generation();
            let tree = universe.tree(meter)?;
            task(&mut self.search(&tree, universe.budget(), meter))
        })
    }

    fn search<'a, 'm>(
        &'a self,
        tree: &'a Quadtree,
        budget: Budget,
        meter: &'a mut Meter<'m>,
    ) -> Search<'a, 'm> {
        Search {
            rule: &self.rule,
            origin: self.origin,
            forms: &self.forms,
            tree,
            budget,
            meter,
        }
    }
}

/// The tree of those of a pattern's cells that lie on the plane.
fn tree_of(pattern: &Pattern) -> Result<Quadtree> {
    let on_plane = || pattern.iter().filter(|&cell| Rect::PLANE.contains(cell));
    Quadtree::from_patches(
        &|visit| on_plane().try_for_each(|cell| visit(Patch::cell(cell))),
        Budget::UNLIMITED,
        &mut Meter::silent(),
    )
}

/// The first cell, and all of them relative to it.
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
    bounds.check_range()?;
    Ok(from_first(listed(target, &mut Meter::silent())?))
}
