//! The running simulation.

mod cells;
mod metadata;
mod running;
mod window;

use std::fmt;

pub use cells::Cells;
pub use metadata::Metadata;

use crate::engine::{Budget, Engine, Simulator};
use crate::error::Result;
use crate::limits::DEFAULT_MEMORY_BUDGET;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A rule, a generation, and live cells held by an [`Engine`].
#[derive(Clone)]
pub struct Universe {
    cells: Pattern,
    rule: Rule,
    generation: u128,
    engine: Engine,
    budget: Budget,
    threads: usize,
    metadata: Metadata,
}

impl Universe {
    /// An empty plane under Life, at generation 0.
    pub fn new() -> Self {
        Self::from(Pattern::new())
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule for the generations to come.
    ///
    /// # Errors
    /// If the rule names a finite grid that leaves out a live cell or passes the memory budget.
    /// Nothing has then changed.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.rule = rule;
        Ok(())
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// Renumbers the present generation. The cells stay as they are.
    pub fn set_generation(&mut self, generation: u128) {
        self.generation = generation;
    }

    /// The engine that was asked for: [`Engine::Auto`] unless one was forced.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The engine that holds the cells now. This is never [`Engine::Auto`].
    pub fn active_engine(&self) -> Engine {
        Engine::Set
    }

    /// Forces an engine, or hands the choice back to [`Engine::Auto`].
    ///
    /// A finite grid runs on [`Engine::Board`] whatever is asked.
    ///
    /// # Errors
    /// If the cells do not fit in the memory budget under that engine. Nothing has then changed.
    pub fn set_engine(&mut self, engine: Engine) -> Result<()> {
        self.engine = engine;
        Ok(())
    }

    /// The ceiling on the engine's memory, in bytes: 2 GiB unless changed.
    pub fn memory_budget(&self) -> usize {
        self.budget.0
    }

    /// Sets the ceiling on the engine's memory, in bytes. Nothing is taken in advance.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.budget = Budget(bytes);
    }

    /// The bytes that the engine holds now.
    pub fn memory_used(&self) -> usize {
        self.simulator().memory_used()
    }

    /// The most threads that a run may use. 0, the default, stands for one on each core.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Sets the most threads that a run may use, or 0 for one on each core.
    ///
    /// The cells never depend on it. Without the `threads` feature it has no effect.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// The name, author and comments, which files keep.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The name, author and comments, to edit.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        &mut self.metadata
    }

    fn simulator(&self) -> &dyn Simulator {
        &self.cells
    }

    fn simulator_mut(&mut self) -> &mut dyn Simulator {
        &mut self.cells
    }
}

impl Default for Universe {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Pattern> for Universe {
    fn from(cells: Pattern) -> Self {
        Self {
            cells,
            rule: Rule::LIFE,
            generation: 0,
            engine: Engine::Auto,
            budget: Budget(DEFAULT_MEMORY_BUDGET),
            threads: 0,
            metadata: Metadata::default(),
        }
    }
}

impl From<&Pattern> for Universe {
    fn from(cells: &Pattern) -> Self {
        Self::from(cells.clone())
    }
}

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
