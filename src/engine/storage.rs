//! The cells in whichever engine holds them, and their passage from one engine to another.

use std::borrow::Cow;

use super::finite::{self, Finite};
use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Run, Setup, Simulator, set};
use crate::error::Result;
use crate::memory::budget::Budget;
use crate::pattern::Pattern;
use crate::plane::geometry::Rect;
use crate::plane::patch::{Stroke, Supply, try_each};
use crate::quadtree::Quadtree;
use crate::rule::Grid;
use crate::work::costs;
use crate::work::progress::{Meter, Unit};

#[derive(Clone)]
pub(crate) enum Storage {
    Set(Pattern),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
    Board(Finite),
    #[cfg(test)]
    Scattered(super::Scattered),
}

impl Default for Storage {
    fn default() -> Self {
        Self::Tiles(Box::default())
    }
}

impl From<Quadtree> for Storage {
    fn from(tree: Quadtree) -> Self {
        Self::HashLife(Box::new(HashLife::new(tree)))
    }
}

impl Storage {
    pub fn engine(&self) -> Engine {
        match self {
            Self::Set(_) => Engine::Set,
            Self::Tiles(_) => Engine::Tiles,
            Self::HashLife(_) => Engine::HashLife,
            Self::Board(_) => Engine::Board,
            #[cfg(test)]
            Self::Scattered(_) => Engine::Auto,
        }
    }

    pub fn simulator(&self) -> &dyn Simulator {
        match self {
            Self::Set(cells) => cells,
            Self::Tiles(cells) => &**cells,
            Self::HashLife(cells) => &**cells,
            Self::Board(cells) => cells,
            #[cfg(test)]
            Self::Scattered(cells) => cells,
        }
    }

    pub fn simulator_mut(&mut self) -> &mut dyn Simulator {
        match self {
            Self::Set(cells) => cells,
            Self::Tiles(cells) => &mut **cells,
            Self::HashLife(cells) => &mut **cells,
            Self::Board(cells) => cells,
            #[cfg(test)]
            Self::Scattered(cells) => cells,
        }
    }

    pub fn own_tree(&self) -> Option<&Quadtree> {
        match self {
            Self::HashLife(cells) => Some(cells.tree()),
            _ => None,
        }
    }

