//! The running simulation.

mod algebra;
mod area;
mod cells;
mod components;
mod copies;
mod editing;
mod envelope;
mod metadata;
mod metafy;
mod running;
mod shape;
#[cfg(feature = "big")]
mod tall;
#[cfg(test)]
mod tests;
mod window;

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;

pub use cells::Cells;
pub use metadata::Metadata;

use crate::engine::{Auto, Counts, Engine, Setup, Simulator, Storage, Tuning};
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::{Backend, Kernel};
use crate::limits::DEFAULT_MEMORY_BUDGET;
use crate::memory::budget::Budget;
use crate::pattern::Pattern;
use crate::quadtree::Quadtree;
use crate::rule::Rule;
use crate::work::progress::{Meter, Progress, Unit, unobserved};
use crate::work::threads::Threads;

/// A running simulation: a rule, a generation, and live cells held by an [`Engine`].
///
/// By default it picks the engine itself, so the same call serves for eight generations of a soup
/// and for a trillion of a gun.
///
/// ```
/// use lifeplane::{Universe, patterns};
///
/// let mut life = Universe::from(patterns::r_pentomino());
/// life.advance(1103)?;
/// assert_eq!(life.population(), 116);
///
/// let mut life = Universe::from(patterns::gosper_gun());
/// life.advance(1 << 40)?;
/// assert_eq!(life.population(), 183_251_938_004);
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// | To | Use |
/// |---|---|
/// | Make one | [`new`](Self::new), `from` a [`Pattern`], [`load`](Self::load), `parse` |
/// | Run | [`step`](Self::step), [`advance`](Self::advance), [`advance_with`](Self::advance_with), [`envelope`](Self::envelope) |
/// | Read | [`contains`](Self::contains), [`population`](Self::population), [`bounds`](Self::bounds), [`cells`](Self::cells), [`to_pattern`](Self::to_pattern) |
/// | Read a rectangle | [`cells_in`](Self::cells_in), [`population_in`](Self::population_in), [`window`](Self::window) |
/// | Draw | [`Camera`](crate::render::Camera) for pixels, [`render::text`](crate::render::text) for a terminal |
/// | Edit | [`set`](Self::set), [`toggle`](Self::toggle), [`paste`](Self::paste), [`paste_board`](Self::paste_board), [`clear`](Self::clear); [undo](#undo) |
/// | Move and cut | [`translated`](Self::translated), [`transformed`](Self::transformed), [`cropped`](Self::cropped), [`erase`](Self::erase), [`fill`](Self::fill), [`metafied`](Self::metafied) |
/// | Combine | `\|`, `&`, `^` and `-`, which give a [`Result`], or [`union_with`](Self::union_with) and its kin |
/// | Compare | `==`, [`is_subset`](Self::is_subset), [`offset_from`](Self::offset_from), [`canonical`](Self::canonical), [`digest`](Self::digest) |
/// | Keep | [`save`](Self::save), [`write`](Self::write), [`to_text`](Self::to_text) |
/// | Set up | [`set_rule`](Self::set_rule), [`set_engine`](Self::set_engine), [`set_memory_budget`](Self::set_memory_budget), [`set_threads`](Self::set_threads) |
///
/// Edits work on the engine's compressed form of the cells, so they are fast even on trillions of
/// them. An edit keeps to the memory budget, and after an error nothing has changed. A new universe
/// that is made from this one has its rule, generation, metadata and settings, and a budget of its own.
///
/// ```
/// use lifeplane::{Symmetry, Universe, patterns};
///
/// let gun = Universe::from(patterns::gosper_gun()).advanced(1 << 40)?;
/// let both = (&gun | gun.transformed(Symmetry::FlipX)?.translated(-10, 0)?)?;
/// assert_eq!(both.population(), 2 * gun.population());
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// Two universes are equal when they have the same live cells, whatever their engines, rules and
/// generations.
///
/// # Undo
///
/// A clone has the cells, the generation and the settings, without the engine's cache, so it is
/// small. Keep clones on a stack, and go back with [`clone_from`](Self::clone_from). Unlike an
/// assignment, that keeps the memory and the cache of the universe that is running.
///
/// ```
/// use lifeplane::{Universe, patterns};
///
/// let mut life = Universe::from(patterns::gosper_gun());
/// let mut undo = Vec::new();
///
/// undo.push(life.clone());
/// life.toggle((50, 50))?;
/// undo.push(life.clone());
/// life.advance(1_000_000)?;
///
/// while let Some(earlier) = undo.pop() {
///     life.clone_from(&earlier);
/// }
/// assert_eq!((life.generation(), life.population()), (0, 36));
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[doc(alias("World", "Game", "Life", "Simulation", "undo", "snapshot"))]
pub struct Universe {
    cells: Storage,
    rule: Rule,
    kernel: Kernel,
    generation: u128,
    engine: Engine,
    auto: Auto,
    budget: Budget,
    threads: Threads,
    tuning: &'static Tuning,
    counts: Counts,
    metadata: Metadata,
}

