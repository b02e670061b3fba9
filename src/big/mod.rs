//! Universes whose coordinates, generations and populations are big integers.
//!
//! [`BigUniverse`] has the example. The integers are those of the `num-bigint` crate.

mod cells;
mod editing;
mod rect;
mod running;
mod stack;
mod window;

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;

pub(crate) use cells::on_plane;
pub use num_bigint::{BigInt, BigUint};
pub use rect::BigRect;
pub use window::Overview;

use crate::engine::{Engine, HashLife};
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Backend;
use crate::limits::{self, MAX_BIG_BITS};
use crate::memory;
use crate::quadtree::Quadtree;
use crate::rule::Rule;
use crate::universe::{Metadata, Universe};
use crate::work::progress::{Meter, Progress};

/// A [`Universe`] without its borders: cells and generations may go up to
/// [2^`MAX_BIG_BITS`](MAX_BIG_BITS).
///
/// ```
/// use lifeplane::big::BigUint;
/// use lifeplane::{BigUniverse, Universe, patterns};
///
/// let mut gun = BigUniverse::from(Universe::from(patterns::gosper_gun()));
/// gun.advance(BigUint::from(2_u8).pow(100))?;
/// assert_eq!(gun.population().to_string(), "211275100038038233582783867604");
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// | To | Use |
/// |---|---|
/// | Make one | [`new`](Self::new), `from` a [`Universe`], [`load`](Self::load), `parse` |
/// | Run | [`advance`](Self::advance), [`advance_with`](Self::advance_with) |
/// | Read | [`generation`](Self::generation), [`population`](Self::population), [`bounds`](Self::bounds), [`contains`](Self::contains), [`cells`](Self::cells) |
/// | Edit | [`set`](Self::set), [`insert_cells`](Self::insert_cells), [`translated`](Self::translated), [`normalized`](Self::normalized), [`cropped`](Self::cropped), [`erase`](Self::erase), [`fill`](Self::fill), [`union_with`](Self::union_with) and its kin |
/// | Draw, analyse and all else | [`window`](Self::window), [`board`](Self::board), [`overview`](Self::overview), [`as_universe`](Self::as_universe), [`into_universe`](Self::into_universe), [`edit`](Self::edit) |
/// | Keep | [`save`](Self::save), [`write`](Self::write), [`to_text`](Self::to_text) |
///
/// While every cell lies within ±2^62 it holds an ordinary universe, and is as fast. Beyond that it
/// runs on HashLife, whichever engine was asked for.
///
/// After an error in an edit nothing has changed. Two are equal when they have the same live cells.
#[derive(Clone, Default)]
pub struct BigUniverse {
    /// The rule, the metadata and the settings, and the cells unless they are `far`.
    near: Universe,
    /// All the cells, if one of them lies off the plane of ±2^62.
    far: Option<Box<HashLife>>,
    /// What the generation has over that of `near`. It is even, for rules that alternate, and 0
    /// unless the generation is 2^128 or more.
    epoch: BigUint,
}

impl BigUniverse {
    /// An empty plane under Life, at generation 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of the present generation.
    pub fn generation(&self) -> BigUint {
        &self.epoch + self.near.generation()
    }

    /// As [`Universe::set_generation`].
    ///
    /// # Errors
    /// If the number passes the [limit](MAX_BIG_BITS).
    pub fn set_generation(&mut self, generation: impl Into<BigUint>) -> Result<()> {
        let generation = generation.into();
        check_generation(&generation)?;
        self.renumber(generation);
        Ok(())
    }

    fn renumber(&mut self, generation: BigUint) {
        let low = u128::try_from(&generation).unwrap_or(generation.bit(0).into());
        self.near.set_generation(low);
        self.epoch = generation - low;
    }

    /// The ordinary universe within, for whatever only that can do. From generation 2^128 on, its
    /// own generation is 0 or 1, as the true one is even or odd.
    ///
    /// # Errors
    /// If a cell lies beyond ±2^62.
    pub fn as_universe(&self) -> Result<&Universe> {
        match &self.far {
            None => Ok(&self.near),
            Some(far) => {
                let message = format!(
                    "this needs every cell within ±2^62, and the pattern reaches about 2^{}",
                    far.tree().root().level - 2
                );
                Err(Error::new(ErrorKind::OutOfRange, message))
            }
        }
    }

