//! Running, reading, editing and writing a universe.

use lifeplane::big::{BigInt, BigUint};
use lifeplane::format::Format;
use lifeplane::{BigUniverse, ErrorKind, Symmetry, Universe};
use wasm_bindgen::prelude::*;

use crate::errors::{Result, error, invalid};
use crate::values::{Listener, area, integer, numbers};

/// Each listed cell takes JavaScript about 100 bytes, outside any budget.
const MAX_LISTED_CELLS: u32 = 1 << 22;

#[wasm_bindgen]
pub struct Life(pub(crate) BigUniverse);

impl From<Universe> for Life {
    fn from(life: Universe) -> Self {
        Self(life.into())
    }
}

fn cell(x: &str, y: &str) -> Result<(BigInt, BigInt)> {
    Ok((integer(x)?, integer(y)?))
}

#[wasm_bindgen]
impl Life {
    pub fn generation(&self) -> String {
        self.0.generation().to_string()
    }

    pub fn set_generation(&mut self, generation: &str) -> Result<()> {
        Ok(self.0.set_generation(integer::<BigUint>(generation)?)?)
    }

    pub fn population(&self) -> String {
        self.0.population().to_string()
    }

    pub fn bounds(&self) -> Option<Vec<String>> {
        self.0.bounds().map(numbers)
    }

    pub fn grid(&self) -> Option<Vec<String>> {
        self.0.rule().grid().map(|grid| numbers(grid.rect()))
    }

    pub fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        Ok(self.0.set_rule(rule.parse()?)?)
    }

    pub fn name(&self) -> Option<String> {
        self.0.metadata().name.clone()
    }

    pub fn set_name(&mut self, name: Option<String>) {
        self.0.metadata_mut().name = name;
    }

    pub fn author(&self) -> Option<String> {
        self.0.metadata().author.clone()
    }

    pub fn set_author(&mut self, author: Option<String>) {
        self.0.metadata_mut().author = author;
    }

    pub fn comments(&self) -> Vec<String> {
        self.0.metadata().comments.clone()
    }

    pub fn set_comments(&mut self, comments: Vec<String>) {
        self.0.metadata_mut().comments = comments;
    }

    pub fn memory_budget(&self) -> usize {
        self.0.memory_budget()
    }

    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.0.set_memory_budget(bytes);
    }

    /// Tells whether it got to the end.
    pub fn advance(&mut self, generations: &str, listener: &Listener) -> Result<bool> {
        let generations: BigUint = integer(generations)?;
        match (self.0).advance_with(generations, |done| listener.observe(done)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }

    pub fn get(&self, x: &str, y: &str) -> Result<bool> {
        Ok(self.0.contains(cell(x, y)?))
    }

    pub fn set(&mut self, x: &str, y: &str, is_alive: bool) -> Result<()> {
        Ok(self.0.set(cell(x, y)?, is_alive)?)
    }

    /// Calls `visit` with each cell's x and y.
    pub fn cells(&self, visit: &Visitor) -> Result<()> {
        let population = self.0.population();
        if population > MAX_LISTED_CELLS.into() {
            let message = format!(
                "too many cells to list: {population} passes the limit of {MAX_LISTED_CELLS}"
            );
            return Err(error(ErrorKind::LimitExceeded, message));
        }
        for (x, y) in self.0.cells() {
            visit.visit(&x.to_string(), &y.to_string());
        }
        Ok(())
    }

    pub fn fill(&mut self, rectangle: Vec<String>) -> Result<()> {
        Ok(self.0.fill(&area(&rectangle)?)?)
    }

    pub fn erase(&mut self, rectangle: Vec<String>) -> Result<()> {
        Ok(self.0.erase(&area(&rectangle)?)?)
    }

    pub fn union_with(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.union_with(&other.0)?)
    }

    pub fn intersect_with(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.intersect_with(&other.0)?)
    }

    pub fn xor_with(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.xor_with(&other.0)?)
    }

    pub fn subtract(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.subtract(&other.0)?)
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    pub fn copy(&self) -> Result<Self> {
        // Unlike `clone`, this fails if the memory cannot grow.
        Ok(Self(self.0.advanced(0_u8)?))
    }

    pub fn cropped(&self, rectangle: Vec<String>) -> Result<Self> {
        Ok(Self(self.0.cropped(&area(&rectangle)?)?))
    }

    pub fn translated(&self, dx: &str, dy: &str) -> Result<Self> {
        let (dx, dy) = cell(dx, dy)?;
        Ok(Self(self.0.translated(dx, dy)?))
    }

    pub fn transformed(&self, symmetry: &str) -> Result<Self> {
        let symmetry: Symmetry = serde_json::from_value(symmetry.into()).map_err(invalid)?;
        let mut copy = self.copy()?;
        (copy.0).edit(|near| near.transformed(symmetry).map(|turned| *near = turned))?;
        Ok(copy)
    }

    pub fn write(&self, format: &str) -> Result<String> {
        Ok(self.0.to_text(format.parse::<Format>()?)?)
    }
}

#[wasm_bindgen]
extern "C" {
    pub type Visitor;

    #[wasm_bindgen(method)]
    fn visit(this: &Visitor, x: &str, y: &str);
}