impl Universe {
    /// An empty plane under Life, at generation 0.
    pub fn new() -> Self {
        Self {
            cells: Storage::default(),
            rule: Rule::LIFE,
            kernel: Kernel::new(&Rule::LIFE, Backend::detect()),
            generation: 0,
            engine: Engine::Auto,
            auto: Auto::default(),
            budget: Budget::new(DEFAULT_MEMORY_BUDGET),
            threads: Threads::new(0),
            tuning: &Tuning::SHIPPED,
            counts: Counts::default(),
            metadata: Metadata::default(),
        }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule for the generations to come.
    ///
    /// # Errors
    /// If the rule names a finite grid that leaves out a live cell, or if the cells have to be held in
    /// another way and then pass the memory budget. Nothing has then changed.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule == self.rule {
            // It does the same, but may be written another way.
            self.rule = rule;
            return Ok(());
        }
        let kernel = Kernel::new(&rule, self.backend());
        let setup = Setup {
            kernel: &kernel,
            tuning: self.tuning,
            budget: self.budget,
        };
        (self.cells).convert(self.engine, rule.grid(), setup, &mut Meter::silent())?;
        self.edit(|cells, budget| cells.simulator_mut().forget_rule(budget))?;
        self.kernel = kernel;
        self.auto = Auto::default();
        self.rule = rule;
        Ok(())
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// Renumbers the present generation. The cells stay as they are.
    ///
    /// Under [birth on 0](Rule#birth-on-0), whether it is odd or even may decide the background.
    pub fn set_generation(&mut self, generation: u128) {
        self.generation = generation;
    }

    /// The engine that was asked for: [`Engine::Auto`] unless one was forced.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The engine that holds the cells now. This is never [`Engine::Auto`].
    pub fn active_engine(&self) -> Engine {
        self.cells.engine()
    }

    /// Forces an engine, or hands the choice back to [`Engine::Auto`].
    ///
    /// A finite grid runs on [`Engine::Board`] whatever is asked.
    ///
    /// # Errors
    /// If the cells do not fit in the memory budget under that engine, or if it is
    /// [`Engine::Board`] and the rule names no finite grid. Nothing has then changed.
    pub fn set_engine(&mut self, engine: Engine) -> Result<()> {
        self.set_engine_with(engine, unobserved)
    }

    /// As [`set_engine`](Self::set_engine), and tells `observer` how many live cells have moved.
    ///
    /// # Errors
    /// As [`set_engine`](Self::set_engine), and [`Cancelled`](ErrorKind::Cancelled) if the
    /// observer breaks. Nothing has then changed.
    pub fn set_engine_with(
        &mut self,
        engine: Engine,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        if engine == Engine::Board && self.rule.grid().is_none() {
            let message =
                "the board engine needs a rule with a finite grid, such as B3/S23:T100,100";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        if !self.cells.suits(engine, self.rule.grid()) {
            Meter::observe(Unit::Cells, &mut observer, |meter| {
                meter.progress.generation = self.generation;
                meter.expect(self.population());
                let setup = Setup {
                    kernel: &self.kernel,
                    tuning: self.tuning,
                    budget: self.budget,
                };
                self.cells.convert(engine, self.rule.grid(), setup, meter)
            })?;
        }
        self.engine = engine;
        self.auto.drop_cache();
        Ok(())
    }

    /// The instruction set that steps the cells: the processor's best unless one was forced.
    pub fn backend(&self) -> Backend {
        self.kernel.backend()
    }

    /// Forces an instruction set.
    ///
    /// # Errors
    /// If this processor lacks it.
    pub fn set_backend(&mut self, backend: Backend) -> Result<()> {
        if !backend.is_supported() {
            let message = format!("this processor cannot run the {backend} back end");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.kernel = Kernel::new(&self.rule, backend);
        Ok(())
    }

    /// The ceiling on the engine's memory, in bytes: 2 GiB unless changed.
    pub fn memory_budget(&self) -> usize {
        self.budget.bytes()
    }

    /// Sets the ceiling on the engine's memory, in bytes. Nothing is taken in advance.
    ///
    /// If the engine holds more already, the next [`advance`](Self::advance) gives it back or fails.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.budget = Budget::new(bytes);
    }

    /// The bytes that the engine holds now.
    pub fn memory_used(&self) -> usize {
        self.simulator().memory_used() + self.auto.memory_used()
    }

    /// The most threads that a run may use. 0, the default, stands for one on each core.
    pub fn threads(&self) -> usize {
        self.threads.most
    }

    /// Sets the most threads that a run may use, or 0 for one on each core.
    ///
    /// Threads come from one pool for the whole process, which has one for each core unless
    /// `RAYON_NUM_THREADS` says otherwise. The cells never depend on them. Without the `threads` feature it has no effect.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads.most = threads;
    }