    /// Lets `change` work on [the ordinary universe within](Self::as_universe). The generation goes
    /// forward or back as far as that one's does.
    ///
    /// # Errors
    /// If a cell lies beyond ±2^62, if `change` fails, or if the generation would pass the
    /// [limit](MAX_BIG_BITS), in which case it stays as it was.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Universe) -> Result<T>) -> Result<T> {
        /// From here a late generation can move either way.
        const MIDDLE: u128 = 1 << 127;
        self.as_universe()?;
        if self.epoch == BigUint::ZERO {
            return change(&mut self.near);
        }
        let before = self.generation();
        let low = MIDDLE + u128::from(before.bit(0));
        self.near.set_generation(low);
        self.epoch = &before - low;
        let outcome = change(&mut self.near);
        (self.set_generation(self.generation())).inspect_err(|_| self.renumber(before))?;
        outcome
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        self.near.rule()
    }

    /// As [`Universe::set_rule`].
    ///
    /// # Errors
    /// As [`Universe::set_rule`].
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if let Some(far) = &mut self.far {
            refuse_grid(&rule)?;
            if rule != *self.near.rule() {
                far.forget_results();
            }
        }
        self.near.set_rule(rule)
    }

    /// The name, author and comments, which files keep.
    pub fn metadata(&self) -> &Metadata {
        self.near.metadata()
    }

    /// The name, author and comments, to edit.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        self.near.metadata_mut()
    }

    /// As [`Universe::engine`].
    pub fn engine(&self) -> Engine {
        self.near.engine()
    }

    /// As [`Universe::active_engine`].
    pub fn active_engine(&self) -> Engine {
        match self.far {
            Some(_) => Engine::HashLife,
            None => self.near.active_engine(),
        }
    }

    /// As [`Universe::set_engine_with`]. It holds while every cell lies within ±2^62.
    ///
    /// # Errors
    /// As [`Universe::set_engine_with`].
    pub fn set_engine_with(
        &mut self,
        engine: Engine,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        self.near.set_engine_with(engine, observer)
    }

    /// As [`Universe::set_backend`].
    ///
    /// # Errors
    /// If this processor lacks it.
    pub fn set_backend(&mut self, backend: Backend) -> Result<()> {
        self.near.set_backend(backend)
    }

    /// As [`Universe::memory_budget`].
    pub fn memory_budget(&self) -> usize {
        self.near.memory_budget()
    }

    /// As [`Universe::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.near.set_memory_budget(bytes);
    }

    /// As [`Universe::threads`].
    pub fn threads(&self) -> usize {
        self.near.threads()
    }

    /// As [`Universe::set_threads`].
    pub fn set_threads(&mut self, threads: usize) {
        self.near.set_threads(threads);
    }

    /// The universe that has the rule, the metadata and the settings, and the tree if the cells
    /// are not in that.
    pub(crate) fn parts(&self) -> (&Universe, Option<&Quadtree>) {
        (&self.near, self.far.as_deref().map(HashLife::tree))
    }

    /// The cells as a tree: its own, or one built for the occasion.
    fn tree(&self) -> Result<Cow<'_, Quadtree>> {
        match &self.far {
            Some(far) => Ok(Cow::Borrowed(far.tree())),
            None => self.near.tree(&mut Meter::silent()),
        }
    }

    /// Other cells, with the same rule, generation, metadata and settings.
    fn with_near(&self, near: Universe) -> Self {
        Self {
            near,
            far: None,
            epoch: self.epoch.clone(),
        }
    }

    /// The same for the cells of a tall tree.
    pub(crate) fn with_tree(&self, mut tree: Quadtree) -> Result<Self> {
        if tree.make_ordinary() {
            return Ok(self.with_near(self.near.with_tree(tree)?));
        }
        refuse_grid(self.rule())?;
        Ok(Self {
            far: Some(Box::new(HashLife::new(tree))),
            ..self.with_near(self.near.emptied())
        })
    }

    /// Moves the cells to a tall tree, unless they are in one. [`lower`](Self::lower) must follow.
    fn raise(&mut self, meter: &mut Meter<'_>) -> Result<(&mut Universe, &mut HashLife)> {
        refuse_grid(self.rule())?;
        let far = match self.far.take() {
            Some(far) => far,
            None => self.near.take_tall(meter)?,
        };
        Ok((&mut self.near, self.far.insert(far)))
    }

    /// Gives the cells back to the ordinary universe if they all lie on its plane.
    fn lower(&mut self) {
        if let Some(cells) = self.far.take_if(|far| far.tree_mut().make_ordinary()) {
            self.near.set_hashlife(cells);
        }
    }
}

pub(crate) fn check_generation(generation: &BigUint) -> Result<()> {
    match generation.bits() <= MAX_BIG_BITS.into() {
        true => Ok(()),
        false => Err(limits::too_late()),
    }
}

/// A finite grid lies well within ±2^62.
fn refuse_grid(rule: &Rule) -> Result<()> {
    rule.grid().map_or(Ok(()), |grid| {
        let message = format!("a live cell would lie outside the finite grid :{grid}");
        Err(Error::new(ErrorKind::OutOfRange, message))
    })
}

impl From<Universe> for BigUniverse {
    /// The same cells, rule, generation, metadata and settings.
    fn from(mut near: Universe) -> Self {
        // One that was made from a pattern may hold cells that it cannot run.
        let strays = near.take_strays();
        let mut life = Self {
            near,
            far: None,
            epoch: BigUint::ZERO,
        };
        if let Some(cells) = strays {
            let budget = life.memory_budget();
            life.set_memory_budget(usize::MAX);
            memory::or_abort(life.insert_cells(cells.iter().map(<(i64, i64)>::from)));
            life.set_memory_budget(budget);
        }
        life
    }
}

impl PartialEq for BigUniverse {
    fn eq(&self, other: &Self) -> bool {
        match (self.parts(), other.parts()) {
            ((own, None), (theirs, None)) => own == theirs,
            ((_, own), (_, theirs)) => own == theirs,
        }
    }
}

impl Eq for BigUniverse {}

impl fmt::Debug for BigUniverse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BigUniverse")
            .field("rule", self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .field("engine", &self.active_engine())
            .finish_non_exhaustive()
    }
}