    /// The cells as a tree. One that has to be built has the whole budget to itself, so that a
    /// run which ended for lack of memory can still be saved.
    pub fn tree(&self, budget: Budget, meter: &mut Meter<'_>) -> Result<Cow<'_, Quadtree>> {
        match self.own_tree() {
            Some(tree) => Ok(Cow::Borrowed(tree)),
            None => self.to_tree(budget, meter).map(Cow::Owned),
        }
    }

    /// As [`Simulator::write`]. `bounds` is the box of the patches' live cells.
    pub fn write(
        &mut self,
        stroke: Stroke,
        bounds: Rect,
        patches: &Supply<'_>,
        budget: Budget,
    ) -> Result<()> {
        self.check_area(bounds)?;
        self.simulator_mut().write(stroke, patches, budget)
    }

    /// Fails unless every cell of `area` may be alive.
    pub(super) fn check_area(&self, area: Rect) -> Result<()> {
        area.check_range()?;
        match self {
            Self::Board(cells) => finite::check_inside(area, cells.grid()),
            _ => Ok(()),
        }
    }

    /// Fails if a cell lies off the plane, as only a set's can.
    pub(super) fn check_range(&self) -> Result<()> {
        match self {
            Self::Set(cells) => cells.check_range(),
            _ => Ok(()),
        }
    }

    /// The cells on tiles if they are in a tree, and otherwise in a tree.
    pub fn in_other_engine(&self, setup: Setup<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        Ok(match self {
            Self::HashLife(_) => Self::Tiles(self.to_tiles(setup, meter)?),
            _ => self.to_tree(setup.budget, meter)?.into(),
        })
    }

    /// The same in what this engine leaves of the budget. If the other has had the cells `earlier`, under
    /// the same rule, it keeps what it learned then.
    pub(super) fn beside_itself(
        &mut self,
        earlier: Option<Self>,
        mut setup: Setup<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        // A table that takes most of the budget gives up its results, but not for tiles that cannot fit.
        if let Some(tree) = self.own_tree()
            && tree.table.memory_used() > setup.budget.bytes() / 2
        {
            (setup.budget).check(Tiles::least_memory(tree.occupied_leaves()))?;
            *self = tree.compacted(setup.budget.share(4))?.into();
        }
        setup.budget = setup.budget.less(self.simulator().memory_used());
        let patches: &Supply<'_> = &|visit| self.simulator().for_each_patch(Rect::PLANE, visit);
        match (earlier, self.own_tree()) {
            (Some(Self::Tiles(mut tiles)), Some(tree)) => {
                tiles.take_tree(tree, setup, meter)?;
                Ok(Self::Tiles(tiles))
            }
            (Some(Self::HashLife(mut hashlife)), None) => {
                hashlife.tree_mut().refill(patches, setup.budget, meter)?;
                Ok(Self::HashLife(hashlife))
            }
            _ => self.in_other_engine(setup, meter),
        }
    }

    /// Advances cells that are on tiles, and gives all that were alive on the way.
    pub fn advance_with_envelope(&mut self, run: &mut Run<'_, '_>) -> Result<Self> {
        match self {
            Self::Board(cells) => cells.advance_with_envelope(run).map(Self::Board),
            Self::Tiles(cells) => {
                let mut envelope = Box::default();
                cells.trace(run, Tiles::advance, &mut envelope)?;
                Ok(Self::Tiles(envelope))
            }
            _ => unreachable!("only tiles keep traces"),
        }
    }

    pub fn clear(&mut self) {
        match self {
            Self::Set(cells) => *cells = Pattern::new(),
            #[cfg(test)]
            Self::Scattered(_) => *self = Self::default(),
            Self::Tiles(cells) => cells.clear(),
            Self::HashLife(_) => *self = Quadtree::new().into(),
            Self::Board(cells) => cells.clear(),
        }
    }

    /// Whether the cells are in an engine that `wanted` and `grid` allow.
    pub fn suits(&self, wanted: Engine, grid: Option<Grid>) -> bool {
        match (grid, wanted, self) {
            (Some(grid), _, Self::Board(cells)) => cells.grid() == grid,
            (Some(_), ..) | (None, _, Self::Board(_)) => false,
            (None, Engine::Auto | Engine::Board, cells) => !matches!(cells, Self::Set(_)),
            (None, ..) => wanted == self.engine(),
        }
    }

    /// Moves the cells to an engine that `wanted` and `grid` allow, unless they are in one.
    pub fn convert(
        &mut self,
        wanted: Engine,
        grid: Option<Grid>,
        setup: Setup<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let budget = setup.budget;
        *self = match (grid, wanted) {
            _ if self.suits(wanted, grid) => return Ok(()),
            (Some(grid), _) => Self::Board(self.to_board(grid, budget, meter)?),
            (None, Engine::Set) => Self::Set(self.to_set(budget, meter)?),
            (None, Engine::HashLife) => self.to_tree(budget, meter)?.into(),
            (None, _) => self.to_tiles_or_tree(wanted, setup, meter)?,
        };
        Ok(())
    }

    /// The cells on tiles, or in a tree if `wanted` allows one and only that fits.
    fn to_tiles_or_tree(
        &self,
        wanted: Engine,
        setup: Setup<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let progress = meter.progress;
        match self.to_tiles(setup, meter) {
            Err(error) if error.is_out_of_memory() && wanted != Engine::Tiles => {
                meter.progress = progress;
                Ok(self.to_tree(setup.budget, meter)?.into())
            }
            tiles => tiles.map(Self::Tiles),
        }
    }

    /// Gives back spare memory if the budget has been lowered below what the engine holds.
    pub fn fit(&mut self, wanted: Engine, setup: Setup<'_>, meter: &mut Meter<'_>) -> Result<()> {
        let budget = setup.budget;
        if self.simulator().memory_used() > budget.bytes() {
            *self = match self {
                Self::Set(_) => Self::Set(self.to_set(budget, meter)?),
                Self::HashLife(cells) => cells.tree().compacted(budget)?.into(),
                Self::Board(cells) => {
                    let grid = cells.grid();
                    Self::Board(self.to_board(grid, budget, meter)?)
                }
                _ => self.to_tiles_or_tree(wanted, setup, meter)?,
            };
        }
        Ok(())
    }

    /// Copies every cell into another engine.
    fn copy_into(
        &self,
        target: &mut dyn Simulator,
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.check_range()?;
        try_each(
            &|visit| self.simulator().for_each_patch(Rect::PLANE, visit),
            |patch| {
                target.write(Stroke::Set, &|visit| visit(patch), budget)?;
                meter.count(Unit::Cells, || patch.population().into());
                meter.charge(costs::CONVERSION)
            },
        )
    }

    fn to_set(&self, budget: Budget, meter: &mut Meter<'_>) -> Result<Pattern> {
        let population = self.simulator().population();
        set::check_room(population, budget)?;
        let mut cells = Pattern::with_room(population)?;
        self.copy_into(&mut cells, budget, meter)?;
        Ok(cells)
    }

    fn to_board(&self, grid: Grid, budget: Budget, meter: &mut Meter<'_>) -> Result<Finite> {
        if let Some(bounds) = self.simulator().bounds() {
            finite::check_inside(bounds, grid)?;
        }
        let mut cells = Finite::new(grid);
        self.copy_into(&mut cells, budget, meter)?;
        Ok(cells)
    }

    fn to_tiles(&self, setup: Setup<'_>, meter: &mut Meter<'_>) -> Result<Box<Tiles>> {
        let mut cells = Box::<Tiles>::default();
        match self.own_tree() {
            Some(tree) => cells.take_tree(tree, setup, meter)?,
            None => self.copy_into(&mut *cells, setup.budget, meter)?,
        }
        Ok(cells)
    }

    fn to_tree(&self, budget: Budget, meter: &mut Meter<'_>) -> Result<Quadtree> {
        self.check_range()?;
        let patches: &Supply<'_> = &|visit| self.simulator().for_each_patch(Rect::PLANE, visit);
        Quadtree::from_patches(patches, budget, meter)
    }
}