    /// The name, author and comments, which files keep.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The name, author and comments, to edit.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        &mut self.metadata
    }

    /// Other cells, with the same rule, generation, metadata and settings.
    fn with_cells(&self, cells: Storage) -> Self {
        Self {
            cells,
            kernel: self.kernel.clone(),
            auto: Auto::default(),
            metadata: self.metadata.clone(),
            ..*self
        }
    }

    /// Lets the small patterns of a fuzzer reach every path of the engines.
    #[cfg(fuzzing)]
    #[doc(hidden)]
    pub fn use_small_thresholds(&mut self) {
        self.tuning = &Tuning::SMALL;
    }

    /// The cells as a tree: HashLife's own, or one built for the occasion.
    pub(crate) fn tree(&self, meter: &mut Meter<'_>) -> Result<Cow<'_, Quadtree>> {
        self.cells.tree(self.budget, meter)
    }

    /// Replaces the cells. Fails, and changes nothing, as [`set_engine`](Self::set_engine) and
    /// [`set_rule`](Self::set_rule) would.
    pub(crate) fn set_tree(&mut self, tree: Quadtree) -> Result<()> {
        (self.cells, self.auto) = (self.stored(tree)?, Auto::default());
        Ok(())
    }

    /// A universe like this one, with the cells of a tree.
    pub(crate) fn with_tree(&self, tree: Quadtree) -> Result<Self> {
        Ok(self.with_cells(self.stored(tree)?))
    }

    /// A tree's cells, in an engine that this universe allows.
    fn stored(&self, tree: Quadtree) -> Result<Storage> {
        let mut cells = Storage::from(tree);
        cells.convert(
            self.engine,
            self.rule.grid(),
            self.setup(),
            &mut Meter::silent(),
        )?;
        Ok(cells)
    }

    fn setup(&self) -> Setup<'_> {
        Setup {
            kernel: &self.kernel,
            tuning: self.tuning,
            budget: self.budget,
        }
    }

    pub(crate) fn budget(&self) -> Budget {
        self.budget
    }

    fn simulator(&self) -> &dyn Simulator {
        self.cells.simulator()
    }
}

impl Default for Universe {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Pattern> for Universe {
    fn from(cells: Pattern) -> Self {
        Self::from(&cells)
    }
}

impl From<&Pattern> for Universe {
    /// The cells under Life, at generation 0.
    ///
    /// Should one lie beyond ±2^62, the universe holds them all the same, and refuses to advance.
    fn from(cells: &Pattern) -> Self {
        let mut universe = Self::new();
        if universe.paste(cells).is_err() {
            universe.cells = Storage::Set(cells.clone());
        }
        universe
    }
}

impl From<&Universe> for Universe {
    /// A clone, so that whatever takes `impl Into<Universe>` can borrow one.
    fn from(universe: &Universe) -> Self {
        universe.clone()
    }
}

impl PartialEq for Universe {
    fn eq(&self, other: &Self) -> bool {
        if let (Some(own), Some(theirs)) = (self.cells.own_tree(), other.cells.own_tree()) {
            return own == theirs;
        }
        self.population() == other.population() && self.is_subset(other)
    }
}

impl Eq for Universe {}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .field("engine", &self.active_engine())
            .finish_non_exhaustive()
    }
}
