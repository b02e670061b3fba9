//! The cells and the generation of a file that are too far for an ordinary universe.

use num_bigint::{BigInt, BigUint};

use crate::big::{BigUniverse, check_generation, on_plane};
use crate::error::{Error, ErrorKind, Result};
use crate::format::read::{Far, Number};
use crate::limits::{self, MAX_BIG_BITS};
use crate::memory::budget::Budget;
use crate::plane::patch::Op;
use crate::quadtree::{Leaves, Node, NodeTable, Position, Quadtree};
use crate::universe::Universe;

/// No coordinate, nor the distance between two, has more digits. Parsing takes quadratic time.
const MOST_DIGITS: usize = MAX_BIG_BITS as usize * 31 / 100 + 1;

pub(super) struct FarCells {
    leaves: Leaves,
    generation: Option<BigUint>,
    /// How far the cells of the universe are still to be moved.
    shift: Option<Position>,
    /// The long counts of RLE so far.
    skipped: Position,
    budget: Budget,
}

impl FarCells {
    pub fn new(budget: Budget) -> Self {
        Self {
            leaves: Leaves::new(budget),
            generation: None,
            shift: None,
            skipped: Position::default(),
            budget,
        }
    }
}

fn is_too_long(digits: &str) -> bool {
    digits.trim_start_matches('0').len() > MOST_DIGITS
}

fn parse(digits: &str, too_long: fn() -> Error) -> Result<BigUint> {
    if is_too_long(digits) {
        return Err(too_long());
    }
    let not_whole = |_| Error::new(ErrorKind::Syntax, "this needs a whole number");
    (digits.parse()).map_err(not_whole)
}

fn position(numbers: [Number<'_>; 2]) -> Result<Position> {
    let [x, y] = numbers.map(|(is_negative, digits)| {
        let size = parse(digits, limits::too_far).map(BigInt::from);
        size.map(|size| if is_negative { -size } else { size })
    });
    Ok([x?, y?])
}

impl Far for FarCells {
    fn check_length(&self, digits: &str) -> Result<()> {
        match is_too_long(digits) {
            true => Err(limits::too_far()),
            false => Ok(()),
        }
    }

    fn set_generation(&mut self, digits: Option<&str>) -> Result<()> {
        self.generation = (digits.map(|digits| parse(digits, limits::too_late))).transpose()?;
        self.generation.iter().try_for_each(check_generation)
    }

    fn set_corner(&mut self, corner: [Number<'_>; 2]) -> Result<(i128, i128)> {
        let corner = position(corner)?;
        if corner
            .iter()
            .any(|at| at.bits() > (MAX_BIG_BITS + 1).into())
        {
            return Err(limits::too_far());
        }
        let near = on_plane(&corner);
        self.shift = near.is_none().then_some(corner);
        Ok(near.unwrap_or_default().wide().into())
    }

    fn skip(&mut self, axis: usize, digits: &str) -> Result<()> {
        self.skipped[axis] += BigInt::from(parse(digits, limits::too_far)?);
        Ok(())
    }

    fn end_row(&mut self) {
        self.skipped[0] = BigInt::ZERO;
    }

    fn has_skipped(&self) -> bool {
        self.skipped.iter().any(|by| by.bits() > 0)
    }

    fn add_word(&mut self, x: i128, y: i128, word: u64) -> Result<()> {
        let [right, down] = &self.skipped;
        let mut start = [right + x, down + y];
        for (at, by) in start.iter_mut().zip(self.shift.iter().flatten()) {
            *at += by;
        }
        self.leaves.add_word(&start, word)
    }

    fn add_cell(&mut self, cell: [Number<'_>; 2]) -> Result<()> {
        self.leaves.add_word(&position(cell)?, 1)
    }

    fn set_tree(&mut self, table: NodeTable, root: Node) -> Result<()> {
        let tree = Quadtree::tall_with_root(table, root, self.budget)?;
        self.leaves = Leaves::after(tree, self.budget);
        Ok(())
    }

    fn clear(&mut self) {
        self.leaves = Leaves::new(self.budget);
    }

    fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    fn finish(self: Box<Self>, near: Universe) -> Result<BigUniverse> {
        let mut life = BigUniverse::from(near);
        if let Some(generation) = self.generation {
            life.set_generation(generation)?;
        }
        if let Some([dx, dy]) = self.shift {
            life = life.translated(dx, dy)?;
        }
        if self.leaves.is_empty() {
            return Ok(life);
        }
        let tree = self.leaves.finish()?;
        if life.is_empty() {
            return life.with_tree(tree);
        }
        life.combine_tree(Op::Or, &tree).map(|()| life)
    }
}
